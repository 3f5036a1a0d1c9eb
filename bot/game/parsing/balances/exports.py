"""The JSON of UnbelievaBoat's API, and of Red's bank."""

import json
from typing import Any

from bot.game.parsing.balances.rows import (
    Found,
    ImportWhy,
    Written,
    read_chips,
    total,
    within_limit,
)
from bot.game.refusals import Refusal

_RED_BANK = "384734293238749"


class _Number(str):
    """As it was written, so that nothing is rounded here."""

    __slots__ = ()


def read(text: str, server_id: int) -> Found:
    try:
        data = json.loads(text, parse_int=_Number, parse_float=_Number, parse_constant=_Number)
    except (ValueError, RecursionError):
        raise Refusal(ImportWhy.BROKEN_JSON) from None
    if isinstance(data, list):
        return _unbelievaboat(data)
    if isinstance(data.get("users"), list):
        pages = read_chips(_text(data.get("total_pages")))
        return _unbelievaboat(data["users"])._replace(pages=pages if isinstance(pages, int) else 1)
    accounts = _red_accounts(_object(data.get(_RED_BANK)), server_id)
    rows = []
    for number, (player, account) in enumerate(within_limit(accounts.items()), 1):
        balance, name = (_text(_object(account).get(key)) for key in ("balance", "name"))
        rows.append(Written(number, player, read_chips(balance), balance, name, False))
    return Found(rows)


def _unbelievaboat(users: list[Any]) -> Found:
    rows = []
    for number, user in enumerate(map(_object, within_limit(users)), 1):
        keys = ("total",) if "total" in user else ("cash" if "cash" in user else "balance", "bank")
        parts = [_text(user[key]) for key in keys if key in user] or [""]
        player, chips = user.get("user_id"), total(map(read_chips, parts))
        was_a_number = isinstance(player, _Number)
        rows.append(Written(number, _text(player), chips, " + ".join(parts), "", was_a_number))
    return Found(rows)


def _red_accounts(bank: dict[str, Any], server_id: int) -> dict[str, Any]:
    by_server = _object(bank.get("MEMBER"))
    if _object(bank.get("GLOBAL")).get("is_global") or not by_server:
        return _object(bank.get("USER"))
    if str(server_id) not in by_server:
        raise Refusal(ImportWhy.OTHER_SERVERS)
    return _object(by_server[str(server_id)])


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(value: object) -> str:
    return str(value).strip() if isinstance(value, str) else ""
