"""What the table is waiting for, and the small print."""

from bot.game.chips import CHIP
from bot.game.records.archive import RoundId
from bot.game.round import Phase
from bot.game.table.notices import News, Notice
from bot.game.table.state import Clock
from bot.game.table.view import DealtView, TableView
from bot.session.ports import Frame
from bot.ui.table import hands, home
from bot.ui.table.style import Style
from bot.ui.words.options import change_lines, headline
from bot.ui.words.text import chips, count, dotted, lines, relative_time, signed

ROOMY_SEATS = 4
_NEWS = {
    News.SEAT_LOST: "-# No bet from {names}, so no seat. Bet to sit back down.",
    News.BETS_RETURNED: "↩️ Bets went back to {names}.",
    News.RULES_CHANGED: "📝 **New rules{when}**\n-# {changes}",
    News.VOIDED: "⚠️ A technical problem called off play. Every stake went back.",
    News.SEED_LAPSED: "-# New chain of secrets: {names}, your seed has lapsed. Set another with "
    "`/blackjack fair seed`.",
    News.FIRST_DEALER: "🃏 {names} deals first.",
    News.DEAL_WON: "🃏 {names} takes the deal with a blackjack!",
    News.DEAL_TERM_OVER: "🃏 The dealer's term is up, so {names} deals.",
    News.DEALER_SHORT: "🃏 The dealer can't cover the bets, so {names} deals.",
    News.DEALER_LEFT: "🃏 The dealer has left, so {names} deals.",
    News.NEW_HOST: "-# The host has left. {names} hosts now.",
}


def status(frame: Frame, style: Style) -> str:
    view = frame.view
    if view.live:
        return lines(_decision(frame, view.live, style), _bets(view, style, "Next round"))
    if view.closed:
        return "**This table is closed.** `/blackjack play` opens a new one."
    if view.home and not view.home.dealer:
        return home.lobby(view.home, style)
    call = "### Place your bets"
    if view.home:
        call += f"\nThe dealer covers up to **{chips(view.largest_bet)}** each."
    elif view.standings:
        call = "**Bets from here on are in server chips.**"
    if not view.window:
        return call
    awaited = view.awaited_bettors()
    closing = "Cards go out" if any(player.bet for player in view.players) else "Betting closes"
    closing += f" {_time_left(frame, view.window.since, view.window.seconds)}"
    return lines(
        call,
        _bets(view, style, "In"),
        f"Waiting for {style.names(awaited)}" if awaited and not style.terse else None,
        f"-# {closing}" + (", or when you all tap Deal" if view.may_deal else ""),
    )


def notices(view: TableView, style: Style) -> str:
    closing = "🔒 The table closes after this round." if view.closed and view.live else None
    return lines(closing, *(_notice(notice, view, style) for notice in view.notices))


def is_crowded(view: TableView) -> bool:
    """Whether the hands and the buttons no longer fit on a phone's screen together."""
    return bool(view.dealt and len(view.dealt.people) > ROOMY_SEATS)


def small_print(view: TableView, style: Style) -> str:
    if view.standings:
        return f"-# {_proof(view)}"
    rules = view.live.round.rules if view.live else view.rules
    limits = f"Bets {chips(view.rules.min_bet * CHIP)}–{chips(view.largest_bet)}"
    return lines(
        _recap(view, style),
        f"-# {dotted(headline(rules), None if view.home else limits, _shoe(view))}",
        f"-# {_proof(view)}",
    )


def short_commitment(commitment: bytes) -> str:
    return commitment[:5].hex()


def _proof(view: TableView) -> str:
    dealt, lock = view.dealt, f"🔒 {short_commitment(view.commitment)}"
    if not dealt:
        return lock
    return dotted(
        f"Round {RoundId(view.id, dealt.number)}",
        f"seeds {', '.join(dealt.seeds)}" if dealt.seeds else None,
        lock if view.live else f"next {lock}",
    )


def _decision(frame: Frame, live: DealtView, style: Style) -> str:
    def names(*clocks: Clock) -> str:
        return style.names(p for p in live.people if any(p.id in c.deciding for c in clocks))

    clocks = frame.view.clocks
    asked = f"### Your turn, {names(*clocks)}"
    deciding = [seat for seat in live.round.seats if seat.legal]
    if is_crowded(frame.view) and len(deciding) == 1 and not style.terse:
        asked += f"\n{hands.decision_line(live.round, deciding[0], style)}"
    if live.round.phase is Phase.INSURANCE:
        asked = f"### Insurance, {names(*clocks)}?\nIt pays 2:1 if the dealer has blackjack."
    # When all play at once, whoever makes a move gets a fresh clock for their next.
    first = min(clocks, key=lambda clock: clock.since)
    whose = f"for {names(first)} " if len(clocks) > 1 else ""
    return f"{asked}\n-# Time's up {whose}{_time_left(frame, first.since, first.seconds)}"


def _time_left(frame: Frame, since: int, seconds: int) -> str:
    # Phones may freeze the countdown, so the full length is given too.
    return f"{relative_time(frame.deadlines[since])} ({seconds} s in all)"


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
    stayed = [result for result in view.recap if view.player(result.person.id)]
    if len(stayed) < 2 or style.terse or not view.live:
        return None
    nets = (f"{style.name(result.person)} {signed(result.net)}" for result in stayed)
    return f"-# Last round: {dotted(*nets)}"


def _shoe(view: TableView) -> str:
    if view.shuffle_next:
        return "🔀 Shuffling before the next round"
    left = f"{count(view.cards_left, 'card')} left"
    if view.dealt and view.dealt.round.seen:
        return left
    return f"🔀 Shuffled, {left}" if view.dealt and not view.live else "🔀 Just shuffled"
