"""The words on the charts, which are drawn in a process that knows no language."""

from msgspec.structs import replace

from bot.game.hand import Hand, Move
from bot.game.rules import Rules
from bot.game.spots import Block, Sheet
from bot.game.variants import variant_of
from bot.odds.results import Cell
from bot.pictures.labels import CellLabel, LuckLabels, StrategyLabels
from bot.ui.words.language import _, pgettext
from bot.ui.words.options import headline
from bot.ui.words.vocabulary import Vocabulary, vocabulary_of

_FALLBACKS = (None, Move.HIT, Move.STAND, Move.SPLIT)


def strategy_labels(rules: Rules) -> StrategyLabels:
    words, doubled = vocabulary_of(rules), Hand((), doubled=True)
    cells = (Cell(best, fallback) for best in words.letters for fallback in _FALLBACKS)
    forfeit = words.move_on(rules, doubled, Move.SURRENDER) if Move.SURRENDER in words.moves else ""
    return StrategyLabels(
        title=_("{game}: basic strategy").format(game=words.game),
        subtitle=headline(rules),
        across=tuple((sheet, _across(sheet, rules)) for sheet in Sheet),
        blocks=(
            (Block.HARD, pgettext("chart", "Hard")),
            (Block.SOFT, pgettext("chart", "Soft")),
            (Block.PAIR, pgettext("chart", "Pairs")),
            (Block.DOUBLED, pgettext("chart", "Doubled")),
        ),
        cells=tuple(_label(cell, words) for cell in cells),
        doubled_cells=(
            _label(Cell(Move.STAND), words),
            CellLabel(Cell(Move.SURRENDER), "F", forfeit),
        ),
        on_numbers=_("A number, as in S4, means: hit if you have that many cards or more."),
        footnotes=(
            _("A soft hand has an ace that counts as 11. Any other hand is hard."),
            *([str(words.chart_note)] if words.chart_note else []),
        ),
    )


def mastery_labels(rules: Rules) -> StrategyLabels:
    return replace(
        strategy_labels(rules),
        title=_("Your progress"),
        footnotes=(_("Bright: mastered. Red frame: missed recently. Faded: not mastered yet."),),
    )


def luck_labels() -> LuckLabels:
    return LuckLabels(
        title=pgettext("chart", "Winnings"),
        rounds=pgettext("chart", "Rounds"),
        luck=pgettext("chart", "Luck"),
        actual=pgettext("chart", "Actual"),
        expected=pgettext("chart", "Average luck"),
    )


def cell_in_words(cell: Cell, words: Vocabulary) -> str:
    """A chart cell's move and any fallback, such as "Double, else hit"."""
    move = words.move(cell.best)
    return words.otherwise(move, cell.fallback) if cell.fallback else move


def _across(sheet: Sheet, rules: Rules) -> str:
    """The heading over a sheet's columns."""
    match sheet:
        case Sheet.FREE_HAND:
            return _("A free hand, by the dealer's upcard")
        case Sheet.DEALER_LOW:
            return _("Dealer's hard total, up to 11")
        case Sheet.DEALER_HIGH:
            return _("Dealer's hard total, from 12")
        case Sheet.DEALER_SOFT:
            return _("Dealer's soft total")
    shows_a_card = variant_of(rules).dealer_cards_shown
    return _("Dealer's upcard") if shows_a_card else _("Cards in your hand")


def _label(cell: Cell, words: Vocabulary) -> CellLabel:
    letters = words.letters[cell.best]
    if cell.fallback and cell.fallback is not Move.HIT:
        letters += words.letters[cell.fallback].lower()
    return CellLabel(cell, letters, cell_in_words(cell, words))
