"""The admins' tournament messages: suggestions, a preview and menus for the start, and replies.

Nothing is stored before **Announce**. The ids hold what is planned, and each choice in a menu holds
the day and time that it leads to, so these messages outlive a restart.
"""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from discord import ButtonStyle, SelectOption
from discord.app_commands import Choice

from bot.engine.time_zones import COMMON_ZONES, UTC, zone_of
from bot.features.tournaments.messages import starts_and_lasts, terms_in_words
from bot.features.tournaments.start_times import (
    LONGEST,
    Start,
    TimeWhy,
    check_in_range,
    local_moment,
    read_start,
)
from bot.features.tournaments.store import Tournament
from bot.features.tournaments.time_words import day_in_words, wait_in_words
from bot.game.chips import CHIP
from bot.game.refusals import Refusal
from bot.game.tournament import EMPTY_WEEKS, Stage, TournamentId, TournamentTerms
from bot.ui.layout.components import GOLD, Component, Layout, button, layout, menu, row
from bot.ui.layout.routes import Route
from bot.ui.words.currency import money
from bot.ui.words.language import _, pgettext
from bot.ui.words.refusals import explain
from bot.ui.words.text import dotted, lines, relative_time, sentences

# The first argument of each route is a plan, from `StartPlan.written`.
ANNOUNCE = Route[str, int, str | None]("announce")  # With the start, or 0 for now, and its zone.
OTHER_TIME = Route[str, str | None]("start-other")  # With the zone.
PICK = Route[str, str | None, int]("start-pick")  # With the zone, and the number of the menu.

DAYS_IN_THE_MENU = 25
_EXAMPLES = ("30m", "1h", "2h", "1d")
# With no zone, the menu of days begins with the date here, so that it has everyone's today.
_WESTERNMOST = "Pacific/Honolulu"


class StartPlan(NamedTuple):
    """What a start is being chosen for: a new tournament, or one that is being moved."""

    terms: TournamentTerms
    moving: TournamentId | None = None

    def written(self) -> str:
        """The plan as a part of an id. A tournament that is being moved has its terms stored."""
        if self.moving:
            return str(self.moving)
        terms = self.terms
        fee, prize = terms.entry // CHIP, terms.prize // CHIP
        return f"{terms.minutes}-{terms.hands}-{fee}-{prize}-{terms.final}-{terms.weekly:d}"


def read_plan(written: str) -> TournamentTerms | TournamentId:
    """Read a plan from an id: the terms of a new tournament, or the id of the one to move."""
    if written.isdecimal():
        return int(written)
    minutes, hands, fee, prize, final, weekly = map(int, written.split("-"))
    return TournamentTerms(minutes, hands, fee * CHIP, prize * CHIP, final, bool(weekly))


class Picked(NamedTuple):
    """What has been picked in the menus so far."""

    zone: str | None
    day: date | None = None
    hour: int | None = None
    minute: int = 0

    def written(self, zone_in_the_id: str | None) -> str:
        """The picks as a choice's value. It is short, as a message may have only 10,000 bytes."""
        day, hour = self.day or "", "" if self.hour is None else self.hour
        return f"{day},{hour},{self.minute},{'' if self.zone == zone_in_the_id else self.zone}"


def read_picked(value: str, zone_in_the_id: str | None) -> Picked:
    """Read the picks back from a value that `Picked.written` made."""
    day, hour, minute, zone = value.split(",")
    return Picked(
        zone or zone_in_the_id,
        date.fromisoformat(day) if day else None,
        int(hour) if hour else None,
        int(minute),
    )


def suggestions(typed: str, now: float, server_zone: str | None) -> list[Choice[str]]:
    """Show how the text is being read. Choosing a suggestion leaves the text as it was typed."""
    choices = []
    for text in [typed.strip()[:LONGEST]] if typed.strip() else _EXAMPLES:
        try:
            at, zone = read_start(text, now, server_zone)
            name = dotted(_local_time(at, zone or UTC), wait_in_words(at - now))
        except Refusal as refusal:
            name = f"❓ {_doubt_in_short(refusal)}"
        choices.append(Choice(name=name, value=text))
    return choices


def preview(plan: StartPlan, start: Start, now: float) -> Layout:
    """Show the start that was read, and ask for the tap that announces it."""
    other_time = button(_("Other time…"), OTHER_TIME(plan.written(), start.zone))
    return layout(
        _question(plan),
        _summary(plan, start),
        below=[row(_announce_button(plan, start, now), other_time)],
        colour=GOLD,
    )


def picker(plan: StartPlan, picked: Picked, now: float, trouble: Refusal | None = None) -> Layout:
    """Menus for the start, under the reason why what was typed or picked cannot be used."""
    start = None
    if picked.zone and picked.day and picked.hour is not None:
        try:
            at = local_moment(picked.day, time(picked.hour, picked.minute), picked.zone)
            check_in_range(at, now)
            start = Start(at, picked.zone)
        except Refusal as refusal:
            trouble = refusal
    return layout(
        _question(plan) if start else _("## When does it start?"),
        f"❓ {explain(trouble)}" if trouble else None,
        _summary(plan, start) if start else _("Pick the start here. Nothing is posted yet."),
        *_menus(plan, picked, now),
        below=[row(_announce_button(plan, start, now))] if start else [],
        colour=GOLD,
    )


