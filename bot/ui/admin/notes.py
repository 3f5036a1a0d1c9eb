"""Replies to admins' commands."""

from collections.abc import Sequence

from discord import ui

from bot.game.chips import Chips, PlayerId
from bot.game.economy import Economy
from bot.game.parsing.options import ECONOMY_OPTIONS
from bot.game.people import Person
from bot.store.servers import NO_CHANNEL
from bot.ui.layout.components import (
    Layout,
    layout,
)
from bot.ui.layout.forms import form, text_field
from bot.ui.layout.routes import Route
from bot.ui.words.option_wording import WORDING
from bot.ui.words.options import option_line
from bot.ui.words.text import channels, chips, count, fitting, lines, listed, signed, verbatim

RESET = Route[PlayerId]("reset")  # 0 is everyone.
LONGEST_REASON = 200
PLAYS_OUT = "Undealt bets are returned, and dealt hands play out."


def economy_layout(economy: Economy, changed: str | None = None) -> Layout:
    return layout(
        "## Economy",
        *(
            f"{'✅ ' * (key == changed)}{option_line(economy, key)}\n"
            f"-# `{key}` · {WORDING[key].meaning}"
            for key in ECONOMY_OPTIONS
        ),
        "-# Change one with `/blackjack-admin economy setting value`.",
    )


def adjusted(member: Person, change: Chips, balance: Chips) -> str:
    return f"**{signed(change)}** for {_name(member)}, whose balance is now {chips(balance)}."


def reset_form(member: Person | None) -> ui.Modal:
    whose = f"{_name(member)} goes" if member else "**Every member** goes"
    warning = (
        f"{whose} back to the starting chips, with a clean leaderboard record and statistics. "
        f"{PLAYS_OUT} **This can't be undone.**"
    )
    reason = text_field("reason", "Reason", "Submit to confirm.", longest=LONGEST_REASON)
    title = "Reset this member?" if member else "Start a new season?"
    return form(title, RESET(member.id if member else 0), warning, reason)


def reset_done(waiting: int, *, everyone: bool) -> str:
    if not everyone:
        return "They'll be reset when their hand is over." if waiting else "They've been reset."
    later = f" {count(waiting, 'player')} will follow on finishing a hand." if waiting else ""
    return f"A new season has begun.{later}"


def kicked(member: Person) -> str:
    return f"{_name(member)} is off the tables, but may sit down again. {PLAYS_OUT}"


def banned(member: Person) -> str:
    return f"{_name(member)} is banned from blackjack here. {PLAYS_OUT}"


def unbanned(member: Person) -> str:
    return f"{_name(member)} may play again."


def bans_layout(players: Sequence[PlayerId | None]) -> Layout:
    rows = fitting(f"<@{player}> `{player}`" for player in players if player)
    unlisted = len(players) - len(rows)
    return layout(
        "## Bans",
        lines(*rows, f"{unlisted:,} not listed. Erased players can't be." if unlisted else None)
        or "Nobody is banned.",
    )


def closed(channel_id: int) -> str:
    return f"The table in <#{channel_id}> is closed. {PLAYS_OUT}"


def allowed_channels(allowed: Sequence[int]) -> str:
    if not allowed:
        return "Blackjack can be played in every channel."
    if list(allowed) == [NO_CHANNEL]:
        return "Blackjack can't be played anywhere: the last allowed channel was deleted."
    return f"Blackjack can be played only in {listed(channels(allowed))}, and threads there."


def manager_role(role_id: int | None) -> str:
    if not role_id:
        return "There's no manager role. Only members with **Manage Server** run the tables."
    return (
        f"<@&{role_id}> can now run the tables. Discord still hides `/blackjack-admin` from them. "
        "To show it, open **Server Settings → Integrations**, choose this bot, then "
        "`/blackjack-admin`, and add the role."
    )


def _name(member: Person) -> str:
    return f"**{verbatim(member.name)}**"
