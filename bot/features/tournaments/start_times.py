"""Reads a tournament's start as an admin types it, in English or in their own language.

Text is understood completely or not at all. It is a Discord timestamp, a wait such as `in 2 hours`,
or a day and a time. For a day and a time, each part that is understood is taken out of the text,
and anything that is then left must be the name of a time zone.
"""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from enum import Enum
from typing import NamedTuple

from bot.engine.time_zones import TWELVE_HOUR_ZONES, find_zone, zone_of
from bot.features.tournaments.time_words import (
    MONTHS,
    WEEKDAYS,
    calendar_word_replacer,
    plainly,
    wait_word_replacer,
)
from bot.game.parsing.durations import SECONDS, parse_duration
from bot.game.refusals import Cause, Refusal
from bot.ui.words.language import Phrase, _
from bot.ui.words.refusals import words_for
from bot.ui.words.text import verbatim
from bot.ui.words.typed import in_english

LONGEST = 80
FURTHEST_DAYS = 90
LATE_SECONDS = 60  # A start that passed less than this long ago means now.

_DAYS_AHEAD = {"TODAY": 0, "TONIGHT": 0, "TOMORROW": 1, "OVERMORROW": 2}
_MONTH = f"(?P<month>{'|'.join(MONTHS)})"
_DAY, _YEAR = r"(?P<day>\d\d?)(?:\.|\sORDINAL)?", r"(?: (?P<year>\d{4}))?"
# Before this hour it is still the night before, and nobody plans to start a tournament.
_DAWN = 6


class TimeWhy(Enum):
    """Why a typed start time cannot be used."""

    UNREADABLE = Phrase(
        "I can't read that time. Try `in 2 hours`, `friday 20:00 UTC` or a Discord timestamp."
    )
    NO_TIME_OF_DAY = Phrase(
        "I can't tell the time of day. Write it as in `friday 20:00 UTC` or `friday 8pm ET`, or "
        "try `in 30 minutes`."
    )
    NO_ZONE = Phrase(
        "I don't know your time zone. Add it, as in `friday 8pm ET`, or set it once on the "
        "**Server** page of `/blackjack-admin rules`."
    )
    AM_OR_PM = Phrase(
        "I can't tell if that's in the morning or the evening. Write it like `08:00` or `20:00`."
    )
    WAIT_OR_TIME = Phrase(
        "That could be a wait or a time of day. Write it like `in 20h` or `20:00`."
    )
    WHICH_NIGHT = Phrase(
        "That's after midnight, so I can't tell which day you mean. Write it like `saturday 01:00`."
    )
    DAY_OR_MONTH = Phrase(
        "I can't tell the day from the month. Name the month, as in `3 Feb 20:00 UTC`."
    )
    NO_SUCH_TIME = Phrase("That date or time doesn't exist.")
    DAYS_DISAGREE = Phrase("That names two different days. Give only one.")
    CLOCKS_CHANGE = Phrase(
        "The clocks change then, so that time is skipped or happens twice. Choose another time."
    )
    PAST = Phrase("That time has passed. Choose a later one.")
    TOO_FAR = Phrase("That's over 90 days away. Choose a nearer time.")


class UnknownWords(Cause, frozen=True):
    """The typed start has words that are not a day, a time or a time zone."""

    words: str


class Start(NamedTuple):
    """When a tournament starts, and in which time zone."""

    at: float
    zone: str | None  # The zone that was typed, or else the server's.


class _Clock(NamedTuple):
    """A time of day as it was typed, before morning or evening is decided."""

    hour: int
    minute: int
    marker: str | None  # AM, PM, NOON or MIDNIGHT, or H for a 24-hour clock.
    has_minutes: bool = True


class _Date(NamedTuple):
    """A date as it was typed, which may lack its month or year."""

    day: int
    month: int | None
    year: int | None


