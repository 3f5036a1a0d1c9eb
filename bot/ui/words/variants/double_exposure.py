"""Double Exposure's words."""

from collections.abc import Mapping

from bot.game.rules import Rules
from bot.ui.words.language import Phrase, _
from bot.ui.words.text import lines, sentences
from bot.ui.words.variants import blackjack


class Words(blackjack.Words):
    """The words in which Double Exposure differs from blackjack."""

    game = Phrase("Double Exposure", "game")
    twist = Phrase("pays 1:1 · dealer wins ties")
    presets: Mapping[str, Phrase] = {
        "double-exposure": Phrase("Both dealer cards face up, but ties lose")
    }

    def pays(self, rules: Rules) -> str:
        return _("Blackjack pays 1:1 · Ties lose")

    def basics(self, rules: Rules) -> str:
        return lines(
            sentences(
                _("You and the dealer get two cards each, and you see **both dealer cards**."),
                blackjack.dealers_rule(rules),
            ),
            _(
                "A win pays what you bet, but **the dealer wins ties**. If your first two cards "
                "make 21, that's a **blackjack**! It pays 1:1, and beats the dealer's blackjack."
            ),
        )
