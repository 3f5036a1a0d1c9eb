"""What only the player of an own table can do: choose its game, its hands and what it shows."""

from bot.game.refusals import Refusal, Why
from bot.game.rules import Rules
from bot.game.table.draft import Draft
from bot.game.table.modes.solo import MOST_HANDS, SoloHouse
from bot.game.table.notices import News


def set_game(draft: Draft, game: str | None, rules: Rules) -> None:
    """Change the table's game. The front door then introduces it, so no change is announced."""
    draft.change(own_game=game)
    if rules != draft.table.configured:
        notices = tuple(each for each in draft.table.notices if each.news is not News.RULES_CHANGED)
        draft.change(configured=rules, terms_since=draft.version, notices=notices)
        clear_result(draft)


def set_hands(draft: Draft, hands: int) -> None:
    """Set how many hands an own table deals. Bet buttons from before the change stop working."""
    if not (isinstance(draft.table.bank, SoloHouse) and 1 <= hands <= MOST_HANDS):
        raise Refusal(Why.STALE)  # No button offers this.
    if hands != draft.table.hands:
        draft.change(hands=hands, terms_since=draft.version)


def clear_result(draft: Draft) -> None:
    """Stop showing the last round, unless it is still being played."""
    if not draft.table.live:
        draft.change(cleared=True, recap=())


def make_hand_public(draft: Draft) -> None:
    """Mark the round in play as public. The one before may be private, so it is not recapped."""
    if live := draft.table.live:
        draft.change(public_round=live.number, recap=())


def deal_in_public(draft: Draft) -> None:
    """Mark the round that is about to be dealt as public."""
    clear_result(draft)
    draft.change(public_round=draft.table.rounds_dealt + 1)
