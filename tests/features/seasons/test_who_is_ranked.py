"""Who is ranked when a season ends."""

from tests.support.admins import reset
from tests.support.casino import private_message, text_of
from tests.support.tournaments import WIN, reach_the_final

ELIGIBLE = "Only members who played in the season are ranked"


async def test_tournament_play_counts_for_its_own_season_only(casino, stack):
    await reach_the_final(casino, stack, final=0)
    assert "winners are announced" in await reset(casino, "season")
    post = text_of(casino.public()[-1])
    assert "Alice is the champion" in post.replace("*", "")
    assert "Bob" in post
    assert "Last season has no winners" in await reset(casino, "season")


async def test_the_post_says_why_an_imported_leader_who_never_played_is_left_out(casino, stack):
    stack(WIN)
    await casino.solo(casino.alice, 100)
    balances = b"user_id,name,balance\n%d,Carol,25000000\n" % casino.carol.id
    preview = private_message(await casino.admin("import", file=("old.csv", balances)))
    await casino.tap(casino.ada, preview, "Import")
    assert await casino.chips(casino.carol) == (25_000_000, 0)
    await reset(casino, "season")
    post = text_of(casino.public()[-1])
    assert "Carol" not in post
    assert ELIGIBLE in post
