"""Replies to admins' commands."""

from collections.abc import Sequence

from discord import ui

from bot.features.tournaments.common import fingerprint
from bot.features.tournaments.store import Tournament
from bot.game.chips import Chips, PlayerId
from bot.game.people import Person
from bot.store.podiums import Podium
from bot.store.restrictions import Ban
from bot.store.servers import NO_CHANNEL
from bot.ui.layout.components import (
    Layout,
    layout,
)
from bot.ui.layout.forms import form, text_field
from bot.ui.layout.routes import Route
from bot.ui.words.currency import money
from bot.ui.words.language import Phrase, _, ngettext
from bot.ui.words.text import (
    channels,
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
# These forms cancel tournaments too. Each ends with the fingerprint of those that it named.
CANCEL_AND_END_SEASON = Route[int]("reset-and-cancel")
CANCEL_AND_ADD_CHANNEL = Route[int, int]("channel-add")  # With the channel.
CANCEL_AND_REMOVE_CHANNEL = Route[int, int]("channel-remove")
LONGEST_REASON = 200
PLAYS_OUT = Phrase("Undealt bets are refunded, and hands in play will be finished.")


def adjusted(member: Person, change: Chips, balance: Chips) -> str:
    """The reply to a grant or a take."""
    return _("**{change}** for {name}. Their balance is now {balance}.").format(
        change=signed(change), name=_name(member), balance=money(balance)
    )


def reset_form(member: Person | None, holding_fees: Sequence[Tournament] = ()) -> ui.Modal:
    """Confirm the reset of one member, or with None a new season."""
    if member:
        title = _("Reset this member?")
        effect = _(
            "{name} goes back to the starting balance. Their leaderboard scores and statistics are "
            "cleared."
        ).format(name=_name(member))
    else:
        title = _("Start a new season?")
        effect = _(
            "**Every member** goes back to the starting balance. Leaderboards and statistics are "
            "cleared. I'll announce the winners in the weekly winners' channel, or here if there "
            "is none."
        )
    kept = _("Levels, achievements and purchases are kept.")
    warning = sentences(effect, kept, str(PLAYS_OUT), _("**This can't be undone.**"))
    reason = text_field("reason", _("Reason"), _("Submit to confirm."), longest=LONGEST_REASON)
    if not holding_fees:
        return form(title, RESET(member.id if member else 0), warning, reason)
    cancelling = ngettext(
        "⚠️ The tournament in {channels} holds entry fees. **Submitting cancels it first**, and "
        "refunds them. To keep it, close this form and wait until it's over.",
        "⚠️ The tournaments in {channels} hold entry fees. **Submitting cancels them first**, and "
        "refunds the fees. To keep them, close this form and wait until they're over.",
        len(holding_fees),
    ).format(channels=_channels_of(holding_fees))
    is_weekly = any(each.state.terms.weekly for each in holding_fees)
    goes_on = _("A weekly tournament still returns the next week.") if is_weekly else None
    custom_id = CANCEL_AND_END_SEASON(fingerprint(holding_fees))
    return form(title, custom_id, sentences(cancelling, goes_on), warning, reason)


def channels_form(
    route: Route[int, int], channel_id: int, shut_out: Sequence[Tournament], reason: str
) -> ui.Modal:
    """Confirm a change to the allowed channels that would shut out some tournaments."""
    cancelling = ngettext(
        "⚠️ This closes {channels} to blackjack, and there's a tournament there. **Submitting "
        "cancels it**, and refunds every fee. It won't repeat.",
        "⚠️ This closes {channels} to blackjack, and there are tournaments there. **Submitting "
        "cancels them**, and refunds every fee. They won't repeat.",
        len(shut_out),
    ).format(channels=_channels_of(shut_out))
    instead = _("To keep a tournament, close this form and keep its channel on the allowed list.")
    field = text_field(
        "reason",
        _("Reason"),
        _("Submit to confirm."),
        longest=LONGEST_REASON,
        value=reason or None,
        required=False,
    )
    custom_id = route(channel_id, fingerprint(shut_out))
    return form(_("Cancel the tournament?"), custom_id, sentences(cancelling, instead), field)


def reset_done(is_waiting: bool) -> str:
    return (
        _("This member will be reset when their hand is over.")
        if is_waiting
        else _("This member has been reset.")
    )


def season_started(waiting: int, podium: Podium | None) -> str:
    """The reply to a new season. `waiting` is how many players must finish a hand first."""
    if not podium:
        winners = _(
            "Last season has no winners. To be ranked, a member must play against the house or in "
            "a tournament."
        )
    elif podium.message_id:
        winners = _("Last season's winners are announced in {channel}.").format(
            channel=f"<#{podium.channel_id}>"
        )
    else:
        winners = _(
            "I haven't announced last season's winners. Either I can't post in the channel, or "
            "leaderboards are off. See them with `/blackjack leaderboard season:{number}`."
        ).format(number=podium.number)
    later = ngettext(
        "{players} player will be reset after their current hand.",
        "{players} players will be reset after their current hands.",
        waiting,
    ).format(players=number(waiting))
    return sentences(_("A new season has started."), later if waiting else None, winners)


def kicked(member: Person, forfeits_a_final: bool) -> str:
    done = _("{name} was kicked from the tables. They can sit down again.").format(
        name=_name(member)
    )
    forfeit = _("They're out of the tournament's final for good, and win no prize.")
    return sentences(done, forfeit if forfeits_a_final else None, str(PLAYS_OUT))


def banned(member: Person, until: int) -> str:
    """The reply to a ban. `until` is 0 if it has no end."""
    if until:
        done = _("{name} is banned from blackjack here until {date} ({when}).").format(
            name=_name(member), date=f"<t:{until}:f>", when=relative_time(until)
        )
    else:
        done = _("{name} is banned from blackjack here.").format(name=_name(member))
    return sentences(done, str(PLAYS_OUT))


def unbanned(member: Person) -> str:
    return _("{name} can play again.").format(name=_name(member))


def hidden(member: Person) -> str:
    return _(
        "{name} is hidden from the leaderboards. Undo with `/blackjack-admin board show`."
    ).format(name=_name(member))


def shown(member: Person) -> str:
    return _("{name} is no longer hidden from the leaderboards.").format(name=_name(member))


def bans_layout(bans: Sequence[Ban]) -> Layout:
    def entry(ban: Ban) -> str:
        why = dotted(f"<t:{ban.at}:D>" if ban.at else None, ban.reason and verbatim(ban.reason))
        # Translators: When a ban ends.
        until = _("until {date}").format(date=f"<t:{ban.until}:f>") if ban.until else None
        return lines(f"<@{ban.player}> `{ban.player}`", until, why and f"-# {why}")

    rows = fitting(entry(ban) for ban in bans if ban.player)
    unlisted = len(bans) - len(rows)
    rest = ngettext(
        "{count} more, older or erased. `/blackjack-admin log` has them all.",
        "{count} more, older or erased. `/blackjack-admin log` has them all.",
        unlisted,
    ).format(count=number(unlisted))
    return layout(_("## Bans"), lines(*rows, rest if unlisted else None) or _("Nobody is banned."))


def closed(channel_id: int) -> str:
    done = _("The table in {channel} is closed.").format(channel=f"<#{channel_id}>")
    return sentences(done, str(PLAYS_OUT))


def allowed_channels(allowed: Sequence[int]) -> str:
    if not allowed:
        return _("Blackjack is allowed in every channel.")
    if list(allowed) == [NO_CHANNEL]:
        return _("Blackjack isn't allowed anywhere: the last allowed channel was deleted.")
    return _("Blackjack is allowed only in {channels}, including threads.").format(
        channels=listed(channels(allowed))
    )


def allowed_after_cancelling(allowed: Sequence[int]) -> str:
    cancelled = _("Any tournament elsewhere is cancelled, and its fees are refunded.")
    return sentences(allowed_channels(allowed), cancelled)


def _channels_of(tournaments: Sequence[Tournament]) -> str:
    return listed(channels([each.place.channel_id for each in tournaments]))


def _name(member: Person) -> str:
    return f"**{verbatim(member.name)}**"
