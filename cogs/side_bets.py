"""A bet with its side bets, as typed in a command or a form."""

from collections.abc import Callable

from discord import Interaction
from discord.app_commands import Choice, locale_str

from bot.engine.core import Engine
from bot.engine.transaction import Transaction
from bot.game.parsing.amounts import Amount
from bot.game.people import Person
from bot.game.refusals import Refusal, Why
from bot.game.rules import Rules
from bot.game.side_bets import SIDE_BETS, Side
from bot.game.table.commands import Bet
from bot.game.wagers import offers_side_bets
from bot.store.displays import Place
from bot.ui.discord.responder import where_from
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
_LONGEST_AMOUNT = 40


def typed_bet(person: Person, bet: str | None, *side_bets: str | None) -> Bet | None:
    beside = read_side_bets(*side_bets)
    if bet is None and beside:
        raise Refusal(Why.SIDE_BET_ALONE)
    return None if bet is None else Bet(person, read_amount(bet), side_bets=beside)


def read_side_bets(*typed: str | None) -> tuple[tuple[Side, Amount], ...]:
    # Discord sends a suggestion's whole name if the option is touched again after it was picked.
    amounts = ((text or "").partition(_BEFORE_THE_EDGE)[0].strip() for text in typed)
    named = zip(SIDE_BETS, amounts, strict=True)
    return tuple((side, read_amount(text)) for side, text in named if text)


async def suggest(
    engine: Engine,
    rules_at: Callable[[Transaction, Place], Rules],
    interaction: Interaction,
    side: Side,
    typed: str,
) -> list[Choice[str]]:
    """An option's description is the same in every channel, so it is these that give the edge."""
    rules = await engine.read(rules_at, where_from(interaction))
    amount = typed.partition(_BEFORE_THE_EDGE)[0].strip()[:_LONGEST_AMOUNT]
    return [
        Choice(name=each + _BEFORE_THE_EDGE + edge_of(side, rules), value=each)
        for each in ([amount] if amount else _SUGGESTED)
        if offers_side_bets(rules)
    ]
