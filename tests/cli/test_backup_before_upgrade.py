"""A host who has installed a new release can back up before its first start."""

import shutil
import sqlite3
from contextlib import closing

import pytest


def format_and_accounts(path):
    with closing(sqlite3.connect(path)) as db:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        return version, db.execute("SELECT * FROM accounts").fetchall()


@pytest.mark.parametrize("released", [3, 20])
def test_an_earlier_releases_database_is_backed_up_as_it_is(cli, pytestconfig, released):
    stored = pytestconfig.rootpath / f"tests/released/format-{released}/blackjack.db"
    shutil.copy(stored, "blackjack.db")
    _, accounts = format_and_accounts("blackjack.db")

    status, _, errors = cli("backup", "backup.db")

    assert (status, errors) == (0, "")
    assert format_and_accounts("backup.db") == (released, accounts)
    assert format_and_accounts("blackjack.db") == (released, accounts)
