"""Start times, as admins type them."""

import csv
import json
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.time_zones import COMMON_ZONES, find_zone, zone_of
from bot.features.tournaments import admin_messages
from bot.features.tournaments.admin_messages import Picked, StartPlan, read_plan
from bot.features.tournaments.start_times import TimeWhy, read_start
from bot.features.tournaments.time_words import day_in_words
from bot.game.refusals import Refusal
from bot.game.tournament import (
    MOST_CHIPS,
    MOST_FINAL_HANDS,
    MOST_HANDS,
    MOST_MINUTES,
    TournamentTerms,
)
from bot.ui.words.language import language_of, locales, speaking
from tests.support.pseudo import escapes, readable
from tests.wire.messages import walk

FRIDAY_NOON = datetime(2027, 7, 2, 12, tzinfo=UTC).timestamp()


with (Path(__file__).parents[2] / "cases/start_times.csv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file))


def read(text, now=FRIDAY_NOON, zone=None, shown_in="UTC"):
    at = read_start(text, now, zone).at
    return f"{datetime.fromtimestamp(at, ZoneInfo(shown_in)):%a %d %H:%M}"


def moment(written):
    local, _, zone = written.rpartition(" ")
    return datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(zone)).timestamp()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["typed"])
@pytest.mark.parametrize("has_a_zone", [False, True])
def test_a_case_is_read_as_it_was_meant_or_asked_about(case, has_a_zone):
    zone = (case["meant"].rpartition(" ")[2] or "UTC") if has_a_zone else None
    with speaking(language_of(case["language"])):
        try:
            at = read_start(case["typed"], moment(f"{case['now_utc']} UTC"), zone).at
        except Refusal:
            assert case["may_ask"] == "yes"
        else:
            assert at == moment(case["meant"])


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
        ("2027-08-03T20:00:00.000-04:00", "Wed 04 00:00"),
        ("2027-08-03 20:00+02:00", "Tue 03 18:00"),
        ("in half an hour", "Fri 02 12:30"),
        ("in 20h30", "Sat 03 08:30"),
        ("24h", "Sat 03 12:00"),
        ("Saturday - 8.30 PM (Central Time)!", "Sun 04 01:30"),
        ("saturday 20.30 UTC", "Sat 03 20:30"),
        ("saturday 8pm New York time", "Sun 04 00:00"),
        ("saturday 20:00 Amsterdam", "Sat 03 18:00"),
        ("saturday 20:00 America/Port_of_Spain", "Sun 04 00:00"),
        ("saturday at 8 in the evening UTC", "Sat 03 20:00"),
        ("saturday 12am UTC", "Sat 03 00:00"),
        ("saturday 12pm UTC", "Sat 03 12:00"),
        ("saturday 24:00 UTC", "Sun 04 00:00"),
        ("tonight 8 UTC", "Fri 02 20:00"),
        ("tonight at 12:30 UTC", "Sat 03 00:30"),
        ("tonight 1am UTC", "Sat 03 01:00"),
        ("midnight UTC", "Sat 03 00:00"),
        ("7/25 8pm UTC", "Sun 25 20:00"),
        ("3.8. 20:00 UTC", "Tue 03 20:00"),
        ("tuesday the 3rd of August 2027 at 20:00 UTC", "Tue 03 20:00"),
        (f"<t:{int(FRIDAY_NOON) + 600}:F>", "Fri 02 12:10"),
    ],
)
def test_it_is_read(text, moment):
    assert read(text) == moment


