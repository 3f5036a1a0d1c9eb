"""A tournament's one public message, and an entrant's copy of it."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.features.tournaments.refusals import FeeToPay
from bot.features.tournaments.results import places, winners_line
from bot.features.tournaments.standings import PAID_PLACES, Overview
from bot.features.tournaments.store import Tournament
from bot.game.chips import Chips, PlayerId
from bot.game.table.modes.tournament import Standing
from bot.game.tournament import (
    EMPTY_WEEKS,
    FINALISTS,
    STACK,
    Outcome,
    Stage,
    Status,
    TournamentId,
    TournamentTerms,
    shares_of,
)
from bot.session.ports import Link
from bot.ui.layout.components import (
    GOLD,
    Component,
    Layout,
    button,
    layout,
    row,
    separator,
)
from bot.ui.layout.routes import Route
from bot.ui.table.offers import ways_out
from bot.ui.table.style import PLAIN
from bot.ui.table.tournament import hands_left, standing_lines, standings_button
from bot.ui.words.currency import in_chips, money
from bot.ui.words.language import _, ngettext, pgettext
from bot.ui.words.links import address_of, go_to
from bot.ui.words.text import (
    bold,
    chips,
    dotted,
    lines,
    medal,
    mentions,
    number,
    relative_time,
    sentences,
)
from bot.ui.words.vocabulary import vocabulary_of

JOIN = Route[TournamentId]("tournament-join", needs_member_permissions=True)
PLAY = Route[TournamentId]("tournament-play", needs_member_permissions=True)
PAST_WINNERS = Route[()]("past-winners")
END_QUALIFYING = Route[TournamentId]("tournament-finish")  # For admins.


def card(overview: Overview) -> Layout:
    """The tournament's public message."""
    tournament, rows = overview.tournament, []
    if buttons := _ways_in(tournament):
        rows.append(row(*buttons, standings_button(tournament.id)))
    if overview.everyone_is_done:
        label = _("Start the final") if tournament.state.terms.final else _("Pay the prizes")
        rows.append(row(button(label, END_QUALIFYING(tournament.id))))
    return layout(*_card(overview), below=rows, colour=GOLD)


def own_card(overview: Overview, standing: Standing | None) -> Layout:
    """A member's private copy of the tournament's message, with how they stand."""
    tournament, stage = overview.tournament, overview.tournament.state.stage
    if standing and standing.status is Status.WITHDRAWN:
        standing = None
    if stage is Stage.OVER and not (standing and overview.result):
        own = None
    elif not standing:
        own = _("You haven't joined.")
    elif stage is Stage.SCHEDULED:
        own = _("✅ You're in!")
    elif standing.status is Status.REFUNDED:
        own = _("You didn't play a hand, so you have no place. Any fee was refunded.")
    elif stage is Stage.QUALIFYING or not standing.place:
        own = lines(
            standing_lines(standing),
            _("Your stack: **{stack}**").format(stack=chips(standing.stack)),
        )
    else:
        own = _("You finished qualifying in place **{place}** of {entrants}, with {stack}.").format(
            place=number(standing.place),
            entrants=number(standing.entrants),
            stack=in_chips(standing.stack),
        )
    buttons = _ways_in(tournament)[-1:] if standing else _ways_in(tournament)
    past = button(_("Past winners"), PAST_WINNERS())
    return layout(*_card(overview), own, below=[row(*buttons, past)], colour=GOLD)


def join_button(tournament: TournamentId) -> Component:
    return button(pgettext("button", "Join"), JOIN(tournament), ButtonStyle.success)


def joined(tournament: Tournament) -> Layout:
    """The reply to a member who has just entered."""
    state = tournament.state
    paid = _("You paid the entry fee of {fee}.").format(fee=money(state.terms.entry))
    you_are_in = sentences(_("✅ You're in!"), paid if state.terms.entry else None)
    way_out = _("-# You can leave until your first hand: `/blackjack tournament leave`")
    if state.stage is Stage.SCHEDULED:
        wait = _("It starts {when}. I'll announce the start in its channel.").format(
            when=relative_time(state.starts_at)
        )
        return layout(sentences(you_are_in, wait), way_out)
    go = _("Tap **Play** to open your table. Good luck!")
    return layout(sentences(you_are_in, go), way_out, row(_play_button(tournament)))


def withdrawn(fee: Chips) -> str:
    """The reply to a member who has just withdrawn."""
    refund = _("Your entry fee of **{fee}** is refunded.").format(fee=money(fee))
    return sentences(
        _("You've left the tournament."),
        refund if fee else None,
        _("You can join again until qualifying ends."),
    )


def started(entrants: Sequence[PlayerId], message: Link | None) -> str:
    """The ping that tells entrants that qualifying has started."""
    news = _("🏆 **The tournament has started!** Type `/blackjack tournament play`.")
    link = message and _("[Or tap Play]({address})").format(address=address_of(message))
    return lines(sentences(news, link), mentions(entrants))


def final_is_on(table: Link | None) -> str:
    return sentences(_("The final is on!"), go_to(table))


def starts_and_lasts(starts_at: float, minutes: int) -> str:
    return ngettext(
        "**Starts {date}**, {when}, and lasts {minutes} minute.",
        "**Starts {date}**, {when}, and lasts {minutes} minutes.",
        minutes,
    ).format(date=f"<t:{int(starts_at)}:F>", when=relative_time(starts_at), minutes=number(minutes))


