"""Time zones, by the names that people give them.

A zone is stored by its name: one from the IANA database, such as `Europe/Berlin`, or a fixed
offset, such as `UTC+0530`.
"""

import re
from datetime import datetime, timedelta, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

UTC = "UTC"
# From west to east. A menu holds 25 choices, and one is kept for the server's own zone.
COMMON_ZONES = (
    "America/Los_Angeles",
    "America/Denver",
    "America/Mexico_City",
    "America/Chicago",
    "America/Bogota",
    "America/New_York",
    "America/Argentina/Buenos_Aires",
    "America/Sao_Paulo",
    UTC,
    "Europe/Lisbon",
    "Europe/London",
    "Europe/Madrid",
    "Europe/Paris",
    "Europe/Berlin",
    "Europe/Athens",
    "Europe/Moscow",
    "Asia/Dubai",
    "Asia/Kolkata",
    "Asia/Jakarta",
    "Asia/Singapore",
    "Asia/Tokyo",
    "Australia/Sydney",
    "Pacific/Auckland",
)
# Where people would write `10:30` for half past ten at night.
TWELVE_HOUR_ZONES = {
    f"America/{city}" for city in ("New_York", "Toronto", "Chicago", "Denver", "Los_Angeles")
}

# People write `EST` or `CET` all year round, for whichever time it is there. Names that are common
# for several zones, such as `IST`, are left out.
_NICKNAMES = {
    nickname: zone
    for zone, nicknames in {
        UTC: "utc, gmt, z",
        "Pacific/Honolulu": "hst, hawaii",
        "America/Anchorage": "akst, akdt, alaska",
        "America/Los_Angeles": "pt, pst, pdt, pacific",
        "America/Denver": "mt, mst, mdt, mountain",
        "America/Chicago": "ct, cst, cdt, central",
        "America/New_York": "et, est, edt, eastern",
        "America/Halifax": "adt, atlantic",
        "America/St_Johns": "nst, ndt",
        "America/Mexico_City": "cdmx",
        "America/Sao_Paulo": "brt, brasilia",
        "Europe/Lisbon": "wet, west",
        "Europe/London": "bst, uk",
        "Europe/Berlin": "cet, cest, mez, mesz, central european",
        "Europe/Athens": "eet, eest",
        "Europe/Moscow": "msk",
        "Africa/Lagos": "wat",
        "Africa/Maputo": "cat",
        "Africa/Johannesburg": "sast",
        "Africa/Nairobi": "eat",
        "Asia/Karachi": "pkt",
        "Asia/Kolkata": "india",
        "Asia/Jakarta": "wib",
        "Asia/Makassar": "wita",
        "Asia/Jayapura": "wit",
        "Asia/Singapore": "sgt",
        "Asia/Hong_Kong": "hkt",
        "Asia/Manila": "pht",
        "Asia/Seoul": "kst",
        "Asia/Tokyo": "jst",
        "Australia/Perth": "awst",
        "Australia/Darwin": "acst",
        "Australia/Adelaide": "acdt",
        "Australia/Brisbane": "aest",
        "Australia/Sydney": "aet, aedt",
        "Pacific/Auckland": "nzt, nzst, nzdt",
    }.items()
    for nickname in nicknames.split(", ")
}
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?(0?\d|1[0-4])(?::?(00|30|45))?")
_WITH_CITIES = ("Africa/", "America/", "Asia/", "Atlantic/", "Australia/", "Europe/", "Pacific/")


def find_zone(typed: str, home: str | None = None) -> str | None:
    """The name of the zone that is meant by its full name, a city, an abbreviation or an offset.

    An abbreviation that the `home` zone uses means that zone, as `CST` does in Shanghai.
    """
    text = " ".join(typed.casefold().replace("−", "-").split())
    if offset := _OFFSET.fullmatch(text):
        sign, hours, minutes = offset.groups("00")
        return f"{UTC}{sign}{hours:0>2}{minutes}"
    if home and _NICKNAMES.get(text) != UTC and text in _abbreviations(home):
        return home
    return _NICKNAMES.get(text) or _official_names().get(text.replace(" ", "_"))


def zone_of(name: str) -> tzinfo:
    """The zone that has this stored name. Its `str` is the name to show."""
    if not _OFFSET.fullmatch(name.casefold()):
        return ZoneInfo(name)
    offset = datetime.strptime(name, f"{UTC}%z").tzinfo
    assert offset
    return offset


def weeks_later(moment: float, weeks: int, zone: str) -> float:
    """When the zone's clocks show the same weekday and time again, that many weeks on."""
    return (datetime.fromtimestamp(moment, zone_of(zone)) + timedelta(weeks=weeks)).timestamp()


def _abbreviations(name: str) -> set[str]:
    """What the zone is called in winter and in summer. Any recent year gives the same answer."""
    seasons = (datetime(2025, month, 15, tzinfo=zone_of(name)) for month in (1, 7))
    return {f"{season:%Z}".casefold() for season in seasons}


@cache
def _official_names() -> dict[str, str]:
    """Each zone, by its full name and by its city, in lower case."""
    # `Etc/GMT+2` is two hours behind UTC, which nobody would expect.
    names = [name for name in available_timezones() if "/" in name and "GMT" not in name]
    cities = {
        name.rpartition("/")[2].casefold(): name
        for name in sorted(names)
        if name.startswith(_WITH_CITIES)
    }
    return cities | {name.casefold(): name for name in names}