@pytest.mark.parametrize(
    ("locale", "texts", "moment"),
    [
        ("en", "saturday 8pm|tomorrow at 20:00|sat 3 july 8 pm", "Sat 03 20:00"),
        (
            "de",
            "Samstag 20 Uhr|am Sa. um 20:00|morgen Abend um 8|3. Juli 20.00 Uhr",
            "Sat 03 20:00",
        ),
        ("es", "el sábado a las 20:00|mañana a las 8 de la noche|3 de julio 20h", "Sat 03 20:00"),
        ("fr", "samedi à 20h|demain soir à 8 heures|le 3 juillet à 20 h 00", "Sat 03 20:00"),
        ("pt-BR", "sábado às 20h|amanhã 20:00|dia 3 de julho às 8 da noite", "Sat 03 20:00"),
        ("de", "heute Abend 20 Uhr 30|heute 20:30|friday 8:30pm", "Fri 02 20:30"),
        ("es", "esta noche a las 8:30|hoy 20.30", "Fri 02 20:30"),
        ("fr", "ce soir 20h30|aujourd’hui à 20h30", "Fri 02 20:30"),
        ("pt-BR", "hoje à noite 20h30|sexta-feira às 20h30", "Fri 02 20:30"),
        ("es", "mañana a las 9 de la mañana", "Sat 03 09:00"),
        ("de", "übermorgen 9 Uhr|Sonntag 9am", "Sun 04 09:00"),
        ("fr", "mardi prochain 20h|mar. 20:00", "Tue 06 20:00"),
        ("pt-BR", "seg 20h|na próxima segunda às 20h", "Mon 05 20:00"),
        ("de", "in 90 Minuten|in 1,5 Std.|in einer Stunde und 30 Minuten", "Fri 02 15:30"),
        ("es", "en 90 minutos|dentro de una hora y 30 minutos|1h30", "Fri 02 15:30"),
        ("fr", "dans 90 min|dans une heure 30|dans 1h30|in an hour and 30 mins", "Fri 02 15:30"),
        ("pt-BR", "em 90 minutos|daqui a 1h30|em uma hora e 30 minutos", "Fri 02 15:30"),
        ("de", "in zwei Tagen", "Sun 04 14:00"),
    ],
)
def test_each_language_is_read_in_the_servers_zone(locale, texts, moment):
    with speaking(language_of(locale)):
        readings = {
            t: read(t, zone="Europe/Paris", shown_in="Europe/Paris") for t in texts.split("|")
        }
    assert readings == dict.fromkeys(readings, moment)


@pytest.mark.parametrize("locale", locales())
def test_every_day_can_be_typed_back_as_it_is_shown(locale):
    with speaking(language_of(locale)):
        for days in range(366):
            at = FRIDAY_NOON + days * 86_400
            shown = day_in_words(datetime.fromtimestamp(at, UTC).date())
            assert read_start(f"{shown}, 12:00", at - 40 * 86_400, "UTC").at == at, shown


@pytest.mark.parametrize(("locale", "text"), [("en", "20h30"), ("fr", "20 heures"), ("es", "21h")])
def test_hours_that_may_be_a_wait_or_a_time_are_asked_about(locale, text):
    with speaking(language_of(locale)), pytest.raises(Refusal, match="WAIT_OR_TIME"):
        read(text, zone="UTC")


@pytest.mark.parametrize(
    ("typed", "home", "name"),
    [
        (" new  york ", None, "America/New_York"),
        ("UTC +5:30", None, "UTC+05:30"),
        ("gmt-3", None, "UTC-03:00"),
        ("CST", None, "America/Chicago"),
        ("CST", "Asia/Shanghai", "Asia/Shanghai"),
        ("IST", "Asia/Kolkata", "Asia/Kolkata"),
        ("GMT", "Europe/London", "UTC"),
        *((zone, None, zone) for zone in COMMON_ZONES),
    ],
)
def test_a_zone_is_found(typed, home, name):
    assert str(zone_of(find_zone(typed, home))) == name


@pytest.mark.parametrize("typed", ["", "IST", "Etc/GMT+2", "UTC+15", "../zone.tab", "Europe"])
def test_a_doubtful_zone_is_not_found(typed):
    assert find_zone(typed) is None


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
        ("friday saturday 20:00 UTC", TimeWhy.UNREADABLE),
        ("friday 20:00-22:00 UTC", TimeWhy.NO_TIME_OF_DAY),
        ("friday 8pm to 10pm UTC", TimeWhy.UNREADABLE),
        ("friday 8pm UTC+1 UTC+2", TimeWhy.UNREADABLE),
        ("friday 8:00 UTC", TimeWhy.AM_OR_PM),
        ("friday 10:30 ET", TimeWhy.AM_OR_PM),
        ("friday at 10 Europe/Berlin", TimeWhy.AM_OR_PM),
        ("friday morning 8pm UTC", TimeWhy.AM_OR_PM),
        ("saturday night 1am UTC", TimeWhy.WHICH_NIGHT),
        ("31 Sep 20:00 UTC", TimeWhy.NO_SUCH_TIME),
        ("friday 13pm UTC", TimeWhy.NO_SUCH_TIME),
        ("tomorrow sunday 20:00 UTC", TimeWhy.DAYS_DISAGREE),
        ("friday 20:00", TimeWhy.NO_ZONE),
        ("tomorrow 8pm", TimeWhy.NO_ZONE),
        ("20", TimeWhy.NO_TIME_OF_DAY),
        ("friday at 8 ET", TimeWhy.AM_OR_PM),
        ("friday 2000 UTC", TimeWhy.NO_TIME_OF_DAY),
        ("saturday UTC", TimeWhy.NO_TIME_OF_DAY),
        ("friday 3 Aug 20:00 UTC", TimeWhy.DAYS_DISAGREE),
        ("07/08/2027 20:00 UTC", TimeWhy.DAY_OR_MONTH),
        ("2 hours ago", TimeWhy.PAST),
        ("today 11:00 UTC", TimeWhy.PAST),
        ("1 July 20:00 UTC", TimeWhy.PAST),
        ("friday 25:00 UTC", TimeWhy.NO_SUCH_TIME),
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