def terms_in_words(terms: TournamentTerms) -> str:
    hands = ngettext(
        "Everyone gets {stack} tournament chips and plays {hands} hand at their own pace.",
        "Everyone gets {stack} tournament chips and plays {hands} hands at their own pace.",
        terms.hands,
    ).format(hands=number(terms.hands), stack=chips(STACK))
    final = ngettext(
        "The top {finalists} play a final of {hands} hand.",
        "The top {finalists} play a final of {hands} hands.",
        terms.final,
    ).format(finalists=FINALISTS, hands=number(terms.final))
    return sentences(hands, final if terms.final else _("The biggest stacks win."))


def _card(overview: Overview) -> list[str | Component | None]:
    tournament, state = overview.tournament, overview.tournament.state
    title = _("## 🏆 Tournament {number}").format(number=tournament.number)
    entered = ngettext("{count} player", "{count} players", overview.entrants).format(
        count=number(overview.entrants)
    )
    game = str(vocabulary_of(state.rules).game) if state.rules else None
    small_print = f"-# {dotted(game, entered, _weekly(state.terms))}"
    if state.outcome:
        return [title, _ending(overview), None if overview.result is None else small_print]
    shares = shares_of(overview.pot, 2 if overview.contenders == 2 else PAID_PLACES)
    prizes = lines(
        _("Prize pool: **{amount}**").format(amount=money(overview.pot)),
        dotted(*(f"{medal(rank)} **{chips(prize)}**" for rank, prize in enumerate(shares, 1))),
    )
    fee = _("Entry costs **{fee}** and goes into the prize pool.").format(
        fee=money(state.terms.entry)
    )
    return [
        lines(title, _stage(overview)),
        lines(
            prizes if overview.pot else None,
            (fee if state.terms.entry else _("Entry is free."))
            if state.stage.takes_entries
            else None,
            f"-# {terms_in_words(state.terms)}",
        ),
        separator(),
        None if state.stage is Stage.SCHEDULED else _leaders(overview),
        small_print,
    ]


def _weekly(terms: TournamentTerms) -> str | None:
    return _("every week") if terms.weekly else None


def _stage(overview: Overview) -> str:
    state = overview.tournament.state
    match state.stage:
        case Stage.SCHEDULED:
            return starts_and_lasts(state.starts_at, state.terms.minutes)
        case Stage.QUALIFYING if overview.everyone_is_done:
            return _(
                "**Everyone is done!** Others can still join. Qualifying ends {when}, or when an "
                "admin taps below."
            ).format(when=relative_time(state.ends_at))
        case Stage.QUALIFYING:
            return _("**Play now!** Qualifying ends {when}, at {time}.").format(
                when=relative_time(state.ends_at), time=f"<t:{int(state.ends_at)}:t>"
            )
        case Stage.FINAL:
            return _("**The final is on in this channel!** Here are the qualifying results.")
    return _("**Qualifying has ended.** The last hands are being counted.")


def _leaders(overview: Overview) -> str:
    names = PLAIN.among(each.person for each in overview.leaders)
    return lines(
        *(
            dotted(
                f"`{rank}` {names.name(each.person)} **{chips(each.stack)}**",
                hands_left(each.hands_left) if each.hands_left else None,
            )
            for rank, each in enumerate(overview.leaders, 1)
        )
    )


def _ending(overview: Overview) -> str:
    state = overview.tournament.state
    if overview.result:
        return lines(bold(winners_line(overview.result)), places(overview.result, PAID_PLACES))
    refunded = _("All entry fees were refunded.") if state.terms.entry else None
    if state.outcome is Outcome.LOST:
        return sentences(_("**Cancelled**, because I couldn't show it in this channel."), refunded)
    if state.outcome is Outcome.NEW_SEASON:
        return sentences(_("**Cancelled** for the new season."), refunded)
    if state.outcome is Outcome.CANCELLED:
        return sentences(_("**Cancelled** by an admin."), refunded)
    if state.final_table:
        return sentences(_("**Cancelled**, because every finalist was removed."), refunded)
    is_the_last = (
        state.terms.weekly and not overview.entrants and state.empty_weeks + 1 >= EMPTY_WEEKS
    )
    return sentences(
        _("**Cancelled**, because there weren't enough players."),
        refunded,
        _("Nobody has joined for three weeks, so it won't repeat.") if is_the_last else None,
    )


def _ways_in(tournament: Tournament) -> list[Component]:
    """The Join and Play buttons that the tournament's stage allows.

    Play is shown even before the start, so that no tap is lost as qualifying starts.
    """
    match tournament.state.stage:
        case Stage.SCHEDULED | Stage.QUALIFYING:
            return [join_button(tournament.id), _play_button(tournament)]
        case Stage.OVER:
            return []
    return [_play_button(tournament)]


def _play_button(tournament: Tournament) -> Component:
    style = (
        ButtonStyle.secondary if tournament.state.stage is Stage.SCHEDULED else ButtonStyle.primary
    )
    return button(pgettext("button", "Play"), PLAY(tournament.id), style)


@ways_out.register
def _offer_to_join(why: FeeToPay) -> list[Component]:
    return [join_button(why.tournament)]
