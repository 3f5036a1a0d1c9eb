"""Hi-Lo index plays: the true counts at which the best move changes, worked out from the rules."""

from collections.abc import Collection, Iterator
from functools import lru_cache

import numpy as np

from bot.game.counting import fresh_count, tag, units_to_bet
from bot.game.hand import Move
from bot.game.rules import Rules
from bot.game.shoe import shoe_size
from bot.game.spots import Block, Position, Spot, spot_of
from bot.game.variants import variant_of
from bot.odds.by_count import Curves, columns, true_counts
from bot.odds.chart import strategy_chart
from bot.odds.counts import Flags, Floats
from bot.odds.results import CountedMove, IndexPlay
from bot.odds.rules import RULE_SETS_KEPT, has_index_plays, indices_fit_longer_hands, odds_rules
from bot.odds.steps import in_steps

# A counter asks of each move in this order whether to make it, and stops at the first yes. An index
# is the count at which one of those answers changes.
ORDER = (Move.INSURE, Move.DECLINE, Move.SURRENDER, Move.SPLIT, Move.DOUBLE, Move.STAND, Move.HIT)
# A pair that is neither surrendered nor split is played as its total.
_ASKED_OF_A_PAIR = (Move.SURRENDER, Move.SPLIT)
_SHARE_DEALT = 0.75  # Plays are ranked for a shoe that is dealt this deep.
_DEPTHS = 20  # At how many depths of the shoe the spread of the count is worked out.


def index_plays(rules: Rules) -> tuple[IndexPlay, ...]:
    """The game's index plays, the most valuable first. Some games have none."""
    plays = _index_plays(odds_rules(rules)) if has_index_plays(rules) else ()
    # A table without insurance shares its solve with one that has it.
    insures = Move.INSURE in variant_of(rules).moves_offered(rules)
    return tuple(play for play in plays if insures or play.move is not Move.INSURE)


def move_at_count(
    position: Position, true_count: float, moves: Collection[Move] | None = None
) -> CountedMove:
    """The move that the indices call for, out of `moves` or else out of all the legal ones.

    Only the hand, the upcard and the count decide it. The count is taken to one decimal, as it is
    shown. Where no index applies, the move is basic strategy's.
    """
    rules, hand, shown = position.rules, position.hand, position.shown
    moves = moves or position.view().seats[0].legal
    left = [move for move in ORDER if move in moves]
    basic, looked_up = _basic_move(position, left), []
    has_indices = len(hand.cards) == 2 or indices_fit_longer_hands(rules)
    plays = index_plays(rules) if has_indices else ()
    while len(left) > 1:
        spot, move = spot_of(hand, shown, tuple(left)), left[0]
        if play := next((p for p in plays if p.spot == spot and _asks_about(p) is move), None):
            looked_up.append(play)
            is_made = move is (play.move if round(true_count, 1) >= play.index else play.below)
        else:
            is_made = move is _basic_move(position, left)
        if is_made:
            break
        del left[0]
        if move is Move.SPLIT and basic in left and basic is not _basic_move(position, left):
            # With few decks a pair can play unlike its total, whose indices then do not fit it.
            return CountedMove(basic, basic, tuple(looked_up))
    return CountedMove(left[0], basic, tuple(looked_up))


def _asks_about(play: IndexPlay) -> Move:
    """The move in `ORDER` whose answer the play changes."""
    return min(play.move, play.below, key=ORDER.index)


def _basic_move(position: Position, moves: list[Move]) -> Move:
    """Basic strategy's choice. A hand that the chart leaves out, such as a soft 21, stands."""
    hand, chart = position.hand, strategy_chart(position.rules)
    spot = spot_of(hand, position.shown, tuple(moves))
    charted = chart.move(spot, moves, len(hand.cards))
    return charted or (Move.STAND if Move.STAND in moves and hand.total.value > 17 else moves[-1])