def announced(tournament: Tournament) -> str:
    """The reply to an admin whose tournament has been announced or has started."""
    if tournament.state.stage is Stage.SCHEDULED:
        done = _("✅ The tournament is announced. It starts {date}, {when}.").format(
            date=f"<t:{int(tournament.state.starts_at)}:F>",
            when=relative_time(tournament.state.starts_at),
        )
        more = _("-# Change the start with `/blackjack-admin tournament move`, or `cancel` it.")
    else:
        done = _("✅ The tournament has started!")
        more = _(
            "-# End qualifying early with `/blackjack-admin tournament finish`, or `cancel` it."
        )
    weekly = _(
        "It repeats every week. It stops if nobody joins for {count} weeks in a row."
    ).format(count=EMPTY_WEEKS)
    return lines(done, weekly if tournament.state.terms.weekly else None, more)


def already_announced() -> str:
    return _("✅ The tournament is announced.")


def moved(tournament: Tournament) -> str:
    """The reply to an admin who has moved a tournament's start."""
    return _("✅ The tournament in {channel} now starts {date}, {when}.").format(
        channel=f"<#{tournament.place.channel_id}>",
        date=f"<t:{int(tournament.state.starts_at)}:F>",
        when=relative_time(tournament.state.starts_at),
    )


def _question(plan: StartPlan) -> str:
    return _("## Move the start?") if plan.moving else _("## Ready to announce?")


def _summary(plan: StartPlan, start: Start) -> str:
    terms, zone = plan.terms, start.zone or UTC
    zone_note = _("-# Shown in your local time. That's {time}.").format(
        time=_local_time(start.at, zone)
    )
    weekly = _("It repeats every week at this time in {zone}.").format(zone=zone_of(zone))
    amounts = lines(
        _("Entry fee: {fee}").format(fee=money(terms.entry)),
        _("Added prize: {prize}").format(prize=money(terms.prize)),
    )
    return lines(
        starts_and_lasts(start.at, terms.minutes),
        zone_note if start.zone else _("-# Shown in your local time."),
        weekly if terms.weekly else None,
        _("Everyone who has joined stays in.") if plan.moving else amounts,
        None if plan.moving else f"-# {terms_in_words(terms)}",
    )


def _announce_button(plan: StartPlan, start: Start, now: float) -> Component:
    at = round(start.at) if start.at > now else 0  # "Now" is whenever it is tapped.
    custom_id = ANNOUNCE(plan.written(), at, start.zone)
    return button(pgettext("button", "Announce"), custom_id, ButtonStyle.success)


def _menus(plan: StartPlan, picked: Picked, now: float) -> list[Component]:
    def choice(label: str, result: Picked) -> SelectOption:
        value = result.written(picked.zone)
        return SelectOption(label=label, value=value, default=result == picked)

    today = datetime.fromtimestamp(now, zone_of(picked.zone or _WESTERNMOST)).date()
    days = [today + timedelta(count) for count in range(DAYS_IN_THE_MENU)]
    if picked.day and picked.day not in days:  # Another zone has moved the list by a day.
        days = sorted([picked.day, *days[:-1]])
    own_zone = [picked.zone] if picked.zone and picked.zone not in COMMON_ZONES else []
    menus = {
        _("Day…"): [choice(day_in_words(day), picked._replace(day=day)) for day in days],
        _("Hour…"): [choice(_hour_in_words(h), picked._replace(hour=h)) for h in range(24)],
        _("Minutes…"): [choice(f":{m:02}", picked._replace(minute=m)) for m in range(0, 60, 15)],
        _("Time zone…"): [
            choice(str(zone_of(zone)), picked._replace(zone=zone))
            for zone in (*own_zone, *COMMON_ZONES)
        ],
    }
    return [
        menu(PICK(plan.written(), picked.zone, number), placeholder, choices)
        for number, (placeholder, choices) in enumerate(menus.items())
    ]


def _hour_in_words(hour: int) -> str:
    on_twelve_hours = hour % 12 or 12
    if hour < 12:
        # Translators: An hour in a menu, and the same hour on a 12-hour clock.
        return _("{hour} ({twelve} am)").format(hour=f"{hour:02}", twelve=on_twelve_hours)
    return _("{hour} ({twelve} pm)").format(hour=hour, twelve=on_twelve_hours)


def _local_time(at: float, zone: str) -> str:
    local = datetime.fromtimestamp(at, zone_of(zone))
    return f"{day_in_words(local.date())}, {local:%H:%M} {zone_of(zone)}"


def _doubt_in_short(refusal: Refusal) -> str:
    """A short form of the refusal, to fit a suggestion's 100 characters of plain text."""
    match refusal.why:
        case TimeWhy.NO_TIME_OF_DAY:
            return _("Add a time of day, such as 20:00")
        case TimeWhy.NO_ZONE:
            return _("Add a time zone, such as UTC or Europe/Berlin")
        case TimeWhy.AM_OR_PM:
            return _("Morning or evening? Write it like 08:00 or 20:00")
        case TimeWhy.WAIT_OR_TIME:
            return _("In 20 hours, or at 20:00? Write it like in 20h or 20:00")
        case TimeWhy.DAY_OR_MONTH:
            return _("Which is the month? Write its name")
        case TimeWhy.PAST | TimeWhy.TOO_FAR:
            return explain(refusal)
    return _("I can't read that yet. Keep typing, or send it to pick from menus")


def qualifying_ended(tournament: Tournament) -> str:
    return _("✅ Qualifying in {channel} has ended. Hands in play will be finished.").format(
        channel=f"<#{tournament.place.channel_id}>"
    )


def tournament_cancelled(tournament: Tournament) -> str:
    done = _("✅ The tournament in {channel} is cancelled. Any entry fees are refunded.").format(
        channel=f"<#{tournament.place.channel_id}>"
    )
    return sentences(done, _("It won't repeat.") if tournament.state.terms.weekly else None)
