"""`blackjack-bot odds`, which prints the house edge, a hand's values, a chart or index plays."""

import json
import re
from argparse import Namespace
from collections.abc import Iterator

import msgspec

from bot.cli.exits import SUCCESS, BadInput
from bot.game.cards import CODES, Total
from bot.game.counting import fresh_count
from bot.game.hand import Hand, Kind
from bot.game.parsing.hands import UnknownCard, parse_cards, parse_total
from bot.game.parsing.options import RULE_OPTIONS, NotInThisGame, fold
from bot.game.refusals import Refusal
from bot.game.rules import Rules, differences
from bot.game.side_bets import SIDE_BETS, Side
from bot.game.spots import INSURANCE, Block, Spot, column_of
from bot.game.variants import variant_of
from bot.game.wagers import offers_side_bets
from bot.odds.advice import check_shown, hand_advice
from bot.odds.chart import strategy_chart
from bot.odds.counts import suited_cards
from bot.odds.edge import game_ev
from bot.odds.indices import index_plays
from bot.odds.results import Chart, Fault, Grid, NoAdvice
from bot.odds.rules import NO_EFFECT_ON_ODDS, has_index_plays, indices_fit_longer_hands
from bot.odds.side_bets import side_bet_ev
from bot.pictures.labels import StrategyLabels, card_sign, row_name
from bot.ui.words.advice import index_rule, no_index_plays
from bot.ui.words.charts import cell_in_words, strategy_labels
from bot.ui.words.options import (
    find_option,
    find_preset,
    headline,
    option_title,
    read_value,
    value_in_words,
)
from bot.ui.words.refusals import explain
from bot.ui.words.side_bets import NAMES, pay_table
from bot.ui.words.vocabulary import vocabulary_of

TWO_ACES, TWO_TWOS = Total(12, True), Total(4, False)  # No other two cards make these.
_SIDE_BETS = {"pairs": Side.PAIRS, "21+3": Side.THREE_CARD, "threecard": Side.THREE_CARD}
_FAULTS = {
    Fault.NO_DECISION: "That hand has no decision to make: it is bust, or stands automatically.",
    Fault.TOO_FEW_CARDS: "A hand has at least two cards, such as --hand 8,8.",
    Fault.NOT_IN_SHOE: "The shoe does not hold that many cards of one rank.",
    Fault.UNREACHABLE: "That hand would have ended before its last card.",
    Fault.UPCARD_NEEDED: "Give the dealer's upcard, such as --upcard 10.",
    Fault.NO_UPCARD_SHOWN: "The dealer shows no card in this game. Leave out --upcard.",
    Fault.BOTH_CARDS_NEEDED: "Give both of the dealer's cards, such as --upcard 10,6.",
    Fault.DEALER_NATURAL: "The dealer has blackjack, so there is no move to make.",
}


def main(args: Namespace) -> int:
    rules = _read_rules(args.preset, args.rule)
    try:
        if args.indices:
            _print_indices(rules, args)
            return SUCCESS
        if args.side_bet is not None:
            _print_side_bet(rules, args)
            return SUCCESS
        if args.chart and (args.hand is not None or args.upcard is not None):
            raise BadInput("--chart prints every hand. Leave it out to ask about one.")
        if args.chart:
            _print_chart(rules, args)
        elif total := parse_total(args.hand or ""):
            _print_total(rules, total, args)
        elif args.hand is not None:
            _print_hand(rules, args)
        elif args.upcard is not None:
            raise BadInput("--upcard goes with --hand, such as --hand 8,8 --upcard 10.")
        elif args.json:
            print(json.dumps({"ev": game_ev(rules)}))
        else:
            _print_game(rules)
    except UnknownCard as error:
        raise BadInput(
            f"Unknown card {error.name!r:.20}. Use A, 2 to 10, J, Q or K, as in 10,6."
        ) from None
    except NoAdvice as error:
        raise BadInput(_FAULTS[error.fault]) from None
    return SUCCESS


def _print_game(rules: Rules) -> None:
    edge = -game_ev(rules)
    for key in variant_of(rules).options:
        if key not in NO_EFFECT_ON_ODDS:
            print(f"{option_title(key):<30}{value_in_words(key, getattr(rules, key))}")
    remark = "  (it favours the players)" if edge < 0 else ""
    print(f"\n{'House edge':<30}{edge:.4%}{remark}")
    print("For the first round of a fresh shoe, with perfect play and no insurance.")


def _print_side_bet(rules: Rules, args: Namespace) -> None:
    if args.chart or args.hand is not None or args.upcard is not None:
        raise BadInput("--side-bet is for every deal. Leave out --hand, --upcard and --chart.")
    side = _SIDE_BETS.get(fold(args.side_bet))
    if not side:
        raise BadInput(f"Unknown side bet {args.side_bet!r:.20}. Use {' or '.join(SIDE_BETS)}.")
    if "side_bets" not in variant_of(rules).options:
        raise BadInput(f"{vocabulary_of(rules).game} has no side bets.")
    ev = side_bet_ev(side, rules.decks)
    if args.json:
        print(json.dumps({"ev": ev}))
        return
    print(f"{NAMES[side]} pays {pay_table(side).replace(' · ', ', ')}.")
    print(f"{'Decks':<30}{rules.decks}\n{'House edge':<30}{-ev:.4%}")
    if not offers_side_bets(rules):
        print("A table with these rules would not offer it.")


def _print_chart(rules: Rules, args: Namespace) -> None:
    chart = strategy_chart(rules)
    print(
        msgspec.json.encode(chart).decode()
        if args.json
        else chart_as_text(chart, strategy_labels(rules))
    )


