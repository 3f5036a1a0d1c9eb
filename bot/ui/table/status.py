"""What the table is waiting for, and the small print."""

from bot.game.chips import CHIP
from bot.game.round import Phase
from bot.game.table.state import News, Notice
from bot.game.table.view import DealtView, TableView
from bot.session.ports import Picture
from bot.ui.options import change_lines, headline
from bot.ui.table.style import Style
from bot.ui.text import chips, count, dotted, lines, relative_time, signed

_NEWS = {
    News.SEAT_LOST: "-# No bet from {names}, so no seat. Bet to sit back down.",
    News.BETS_RETURNED: "↩️ An admin's change sent bets back to {names}.",
    News.RULES_CHANGED: "📝 **New rules{when}.** {changes}",
}


def status(picture: Picture, style: Style) -> str:
    view = picture.view
    if view.live:
        return lines(*_decisions(picture, view.live, style), _bets(view, style, "Next round"))
    if view.closed:
        return "**This table is closed.** `/blackjack play` opens a new one."
    if not view.window:
        return "**Place your bets.**"
    awaited = [p.person for p in view.players if not (p.bet or view.may_deal)]
    closing = _time_left(picture, view.window.since, view.window.seconds)
    return lines(
        "**Place your bets.**",
        _bets(view, style, "In"),
        f"Waiting for {style.names(awaited)}" if awaited and not style.terse else None,
        f"-# Cards go out {closing}" + (", or when you all tap Deal" if view.may_deal else ""),
    )


def notices(view: TableView, style: Style) -> str:
    closing = "🔒 The table closes after this round." if view.closed and view.live else None
    return lines(closing, *(_notice(notice, view, style) for notice in view.notices))


def small_print(view: TableView, style: Style) -> str:
    rules = view.live.round.rules if view.live else view.rules
    limits = f"Bets {chips(view.rules.min_bet * CHIP)} to {chips(view.largest_bet)}"
    return lines(_recap(view, style), f"-# {dotted(headline(rules), limits, _shoe(view))}")


def _decisions(picture: Picture, live: DealtView, style: Style) -> list[str]:
    insuring = live.round.phase is Phase.INSURANCE
    asked = "The dealer may have blackjack. Insure," if insuring else "Your turn,"
    return [
        f"{asked} {style.names(p for p in live.people if p.id in clock.deciding)}"
        f"{'?' if insuring else '.'}\n"
        f"-# Time's up {_time_left(picture, clock.since, clock.seconds)}"
        for clock in picture.view.clocks
    ]


def _time_left(picture: Picture, since: int, seconds: int) -> str:
    # Phones may freeze the countdown, so the full length is given too.
    return f"{relative_time(picture.deadlines[since])} ({seconds} s in all)"


def _bets(view: TableView, style: Style, title: str) -> str | None:
    bets = dotted(
        *(
            f"{style.name(player.person)} {chips(player.bet)}{' ✓' if player.ready else ''}"
            for player in view.players
            if player.bet
        )
    )
    return f"{title}: {bets}" if bets else None


def _notice(notice: Notice, view: TableView, style: Style) -> str | None:
    changes = change_lines(notice.rules_before, view.rules) if notice.rules_before else []
    if notice.rules_before and not changes:  # They were changed back.
        return None
    if style.terse and notice.people:
        return None
    return _NEWS[notice.news].format(
        names=style.names(notice.people) if notice.people else "",
        changes="See `/blackjack rules`." if style.terse else dotted(*changes),
        when=" from the next round" if view.live and view.live.round.rules != view.rules else "",
    )


def _recap(view: TableView, style: Style) -> str | None:
    """At a shared table, a quick neighbour can start the next round before you have looked."""
    if len(view.recap) < 2 or style.terse or not view.live:
        return None
    nets = (f"{style.name(person)} {signed(net)}" for person, net in view.recap)
    return f"-# Last round: {dotted(*nets)}"


def _shoe(view: TableView) -> str:
    if view.shuffle_next:
        return "🔀 Shuffling before the next round"
    if not (view.dealt and view.dealt.round.seen):
        return "🔀 Freshly shuffled"
    return f"{count(view.cards_left, 'card')} left"