class _Unread:
    """What is left of a text, as the parts that are understood are taken out of it."""

    def __init__(self, text: str) -> None:
        self.text = text

    def take(self, *patterns: str) -> re.Match[str] | None:
        """Remove the first of the patterns that is there, as whole words."""
        for pattern in patterns:
            if found := re.search(rf"(?<!\S)(?:{pattern})(?!\S)", self.text):
                self.text = " ".join(
                    [*self.text[: found.start()].split(), *self.text[found.end() :].split()]
                )
                return found
        return None

    def take_word(self, *words: str) -> str | None:
        found = self.take(*words)
        return found[0] if found else None


def read_start(typed: str, now: float, server_zone: str | None) -> Start:
    """Read the start, or raise a refusal that says what is in doubt."""
    text = plainly(typed)
    if not text or len(text) > LONGEST:
        raise Refusal(TimeWhy.UNREADABLE)
    if stamp := re.fullmatch(r"<t:(\d{1,11})(?::\w)?>", text):
        start = Start(int(stamp[1]), server_zone)
    elif (seconds := _read_wait(text)) is not None:
        start = Start(now + seconds, server_zone)
    else:
        start = _read_day_and_time(text, now, server_zone)
    check_in_range(start.at, now)
    return start


def check_in_range(at: float, now: float) -> None:
    """Refuse a start that has passed, or is too far ahead."""
    if at < now - LATE_SECONDS:
        raise Refusal(TimeWhy.PAST)
    if at > now + FURTHEST_DAYS * SECONDS["days"]:
        raise Refusal(TimeWhy.TOO_FAR)


def local_moment(day: date, clock: time, zone: str) -> float:
    """When the zone's clocks show that time. It refuses a time that they skip or show twice."""
    local = datetime.combine(day, clock, zone_of(zone))
    if local.utcoffset() != local.replace(fold=1).utcoffset():
        raise Refusal(TimeWhy.CLOCKS_CHANGE)
    return local.timestamp()


def _read_wait(text: str) -> float | None:
    """The seconds in a wait such as `in 2 hours` or `1h30`. None if the text is not a wait."""
    rest = _Unread(wait_word_replacer()(text.removesuffix(".")))
    if rest.text == "NOW":
        return 0
    direction = rest.take_word("^IN", "LATER$", "AGO")
    length = re.sub(r"(?<=\d) ?(?:h|hrs?|hours?) ?(\d\d)$", r"h\1min", in_english(rest.text))
    if (seconds := parse_duration(length, SECONDS["weeks"])) is None:
        return None
    # In much of the world, `21h` is nine in the evening.
    as_a_time = re.fullmatch(r"(\d\d?) H(?: \d\d)?", calendar_word_replacer()(text))
    if as_a_time and _DAWN <= int(as_a_time[1]) < 24:
        raise Refusal(TimeWhy.WAIT_OR_TIME)
    return -float(seconds) if direction == "AGO" else float(seconds)


def _read_day_and_time(text: str, now: float, server_zone: str | None) -> Start:
    rest = _Unread(_as_separate_words(text))
    offset = rest.take_word(r"(?:utc|gmt)[+-][\d:]+", r"\+[\d:]+")
    clock = _take_clock(rest)
    written = _take_date(rest)
    weekday, named_day = rest.take_word(*WEEKDAYS), rest.take_word(*_DAYS_AHEAD)
    skips_today = bool(weekday and rest.take("NEXT"))
    part_of_day = rest.take_word("MORNING", "AFTERNOON", "EVENING")
    if named_day == "TONIGHT":
        part_of_day = part_of_day or "EVENING"
    if not clock and part_of_day and (hour := rest.take_word(r"\d\d?")):
        clock = _Clock(int(hour), 0, None)
    while rest.take("AT"):
        pass

    left = " ".join(filter(None, [offset, rest.text]))
    zone = find_zone(left, server_zone) if left else server_zone
    if left and not zone and not re.search(r"[A-Z\d]", left):
        raise Refusal(UnknownWords(left))
    if not clock:
        names_a_day = written or weekday or named_day or rest.text.isdecimal()
        raise Refusal(TimeWhy.NO_TIME_OF_DAY if names_a_day else TimeWhy.UNREADABLE)
    if not zone:
        raise Refusal(TimeWhy.UNREADABLE if left else TimeWhy.NO_ZONE)

    time_of_day = _time_of_day(clock, part_of_day, zone)
    after_midnight = clock.marker == "MIDNIGHT" or clock.hour == 24
    if part_of_day == "EVENING" and time_of_day.hour < _DAWN:
        if named_day == "TONIGHT" and not (written or weekday):
            named_day = None  # It is the next time that the clock shows this.
        elif not after_midnight and (written or weekday or named_day):
            raise Refusal(TimeWhy.WHICH_NIGHT)

    today = datetime.fromtimestamp(now, zone_of(zone)).date()
    days = _days_meant(today, written, weekday, named_day, skips_today)
    if after_midnight:  # Friday's midnight is at the end of Friday.
        days = [day + timedelta(1) for day in days]
    earliest = datetime.fromtimestamp(now - LATE_SECONDS, UTC)
    for day in days:
        if datetime.combine(day, time_of_day, zone_of(zone)) >= earliest:
            return Start(local_moment(day, time_of_day, zone), zone)
    raise Refusal(TimeWhy.PAST)


