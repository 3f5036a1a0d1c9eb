"""`blackjack-bot verify`, which checks the draw, play and payouts of exported rounds."""

from argparse import Namespace

from bot.cli.exits import FAILED, SUCCESS, BadInput
from bot.cli.record_file import read_records
from bot.game.records.proof import Claim, read_claim
from bot.game.records.verify import OutOfSequence, Succession, check_follows, check_round
from bot.game.refusals import Refusal
from bot.ui.words.flaws import describe


def main(args: Namespace) -> int:
    latest: dict[int | None, Claim] = {}  # By table. Records with no id count as one table's.
    rounds = chains = voided = unconfirmed = 0
    for line, claim in read_records(args.file, read_claim):
        where = f"Line {line}, round {claim.id}" if claim.id else f"Line {line}"
        table = claim.id.table if claim.id else None
        previous = latest.get(table)
        try:
            check_round(claim)
            link = previous and check_follows(previous, claim)
        except Refusal as flaw:
            print(f"{where}: {describe(flaw)}.")
            if isinstance(flaw.why, OutOfSequence):
                print("For a file with gaps, such as a player's download, add --separately.")
            return FAILED
        if link is Succession.EARLY_CHAIN:
            print(f"{where}: a new chain starts early here, as it does after a restore.")
        if not args.separately:
            latest[table] = claim
        chains += link is not Succession.SAME_CHAIN
        rounds += 1
        voided += claim.void
        unconfirmed += bool(claim.seen and not previous)
    if not rounds:
        raise BadInput("There are no records to verify.")
    print(f"Verified {_rounds(rounds)}.")
    hashes = "1 starting hash" if chains == 1 else f"{chains:,} starting hashes"
    print(f"The proof depends on {hashes}, which you should compare with what you saved.")
    if voided:
        print(f"{voided:,} voided, so only the deal was checked there.")
    if unconfirmed:
        print(
            f"The previous round is missing for {_rounds(unconfirmed)}, so the cards already dealt "
            "from the shoe could not be checked."
        )
    return SUCCESS


def _rounds(count: int) -> str:
    return "1 round" if count == 1 else f"{count:,} rounds"
