"""What a table announces, until the end of the next round to be dealt."""

from enum import StrEnum

from msgspec import Struct

from bot.game.people import Person
from bot.game.rules import Rules


class News(StrEnum):
    """The kinds of thing that a table announces."""

    SEAT_LOST = "seat_lost"
    SEAT_PASSED_ON = "seat_passed_on"
    TOO_OFTEN_ABSENT = "too_often_absent"
    RULES_CHANGED = "rules_changed"
    BETS_RETURNED = "bets_returned"
    NEW_SEASON = "new_season"
    PLAYER_RESET = "started_afresh"
    VOIDED = "voided"
    SEED_LAPSED = "seed_lapsed"
    FIRST_DEALER = "first_dealer"
    DEAL_WON = "deal_won"
    DEAL_NOT_COVERED = "deal_not_covered"
    DEAL_TERM_OVER = "deal_term_over"
    DEALER_SHORT = "dealer_short"
    DEALER_LEFT = "dealer_left"
    NEW_HOST = "new_host"
    MINIMUM_BET = "minimum_bet"
    FEWER_HANDS = "fewer_hands"


class Notice(Struct, frozen=True, omit_defaults=True):
    """One announcement, with the people it names and how many rounds had been dealt before it."""

    news: News
    after_round: int
    people: tuple[Person, ...] = ()
    rules_before: Rules | None = None
