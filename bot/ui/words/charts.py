"""The words on the charts, which are drawn in a process that knows no language."""

from msgspec.structs import replace

from bot.game.hand import Move
from bot.game.rules import Rules
from bot.odds.results import Cell
from bot.pictures.labels import CellLabel, LuckLabels, StrategyLabels
from bot.ui.words.language import _, pgettext
from bot.ui.words.options import headline
from bot.ui.words.vocabulary import Vocabulary, vocabulary_of

_FALLBACKS = (None, Move.HIT, Move.STAND, Move.SPLIT)


def strategy_labels(rules: Rules) -> StrategyLabels:
    words = vocabulary_of(rules)
    cells = (Cell(best, fallback) for best in words.letters for fallback in _FALLBACKS)
    return StrategyLabels(
        title=_("{game}: the best move").format(game=words.game),
        subtitle=headline(rules),
        by_upcard=_("Dealer's face-up card"),
        by_cards_held=_("Cards in your hand"),
        hard=pgettext("chart", "Hard"),
        soft=pgettext("chart", "Soft"),
        pairs=pgettext("chart", "Pairs"),
        cells=tuple(_label(cell, words) for cell in cells),
        footnote=_("Soft: an ace counts as 11. Hard: none does."),
    )


def mastery_labels(rules: Rules) -> StrategyLabels:
    return replace(
        strategy_labels(rules),
        title=_("What you have mastered"),
        footnote=_("Bright: mastered. Framed: missed lately. Faint: to come."),
    )


def luck_labels() -> LuckLabels:
    return LuckLabels(
        title=_("Winnings, in chips"),
        rounds=pgettext("chart", "Rounds"),
        luck=pgettext("chart", "Luck"),
        actual=pgettext("chart", "Actual"),
        expected=pgettext("chart", "Expected"),
    )


def cell_in_words(cell: Cell, words: Vocabulary) -> str:
    move = words.move(cell.best)
    return words.otherwise(move, cell.fallback) if cell.fallback else move


def _label(cell: Cell, words: Vocabulary) -> CellLabel:
    letters = str(words.letters[cell.best])
    if cell.fallback and cell.fallback is not Move.HIT:
        letters += str(words.letters[cell.fallback]).lower()
    return CellLabel(cell, letters, cell_in_words(cell, words))
