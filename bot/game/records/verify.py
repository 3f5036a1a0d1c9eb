"""Checks a claim about a round: by itself, and against the round before it."""

from decimal import Decimal
from enum import Enum, auto

from bot.game.cards import CODES
from bot.game.chips import as_decimal
from bot.game.fairness import CHAIN_LENGTH, SECRET_BYTES, SEED, commitment_to
from bot.game.records.archive import RoundId
from bot.game.records.proof import Claim
from bot.game.records.replay import IllegalMove, Unfinished, replay
from bot.game.refusals import Cause, Refusal
from bot.game.shoe import Shoe, carried_over
from bot.game.variants import variant_of


class Flaw(Enum):
    """Reasons why a claim fails that need no further facts."""

    SECRET_LENGTH = auto()
    COMMITMENT = auto()
    SEEDS = auto()
    IMPOSSIBLE_SEEN = auto()
    UNFINISHED = auto()
    NET_COUNT = auto()
    PLAYER_COUNT = auto()
    VOID_PAID = auto()
    BROKEN_CHAIN = auto()
    SEEN = auto()


class WrongLink(Cause, frozen=True):
    """The claim's link of the chain is not between 1 and `latest`."""

    latest: int


class WrongDraw(Cause, frozen=True):
    """A claimed card is not the card that the seeds draw."""

    draw: int
    claimed: str
    drawn: str


class WrongMove(Cause, frozen=True):
    """The claim's move at index `at` is against the rules."""

    at: int


class SpareCards(Cause, frozen=True):
    """The claim lists more cards than the round used."""

    used: int


class WrongPayout(Cause, frozen=True):
    """A seat's claimed gain or loss is not what the rules pay."""

    seat: int
    claimed: str
    net: Decimal


class OutOfSequence(Cause, frozen=True):
    """The claim is not for the round that should come next."""

    expected: RoundId


class Succession(Enum):
    """Whether a round continued the chain, followed a used-up chain, or replaced a chain early."""

    SAME_CHAIN = auto()
    NEXT_CHAIN = auto()
    EARLY_CHAIN = auto()


def check_round(claim: Claim) -> None:
    """Check one round's claim by itself, and raise a `Refusal` for the first flaw."""
    if len(claim.secret) != SECRET_BYTES:
        raise Refusal(Flaw.SECRET_LENGTH)
    if commitment_to(claim.secret) != claim.commitment:
        raise Refusal(Flaw.COMMITMENT)
    latest_link = min(CHAIN_LENGTH, claim.id.number) if claim.id else CHAIN_LENGTH
    if claim.link is not None and not 1 <= claim.link <= latest_link:
        raise Refusal(WrongLink(latest_link))
    _check_draws(claim)
    seats = len(claim.script.bets)
    if len(claim.players) not in (0, seats):
        raise Refusal(Flaw.PLAYER_COUNT)
    if not claim.void:
        _check_play(claim)
    elif len(claim.script.cards) < 2 * (seats + 1):
        raise Refusal(Flaw.UNFINISHED)
    elif any(claim.net):
        raise Refusal(Flaw.VOID_PAID)


def check_follows(previous: Claim, claim: Claim) -> Succession:
    """Check that a round follows the previous round of its table, or raise a `Refusal`."""
    if previous.id and claim.id != (expected := RoundId(previous.id.table, previous.id.number + 1)):
        raise Refusal(OutOfSequence(expected))
    new_chain = claim.commitment != previous.secret
    next_link = None if previous.link is None else previous.link + 1
    if claim.link != (1 if new_chain else next_link):
        raise Refusal(Flaw.BROKEN_CHAIN)
    dealt = previous.seen + previous.script.cards if claim.series == previous.series else b""
    if claim.seen != carried_over(dealt, previous.script.rules, claim.script.rules):
        raise Refusal(Flaw.SEEN)
    if not new_chain:
        return Succession.SAME_CHAIN
    return Succession.NEXT_CHAIN if previous.link == CHAIN_LENGTH else Succession.EARLY_CHAIN


def _check_draws(claim: Claim) -> None:
    rules = claim.script.rules
    deck = variant_of(rules).deck
    # A player with several seats has one seed. In a home game, the dealer has one too.
    named = [player for player in claim.players if player]
    extra_seats = len(named) - len(set(named))
    people = len(claim.script.bets) - extra_seats + bool(claim.series)
    if len(claim.seeds) > people or not all(map(SEED.fullmatch, claim.seeds)):
        raise Refusal(Flaw.SEEDS)
    if any(card not in deck or claim.seen.count(card) > rules.decks for card in set(claim.seen)):
        raise Refusal(Flaw.IMPOSSIBLE_SEEN)
    shoe = Shoe.resume(rules, claim.secret, claim.seeds, claim.seen)
    for draw, claimed in enumerate(claim.script.cards):
        card, shoe = shoe.draw(deck)
        if card != claimed:
            raise Refusal(WrongDraw(draw, CODES[claimed], CODES[card]))


def _check_play(claim: Claim) -> None:
    try:
        played = replay(claim.script)
    except IllegalMove as illegal:
        raise Refusal(WrongMove(illegal.at)) from None
    except Unfinished:
        raise Refusal(Flaw.UNFINISHED) from None
    if played.cards_used() != len(claim.script.cards):
        raise Refusal(SpareCards(played.cards_used()))
    if len(claim.net) != len(claim.script.bets):
        raise Refusal(Flaw.NET_COUNT)
    for seat, (claimed, net) in enumerate(zip(claim.net, played.nets(), strict=True)):
        if claimed != as_decimal(net):
            raise Refusal(WrongPayout(seat, str(claimed)[:20], as_decimal(net)))
