"""A bet with its side bets, as typed in a command or a form."""

from collections.abc import Callable, Coroutine
from typing import Any

from discord import Interaction
from discord.app_commands import Choice, locale_str

from bot.client import BlackjackBot
from bot.engine.transaction import Transaction
from bot.game.parsing.amounts import LONGEST_AMOUNT, Amount
from bot.game.people import Person
from bot.game.refusals import Refusal, Why
from bot.game.rules import Rules
from bot.game.side_bets import SIDE_BETS, Side
from bot.game.table.commands import Bet
from bot.game.wagers import offers_side_bets
from bot.store.displays import Place
from bot.ui.discord.responder import where_from
from bot.ui.table.forms import SIDE_BET_FIELDS
from bot.ui.words.side_bets import edge_of
from bot.ui.words.typed import read_amount

DESCRIPTIONS = {
    "bet": locale_str("Chips to bet: 100, 1.5k, 25%, half, all, min or max"),
    "pairs": locale_str("A side bet, up to your bet, that your two cards are a pair"),
    "three_card": locale_str(
        "A side bet, up to your bet, on 21+3: a poker hand with the dealer's card"
    ),
}
_SUGGESTED = ("1", "5", "max")
_BEFORE_THE_EDGE = " · "

RulesAt = Callable[[Transaction, Place], Rules]
Suggest = Callable[[Interaction[BlackjackBot], str], Coroutine[Any, Any, list[Choice[str]]]]


def typed_bet(person: Person, bet: str | None, *side_bets: str | None) -> Bet | None:
    beside = read_side_bets(*side_bets)
    if bet is None and beside:
        raise Refusal(Why.SIDE_BET_ALONE)
    return None if bet is None else Bet(person, read_amount(bet), side_bets=beside)


def read_side_bets(*typed: str | None) -> tuple[tuple[Side, Amount], ...]:
    named = zip(SIDE_BETS, map(_amount_in, typed), strict=True)
    return tuple((side, read_amount(text)) for side, text in named if text)


def suggestions(rules_at: RulesAt) -> dict[str, Suggest]:
    """For each side bet's option. Its description is fixed, so it is these that give the edge."""
    return {name: _suggester(rules_at, side) for side, name in SIDE_BET_FIELDS.items()}


def _suggester(rules_at: RulesAt, side: Side) -> Suggest:
    async def suggest(interaction: Interaction[BlackjackBot], typed: str) -> list[Choice[str]]:
        rules = await interaction.client.engine.read(rules_at, where_from(interaction))
        if not offers_side_bets(rules):
            return []
        amount, edge = _amount_in(typed)[:LONGEST_AMOUNT], _BEFORE_THE_EDGE + edge_of(side, rules)
        return [
            Choice(name=each + edge, value=each) for each in ([amount] if amount else _SUGGESTED)
        ]

    return suggest


def _amount_in(text: str | None) -> str:
    """Discord sends a suggestion's whole name if the option is touched again once it is picked."""
    return (text or "").partition(_BEFORE_THE_EDGE)[0].strip()