def _as_separate_words(text: str) -> str:
    """Space out what people run together, and turn calendar words into English capitals."""
    # ISO 8601, as in 2027-08-03T20:00:00-04:00.
    text = re.sub(r"(?<=\d)t(\d\d:\d\d)(?::00(?:\.0+)?)?(?=[+-])", r" \1 utc", text)
    text = re.sub(r"(?<=\d)t(?=\d)", " ", text)
    # Offsets, and then punctuation. A full stop after a digit may be part of a date.
    text = re.sub(r"(utc|gmt) ?([+-]) ?", r"\1\2", text)
    text = re.sub(r"(?<=\d)\+", " +", text)
    text = re.sub(r"[(),]| - |!+$|(?<!\d)\.$", " ", text)
    # A zone's abbreviation may follow with no space, as in 8pmET.
    text = re.sub(r"(?<=\d)(?: ?a\.?m\b\.?|am(?=[a-z]{2,4}\b))", " AM ", text)
    text = re.sub(r"(?<=\d)(?: ?p\.?m\b\.?|pm(?=[a-z]{2,4}\b))", " PM ", text)
    text = re.sub(r"(?<=\d)(?=[a-z])", " ", text)
    text = re.sub("@", " AT ", text)
    return calendar_word_replacer()(text)


def _take_clock(rest: _Unread) -> _Clock | None:
    if named := rest.take(r"(?:12(?::00)? )?(NOON|MIDNIGHT)"):
        return _Clock(12 if named[1] == "NOON" else 0, 0, named[1])
    found = rest.take(
        r"(?P<hour>\d\d?)(?:[:.](?P<minute>\d\d))? (?P<marker>AM|PM)",
        r"(?P<hour>\d\d?)[:.](?P<minute>\d\d) (?P<marker>H)",
        rf"(?P<hour>\d\d?) (?P<marker>H)(?: (?P<minute>\d\d)(?!\s(?:ORDINAL|{_MONTH})))?",
        r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::00)?",
        r"AT\s(?P<hour>\d\d?)(?:\.(?P<minute>\d\d))?",
        r"(?P<hour>\d\d?)\.(?P<minute>00|1[3-9]|[2-5]\d)",  # Any other could be a day and a month.
    )
    if not found:
        return None
    marker = found.groupdict().get("marker") or ("H" if found["hour"].startswith("0") else None)
    return _Clock(int(found["hour"]), int(found["minute"] or 0), marker, bool(found["minute"]))