def _print_indices(rules: Rules, args: Namespace) -> None:
    if args.chart or any(each is not None for each in (args.hand, args.upcard, args.side_bet)):
        raise BadInput(
            "--indices prints every index play. Leave out --hand, --upcard, --chart and --side-bet."
        )
    if not has_index_plays(rules):
        raise BadInput(no_index_plays(rules))
    if not rules.penetration:
        raise BadInput(
            "With penetration=0 the cards are shuffled before every round, so there is nothing to "
            "count. Leave that rule out to see the index plays."
        )
    plays = index_plays(rules)
    if args.json:
        listed = [
            {
                "hand": _hand_of(play.spot),
                "upcard": card_sign(play.spot.column),
                "move": play.move,
                "index": play.index,
            }
            for play in plays
        ]
        print(json.dumps(listed))
        return
    words = vocabulary_of(rules)
    print(f"{words.game}: Hi-Lo index plays, the most valuable first")
    print(headline(rules).replace(" · ", "; "))
    print(f"\n{'Hand':<11}{'Upcard':<8}{'Worth':<8}{'Lower':<14}By the true count")
    for play in plays:
        hand, upcard, worth = _hand_of(play.spot), card_sign(play.spot.column), f"{play.worth:.4f}"
        rule = index_rule(play, rules).replace("−", "-")
        print(f"{hand:<11}{upcard:<8}{worth:<8}{words.move(play.below):<14}{rule}")
    print("\nWorth is the units gained over basic strategy in 100 rounds, betting 1 to 8 units.")
    if start := fresh_count(rules):
        print(f"This game has no 10s, so a new shoe starts at a true count of {start}.")
    if not indices_fit_longer_hands(rules):
        print("With three cards or more, follow basic strategy.")


def _hand_of(spot: Spot) -> str:
    """A spot's hand as `--indices` prints it, such as "hard 16", "pair A" or "insurance"."""
    return "insurance" if spot == INSURANCE else f"{spot.block} {card_sign(spot.value)}"


def _print_total(rules: Rules, total: Total, args: Namespace) -> None:
    """Print the basic strategy move for a total.

    Where the chart's columns are numbers of cards, it is the move for two cards.
    """
    shown, chart = parse_cards(args.upcard or ""), strategy_chart(rules)
    check_shown(rules, shown)
    if total.soft and total.value < TWO_ACES.value:
        raise BadInput("A soft total counts an ace as 11, so it is at least 12.")
    (sheet, column), pair = column_of(shown, 2), {TWO_ACES: 1, TWO_TWOS: 2}.get(total, 0)
    spot = Spot(Block.SOFT if total.soft else Block.HARD, total.value, column, sheet)
    if variant_of(rules).dealer_kind(rules, Hand(shown)) is Kind.NATURAL:
        raise NoAdvice(Fault.DEALER_NATURAL)
    if not (cell := chart.cell(Spot(Block.PAIR, pair, column, sheet)) or chart.cell(spot)):
        raise NoAdvice(Fault.NO_DECISION)
    if args.json:
        print(json.dumps({"best": cell.best, "otherwise": cell.fallback}))
        return
    print(f"Basic strategy: {cell_in_words(cell, vocabulary_of(rules))}.")
    if cell.hit_from:
        print(f"With {cell.hit_from} cards or more, hit.")
    print("For each move's value, give the cards, such as --hand 10,6.")


def _print_hand(rules: Rules, args: Namespace) -> None:
    cards = parse_cards(args.hand)
    advice = hand_advice(rules, cards, parse_cards(args.upcard or "", beside=cards))
    if args.json:
        print(json.dumps({"ev": advice.gains, "best": advice.best}))
        return
    print(f"{'Move':<12}Expected gain per chip bet")
    for move, gain in advice.ranking:
        remark = "  best" if move is advice.best else ""
        print(f"{vocabulary_of(rules).move_on(rules, Hand(cards), move):<12}{gain:+.6f}{remark}")
    if set(cards).issubset(suited_cards(rules)) and len(cards) == 2:
        print(f"Suits matter here. This is for {' '.join(CODES[card] for card in cards)}.")


def _read_rules(preset: str, settings: list[str]) -> Rules:
    try:
        values = msgspec.structs.asdict(find_preset(preset))
        for setting in settings:
            key, equals, value = setting.partition("=")
            if not equals:
                raise BadInput(f"Write a rule as KEY=VALUE, such as decks=2, not {setting!r:.40}.")
            option = find_option(RULE_OPTIONS, key)
            values[option.key] = read_value(option, value)
        rules = Rules(**values)
        for key in differences(find_preset(preset), rules):
            if key not in variant_of(rules).options:
                raise Refusal(NotInThisGame(key, rules))
        return rules
    except Refusal as refusal:
        raise BadInput(re.sub("[*`]", "", explain(refusal))) from None
    except ValueError as error:
        raise BadInput(f"{error}.") from None


def chart_as_text(chart: Chart, labels: StrategyLabels) -> str:
    sheets = (line for grid in chart.grids for line in _sheet(grid, labels))
    return "\n".join([labels.title, labels.subtitle.replace(" · ", "; "), *sheets])


def _sheet(grid: Grid, labels: StrategyLabels) -> Iterator[str]:
    yield ""
    yield _line("", [dict(labels.across)[grid.sheet]])
    for block, rows in grid.blocks.items():
        yield _line(dict(labels.blocks)[block], list(map(card_sign, grid.columns)))
        for row in rows:
            letters = [labels.letters(block, cell) if cell else "-" for cell in row.cells]
            yield _line(row_name(block, row.value), letters)
        yield ""
    yield from (_line(label.letters, [label.meaning]) for label in labels.key(grid))
    yield from labels.notes(grid)


def _line(name: str, cells: list[str]) -> str:
    return (f"{name:<8}" + "".join(f"{cell:<4}" for cell in cells)).rstrip()
