"""The words for days, times and waits: as admins type them, and as plain text shows them.

Where Discord draws a timestamp, use that instead. It draws none in suggestions or menus.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping
from datetime import date

from bot.ui.words.language import Phrase, _, once_a_language

# Each key is what the start-time reader sees in place of any of its phrase's words.
WEEKDAYS = {
    # Translators: For a weekday or a month, the first in the list is also the name that is shown.
    "MONDAY": Phrase("Monday, Mon", "typed weekday"),
    "TUESDAY": Phrase("Tuesday, Tue, Tues", "typed weekday"),
    "WEDNESDAY": Phrase("Wednesday, Wed, Weds", "typed weekday"),
    "THURSDAY": Phrase("Thursday, Thu, Thur, Thurs", "typed weekday"),
    "FRIDAY": Phrase("Friday, Fri", "typed weekday"),
    "SATURDAY": Phrase("Saturday, Sat", "typed weekday"),
    "SUNDAY": Phrase("Sunday, Sun", "typed weekday"),
}
MONTHS = {
    "JANUARY": Phrase("January, Jan", "typed month"),
    "FEBRUARY": Phrase("February, Feb", "typed month"),
    "MARCH": Phrase("March, Mar", "typed month"),
    "APRIL": Phrase("April, Apr", "typed month"),
    "MAY": Phrase("May", "typed month"),
    "JUNE": Phrase("June, Jun", "typed month"),
    "JULY": Phrase("July, Jul", "typed month"),
    "AUGUST": Phrase("August, Aug", "typed month"),
    "SEPTEMBER": Phrase("September, Sep, Sept", "typed month"),
    "OCTOBER": Phrase("October, Oct", "typed month"),
    "NOVEMBER": Phrase("November, Nov", "typed month"),
    "DECEMBER": Phrase("December, Dec", "typed month"),
}
_CALENDAR_WORDS = {
    **WEEKDAYS,
    **MONTHS,
    "TODAY": Phrase("today", "typed day"),
    "TONIGHT": Phrase("tonight, tonite, this evening", "typed day"),
    "TOMORROW": Phrase("tomorrow, tmrw, tmr", "typed day"),
    "OVERMORROW": Phrase("day after tomorrow", "typed day"),
    "NEXT": Phrase("next", "typed beside a weekday"),
    "ORDINAL": Phrase("st, nd, rd, th", "typed after the day of the month"),
    "MORNING": Phrase("morning, in the morning", "typed part of the day"),
    "AFTERNOON": Phrase("afternoon, in the afternoon", "typed part of the day"),
    "EVENING": Phrase("evening, in the evening, night", "typed part of the day"),
    "NOON": Phrase("noon, midday", "typed time of day"),
    "MIDNIGHT": Phrase("midnight", "typed time of day"),
    "AT": Phrase("at", "typed before a time of day"),
    "H": Phrase("h, hrs", "typed after the hour on a 24-hour clock"),
    "": Phrase("on, the, of, this, coming, time, o'clock", "typed in a date, and ignored"),
}
# A wait has words of its own, because some mean another thing in a date: "seg" in Portuguese is
# short for both Monday and seconds.
_WAIT_WORDS = {
    "NOW": Phrase("now, right now", "typed for no wait"),
    "IN": Phrase("in", "typed before a wait"),
    "LATER": Phrase("from now, later", "typed after a wait"),
    "AGO": Phrase("ago", "typed for a time in the past"),
    "": Phrase("and", "typed between hours and minutes"),
    "30min": Phrase("half an hour, a half hour", "typed wait"),
    "1": Phrase("a, an, one", "typed number"),
    "2": Phrase("two", "typed number"),
    "3": Phrase("three", "typed number"),
    "4": Phrase("four", "typed number"),
    "5": Phrase("five", "typed number"),
    "10": Phrase("ten", "typed number"),
}
_SAME_SIGNS = str.maketrans("’−–", "'--")


def plainly(text: str) -> str:
    """The text in lower case, with no accents and with single spaces."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_SAME_SIGNS)
    return " ".join(re.sub(r"[\u0300-\u036f]", "", letters).split())


def day_in_words(day: date) -> str:
    # Translators: As in "Friday 15 January".
    return _("{weekday} {day} {month}").format(
        weekday=_name([*WEEKDAYS.values()][day.weekday()]),
        day=day.day,
        month=_name([*MONTHS.values()][day.month - 1]),
    )


def wait_in_words(seconds: float) -> str:
    hours, minutes = divmod(max(0, round(seconds / 60)), 60)
    days, hours = divmod(hours, 24)
    if days:
        return _("in {days} d {hours} h").format(days=days, hours=hours)
    if hours:
        return _("in {hours} h {minutes} min").format(hours=hours, minutes=minutes)
    return _("in {minutes} min").format(minutes=minutes)


def _name(phrase: Phrase) -> str:
    return str(phrase).partition(",")[0]


def _word_replacer(words: Mapping[str, Phrase]) -> Callable[[str], str]:
    """Make a function that puts the keys in place of English words and the reader's own.

    Where the two clash the reader's wins, so that "mar" is Tuesday in French.
    """
    english = [(phrase.message, key) for key, phrase in words.items()]
    own = [(str(phrase), key) for key, phrase in words.items()]
    keys = {plainly(word): key for listed, key in english + own for word in listed.split(",")}
    longest_first = "|".join(map(re.escape, sorted(keys, key=len, reverse=True)))
    # Not a part of a longer word, or of a zone's name such as America/Port_of_Spain.
    whole_word = re.compile(rf"(?<![^\W\d]|/)({longest_first})(?![^\W\d]|/)\.?")
    return lambda text: " ".join(whole_word.sub(lambda word: f" {keys[word[1]]} ", text).split())


@once_a_language
def calendar_word_replacer() -> Callable[[str], str]:
    """A function that replaces typed words for days and times with their `_CALENDAR_WORDS` keys."""
    return _word_replacer(_CALENDAR_WORDS)


@once_a_language
def wait_word_replacer() -> Callable[[str], str]:
    """A function that replaces the typed words of a wait with their `_WAIT_WORDS` keys."""
    return _word_replacer(_WAIT_WORDS)
