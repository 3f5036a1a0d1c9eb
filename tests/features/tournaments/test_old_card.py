"""Discord allows few edits to a message that is over an hour old, such as a tournament's card."""

from tests.support.casino import text_of
from tests.support.tournaments import card, join, start


async def test_an_old_card_is_edited_once_a_minute_but_shows_a_new_stage_at_once(casino):
    await start(casino, minutes=120)
    await casino.wait(3700)
    await join(casino, casino.alice)
    edits = len(casino.requests("PATCH", "/channels/"))
    await join(casino, casino.bob, casino.carol)
    await casino.wait(50)
    assert len(casino.requests("PATCH", "/channels/")) == edits
    assert "1 player" in text_of(card(casino))

    await casino.wait(11)
    assert len(casino.requests("PATCH", "/channels/")) == edits + 1
    assert "3 players" in text_of(card(casino))

    await casino.admin("tournament cancel")
    assert len(casino.requests("PATCH", "/channels/")) == edits + 2
