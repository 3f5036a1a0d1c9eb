"""What the table is waiting for, and the small print."""

from bot.game.records.archive import RoundId
from bot.game.round import Phase
from bot.game.table.parts import Clock
from bot.game.table.view import DealtView, TableView
from bot.session.ports import Frame
from bot.ui.table import hands
from bot.ui.table.house import Presenter
from bot.ui.table.style import Style
from bot.ui.words.language import _, ngettext
from bot.ui.words.options import headline
from bot.ui.words.text import chips, dotted, lines, relative_time

ROOMY_SEATS = 4
NAMED_IN_LINE = 5


def status(frame: Frame, presenter: Presenter, style: Style) -> str:
    view = frame.view
    if view.live and not presenter.is_shared:
        return _own_decision(view.live)
    if view.live:
        bets = _bets(view, style)
        held = _("Next round: {bets}").format(bets=bets) if bets else None
        return lines(_decision(frame, view.live, style), held)
    if view.closed:
        return _("**This table is closed.** `/blackjack play` opens a new one.")
    if lobby := presenter.lobby(style):
        return lobby
    if not view.window:
        return presenter.call_for_bets()
    bets, awaited = _bets(view, style), view.awaited_bettors()
    return lines(
        presenter.call_for_bets(),
        # Translators: The bets that have been placed, each after a name.
        _("In: {bets}").format(bets=bets) if bets else None,
        _("Waiting for {names}").format(names=style.names(awaited))
        if awaited and not style.terse
        else None,
        _closing(view, _time_left(frame, view.window.since, view.window.seconds)),
    )


def waiting(view: TableView, style: Style) -> str:
    """Who has been called to a seat, and who is still in line."""
    called = view.called()
    ready = (
        ngettext(
            "🪑 {names}, your seat is ready: tap **Bet again**.",
            "🪑 {names}, your seats are ready: tap **Bet again**.",
            len(called),
        ).format(names=style.names(called))
        if called and not style.terse
        else None
    )
    if not view.line:
        return ready or ""
    names = [style.name(person) for person in view.line[: 0 if style.terse else NAMED_IN_LINE]]
    if rest := len(view.line) - len(names):
        names.append(f"+{rest}")
    return lines(ready, _("-# In line: {names}").format(names=dotted(*names)))


def is_crowded(view: TableView) -> bool:
    """Whether the hands and the buttons no longer fit on a phone's screen together."""
    return bool(view.dealt and len(view.dealt.people) > ROOMY_SEATS)


def small_print(presenter: Presenter, style: Style) -> str:
    view = presenter.view
    if not presenter.shows_the_game:
        return f"-# {_proof(view)}"
    rules = view.live.round.rules if view.live else view.rules
    return lines(
        presenter.recap(style),
        f"-# {dotted(headline(rules), presenter.limits(), _shoe(view))}",
        f"-# {_proof(view)}",
    )


def short_commitment(commitment: bytes) -> str:
    return commitment[:5].hex()


def _proof(view: TableView) -> str:
    dealt, lock = view.dealt, f"🔒 {short_commitment(view.commitment)}"
    if not dealt:
        return lock
    return dotted(
        _("Round {id}").format(id=RoundId(view.id, dealt.number)),
        _("seeds {seeds}").format(seeds=", ".join(dealt.seeds)) if dealt.seeds else None,
        # Translators: The commitment to the next round's cards.
        lock if view.live else _("next {commitment}").format(commitment=lock),
    )


def _closing(view: TableView, when: str) -> str:
    if view.may_deal:
        return _("-# Cards go out {when}, or when you all tap Deal").format(when=when)
    if any(player.bet for player in view.players):
        return _("-# Cards go out {when}").format(when=when)
    return _("-# Betting closes {when}").format(when=when)


def _own_decision(live: DealtView) -> str:
    if live.round.phase is Phase.INSURANCE:
        return lines(_("### Insurance?"), _("It pays 2:1 if the dealer has blackjack."))
    return _("### Your move")


def _decision(frame: Frame, live: DealtView, style: Style) -> str:
    def names(*clocks: Clock) -> str:
        return style.names(p for p in live.people if any(p.id in c.deciding for c in clocks))

    clocks = frame.view.clocks
    # When all play at once, whoever makes a move gets a fresh clock for their next.
    first = min(clocks, key=lambda clock: clock.since)
    when = _time_left(frame, first.since, first.seconds)
    if len(clocks) > 1:
        deadline = _("-# Time's up for {names} {when}").format(names=names(first), when=when)
    else:
        deadline = _("-# Time's up {when}").format(when=when)
    if live.round.phase is Phase.INSURANCE:
        asked = _("### Insurance, {names}?").format(names=names(*clocks))
        return lines(asked, _("It pays 2:1 if the dealer has blackjack."), deadline)
    asked = _("### Your turn, {names}").format(names=names(*clocks))
    deciding = [seat for seat in live.round.seats if seat.legal]
    if is_crowded(frame.view) and len(deciding) == 1 and not style.terse:
        asked += f"\n{hands.decision_line(live.round, deciding[0], style)}"
    return f"{asked}\n{deadline}"


def _time_left(frame: Frame, since: int, seconds: int) -> str:
    # Phones may freeze the countdown, so the full length is given too.
    countdown = relative_time(frame.deadlines[since])
    # Translators: The countdown reads "in 20 seconds".
    return _("{countdown} ({seconds} s in all)").format(countdown=countdown, seconds=seconds)


def _bets(view: TableView, style: Style) -> str:
    return dotted(
        *(
            f"{style.name(player.person)} {chips(player.bet)}{' ✓' if player.ready else ''}"
            for player in view.players
            if player.bet
        )
    )


def _shoe(view: TableView) -> str:
    if view.shuffle_next:
        return _("🔀 Shuffling before the next round")
    left = view.cards_left
    if view.dealt and view.dealt.round.seen:
        return ngettext("{cards} card left", "{cards} cards left", left).format(cards=left)
    if view.dealt and not view.live:
        return ngettext(
            "🔀 Shuffled, {cards} card left", "🔀 Shuffled, {cards} cards left", left
        ).format(cards=left)
    return _("🔀 Just shuffled")
