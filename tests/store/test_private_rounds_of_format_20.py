"""Release 0.2.0 did not record which rounds were private, so the upgrade works that out."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from threading import Event

import pytest

from bot.engine.transaction import Effects, Transaction
from bot.features import subscribed_hooks
from bot.features.history.service import Reader, find
from bot.game.refusals import Refusal
from bot.store import history
from bot.store.schema import open_writer
from tests.released import casino

RELEASED = Path(casino.__file__).with_name("format-20") / "blackjack.db"
STRANGER, NO_TABLE = 999, 9999


def opens_for(db, past, player):
    (server_id,) = db.execute(
        "SELECT server_id FROM rounds WHERE id = ?", [past.position]
    ).fetchone()
    tx = Transaction(db, 0, bytes, Effects(), subscribed_hooks())
    try:
        return find(tx, Reader(server_id, player, is_admin=False), str(past.id)) == past
    except Refusal:
        return False


@pytest.mark.parametrize("solo_table_is_gone", [False, True])
def test_solo_and_qualifying_rounds_are_closed_but_open_for_their_players(
    tmp_path, solo_table_is_gone
):
    path = Path(shutil.copy(RELEASED, tmp_path))
    with closing(sqlite3.connect(path)) as db, db:
        owned = {table for (table,) in db.execute("SELECT id FROM tables WHERE owner NOT NULL")}
        if solo_table_is_gone:
            query = "SELECT id FROM tables WHERE owner = ?"
            (solo,) = db.execute(query, [casino.SOLOIST]).fetchone()
            db.execute("UPDATE rounds SET table_id = ? WHERE table_id = ?", (NO_TABLE, solo))
    with closing(open_writer(path, Event())) as db:
        rounds = list(history.everything(db, None))
        private = [
            past
            for past in rounds
            if past.pool_kind == "qualifying" or past.id.table in {*owned, NO_TABLE}
        ]
        assert {past.pool_kind for past in private} == {"qualifying", "server"}
        assert [past for past in rounds if not opens_for(db, past, STRANGER)] == private
        assert len(private) < len(rounds)
        assert all(opens_for(db, past, past.people[0].id) for past in private)
