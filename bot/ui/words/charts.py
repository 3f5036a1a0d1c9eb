"""The words on the charts, which are drawn in a process that knows no language."""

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


def luck_labels() -> LuckLabels:
    return LuckLabels(
        title=_("Winnings, in chips"),
        rounds=pgettext("chart", "Rounds"),
        luck=pgettext("chart", "Luck"),
        actual=pgettext("chart", "Actual"),
        expected=pgettext("chart", "Expected"),
    )


def _label(cell: Cell, words: Vocabulary) -> CellLabel:
    letters, move = str(words.letters[cell.best]), words.move(cell.best)
    if cell.fallback is None:
        return CellLabel(cell, letters, move)
    if cell.fallback is not Move.HIT:
        letters += str(words.letters[cell.fallback]).lower()
    return CellLabel(cell, letters, words.otherwise(move, cell.fallback))
