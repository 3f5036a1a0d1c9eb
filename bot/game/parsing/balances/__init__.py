"""Reads a file of balances from another bot or a spreadsheet. What is in doubt is not guessed."""

import json
import re

from bot.game.parsing.balances import exports, sheets
from bot.game.parsing.balances.rows import Balances, ImportWhy, check
from bot.game.refusals import Refusal

_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*[{\[\]])')


def read_balances(data: bytes, server_id: int) -> Balances:
    # Ids and numbers are ASCII, so a stray byte costs at most a name.
    text = data.decode(json.detect_encoding(data), errors="replace")
    found = (exports.read if _JSON.match(text) else sheets.read)(text, server_id)
    if not found.rows:
        raise Refusal(ImportWhy.NO_IDS)
    return check(found)