@lru_cache(maxsize=RULE_SETS_KEPT)
def _index_plays(rules: Rules) -> tuple[IndexPlay, ...]:
    plays = (play for column in in_steps(_find_plays, rules) for play in column)
    return tuple(sorted(plays, key=lambda play: -play.worth))


def _find_plays(rules: Rules) -> Iterator[list[IndexPlay]]:
    """Yield the index plays against each upcard."""
    counts = true_counts(rules)
    units = _units_bet(rules, counts)
    for dealt, drawn in columns(rules):
        yield [
            play
            for spot, curves in dealt.items()
            for play in _plays_at(spot, curves, drawn.get(spot), counts, units)
        ]


def _plays_at(
    spot: Spot, dealt: Curves, drawn: Curves | None, counts: Floats, units: Floats
) -> Iterator[IndexPlay]:
    """The index plays of one spot: one for each move that is right at some counts only.

    `units` is how much a counter bets at each of the `counts`, in an average round.
    """
    gains, chance, fresh = dealt.gains, dealt.chance, dealt.in_a_new_shoe
    if fresh.keys() != gains.keys() and max(fresh, key=fresh.__getitem__) is Move.SPLIT:
        return  # The pair is split at every count.
    moves = [move for move in ORDER if move in gains]
    # At each count, the place in `moves` of an earlier move that is made, or -1 if none is.
    made_first = np.full(len(counts), -1)
    for place, move in enumerate(moves[:-1]):
        if spot.block is Block.PAIR and move not in _ASKED_OF_A_PAIR:
            return
        later_moves, chance_asked = moves[place + 1 :], chance * (made_first < 0)
        if move is Move.STAND and drawn:  # Longer hands can only stand or hit.
            gains, chance_asked = _together(dealt, drawn), chance_asked + drawn.chance
        later_gains = np.array([gains[each] for each in later_moves])
        lead = gains[move] - later_gains.max(axis=0)
        is_made = lead > 0
        is_basic = fresh[move] > max(fresh[each] for each in later_moves)
        worth = float(100 * (units * chance_asked * np.abs(lead)) @ (is_made != is_basic))
        if worth and (at := _crossing(is_made)):
            other = later_moves[later_gains[:, at].argmax()]
            above, below = (move, other) if is_made[at] else (other, move)
            unless = moves[made_first[at]] if made_first[at] >= 0 else None
            index = round((counts[at - 1] + counts[at]) / 2)
            yield IndexPlay(spot, index, above, below, worth, unless)
        made_first[is_made & (made_first < 0)] = place


def _crossing(is_made: Flags) -> int | None:
    """The position at which the answer changes. Of several, it is the one nearest the middle."""
    changes: list[int] = (np.flatnonzero(is_made[1:] != is_made[:-1]) + 1).tolist()
    return min(changes, key=lambda change: abs(change - len(is_made) / 2), default=None)


def _together(dealt: Curves, drawn: Curves) -> dict[Move, Floats]:
    """The gains of the moves that both kinds of hand can make, averaged over them all."""
    share = drawn.chance / (dealt.chance + drawn.chance)
    return {
        move: (1 - share) * dealt.gains[move] + share * gain for move, gain in drawn.gains.items()
    }


def _units_bet(rules: Rules, counts: Floats) -> Floats:
    """The units that a counter bets at each of the evenly spaced counts, in an average round.

    At each depth of the shoe, the true count is close to normally distributed.
    """
    deck, size = variant_of(rules).deck, shoe_size(rules)
    dealt = (np.arange(_DEPTHS) + 0.5) / _DEPTHS * _SHARE_DEALT * size
    variance = np.var([tag(card) for card in deck]) * dealt / ((size - dealt) * (size - 1))
    spread = len(deck) * np.sqrt(variance)[:, None]
    density = np.exp(-(((counts - fresh_count(rules)) / spread) ** 2) / 2) / spread
    chance = density.mean(axis=0) * (counts[1] - counts[0]) / np.sqrt(2 * np.pi)
    units: Floats = chance * [units_to_bet(count, rules) for count in counts]
    return units
