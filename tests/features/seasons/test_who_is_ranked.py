"""Who is ranked when a season ends."""

import shutil
from contextlib import closing

from bot.store import scores
from bot.store.schema import open_writer
from bot.store.scores import SEASON, Order
from tests.store.pins import RELEASED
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


def test_tournament_play_from_before_the_upgrade_counts(tmp_path):
    shutil.copy(RELEASED[20] / "blackjack.db", tmp_path)
    with closing(open_writer(tmp_path / "blackjack.db")) as db:
        (server_id,) = db.execute("SELECT server_id FROM entrants").fetchone()
        ranked = scores.top_players(db, server_id, Order.BALANCE, SEASON, 100)
    # Of these four entrants, all but 31 had played a qualifying hand.
    assert {each.person.id for each in ranked} & {30, 31, 32, 33} == {30, 32, 33}
