"""Blackjack's words. Another variant's override only those that differ."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.game.hand import Hand, Kind, Move
from bot.game.rules import Rules
from bot.game.variants import variant_of
from bot.game.view import HandView
from bot.ui.words.language import Phrase, _, ngettext
from bot.ui.words.text import lines, number

_ACE = 0


class Words:
    game = Phrase("Blackjack", "game")
    presets: Mapping[str, Phrase] = {
        "classic": Phrase("6 decks, dealer stops on soft 17, surrender"),
        "downtown": Phrase("2 decks, dealer draws on soft 17, no surrender"),
        "single-deck": Phrase("1 deck, dealer draws on soft 17, no double after a split"),
        "european": Phrase("No early check for blackjack, double on 9 to 11"),
    }
    # Shown in place of a total.
    hands: Mapping[Kind, Phrase] = {
        Kind.NATURAL: Phrase("Blackjack!"),
        Kind.TRICK: Phrase("Charlie!"),
    }
    dealer_has: Mapping[Kind, Phrase] = {Kind.NATURAL: Phrase("dealer has blackjack")}
    moves: Mapping[Move, Phrase] = {
        Move.HIT: Phrase("Hit", "move"),
        Move.STAND: Phrase("Stand", "move"),
        Move.DOUBLE: Phrase("Double", "move"),
        Move.SPLIT: Phrase("Split", "move"),
        Move.SURRENDER: Phrase("Surrender", "move"),
        Move.INSURE: Phrase("Insure", "move"),
        Move.DECLINE: Phrase("No insurance", "move"),
    }
    letters: Mapping[Move, Phrase] = {
        Move.HIT: Phrase("H", "chart letter for Hit"),
        Move.STAND: Phrase("S", "chart letter for Stand"),
        Move.DOUBLE: Phrase("D", "chart letter for Double"),
        Move.SPLIT: Phrase("P", "chart letter for Split"),
        Move.SURRENDER: Phrase("R", "chart letter for Surrender"),
    }
    meanings: Mapping[Move, Phrase] = {
        Move.HIT: Phrase("**Hit**: take another card."),
        Move.STAND: Phrase("**Stand**: keep what you have."),
        Move.DOUBLE: Phrase("**Double**: on two cards, double your bet and take exactly one more."),
        Move.SPLIT: Phrase("**Split**: turn a pair into two hands, each with your bet."),
        Move.SURRENDER: Phrase(
            "**Surrender**: as your first move, give up and get half your bet back."
        ),
        Move.INSURE: Phrase(
            "**Insure**: when the dealer shows an ace, a side bet of up to half your bet. "
            "It pays 2:1 if the dealer has blackjack."
        ),
    }
    aim = Phrase(
        "Get closer to 21 than the dealer, without going over. That is a **bust**, and loses."
    )

    unattended = Phrase(
        "Your hand plays itself: it takes cards while that can't hurt, then stands. It can "
        "still win."
    )

    # Why to draw, for a hand that one or two more cards would make a trick.
    trick_near: tuple[Phrase, ...] = (
        Phrase("Any card that doesn't bust you makes a Charlie, which wins."),
        Phrase("You're two cards from a Charlie, which wins."),
    )
    chart_note: Phrase | None = None

    def naturals(self, count: int) -> str:
        return ngettext("{count} blackjack", "{count} blackjacks", count).format(
            count=number(count)
        )

    def move(self, move: Move) -> str:
        return str(self.moves[move])

    def move_on(self, rules: Rules, hand: Hand, move: Move) -> str:
        """Where the hand changes what a move is called."""
        return self.move(move)

    def move_for_all(self, rules: Rules, move: Move) -> str:
        """For a button that several hands share."""
        return self.move(move)

    def moves_explained(self, rules: Rules) -> list[Phrase]:
        offered = variant_of(rules).moves_offered(rules)
        return [meaning for move, meaning in self.meanings.items() if move in offered]

    def why_draw(self, rules: Rules, hand: Hand) -> str | None:
        """The game's own reason to take a card, if it has one for this hand."""
        for needed, why in enumerate(self.trick_near, 1):
            drawn = replace(hand, cards=hand.cards + (_ACE,) * needed)
            if variant_of(rules).kind(rules, drawn) is Kind.TRICK:
                return str(why)
        return None

    def trick_in_short(self, hand: HandView) -> str:
        cards = len(hand.cards)
        return ngettext("{count} card", "{count} cards", cards).format(count=cards)

    def paid_for(self, hand: HandView, ratio: str) -> str:
        """Why a natural or a trick won what it did."""
        return _("pays {ratio}").format(ratio=ratio)

    def given_up(self, hand: HandView) -> str:
        return _("{total} surrendered").format(total=hand.total.value)

    def otherwise(self, move: str, fallback: Move) -> str:
        """For the chart's key: a move, and what to do where it is not allowed."""
        if fallback is Move.HIT:
            return _("{move}, else hit").format(move=move)
        if fallback is Move.STAND:
            return _("{move}, else stand").format(move=move)
        return _("{move}, else split").format(move=move)

    def doubled(self, stake: str) -> str:
        # Translators: Beside a hand that has doubled, with its whole stake.
        return _("doubled {stake}").format(stake=stake)

    def fanfare(self, names: str) -> str:
        return _("## 🎉 Blackjack, {names}!").format(names=names)

    def pays(self, rules: Rules) -> str:
        return _("Blackjack pays {ratio}").format(ratio=rules.blackjack_pays)

    def basics(self, rules: Rules) -> str:
        charlie = _(
            "Hold {cards} cards without busting, and you have a **Charlie**. It beats anything but "
            "a dealer's blackjack."
        ).format(cards=rules.charlie)
        return lines(
            _(
                "You get two cards. So does the dealer, who keeps one face down, plays last, and "
                "must draw until reaching 17."
            ),
            _(
                "A win pays what you bet. A tie is a **push**: you get your bet back. An ace and a "
                "ten-value card on the deal is a **blackjack**, and pays {ratio}."
            ).format(ratio=rules.blackjack_pays),
            charlie if variant_of(rules).charlie(rules) else None,
        )
