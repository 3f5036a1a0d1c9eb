"""Expected gains by dealing every possible card through the real core, with none of the solver."""

from collections import Counter, defaultdict

from msgspec.structs import replace

from bot.game.hand import Hand, Kind
from bot.game.play import act
from bot.game.round import Action
from bot.game.shoe import OutOfCards


def brute_force(round, unseen, choices=lambda round: round.legal(0)):
    """Each legal move's gain for seat 0, which then takes the best of `choices` every time."""
    shown = round.dealer.cards[: round.variant.dealer_cards_shown]
    worlds = [(1.0, shown, Counter(unseen))]
    for _ in range(2 - len(shown)):
        worlds = [
            (chance * share, (*dealer, card), rest)
            for chance, dealer, left in worlds
            for card, share, rest in _draws(left)
        ]
    peeked = round.variant.peeks(round.rules)
    worlds = [
        (chance, replace(round, dealer=Hand(dealer)), left)
        for chance, dealer, left in worlds
        if not (peeked and round.variant.kind(round.rules, Hand(dealer)) is Kind.NATURAL)
    ]
    total = sum(chance for chance, _, _ in worlds)
    return {move: _gain(worlds, move, choices) / total for move in round.legal(0)}


def _gain(worlds, move, choices):
    """The weighted gain of a move in worlds that the player cannot tell apart."""
    gain, still_playing = 0.0, defaultdict(list)
    for world in worlds:
        for chance, round, left in _outcomes(*world, move):
            if round.phase.live:
                still_playing[round.seats].append((chance, round, left))
            else:
                gain += chance * round.nets()[0]
    for alike in still_playing.values():
        gain += max(_gain(alike, move, choices) for move in choices(alike[0][1]))
    return gain


def _outcomes(chance, round, left, move):
    try:
        yield chance, act(round, Action(0, move)), left
    except OutOfCards:
        assert left, "the test's shoe ran dry"
        for card, share, rest in _draws(left):
            longer = replace(round.shoe, cards=round.shoe.cards + bytes([card]))
            yield from _outcomes(chance * share, replace(round, shoe=longer), rest, move)


def _draws(left):
    return [(card, count / left.total(), left - Counter([card])) for card, count in left.items()]
