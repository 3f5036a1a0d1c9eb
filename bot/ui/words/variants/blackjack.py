"""Blackjack's words. The other variants override only those that differ."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.game.cards import CARDS_BY_CODE, Card
from bot.game.hand import Hand, Kind, Move
from bot.game.refusals import Why
from bot.game.rules import Rules
from bot.game.variants import variant_of
from bot.game.view import HandView
from bot.ui.words.language import Phrase, _, ngettext
from bot.ui.words.text import lines, number, sentences

_ACE, _TWO, _FIVE, _SIX, _SEVEN, _JACK, _KING = (CARDS_BY_CODE[f"{rank}S"] for rank in "A2567JK")


class Words:
    """The names, labels and explanations of blackjack, and the base class for other variants."""

    game = Phrase("Blackjack", "game")
    twist: Phrase | None = None  # What a newcomer most needs to know. It follows the game's name.
    presets: Mapping[str, Phrase] = {
        "classic": Phrase("6 decks, dealer stands on soft 17, surrender"),
        "strip": Phrase("6 decks, dealer hits soft 17, surrender"),
        "downtown": Phrase("2 decks, dealer hits soft 17, no surrender"),
        "single-deck": Phrase("1 deck, dealer hits soft 17, no double after a split"),
        "european": Phrase("Dealer doesn't peek for blackjack, double on 9 to 11"),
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
    # The letters that printed charts use, which are the same in every language.
    letters: Mapping[Move, str] = {
        Move.HIT: "H",
        Move.STAND: "S",
        Move.DOUBLE: "D",
        Move.SPLIT: "P",
        Move.SURRENDER: "R",
    }
    meanings: Mapping[Move, Phrase] = {
        Move.HIT: Phrase("**Hit**: take another card."),
        Move.STAND: Phrase("**Stand**: keep your cards."),
        Move.DOUBLE: Phrase(
            "**Double**: double your bet on your first two cards, and take just one more card."
        ),
        Move.SPLIT: Phrase("**Split**: turn a pair into two hands, each with the same bet."),
        Move.SURRENDER: Phrase(
            "**Surrender**: give up as your first move, and get half your bet back."
        ),
        Move.INSURE: Phrase(
            "**Insure**: when the dealer shows an ace, bet up to half your bet that they have "
            "blackjack. It pays 2:1."
        ),
    }
    aim = Phrase("Get closer to 21 than the dealer. Go over 21 and you **bust**.")

    unattended = Phrase(
        "I'll finish your hand for you: I hit while that's safe, then stand. You can still win."
    )

    # Why to hit a hand that is one card, or two cards, short of a trick.
    trick_near: tuple[Phrase, ...] = (
        Phrase("Any card that doesn't bust you makes a Charlie, which wins."),
        Phrase("You're two cards from a Charlie, which wins."),
    )
    chart_note: Phrase | None = None

    def naturals(self, count: int) -> str:
        """A count of naturals, such as "3 blackjacks"."""
        return ngettext("{count} blackjack", "{count} blackjacks", count).format(
            count=number(count)
        )

    def move(self, move: Move) -> str:
        """A move's usual name."""
        return str(self.moves[move])

    def move_on(self, rules: Rules, hand: Hand, move: Move) -> str:
        """A move's name on a particular hand, which some variants change."""
        return self.move(move)

    def move_for_all(self, rules: Rules, move: Move) -> str:
        """A move's label on a button that several hands share."""
        return self.move(move)

    def moves_explained(self, rules: Rules) -> list[str]:
        """What each of the table's moves does, with the limits that its rules put on it."""
        limits = {
            Move.DOUBLE: _limits_on_doubling(rules),
            Move.SPLIT: _limits_on_splitting(rules),
            Move.SURRENDER: _limits_on_surrender(rules),
        }
        return [
            sentences(str(meaning), limits.get(move))
            for move, meaning in self.meanings.items()
            if self.explains(rules, move)
        ]

    def explains(self, rules: Rules, move: Move) -> bool:
        """Whether the help has a line for this move."""
        return move in variant_of(rules).moves_offered(rules)

    def why_draw(self, rules: Rules, hand: Hand) -> str | None:
        """The game's own reason to take a card, if it has one for this hand."""
        for needed, why in enumerate(self.trick_near, 1):
            drawn = replace(hand, cards=hand.cards + (_ACE,) * needed)
            if variant_of(rules).kind(rules, drawn) is Kind.TRICK:
                return str(why)
        return None

    def trick_in_short(self, hand: HandView) -> str:
        """A short label for a trick, such as a Charlie, to go on the felt."""
        cards = len(hand.cards)
        return ngettext("{count} card", "{count} cards", cards).format(count=cards)

    def paid_for(self, hand: HandView, ratio: str) -> str:
        """Why a natural or a trick won what it did."""
        return _("pays {ratio}").format(ratio=ratio)

    def given_up(self, hand: HandView) -> str:
        """The text shown in place of a surrendered hand's total."""
        return _("{total} surrendered").format(total=hand.total.value)

    def otherwise(self, move: str, fallback: Move) -> str:
        """An entry in the chart's key: a move, and what to do where it is not allowed."""
        if fallback is Move.HIT:
            return _("{move}, else hit").format(move=move)
        if fallback is Move.STAND:
            return _("{move}, else stand").format(move=move)
        return _("{move}, else split").format(move=move)

    def doubled(self, stake: str) -> str:
        """The label for a doubled hand's bet."""
        # Translators: Beside a hand that has doubled, with its whole stake.
        return _("doubled {stake}").format(stake=stake)

    def fanfare(self, names: str) -> str:
        """The heading that celebrates players who won with a natural."""
        return _("## 🎉 Blackjack, {names}!").format(names=names)

    def pays(self, rules: Rules) -> str:
        """The game's main payouts in one line."""
        return _("Blackjack pays {ratio}").format(ratio=rules.blackjack_pays)

    def basics(self, rules: Rules) -> str:
        """The help's explanation of how a round is played and paid."""
        charlie = _(
            "Get {cards} cards without busting and you have a **Charlie**. Only a dealer's "
            "blackjack beats it."
        ).format(cards=rules.charlie)
        late_check = _(
            "The dealer checks for blackjack only at the end. If they have it, you lose your "
            "doubles and splits too."
        )
        return lines(
            sentences(
                _(
                    "You and the dealer get two cards each. The dealer keeps one face down, and "
                    "plays last."
                ),
                dealers_rule(rules),
                None if variant_of(rules).peeks(rules) else late_check,
            ),
            _(
                "A win pays what you bet. A tie is a **push**: you get your bet back. If your "
                "first two cards make 21, that's a **blackjack**! It pays {ratio}."
            ).format(ratio=rules.blackjack_pays),
            charlie if variant_of(rules).charlie(rules) else None,
        )


