import sqlite3
from contextlib import closing

import pytest


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        ("UPDATE accounts SET balance = balance + 1 WHERE kind = 'wallet'", "sums to 0.01"),
        (
            "UPDATE accounts SET balance = balance + iif(kind = 'wallet', 1, -1)"
            " WHERE kind IN ('wallet', 'mint')",
            "holds 900.01, but its transfers add up to 900",
        ),
        ("DELETE FROM tables", "has staked 0, but escrow holds 100"),
        ("UPDATE tables SET snapshot = x'00'", "cannot be read"),
        ("UPDATE accounts SET pool_id = 9 WHERE kind = 'mint'", "not between two accounts"),
    ],
)
async def test_audit_beside_a_running_bot(casino, cli, monkeypatch, damage, finding):
    await casino.play(casino.alice, 100)
    monkeypatch.setenv("BLACKJACK_DB", str(casino.path))
    assert cli("audit")[:2] == (0, f"The ledger in {casino.path} balances: 2 transfers.\n")

    with closing(sqlite3.connect(casino.path)) as db, closing(sqlite3.connect("copy.db")) as copy:
        db.backup(copy)
        copy.executescript(damage)
    monkeypatch.setenv("BLACKJACK_DB", "copy.db")
    status, out, _ = cli("audit")
    assert status == 1
    assert finding in out
