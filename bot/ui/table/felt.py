"""What the felt shows of a round, and the same in words."""

from bot.game.chips import Chips
from bot.game.hand import Kind
from bot.game.table.view import DealtView
from bot.game.view import HandView, SeatView
from bot.pictures.labels import FeltHand, Mood, Scene
from bot.ui.table import hands, several_hands
from bot.ui.table.style import SPOKEN, Style
from bot.ui.words.language import _, pgettext
from bot.ui.words.text import chips, labelled, signed
from bot.ui.words.vocabulary import Vocabulary, vocabulary_of

LONGEST_DESCRIPTION = 1024


def scene_of(dealt: DealtView) -> Scene:
    """The hands and labels to draw on the felt for a round."""
    round, words, style = dealt.round, vocabulary_of(dealt.round.rules), SPOKEN.among(dealt.people)
    dealer = FeltHand(
        name=hands.dealer_title(dealt, style.unescaped_name),
        cards=round.dealer.cards,
        face_down=round.face_down,
        total="" if round.face_down else _total(round.dealer, words),
    )
    held = (
        FeltHand(
            name=_label(dealt, at, position, style).removesuffix(style.tag(person)),
            tag=style.tag(person),
            other_name=_("Seat {number}").format(number=at + 1),
            title="" if dealt.several_hands else dealt.decor.title_of(person.id),
            cards=hand.cards,
            total=_total(hand, words) if len(hand.cards) > 1 else "",
            stake=_chips_on(hand),
            amount=_amount(hand),
            mood=_mood(seat, position),
        )
        for at, (person, seat) in enumerate(zip(dealt.people, round.seats, strict=True))
        for position, hand in enumerate(seat.hands)
    )
    return Scene(
        dealer=dealer,
        motto=words.pays(round.rules),
        hands=tuple(held),
        felt=dealt.decor.felt,
        card_back=dealt.decor.card_back,
    )


def description(dealt: DealtView) -> str:
    """The felt's alt text. If the cards of every hand do not fit, it gives only their totals."""
    round, words, style = dealt.round, vocabulary_of(dealt.round.rules), SPOKEN.among(dealt.people)
    dealer = _("Dealer") + ": " + style.cards(round.dealer.cards, round.face_down)
    if not round.face_down:
        dealer += f" ({hands.worth(round.dealer, words)})"
    in_full, in_short = [], []
    for at, seat in enumerate(round.seats):
        for position, hand in enumerate(seat.hands):
            name, worth = _label(dealt, at, position, style), hands.worth(hand, words)
            cards = f"{style.cards(hand.cards)} ({worth})"
            held = labelled(name, f"{cards}, {hands.stake(hand, words)}")
            to_play = _mood(seat, position) is Mood.TO_PLAY
            in_full.append(_("{hand}, playing now").format(hand=held) if to_play else held)
            in_short.append(labelled(name, worth))
    text = ". ".join([dealer, *in_full])
    return (
        text
        if len(text) <= LONGEST_DESCRIPTION
        else ". ".join([dealer, *in_short])[:LONGEST_DESCRIPTION]
    )


def _label(dealt: DealtView, seat: int, position: int, style: Style) -> str:
    """What a hand is called: its player's name, or its number if the player has several."""
    if not dealt.several_hands:
        return style.unescaped_name(dealt.people[seat])
    number = several_hands.number_of(dealt.round, seat, position)
    return number if several_hands.is_tight(dealt.round) else several_hands.title(number)


def _amount(hand: HandView) -> str:
    """The label by a hand's chips: what it won or lost, or else its bet."""
    if hand.net:
        return signed(hand.net)
    # Translators: On the table's picture, in place of an amount, for a hand that cost nothing.
    return chips(_chips_on(hand)) if _chips_on(hand) else pgettext("free bet", "free")


def _chips_on(hand: HandView) -> Chips:
    """The chips to draw on a hand: its bet, plus any free bet or, once settled, its result."""
    return hand.stake + (hand.free if hand.net is None else hand.net)


def _total(hand: HandView, words: Vocabulary) -> str:
    """A hand's total, short enough to go beside a name."""
    if hand.kind is Kind.TRICK:
        return words.trick_in_short(hand)
    return str(hand.total.value) if hand.kind is Kind.SURRENDERED else hands.worth(hand, words)


def _mood(seat: SeatView, position: int) -> Mood:
    if net := seat.hands[position].net:
        return Mood.WON if net > 0 else Mood.LOST
    return Mood.TO_PLAY if seat.legal and position == seat.open_hand else Mood.WAITING
