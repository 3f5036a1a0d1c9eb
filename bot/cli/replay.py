"""`blackjack-bot replay`, which plays round records through the game's rules."""

from argparse import Namespace

from bot.cli.exits import SUCCESS
from bot.cli.record_file import read_records
from bot.game.chips import as_decimal
from bot.game.records.record import Script, encode_line, read_record
from bot.game.records.replay import IllegalMove, Unfinished, replay


def main(args: Namespace) -> int:
    for _, script in read_records(args.file, read_record):
        print(encode_line(_result(script)))
    return SUCCESS


def _result(script: Script) -> dict[str, object]:
    try:
        played = replay(script)
    except IllegalMove as illegal:
        return {"error": "illegal_move", "at": illegal.at}
    except Unfinished:
        return {"error": "unfinished"}
    return {"net": list(map(as_decimal, played.nets())), "cards_used": played.cards_used()}
