"""Who may use a tournament's buttons."""

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from tests.support.casino import Casino, buttons_of, said


async def start_a_tournament(casino):
    """Returns the public message that has the tournament's buttons."""
    await casino.admin("tournament start")
    (card,) = (message for message in casino.public() if "Join" in buttons_of(message))
    return card


@pytest.mark.parametrize(
    ("permission", "name"),
    [("send_messages", "Send Messages"), ("use_application_commands", "Use Application Commands")],
)
async def test_a_member_who_may_not_write_or_use_commands_cannot_enter_by_button(
    casino, permission, name
):
    card = await start_a_tournament(casino)
    denied = discord.Permissions(**{permission: True})
    overwrite = Overwrite(casino.alice.id, OverwriteType.MEMBER, 0, denied.value)
    casino.env.backend.set_overwrite(casino.channel.id, overwrite)
    before = casino.dump()

    for label in ("Join", "Play"):  # Play enters someone who has not joined.
        assert name in said(await casino.tap(casino.alice, card, label))

    assert casino.dump() == before
    assert "You're in" in said(await casino.tap(casino.bob, card, "Join"))


async def test_standings_are_not_shown_in_another_server(casino, stack):
    card = await start_a_tournament(casino)
    stack("AS 9H KD 7C")
    await casino.slash(casino.carol, "tournament join")
    await casino.slash(casino.carol, "tournament play", bet="10")
    assert "Carol" in said(await casino.tap(casino.bob, card, "Standings"))

    elsewhere = Casino(casino.env, casino.path)
    await casino.env.settle()
    copy = await elsewhere.post_button(buttons_of(card)["Standings"]["custom_id"])
    answer = said(await elsewhere.tap(elsewhere.bob, copy, "Tap"))

    assert "is over" in answer
    assert "Carol" not in answer
