"""`blackjack-bot verify`"""

from argparse import Namespace

from bot.cli.record_file import read_records
from bot.cli.status import FAILED, SUCCESS
from bot.game.proof import Claim, read_claim
from bot.game.refusals import Refusal
from bot.game.verify import check_follows, check_round
from bot.ui.flaws import describe
from bot.ui.text import count


def main(args: Namespace) -> int:
    latest: dict[int, Claim] = {}
    rounds = voided = unconfirmed = 0
    for line, claim in read_records(args.file, read_claim):
        where = f"Line {line}, round {claim.id}" if claim.id else f"Line {line}"
        previous = latest.get(claim.id.table) if claim.id else None
        try:
            check_round(claim)
            if previous and check_follows(previous, claim):
                print(f"{where}: a new chain starts early here, as it does after a restore.")
        except Refusal as flaw:
            print(f"{where}: {describe(flaw)}.")
            return FAILED
        if claim.id and not args.separately:
            latest[claim.id.table] = claim
        rounds += 1
        voided += claim.void
        unconfirmed += bool(claim.seen and not previous)
    print(f"Verified {count(rounds, 'round')}.")
    if voided:
        print(f"{voided:,} voided: only the deal was checked.")
    if unconfirmed:
        print(f"{unconfirmed:,} without the round before: the seen cards were taken on trust.")
    return SUCCESS
