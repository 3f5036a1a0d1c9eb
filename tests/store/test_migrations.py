"""What the real migrations make of data that the released database does not happen to hold."""

import shutil
import sqlite3
from contextlib import closing

import msgspec
import pytest

from bot.store import audit_log, history, pools, servers, tables
from bot.store.audit_log import ActionKind, Details
from bot.store.ledger_reports import NEWEST
from bot.store.pools import PoolKind
from bot.store.schema import open_writer
from tests.released.casino import HOME, HOST, INSURANCE, LEAVING
from tests.store.pins import RELEASED
from tests.support.stored import tables_by_channel
from tests.wire.servers import GUILD_ID


def upgraded(tmp_path, statement, *values):
    path = tmp_path / "released.db"
    shutil.copy(RELEASED[3] / "blackjack.db", path)
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute(statement, values)
    return closing(open_writer(path))


@pytest.mark.parametrize(
    ("act", "detail", "kind", "details"),
    [
        ("take", "1500 chips", ActionKind.TAKE, Details(chips=1500_00)),
        ("new season", "", ActionKind.NEW_SEASON, Details()),
        ("close", "channel 5", ActionKind.CLOSE, Details(channel_id=5)),
        ("manager role", "role 6", ActionKind.MANAGER_ROLE, Details(role_id=6)),
        ("manager role", "none", ActionKind.MANAGER_ROLE, Details()),
        ("channels", "removed channel 5", ActionKind.CHANNEL_REMOVED, Details(channel_id=5)),
        ("channels", "cleared", ActionKind.ANY_CHANNEL, Details()),
        ("economy", "gift_cap = 0", ActionKind.ECONOMY, Details(changes={"gift_cap": 0})),
        ("rules", "server: same values", ActionKind.RULES, Details()),
        (
            "rules",
            "channel 5: peek = False, blackjack_pays = 6:5, double_on = 9-11",
            ActionKind.RULES,
            Details(
                channel_id=5, changes={"peek": False, "blackjack_pays": "6:5", "double_on": "9-11"}
            ),
        ),
    ],
)
def test_an_action_in_english_becomes_a_code(tmp_path, act, detail, kind, details):
    insert = "INSERT INTO admin_acts VALUES (NULL, ?, 0, 1, 'Ada', ?, NULL, ?, 'Why')"
    with upgraded(tmp_path, insert, GUILD_ID, act, detail) as db:
        (latest,) = audit_log.page(db, GUILD_ID, NEWEST, 1)
    assert (latest.kind, latest.details, latest.reason) == (kind, details, "Why")


def test_tables_get_their_pools_and_their_people_are_indexed(tmp_path):
    with upgraded(tmp_path, "SELECT 1") as db:
        for channel, stored in tables_by_channel(db).items():
            indexed = "SELECT user_id, seated FROM table_people WHERE table_id = ?"
            assert dict(db.execute(indexed, (stored.id,))) == stored.table.people() != {}
            assert tables.label(db, stored.id).pool == stored.table.pool == (channel == HOME)
        assert [each for each in range(1, 13) if pools.is_in_a_game(db, GUILD_ID, each)] == [
            LEAVING,
            HOST,
        ]
        kinds = {(past.id.table, past.pool_kind) for past in history.everything(db, None)}
        assert [table for table, kind in kinds if kind is PoolKind.HOME_GAME] == [5]


@pytest.mark.parametrize("insurance", [None, 0, 250], ids=["unanswered", "declined", "bought"])
def test_insurance_becomes_a_side_wager(tmp_path, insurance):
    with closing(sqlite3.connect(shutil.copy(RELEASED[3] / "blackjack.db", tmp_path))) as db:
        asked = "SELECT snapshot FROM tables WHERE channel_id = ?"
        table = msgspec.msgpack.decode(db.execute(asked, (INSURANCE,)).fetchone()[0])
    table["dealt"]["round"]["seats"][0]["insurance"] = insurance
    update = "UPDATE tables SET snapshot = ? WHERE channel_id = ?"
    with upgraded(tmp_path, update, msgspec.msgpack.encode(table), INSURANCE) as db:
        (seat,) = tables_by_channel(db)[INSURANCE].table.dealt.round.seats
    assert (seat.insurance, seat.staked) == (insurance, 1500 + (insurance or 0))


@pytest.mark.parametrize(("removed_at", "kept"), [(999, 999), (1000, None)])
def test_a_removal_that_may_have_been_dated_early_is_dated_again(tmp_path, removed_at, kept):
    path = shutil.copy(RELEASED[20] / "blackjack.db", tmp_path / "released.db")
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("UPDATE proven_time SET confirmed_before = 1000")
        db.execute("UPDATE servers SET removed_at = ?", (removed_at,))
    with closing(open_writer(path)) as db:
        assert servers.removal_times(db)[GUILD_ID] == kept