@pytest.mark.parametrize("words", ["soonish", "middle/earth", "ist", "or so"])
def test_words_that_are_not_understood_are_named_and_never_skipped(words):
    with pytest.raises(Refusal) as refusal:
        read(f"friday 20:00 {words}", zone="UTC")
    assert refusal.value.why.words == words


@pytest.mark.parametrize("day", ["28 March", "31 October"])
def test_a_time_that_the_clocks_skip_or_repeat_is_refused(day):
    a_week_before = datetime.strptime(f"{day} 2027", "%d %B %Y").timestamp() - 7 * 86_400
    with pytest.raises(Refusal, match="CLOCKS_CHANGE"):
        read(f"{day} 02:30", a_week_before, "Europe/Berlin")


LARGEST = TournamentTerms(MOST_MINUTES, MOST_HANDS, MOST_CHIPS, MOST_CHIPS, MOST_FINAL_HANDS, True)
LONG_ZONE = "America/Argentina/ComodRivadavia"


def screens():
    day = datetime.fromtimestamp(FRIDAY_NOON, UTC).date().replace(day=30)
    start = read_start("2h", FRIDAY_NOON, LONG_ZONE)
    for plan in (StartPlan(LARGEST), StartPlan(LARGEST, 7)):
        yield admin_messages.preview(plan, start, FRIDAY_NOON)
        yield admin_messages.picker(plan, Picked(LONG_ZONE, day, 23, 45), FRIDAY_NOON)
        yield admin_messages.picker(plan, Picked(None), FRIDAY_NOON, Refusal(TimeWhy.PAST))


def suggestions():
    texts = ["", "wed 29 sep 8pm", "friday", "8:00", "21h", "3/2", "<t:5>", "9 years", "?" * 200]
    for text in texts:
        yield from admin_messages.suggestions(text, FRIDAY_NOON, LONG_ZONE)
    yield from admin_messages.suggestions("20:00", FRIDAY_NOON, None)


@pytest.mark.parametrize("locale", locales())
def test_the_largest_plan_fits_discords_limits(locale):
    assert read_plan(StartPlan(LARGEST).written()) == LARGEST
    with speaking(language_of(locale)):
        messages = [screen.to_components() for screen in screens()]
        parts = [part for message in messages for part in walk(message)]
        texts = [text for each in suggestions() for text in (each.name, each.value)]
    texts += [part.get("custom_id", "") for part in parts]
    texts += [option["value"] for part in parts for option in part.get("options", [])]
    assert max(map(len, texts)) <= 100
    assert max(len(json.dumps(message, separators=(",", ":"))) for message in messages) < 9000
    assert max(len(part.get("options", [])) for part in parts) == 25


def test_only_the_names_of_zones_escape_the_catalogue(foreign):
    with speaking(foreign):
        texts = [text for screen in screens() for text in readable(screen.to_components())]
        texts += [each.name for each in suggestions()]
    assert escapes(texts) == []


PIECES = (
    "in|an|0|2|31|0000|99999|20:00|8pm|h|m|th|ago|at|next|today|tonight|night|midnight|fri|feb|"
    "utc|et|bst|+|-|/|.|:|z| | | "
)


@given(
    st.lists(st.sampled_from(PIECES.split("|")), max_size=9).map("".join) | st.text(),
    st.sampled_from([None, "Pacific/Auckland", "UTC-0930"]),
)
def test_anything_is_read_or_refused(text, zone):
    with suppress(Refusal):
        assert -60 <= read_start(text, FRIDAY_NOON, zone).at - FRIDAY_NOON <= 90 * 86_400