# The help asks the variant what it would do with sample hands. Reading the options would not do,
# because each variant ignores some of them.


def dealers_rule(rules: Rules) -> str:
    """The sentence that says when the dealer hits and stands."""
    if variant_of(rules).dealer_draws(rules, Hand((_ACE, _SIX))):
        return _("The dealer hits on 16 or less, and on a soft 17 too.")
    return _("The dealer hits on 16 or less, and stands on every 17.")


def _limits_on_doubling(rules: Rules) -> str:
    def may_double(*cards: Card, split: bool = False) -> bool:
        return not variant_of(rules).why_not_double(rules, Hand(cards, split=split))

    totals = None
    if not may_double(_TWO, _SEVEN):
        totals = _("Only on a hard 10 or 11.")
    elif not may_double(_TWO, _SIX):
        totals = _("Only on a hard 9, 10 or 11.")
    is_barred_by_a_split = rules.max_hands > 1 and not may_double(_SIX, _FIVE, split=True)
    return sentences(totals, _("Not after a split.") if is_barred_by_a_split else None)


def _limits_on_splitting(rules: Rules) -> str:
    variant, split_aces = variant_of(rules), Hand((_ACE, _ACE), split=True)
    by_rank = variant.why_not_split(rules, Hand((_JACK, _KING)), hands=1) is Why.NOT_A_PAIR
    aces_once = variant.why_not_split(rules, split_aces, hands=2) is Why.NO_RESPLIT_ACES
    return sentences(
        _("The two cards must have the same rank.") if by_rank else None,
        ngettext("Up to {hands} hand.", "Up to {hands} hands.", rules.max_hands).format(
            hands=rules.max_hands
        ),
        _("Aces split only once.") if aces_once else None,
        _("Split aces get one card each.") if variant.why_not_hit(rules, split_aces) else None,
    )


def _limits_on_surrender(rules: Rules) -> str:
    why_not = variant_of(rules).why_not_surrender(rules, Hand((_KING, _SIX)), shown=(_ACE,))
    is_limited = why_not is Why.NO_SURRENDER_UNPEEKED
    return _("Not against an ace or a ten-value card.") if is_limited else ""
