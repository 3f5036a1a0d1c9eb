"""Replies to admins' commands."""

from collections.abc import Sequence

from discord import ui

from bot.game.chips import Chips, PlayerId
from bot.game.people import Person
from bot.game.tournament import Stage
from bot.store.marks import Ban
from bot.store.podiums import Podium
from bot.store.servers import NO_CHANNEL
from bot.store.tournaments import Tournament
from bot.ui.layout.components import (
    Layout,
    layout,
)
from bot.ui.layout.forms import form, text_field
from bot.ui.layout.routes import Route
from bot.ui.words.language import Phrase, _, ngettext
from bot.ui.words.text import (
    channels,
    chips,
    dotted,
    fitting,
    lines,
    listed,
    number,
    relative_time,
    sentences,
    signed,
    verbatim,
)

RESET = Route[PlayerId]("reset")  # 0 is everyone.
LONGEST_REASON = 200
PLAYS_OUT = Phrase("Undealt bets are returned, and dealt hands play out.")


def adjusted(member: Person, change: Chips, balance: Chips) -> str:
    return _("**{change}** for {name}, whose balance is now {balance}.").format(
        change=signed(change), name=_name(member), balance=chips(balance)
    )


def reset_form(member: Person | None) -> ui.Modal:
    if member:
        title = _("Reset this member?")
        effect = _(
            "{name} goes back to the starting chips, with a clean leaderboard record and "
            "statistics."
        ).format(name=_name(member))
    else:
        title = _("Start a new season?")
        effect = _(
            "**Every member** goes back to the starting chips, with a clean leaderboard record and "
            "statistics. The winners are announced here, or where the weekly ones go."
        )
    warning = sentences(effect, str(PLAYS_OUT), _("**This can't be undone.**"))
    reason = text_field("reason", _("Reason"), _("Submit to confirm."), longest=LONGEST_REASON)
    return form(title, RESET(member.id if member else 0), warning, reason)


def reset_done(is_waiting: bool) -> str:
    return (
        _("They'll be reset when their hand is over.") if is_waiting else _("They've been reset.")
    )


def season_begun(waiting: int, podium: Podium | None) -> str:
    if not podium:
        winners = _("Nobody played in the last one, so it has no winners.")
    elif podium.message_id:
        winners = _("The last one's winners are announced in {channel}.").format(
            channel=f"<#{podium.channel_id}>"
        )
    else:
        winners = _(
            "I haven't announced the last one's winners, as I can't post there or leaderboards are "
            "off. `/blackjack leaderboard season:{number}` has them."
        ).format(number=podium.number)
    later = ngettext(
        "{players} player will follow on finishing a hand.",
        "{players} players will follow on finishing a hand.",
        waiting,
    ).format(players=number(waiting))
    return sentences(_("A new season has begun."), later if waiting else None, winners)


def kicked(member: Person) -> str:
    done = _("{name} is off the tables. They may sit down again, but not at a final.").format(
        name=_name(member)
    )
    return sentences(done, str(PLAYS_OUT))


def banned(member: Person) -> str:
    done = _("{name} is banned from blackjack here.").format(name=_name(member))
    return sentences(done, str(PLAYS_OUT))


def unbanned(member: Person) -> str:
    return _("{name} may play again.").format(name=_name(member))


def hidden(member: Person) -> str:
    return _("{name} is off the leaderboards, until `/blackjack-admin board show`.").format(
        name=_name(member)
    )


def shown(member: Person) -> str:
    return _("{name} is no longer hidden from the leaderboards.").format(name=_name(member))


def bans_layout(bans: Sequence[Ban]) -> Layout:
    def entry(ban: Ban) -> str:
        why = dotted(f"<t:{ban.at}:D>" if ban.at else None, ban.reason and verbatim(ban.reason))
        return lines(f"<@{ban.player}> `{ban.player}`", why and f"-# {why}")

    rows = fitting(entry(ban) for ban in bans if ban.player)
    unlisted = len(bans) - len(rows)
    rest = ngettext(
        "{count} more, older or erased. `/blackjack-admin export log` has them all.",
        "{count} more, older or erased. `/blackjack-admin export log` has them all.",
        unlisted,
    ).format(count=number(unlisted))
    return layout(_("## Bans"), lines(*rows, rest if unlisted else None) or _("Nobody is banned."))


def closed(channel_id: int) -> str:
    done = _("The table in {channel} is closed.").format(channel=f"<#{channel_id}>")
    return sentences(done, str(PLAYS_OUT))


def tournament_arranged(tournament: Tournament, typed: str | None) -> str:
    state = tournament.state
    if typed is None or state.stage is not Stage.SCHEDULED:
        start = _("✅ The tournament has begun.")
    else:
        start = _("✅ I read “{typed}” as **{date}** in your time, which is {when}.").format(
            typed=verbatim(typed),
            date=f"<t:{int(state.starts_at)}:F>",
            when=relative_time(state.starts_at),
        )
    weekly = _("It repeats every seven days, until it's cancelled or nobody enters three running.")
    return lines(
        sentences(start, weekly if state.terms.weekly else None),
        _(
            "-# `/blackjack-admin tournament finish` ends qualifying early, and `cancel` calls it "
            "off."
        ),
    )


def qualifying_ended(tournament: Tournament) -> str:
    return _("✅ Qualifying in {channel} has ended. Dealt hands play out.").format(
        channel=f"<#{tournament.place.channel_id}>"
    )


def tournament_cancelled(tournament: Tournament) -> str:
    done = _("✅ The tournament in {channel} is off, and every fee goes back.").format(
        channel=f"<#{tournament.place.channel_id}>"
    )
    return sentences(done, _("It won't repeat.") if tournament.state.terms.weekly else None)


def allowed_channels(allowed: Sequence[int]) -> str:
    if not allowed:
        return _("Blackjack can be played in every channel.")
    if list(allowed) == [NO_CHANNEL]:
        return _("Blackjack can't be played anywhere: the last allowed channel was deleted.")
    return _("Blackjack can be played only in {channels}, and threads there.").format(
        channels=listed(channels(allowed))
    )


def _name(member: Person) -> str:
    return f"**{verbatim(member.name)}**"
