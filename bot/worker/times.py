"""Reads a start time as people type it. Finding a zone reads many files, so the worker does it."""

import re
from datetime import UTC, datetime, time, timedelta, timezone, tzinfo
from enum import Enum, auto
from functools import lru_cache
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser

from bot.game.parsing.durations import SECONDS, parse_duration
from bot.game.refusals import Refusal

FURTHEST = timedelta(days=90)
_JUST_NOW = timedelta(minutes=1)

_DISCORD_TIMESTAMP = re.compile(r"<t:(\d{1,11})(?::\w)?>")
_FROM_NOW = re.compile(r"(?:in )?(.+?)(?: from now|( ago))?")
_DAY_AND_MONTH = re.compile(r"(?<![\d/.:+-])(\d\d?)[/.-](\d\d?)(?![\d:]| ?[ap]m)")
_TIME_OF_DAY = re.compile(r"\d:\d\d|\d ?[ap]m")
_WEEKDAY = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)")
_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1}
# What the library would refuse or misread. It takes "UTC+2" to be behind UTC.
_PLAINLY = {
    r"\b(12 )?noon\b": "12:00",
    r"\b(12 )?midnight\b": "0:00",
    r"([ap])\.m\.?": r"\1m",
    r"\b(tue|thu)(s|rs?)\b": r"\1",
    r"(utc|gmt) ?([+-]) ?(?=\d)": r" \2",
}
# People write these all the year round, for whichever time it is there.
_REGIONS = {
    name: region
    for region, names in {
        "America/New_York": "et est eastern",
        "America/Chicago": "ct cst central",
        "America/Denver": "mt mst mountain",
        "America/Los_Angeles": "pt pst pacific",
        "America/Sao_Paulo": "brt",
        "Europe/Berlin": "cet mez mesz",
        "Europe/Athens": "eet",
    }.items()
    for name in names.split()
}
_ZONE_NAME = re.compile(
    rf"(?:\b|(?<=[\d ][ap]m))([a-z]+(/[a-z_-]+)+|{'|'.join(_REGIONS)})\b( time)?"
)


class TimeWhy(Enum):
    UNREADABLE = auto()
    NO_TIME_OF_DAY = auto()
    NO_ZONE = auto()
    DAY_OR_MONTH = auto()
    PAST = auto()
    TOO_FAR = auto()


def read_start(text: str, now: float) -> float:
    start = datetime.fromtimestamp(now, UTC)
    plain = " ".join(text.lower().replace("−", "-").split())
    if stamp := _DISCORD_TIMESTAMP.fullmatch(plain):
        moment = datetime.fromtimestamp(int(stamp[1]), UTC)
    elif (wait := _wait(plain)) is not None:
        moment = start + wait
    else:
        moment = _on_the_calendar(plain, start)
    if moment < start - _JUST_NOW:
        raise Refusal(TimeWhy.PAST)
    if moment > start + FURTHEST:
        raise Refusal(TimeWhy.TOO_FAR)
    return moment.timestamp()


def _wait(text: str) -> timedelta | None:
    """As in "in 2 hours", which needs no zone."""
    if text == "now":
        return timedelta()
    written = _FROM_NOW.fullmatch(re.sub(r"\ban? ", "1 ", text.replace(" and ", " ")))
    seconds = parse_duration(written[1], SECONDS["weeks"]) if written else None
    if not written or seconds is None:
        return None
    length = timedelta(seconds=min(float(seconds), SECONDS["years"]))  # Any more is as far off.
    return -length if written[2] else length


def _on_the_calendar(text: str, now: datetime) -> datetime:
    for written, plainly in _PLAINLY.items():
        text = re.sub(written, plainly, text)
    text, zone = _without_zone_name(text)
    said = set(text.replace(",", " ").split())
    text = re.sub(rf"\b(this|next|{'|'.join(_DAYS_AHEAD)})\b", "", text)
    if not _TIME_OF_DAY.search(text):  # The library would take "friday 8" for the 8th.
        is_a_day = re.search(r"\d", text) or _WEEKDAY.search(text) or said & _DAYS_AHEAD.keys()
        raise Refusal(TimeWhy.NO_TIME_OF_DAY if is_a_day else TimeWhy.UNREADABLE)
    date = _DAY_AND_MONTH.search(text)
    if date and len({*map(int, date.groups())} & {*range(1, 13)}) == 2:
        raise Refusal(TimeWhy.DAY_OR_MONTH)
    if not (zone := zone or _parse(text, now).tzinfo):
        raise Refusal(TimeWhy.NO_ZONE)
    # What is left unsaid of the date is taken from the first day that makes it still to come.
    named_days = [_DAYS_AHEAD[each] for each in said & _DAYS_AHEAD.keys()]
    ahead = named_days or range(1 if "next" in said else 0, FURTHEST.days + 1)
    today = now.astimezone(zone)
    for days in ahead:
        moment = _parse(text, today + timedelta(days)).replace(tzinfo=zone)
        if moment >= now - _JUST_NOW:
            break
    if (weekday := _WEEKDAY.search(text)) and weekday[1].title() != f"{moment:%a}":
        raise Refusal(TimeWhy.UNREADABLE)
    return moment


def _without_zone_name(text: str) -> tuple[str, tzinfo | None]:
    if not (named := _ZONE_NAME.search(text)):
        return text, None
    zones = {name.lower(): name for name in available_timezones()} | _REGIONS
    if named[1] not in zones:
        raise Refusal(TimeWhy.NO_ZONE)
    return text.replace(named[0], ""), ZoneInfo(zones[named[1]])


def _parse(text: str, day: datetime) -> datetime:
    def zone(abbreviation: str | None, offset: int | None) -> tzinfo | None:
        if offset is not None:
            return timezone(timedelta(seconds=offset))
        return _zone_called(abbreviation, day.year) if abbreviation else None

    midnight = datetime.combine(day, time())
    try:
        moment: datetime = parser.parse(text.upper(), default=midnight, tzinfos=zone)
    except (ValueError, OverflowError):
        raise Refusal(TimeWhy.UNREADABLE) from None
    return moment


@lru_cache(maxsize=8)
def _zone_called(abbreviation: str, year: int) -> tzinfo:
    """Refuses one such as IST, which is India's, Ireland's and Israel's."""
    zones = map(ZoneInfo, available_timezones())
    seasons = (datetime(year, month, 15, tzinfo=zone) for zone in zones for month in (1, 7))
    offsets = {each.utcoffset() for each in seasons if each.tzname() == abbreviation}
    if len(offsets) != 1:
        raise Refusal(TimeWhy.NO_ZONE)
    return timezone(offsets.pop() or timedelta())
