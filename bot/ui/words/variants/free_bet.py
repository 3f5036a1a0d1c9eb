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
    twist = Phrase("dealer's 22 is a push")
    presets: Mapping[str, Phrase] = {
        "free-bet": Phrase("Most doubles and splits are free, but a dealer's 22 is a push")
    }
    meanings: Mapping[Move, Phrase] = {
        **blackjack.Words.meanings,
        Move.DOUBLE: Phrase(
            "**Double**: double your bet on your first two cards, and take just one more card. "
            "It's **free** on a hard 9, 10 or 11."
        ),
        Move.SPLIT: Phrase(
            "**Split**: turn a pair into two hands. The second hand is **free**, except with tens."
        ),
    }
    chart_note = Phrase(
        "Doubling a hard 9, 10 or 11 is free. So is splitting any pair except tens."
    )
    _free: Mapping[Move, Phrase] = {
        Move.DOUBLE: Phrase("Free Double", "move"),
        Move.SPLIT: Phrase("Free Split", "move"),
    }

    def move_on(self, rules: Rules, hand: Hand, move: Move) -> str:
        is_free = variant_of(rules).is_free(rules, hand, move)
        return str(self._free[move]) if is_free else self.move(move)

    def why_draw(self, rules: Rules, hand: Hand) -> str | None:
        if hand.free and hand.total.value >= 17:
            return _("A free hand gets nothing from a push, so play it for the win.")
        return None

    def pays(self, rules: Rules) -> str:
        return _("Blackjack pays {ratio} · Dealer's 22 is a push").format(
            ratio=rules.blackjack_pays
        )

    def basics(self, rules: Rules) -> str:
        return lines(
            super().basics(rules),
            _(
                "A **free** bet pays like a real bet when you win, and costs nothing when you "
                "lose. The catch: a dealer's **22** is a push."
            ),
        )
