"""The side bets in words: their names, winning hands, payouts and house edges."""

from bot.game.rules import Rules
from bot.game.side_bets import PAYS, Line, Side, SideWager
from bot.odds.side_bets import side_bet_ev
from bot.ui.words.language import Phrase, _
from bot.ui.words.text import chips, dotted, percent, signed

NAMES = {Side.PAIRS: Phrase("Pairs", "side bet"), Side.THREE_CARD: Phrase("21+3", "side bet")}
GISTS = {
    Side.PAIRS: Phrase("Your first two cards are a pair."),
    Side.THREE_CARD: Phrase("Your first two cards and the dealer's upcard make a poker hand."),
}
_LINES = {
    Line.SUITED_PAIR: Phrase("same suit"),
    Line.COLOURED_PAIR: Phrase("same colour"),
    Line.MIXED_PAIR: Phrase("mixed colours"),
    Line.SUITED_THREE: Phrase("suited three of a kind"),
    Line.STRAIGHT_FLUSH: Phrase("straight flush"),
    Line.THREE_OF_A_KIND: Phrase("three of a kind"),
    Line.STRAIGHT: Phrase("straight"),
    Line.FLUSH: Phrase("flush"),
}


def edge_of(side: Side, rules: Rules) -> str:
    return _("house edge {edge}").format(edge=percent(-side_bet_ev(side, rules.decks), 2))


def pay_range(side: Side) -> str:
    return _("Pays {least}:1 to {most}:1").format(
        least=min(PAYS[side].values()), most=max(PAYS[side].values())
    )


def pay_table(side: Side) -> str:
    return dotted(*(f"{_LINES[line]} {pays}:1" for line, pays in PAYS[side].items()))


def placed(wager: SideWager) -> str:
    """A side bet's name and amount."""
    return f"{NAMES[wager.on]} {chips(wager.stake)}"


def decided(wager: SideWager) -> str:
    """A side bet's result, with the hand that won it."""
    name, net = NAMES[wager.on], signed(wager.net)
    if not wager.line:
        # Translators: A side bet that lost, as in "Pairs lost, -10".
        return _("{name} lost, {net}").format(name=name, net=net)
    # Translators: As in "Pairs won: same colour, +120".
    return _("{name} won: {line}, **{net}**").format(name=name, line=_LINES[wager.line], net=net)
