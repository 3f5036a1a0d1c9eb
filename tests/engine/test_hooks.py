"""What a new feature can rely on from the core, and what the core asks of it."""

import re
import sqlite3
from contextlib import closing
from dataclasses import dataclass

import pytest

from bot.engine.membership import ERASED_TABLES
from bot.features import subscribed_hooks
from bot.game.refusals import Refusal, Why
from bot.ui.layout.routes import Route
from tests.support.casino import buttons_of, said, text_of

WIN = "10S 9H 10D 8C"
CLAIM = Route[int]("claim")


@dataclass(frozen=True)
class RoundsPlayed:
    count: int

    def line(self):
        return f"Rounds played: {self.count}"

    def button(self):
        return "Claim", CLAIM(self.count)


@pytest.mark.parametrize("kind", ["solo", "shared"])
async def test_a_feature_can_add_a_line_and_a_button_to_a_result(casino, stack, kind):
    async def claim(reply, count):
        await reply.say(f"Claimed {count}")

    ended, hooks, alice = [], casino.bot.engine.hooks, casino.alice
    hooks.round_ended.add(lambda tx, round_: ended.append(round_))
    hooks.result_note.add(lambda tx, stored: RoundsPlayed(len(ended)))
    casino.bot.router.add(CLAIM, claim)
    stack(WIN)
    if kind == "solo":
        table = await casino.solo(alice, 100)
    else:
        await casino.deal(alice)
        table = casino.table()
    assert "Rounds played" not in text_of(table)
    assert "Claim" not in buttons_of(table)
    await casino.tap(alice, table, "Stand")
    await casino.wait(5)
    if kind == "shared":
        table = casino.table()
    assert "Rounds played: 1" in text_of(table)
    assert "Claimed 1" in said(await casino.tap(alice, table, "Claim"))


async def test_a_handler_that_fails_undoes_the_whole_transaction(casino, stack):
    def refuse(tx, ended):
        raise Refusal(Why.NOT_WHOLE)

    stack(WIN)
    table = await casino.solo(casino.alice, 100)
    casino.bot.engine.hooks.round_ended.add(refuse)
    before = casino.dump()
    assert "Use a whole number" in said(await casino.tap(casino.alice, table, "Stand"))
    assert casino.dump() == before


# Columns that hold ids, but not a user's. Any other `…_id` is taken for a user's.
OTHER_IDS = re.compile(
    r"(\w+_)?(server|channel|parent|message|role|table|pool|round|act|podium|tournament)_id"
)
# Tables whose ids go in another way, with how.
EXEMPT = {
    "chores": "the id is that of an erasure under way, and goes when that ends",
    "role_holders": "the id is needed to take the champion's role back, and goes with the role",
}


def unerased_tables(db):
    """The tables that hold users' ids, and that neither a hook nor a cascade erases from."""
    hooks = subscribed_hooks()
    erased = ERASED_TABLES | hooks.before_erasure.tables | hooks.erasure.tables
    tables = {name for (name,) in db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")}
    assert erased | EXEMPT.keys() <= tables

    def holds_users(table):
        columns = [name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", [table])]
        return any(
            name in ("owner", "player", "member")
            or (name.endswith("_id") and not OTHER_IDS.fullmatch(name))
            for name in columns
        )

    def goes_with_the_member(table):
        keys = db.execute('SELECT "table", on_delete FROM pragma_foreign_key_list(?)', [table])
        return ("members", "CASCADE") in keys.fetchall()

    left = tables - erased - EXEMPT.keys()
    return {table for table in left if holds_users(table) and not goes_with_the_member(table)}


async def test_every_table_that_holds_user_ids_is_erased_from(casino):
    with closing(sqlite3.connect(casino.bot.database.path)) as real:
        copy = sqlite3.connect(":memory:")
        real.backup(copy)
    with closing(copy):
        assert unerased_tables(copy) == set()
        copy.execute("CREATE TABLE quests (server_id INTEGER, user_id INTEGER)")
        assert unerased_tables(copy) == {"quests"}
