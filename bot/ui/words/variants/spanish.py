"""Spanish 21's words."""

from collections.abc import Mapping

from bot.game.cards import points
from bot.game.hand import Hand, Kind, Move
from bot.game.rules import Rules
from bot.game.variants.spanish import FEWEST_FOR_A_BONUS, Spanish
from bot.game.view import HandView
from bot.ui.words.language import Phrase, _
from bot.ui.words.text import lines, sentences
from bot.ui.words.variants import blackjack

_FORFEIT = Phrase("Forfeit", "move")
_HALFWAY = ([6, 7], [6, 8], [7, 7], [7, 8])


class Words(blackjack.Words):
    """The words in which Spanish 21 differs from blackjack."""

    game = Phrase("Spanish 21", "game")
    twist = Phrase("no 10s · your 21 always wins")
    presets: Mapping[str, Phrase] = {
        "spanish": Phrase("No 10s, but your 21 always wins and can pay a bonus")
    }
    hands: Mapping[Kind, Phrase] = {**blackjack.Words.hands, Kind.TRICK: Phrase("21!")}
    meanings: Mapping[Move, Phrase] = {
        **blackjack.Words.meanings,
        Move.DOUBLE: Phrase(
            "**Double**: double your bet on any number of cards, and take just one more card. "
            "Then **Stand**, or **Forfeit** to get half of your doubled bet back."
        ),
    }
    chart_note = Phrase(
        "With 6-7, 6-8, 7-7 or 7-8, the suits can make Hit the better move. Hints take suits into "
        "account."
    )

    def move_on(self, rules: Rules, hand: Hand, move: Move) -> str:
        return str(_FORFEIT) if move is Move.SURRENDER and hand.doubled else self.move(move)

    def move_for_all(self, rules: Rules, move: Move) -> str:
        if move is not Move.SURRENDER:
            return self.move(move)
        return f"{self.move(move)} / {_FORFEIT}" if rules.surrender else str(_FORFEIT)

    def explains(self, rules: Rules, move: Move) -> bool:
        # Without surrender that move is only a forfeit, which the line about doubling explains.
        return rules.surrender if move is Move.SURRENDER else super().explains(rules, move)

    def why_draw(self, rules: Rules, hand: Hand) -> str | None:
        if len(hand.cards) >= FEWEST_FOR_A_BONUS - 1 and hand.total.value > 11:
            return _("With this many cards, a 21 would pay a bonus.")
        if sorted(map(points, hand.cards)) in _HALFWAY:
            return _("It's a risk worth taking, and a 6-7-8 or 7-7-7 would pay a bonus.")
        return None

    def trick_in_short(self, hand: HandView) -> str:
        return str(self.hands[Kind.TRICK])

    def paid_for(self, hand: HandView, ratio: str) -> str:
        if hand.kind is Kind.NATURAL:
            return super().paid_for(hand, ratio)
        if hand.net == hand.stake:
            return _("21 always wins")
        if tuple(sorted(hand.cards)) in Spanish.bonuses:
            run = "-".join(map(str, sorted(map(points, hand.cards))))
            # Translators: As in "6-7-8 pays 3:2".
            return _("{run} pays {ratio}").format(run=run, ratio=ratio)
        return _("21 in {cards} cards pays {ratio}").format(cards=len(hand.cards), ratio=ratio)

    def given_up(self, hand: HandView) -> str:
        if hand.doubled:
            return _("{total} forfeited").format(total=hand.total.value)
        return super().given_up(hand)

    def pays(self, rules: Rules) -> str:
        return _("Blackjack pays 3:2 · Your 21 always wins")

    def basics(self, rules: Rules) -> str:
        return lines(
            sentences(
                _("The deck has no 10s, but it still has J, Q and K. The dealer plays last."),
                blackjack.dealers_rule(rules),
                _("A win pays what you bet. A tie is a **push**: you get your bet back."),
            ),
            _(
                "**Your 21 always wins**, and a blackjack pays 3:2. Unless you doubled, a 21 can "
                "pay a bonus. Five cards pay 3:2, six pay 2:1, and seven pay 3:1. A 6-7-8 or "
                "7-7-7 pays 3:2, or 2:1 in one suit, or 3:1 in spades."
            ),
        )
