"""Pontoon's words."""

from collections.abc import Mapping

from bot.game.hand import Kind, Move
from bot.game.rules import Rules
from bot.ui.words.language import Phrase, _, ngettext
from bot.ui.words.text import lines, number, sentences
from bot.ui.words.variants import blackjack


class Words(blackjack.Words):
    """The words in which Pontoon differs from blackjack."""

    game = Phrase("Pontoon", "game")
    twist = Phrase("dealer wins ties")
    presets: Mapping[str, Phrase] = {
        "pontoon": Phrase("Hidden dealer cards, five-card tricks, ties lose")
    }
    hands: Mapping[Kind, Phrase] = {
        Kind.NATURAL: Phrase("Pontoon!"),
        Kind.TRICK: Phrase("Five-card trick!"),
    }
    dealer_has: Mapping[Kind, Phrase] = {
        Kind.NATURAL: Phrase("dealer has a pontoon"),
        Kind.TRICK: Phrase("dealer has five cards"),
    }
    moves: Mapping[Move, Phrase] = {
        Move.HIT: Phrase("Twist", "move"),
        Move.STAND: Phrase("Stick", "move"),
        Move.DOUBLE: Phrase("Buy", "move"),
        Move.SPLIT: blackjack.Words.moves[Move.SPLIT],
    }
    letters: Mapping[Move, str] = {
        Move.HIT: "T",
        Move.STAND: "S",
        Move.DOUBLE: "B",
        Move.SPLIT: blackjack.Words.letters[Move.SPLIT],
    }
    meanings: Mapping[Move, Phrase] = {
        Move.HIT: Phrase("**Twist**: take another card."),
        Move.STAND: Phrase("**Stick**: keep your cards. You need 15 or more."),
        Move.DOUBLE: Phrase(
            "**Buy**: double your bet and take a card, once per hand. You can still twist after "
            "that."
        ),
        Move.SPLIT: blackjack.Words.meanings[Move.SPLIT],
    }

    unattended = Phrase(
        "I'll finish your hand for you: I twist until it has 15, then stick. It may bust."
    )

    trick_near = (
        Phrase("Any card that doesn't bust you makes a five-card trick, which pays 2:1."),
        Phrase("You're two cards from a five-card trick, which pays 2:1."),
    )

    def naturals(self, count: int) -> str:
        return ngettext("{count} pontoon", "{count} pontoons", count).format(count=number(count))

    def otherwise(self, move: str, fallback: Move) -> str:
        if fallback is Move.HIT:
            return _("{move}, else twist").format(move=move)
        if fallback is Move.STAND:
            return _("{move}, else stick").format(move=move)
        return super().otherwise(move, fallback)

    def doubled(self, stake: str) -> str:
        # Translators: Beside a hand that has bought a card, with its whole stake.
        return _("bought {stake}").format(stake=stake)

    def fanfare(self, names: str) -> str:
        return _("## 🎉 Pontoon, {names}!").format(names=names)

    def pays(self, rules: Rules) -> str:
        return _("Pontoon and five-card trick pay 2:1 · Ties lose")

    def basics(self, rules: Rules) -> str:
        return lines(
            sentences(
                _(
                    "You and the dealer get two cards each. The dealer's cards stay face down "
                    "until you've played."
                ),
                blackjack.dealers_rule(rules),
                _("The dealer never takes more than five cards."),
                _("A win pays what you bet, but **the dealer wins ties**."),
            ),
            _(
                "The best hand is a **pontoon**: an ace and a ten-value card. Next is a "
                "**five-card trick**: five cards without busting. Both pay 2:1."
            ),
            _(
                "A dealer's pontoon is shown at once and beats everyone. A dealer's five-card "
                "trick beats any total."
            ),
        )
