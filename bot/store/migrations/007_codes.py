"""Ledger reasons and admins' acts were stored in English. They become codes, with facts as JSON."""

import json
import re
from decimal import Decimal
from typing import Any

from bot.store.upgrade.data import StoredData

_ACT_CODES = {"new season": "new_season", "manager role": "manager_role"}
_CHANNEL_ACTS = {"added": "channel_added", "removed": "channel_removed", "cleared": "any_channel"}


def migrate(data: StoredData) -> None:
    data.db.create_function("act_code", 2, _act_code)
    data.db.create_function("act_details", 2, lambda *act: json.dumps(_details(*act)))
    data.run("""
        DROP TRIGGER transfers_are_not_edited;
        UPDATE transfers SET reason = replace(reason, ' ', '_') WHERE instr(reason, ' ');
        CREATE TRIGGER transfers_are_not_edited BEFORE UPDATE ON transfers BEGIN
            SELECT RAISE(ABORT, 'the ledger is append-only');
        END;

        UPDATE admin_acts SET act = act_code(act, detail), detail = act_details(act, detail);
        ALTER TABLE admin_acts RENAME COLUMN detail TO details;
    """)


def _act_code(act: str, detail: str) -> str:
    return _CHANNEL_ACTS[detail.split()[0]] if act == "channels" else _ACT_CODES.get(act, act)


def _details(act: str, detail: str) -> dict[str, Any]:
    details: dict[str, Any] = {}
    if act in ("grant", "take"):
        details["chips"] = int(Decimal(detail.split()[0]) * 100)
    for name in ("channel", "role"):
        if found := re.search(rf"\b{name} (\d+)", detail):
            details[f"{name}_id"] = int(found[1])
    if changes := re.findall(r"(\w+) = ([^,]+)", detail):
        details["changes"] = {key: _value(written) for key, written in changes}
    return details


def _value(written: str) -> bool | int | str:
    if written in ("True", "False"):
        return written == "True"
    return int(written) if written.isdecimal() else written
