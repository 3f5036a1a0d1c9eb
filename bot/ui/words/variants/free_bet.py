"""Free Bet's words."""

from collections.abc import Mapping

from bot.game.hand import Hand, Move
from bot.game.rules import Rules
from bot.game.variants import variant_of
from bot.ui.words.language import Phrase, _
from bot.ui.words.text import lines
from bot.ui.words.variants import blackjack


class Words(blackjack.Words):
    """The words in which Free Bet differs from blackjack."""

    game = Phrase("Free Bet", "game")
    presets: Mapping[str, Phrase] = {
        "free-bet": Phrase("Most doubles and splits are free, but a dealer's 22 ties")
    }
    meanings: Mapping[Move, Phrase] = {
        **blackjack.Words.meanings,
        Move.DOUBLE: Phrase(
            "**Double**: on two cards, double your bet and take exactly one more. It's **free** "
            "on a hard 9, 10 or 11."
        ),
        Move.SPLIT: Phrase(
            "**Split**: turn a pair into two hands. The second is **free**, except with tens."
        ),
    }
    chart_note = Phrase("Doubling a hard 9, 10 or 11 is free, as is any split but tens.")
    _free: Mapping[Move, Phrase] = {
        Move.DOUBLE: Phrase("Double free", "move"),
        Move.SPLIT: Phrase("Split free", "move"),
    }

    def move_on(self, rules: Rules, hand: Hand, move: Move) -> str:
        is_free = variant_of(rules).is_free(rules, hand, move)
        return str(self._free[move]) if is_free else self.move(move)

    def why_draw(self, rules: Rules, hand: Hand) -> str | None:
        if hand.free and hand.total.value >= 17:
            return _("A free hand gains nothing from a tie, so it plays for the win.")
        return None

    def pays(self, rules: Rules) -> str:
        return _("Blackjack pays {ratio} · Dealer's 22 ties").format(ratio=rules.blackjack_pays)

    def basics(self, rules: Rules) -> str:
        return lines(
            super().basics(rules),
            _(
                "A **free** stake wins like yours, and costs you nothing if it doesn't. The catch: "
                "a dealer's **22** is a push."
            ),
        )
