"""Reads a start time as people type it. Its library is large, so only the worker loads it."""

import re
from datetime import UTC, datetime, timedelta, tzinfo
from enum import Enum, auto
from zoneinfo import ZoneInfo, available_timezones

from bot.game.refusals import Refusal

FURTHEST = timedelta(days=90)
_JUST_NOW = timedelta(minutes=1)

_DISCORD_TIMESTAMP = re.compile(r"<t:(\d{1,11})(?::\w)?>")
_DAY_AND_MONTH = re.compile(r"(?<![\d/.:-])(\d\d?)[/.-](\d\d?)(?![\d:]| ?[ap]m)")
_TIME_OF_DAY = re.compile(r"\d:\d\d|\d ?[ap]\.?m|noon|midnight", re.IGNORECASE)
_WEEKDAY = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)", re.IGNORECASE)
# People write these all the year round, and the library takes them for winter time.
_REGIONS = {
    name: region
    for region, names in {
        "America/New_York": "et est eastern",
        "America/Chicago": "ct cst central",
        "America/Denver": "mt mst mountain",
        "America/Los_Angeles": "pt pst pacific",
        "Europe/Berlin": "cet",
        "Europe/Athens": "eet",
    }.items()
    for name in names.split()
}
_ZONE_NAME = re.compile(
    rf"(?:\b|(?<=[\d ][ap]m))([a-z]+(/[a-z_-]+)+|{'|'.join(_REGIONS)}|ist)\b( time)?", re.IGNORECASE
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
    if stamp := _DISCORD_TIMESTAMP.fullmatch(text.strip()):
        moment = datetime.fromtimestamp(int(stamp[1]), UTC)
    else:
        moment = _read(text, start)
    if moment < start - _JUST_NOW:
        raise Refusal(TimeWhy.PAST)
    if moment > start + FURTHEST:
        raise Refusal(TimeWhy.TOO_FAR)
    return moment.timestamp()


def _read(text: str, now: datetime) -> datetime:
    text, zone = _without_zone_name(text)
    here = now.replace(tzinfo=None)
    moment, later = _parse(text, here), _parse(text, here + timedelta(seconds=7))
    if later - moment == timedelta(seconds=7):  # As with "in 2 hours", which needs no zone.
        return now + (moment.replace(tzinfo=None) - here)
    if not _TIME_OF_DAY.search(text):  # The library would take "friday 8" for the 8th.
        raise Refusal(TimeWhy.NO_TIME_OF_DAY)
    if (date := _DAY_AND_MONTH.search(text)) and len(
        {*map(int, date.groups())} & {*range(1, 13)}
    ) == 2:
        raise Refusal(TimeWhy.DAY_OR_MONTH)
    if not (zone := zone or moment.tzinfo):
        raise Refusal(TimeWhy.NO_ZONE)
    there = now.astimezone(zone).replace(tzinfo=None)
    moment = _parse(text, there).replace(tzinfo=None)
    # On a Friday, the library takes "Friday" for the next one even if tonight is still to come.
    sooner = _parse(text, there - timedelta(days=1)).replace(tzinfo=None)
    if there < sooner == moment - timedelta(weeks=1) and "next" not in text.lower():
        moment = sooner
    if (day := _WEEKDAY.search(text)) and day[1].title() != f"{moment:%a}":
        raise Refusal(TimeWhy.UNREADABLE)
    return moment.replace(tzinfo=zone)


def _without_zone_name(text: str) -> tuple[str, tzinfo | None]:
    if not (named := _ZONE_NAME.search(text)):
        return text, None
    zones = {name.lower(): name for name in available_timezones()} | _REGIONS
    if named[1].lower() not in zones:  # Such as IST, which is India's, Ireland's and Israel's.
        raise Refusal(TimeWhy.NO_ZONE)
    return text.replace(named[0], ""), ZoneInfo(zones[named[1].lower()])


def _parse(text: str, now: datetime) -> datetime:
    import dateparser

    moment: datetime | None = dateparser.parse(
        text, languages=["en"], settings={"PREFER_DATES_FROM": "future", "RELATIVE_BASE": now}
    )
    if not moment:
        raise Refusal(TimeWhy.UNREADABLE)
    return moment
