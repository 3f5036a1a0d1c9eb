"""Start times, as admins type them."""

from contextlib import suppress
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.refusals import Refusal
from bot.worker.times import TimeWhy, read_start

FRIDAY_NOON = datetime(2027, 7, 2, 12, tzinfo=UTC).timestamp()


def read(text, now=FRIDAY_NOON):
    return f"{datetime.fromtimestamp(read_start(text, now), UTC):%a %d %H:%M}"


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("in 2 hours", "Fri 02 14:00"),
        (" IN 1.5 Hours ", "Fri 02 13:30"),
        ("90m", "Fri 02 13:30"),
        ("now", "Fri 02 12:00"),
        ("in an hour and 5 mins", "Fri 02 13:05"),
        ("2 days from now", "Sun 04 12:00"),
        ("tonight at 8 p.m. BST", "Fri 02 19:00"),
        ("Thurs, 8:30pm aest", "Thu 08 10:30"),
        ("this sunday 20:00 GMT-3", "Sun 04 23:00"),
        ("sunday 20:00 UTC +5:30", "Sun 04 14:30"),
        ("August 3rd, 8pm BRT", "Tue 03 23:00"),
        ("2027-08-03T20:00+02:00", "Tue 03 18:00"),
        ("2027-08-03T20:00Z", "Tue 03 20:00"),
        ("friday 20:00 UTC", "Fri 02 20:00"),
        ("friday 11:00 UTC", "Fri 09 11:00"),
        ("next friday 20:00 UTC", "Fri 09 20:00"),
        ("Saturday 8pm CEST", "Sat 03 18:00"),
        ("friday 20:00 europe/berlin", "Fri 02 18:00"),
        ("friday 8pm ET", "Sat 03 00:00"),
        ("friday 8pm EST", "Sat 03 00:00"),
        ("friday 8pmET", "Sat 03 00:00"),
        ("friday 8pm Eastern time", "Sat 03 00:00"),
        ("friday 20:00 CET", "Fri 02 18:00"),
        ("saturday noon UTC", "Sat 03 12:00"),
        ("tomorrow 20:00 UTC+2", "Sat 03 18:00"),
        ("08:00 UTC", "Sat 03 08:00"),
        ("1st 20:00 UTC", "Sun 01 20:00"),
        ("3 Aug 20:00 UTC", "Tue 03 20:00"),
        ("2027-08-03 20:00 UTC", "Tue 03 20:00"),
        ("25/07/2027 20:00 UTC", "Sun 25 20:00"),
        (f"<t:{int(FRIDAY_NOON) + 600}:F>", "Fri 02 12:10"),
    ],
)
def test_it_is_read(text, moment):
    assert read(text) == moment


def test_a_date_with_no_year_may_be_next_years():
    december = datetime(2026, 12, 20, tzinfo=UTC).timestamp()
    assert read("3 Feb 20:00 Europe/Berlin", december) == "Wed 03 19:00"


def test_today_and_tomorrow_are_those_of_the_zone():
    still_friday_there = FRIDAY_NOON + 14 * 3600
    assert read("friday 11pm PT", still_friday_there) == "Sat 03 06:00"
    assert read("tomorrow 8pm PDT", still_friday_there) == "Sun 04 03:00"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("soonish", TimeWhy.UNREADABLE),
        ("friday 20:00 Middle/Earth", TimeWhy.NO_ZONE),
        ("friday 20:00", TimeWhy.NO_ZONE),
        ("tomorrow 8pm", TimeWhy.NO_ZONE),
        ("friday 8pm IST", TimeWhy.NO_ZONE),
        ("20", TimeWhy.NO_TIME_OF_DAY),
        ("friday at 8 ET", TimeWhy.NO_TIME_OF_DAY),
        ("friday 2000 UTC", TimeWhy.NO_TIME_OF_DAY),
        ("saturday UTC", TimeWhy.NO_TIME_OF_DAY),
        ("friday 3 Aug 20:00 UTC", TimeWhy.UNREADABLE),
        ("07/08/2027 20:00 UTC", TimeWhy.DAY_OR_MONTH),
        ("2 hours ago", TimeWhy.PAST),
        ("today 11:00 UTC", TimeWhy.PAST),
        ("1 July 20:00 UTC", TimeWhy.PAST),
        ("friday 20:00 XYZ", TimeWhy.NO_ZONE),
        ("friday 25:00 UTC", TimeWhy.UNREADABLE),
        ("friday 20:00 UTC+99", TimeWhy.UNREADABLE),
        ("next week 20:00 UTC", TimeWhy.UNREADABLE),
        (" ", TimeWhy.UNREADABLE),
        ("in 999999 years", TimeWhy.TOO_FAR),
        ("9999-12-31 23:00 UTC-8", TimeWhy.TOO_FAR),
        ("<t:5>", TimeWhy.PAST),
        ("in 5 months", TimeWhy.TOO_FAR),
        ("<t:99999999999>", TimeWhy.TOO_FAR),
    ],
)
def test_what_is_in_doubt_is_refused(text, why):
    with pytest.raises(Refusal, match=why.name):
        read(text)


PIECES = "in|an|0|2|31|99999|20:00|8pm|h|m|ago|next|today|fri|feb|utc|et|bst|+|-|/|.|:|z| | | "


@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=9).map("".join))
def test_anything_is_read_or_refused(text):
    with suppress(Refusal):
        assert -60 <= read_start(text, FRIDAY_NOON) - FRIDAY_NOON <= 90 * 86_400