def _time_of_day(clock: _Clock, part_of_day: str | None, zone: str) -> time:
    hour, minute, marker, has_minutes = clock
    # Where people use a 24-hour clock, 10:30 is in the morning, but "at 10" may not be.
    first_sure_hour = 10 if has_minutes and zone not in TWELVE_HOUR_ZONES else 13
    on_twelve_hours = marker in ("AM", "PM")
    if minute > 59 or (hour, minute) > (24, 0) or (on_twelve_hours and not 1 <= hour <= 12):
        raise Refusal(TimeWhy.NO_SUCH_TIME)
    # "2 at night" is after midnight, and so is "12 at night".
    needs_twelve_more = {"AFTERNOON": range(1, 12), "EVENING": range(5, 13)}
    if on_twelve_hours:
        hour = hour % 12 + (12 if marker == "PM" else 0)
    elif hour in needs_twelve_more.get(part_of_day or "", ()):
        hour += 12
    elif not (marker or part_of_day) and 1 <= hour < first_sure_hour:
        raise Refusal(TimeWhy.AM_OR_PM)
    hours_in = {
        None: range(24),
        "MORNING": range(12),
        "AFTERNOON": range(12, 24),
        "EVENING": [*range(16, 24), *range(_DAWN)],
    }
    if hour % 24 not in hours_in[part_of_day]:
        raise Refusal(TimeWhy.AM_OR_PM)
    return time(hour % 24, minute)


def _take_date(rest: _Unread) -> _Date | None:
    if iso := rest.take(r"(\d{4})[/.-](\d\d?)[/.-](\d\d?)"):
        return _Date(int(iso[3]), int(iso[2]), int(iso[1]))
    if named := rest.take(f"{_DAY} {_MONTH}{_YEAR}", f"{_MONTH} {_DAY}{_YEAR}"):
        year = int(named["year"]) if named["year"] else None
        return _Date(int(named["day"]), [*MONTHS].index(named["month"]) + 1, year)
    if digits := rest.take(r"(\d\d?)([/.-])(\d\d?)(\2(\d{4}|\d\d)?)?"):
        day, month = int(digits[1]), int(digits[3])
        is_day_first = digits[2] == "." and digits[4]  # As in `3.2.`, which only Europeans write.
        if month > 12 and not is_day_first:
            day, month = month, day
        elif day <= 12 and day != month and not is_day_first:
            raise Refusal(TimeWhy.DAY_OR_MONTH)
        return _Date(day, month, int(f"20{digits[5]}"[-4:]) if digits[5] else None)
    if ordinal := rest.take(r"(\d\d?)\sORDINAL"):
        return _Date(int(ordinal[1]), None, None)
    return None


def _days_meant(
    today: date,
    written: _Date | None,
    weekday: str | None,
    named_day: str | None,
    skips_today: bool,
) -> list[date]:
    """The days that fit all that was said, earliest first. The start is on the first to come."""
    if written and written.month is not None:
        days = [_nearest_date(today, written.day, written.month, written.year)]
    else:
        first = 1 if skips_today else 0
        # A weekday and a day of the month that only meet in a later month are a mistake.
        ahead = 31 if written and weekday else FURTHEST_DAYS
        days = [today + timedelta(count) for count in range(first, ahead)]
        if written and not (days := [day for day in days if day.day == written.day]):
            raise Refusal(TimeWhy.NO_SUCH_TIME)
    if weekday:
        days = [day for day in days if [*WEEKDAYS][day.weekday()] == weekday]
    if named_day:
        days = [day for day in days if (day - today).days == _DAYS_AHEAD[named_day]]
    if not days:
        raise Refusal(TimeWhy.DAYS_DISAGREE)
    return days


def _nearest_date(today: date, day: int, month: int, year: int | None) -> date:
    """The date with this day and month. With no year given, it is the one closest to today."""
    if year is not None and abs(year - today.year) > 1:
        raise Refusal(TimeWhy.TOO_FAR if year > today.year else TimeWhy.PAST)
    dates = []
    for each in [year] if year else range(today.year - 1, today.year + 2):
        with suppress(ValueError):
            dates.append(date(each, month, day))
    if not dates:
        raise Refusal(TimeWhy.NO_SUCH_TIME)
    return min(dates, key=lambda each: abs(each - today))


@words_for.register
def _unknown_words(why: UnknownWords) -> str:
    return _(
        "I don't understand “{words}”. If it's a time zone, write it like `Europe/Berlin` "
        "or `UTC+2`."
    ).format(words=verbatim(why.words))
