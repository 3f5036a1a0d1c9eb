"""What the table is waiting for, and the small print."""

from bot.game.chips import Chips
from bot.game.records.archive import RoundId
from bot.game.round import Phase
from bot.game.side_bets import Bets
from bot.game.table.parts import Clock
from bot.game.table.view import DealtView, TableView
from bot.game.view import RoundView, SeatView
from bot.session.ports import Frame
from bot.ui.table import hands
from bot.ui.table.buttons import is_even_money
from bot.ui.table.house import Presenter
from bot.ui.table.spread import is_crowded
from bot.ui.table.style import Style
from bot.ui.words.language import _
from bot.ui.words.text import chips, dotted, lines, relative_time

NAMED_IN_LINE = 5


def status(frame: Frame, presenter: Presenter, style: Style) -> str:
    """What the table is waiting for: a move, insurance, bets or the start of a game."""
    view = frame.view
    if view.live and not presenter.is_shared:
        return _insurance(view.live, style) if view.live.round.phase is Phase.INSURANCE else ""
    if view.live:
        bets = _bets(view, style)
        held = _("Next round: {bets}").format(bets=bets) if bets else None
        return lines(_decision(frame, view.live, style), held)
    if view.closed:
        return presenter.closed()
    if lobby := presenter.lobby(style):
        return lobby
    if not view.window:
        return presenter.call_for_bets()
    when = _time_left(frame, view.window.since, view.window.seconds)
    if asked := presenter.between_rounds(style, when):
        return asked
    bets, awaited = _bets(view, style), view.awaited_bettors()
    return lines(
        presenter.call_for_bets(),
        # Translators: The bets that have been placed, each after a name.
        _("Bets: {bets}").format(bets=bets) if bets else None,
        _("Waiting for {names}").format(names=style.names(awaited))
        if awaited and not style.terse
        else None,
        _closing(view, when),
    )


def waiting(presenter: Presenter, style: Style) -> str:
    """The lines that say who has been called to a seat, and who is still in the queue."""
    view = presenter.view
    called = view.called()
    ready = (
        presenter.seats_ready(style.names(called), len(called))
        if called and not style.terse
        else None
    )
    if not view.line:
        return ready or ""
    names = [style.name(person) for person in view.line[: 0 if style.terse else NAMED_IN_LINE]]
    if rest := len(view.line) - len(names):
        names.append(f"+{rest}")
    return lines(ready, _("-# In the queue: {names}").format(names=dotted(*names)))


def small_print(view: TableView, style: Style) -> str:
    """The table's last line: the round's id, the server seed's hash, seeds and any shuffle.

    Between rounds, the hash is that of the next round.
    """
    dealt, digits = view.on_show, short_commitment(view.commitment)
    return "-# " + dotted(
        _("Round {id}").format(id=RoundId(view.id, dealt.number)) if dealt else None,
        _("hash {digits}").format(digits=digits) if style.spoken else f"🔒 {digits}",
        _("seeds {seeds}").format(seeds=", ".join(dealt.seeds)) if dealt and dealt.seeds else None,
        _shuffle(view),
    )


def short_commitment(commitment: bytes) -> str:
    """The first ten hex digits of a server seed's hash, as the table shows them."""
    return commitment[:5].hex()


def _shuffle(view: TableView) -> str | None:
    """A note of a shuffle for card counters, except on a new table or if every round has one."""
    if view.standings or not (view.on_show and view.rules.penetration):
        return None
    if view.live:
        return _("just shuffled") if view.live.number > 1 and not view.live.round.seen else None
    return _("shuffling next round") if view.shuffle_next else None


def _closing(view: TableView, when: str) -> str:
    if view.may_deal:
        return _("-# Dealing {when}, or when you all tap Deal").format(when=when)
    if any(player.bet for player in view.players):
        # Translators: A statement that the cards will be dealt "in 10 seconds". It is not an order.
        return _("-# Dealing {when}").format(when=when)
    return _("-# Betting closes {when}").format(when=when)


def _insurance(live: DealtView, style: Style) -> str:
    """The insurance question, and its price for each player who has yet to answer."""
    seats = zip(live.people, live.round.seats, live.premiums, strict=True)
    asked = [(person, seat, premium) for person, seat, premium in seats if seat.legal]
    if live.several_hands:
        prices = _price_for_all_hands(live.round, live.premiums[0])
    elif len(live.people) == 1:
        prices = _price(live.round.seats[0], live.round, live.premiums[0])
    elif style.terse:
        prices = style.names(person for person, _seat, _premium in asked)
    else:
        each = (
            _short_price(style.names([person]), seat, live.round, premium)
            for person, seat, premium in asked
        )
        prices = _("Cost: {prices}").format(prices=dotted(*each))
    return lines(_("### Insurance?"), prices, _("-# Pays 2:1 if the dealer has blackjack"))


def _price(seat: SeatView, round: RoundView, premium: Chips) -> str:
    if is_even_money(seat, round, premium):
        return _("Take even money to win **{amount}** for sure.").format(amount=chips(seat.bet))
    if not premium:
        return _("You can't afford insurance.")
    if 2 * premium < seat.bet:
        return _("It costs your last **{amount}**.").format(amount=chips(premium))
    return _("It costs **{amount}**.").format(amount=chips(premium))


def _price_for_all_hands(round: RoundView, premium: Chips) -> str:
    if not premium:
        return _("You can't afford insurance.")
    if premium < sum(seat.most_insurance for seat in round.seats):
        return _("It costs your last **{amount}**.").format(amount=chips(premium))
    return _("It costs **{amount}** for all your hands.").format(amount=chips(premium))


def _short_price(name: str, seat: SeatView, round: RoundView, premium: Chips) -> str:
    if is_even_money(seat, round, premium):
        return _("{name} {amount} (even money)").format(name=name, amount=chips(premium))
    if not premium:
        return _("{name} can't afford it").format(name=name)
    if 2 * premium < seat.bet:
        return _("{name} {amount} (all in)").format(name=name, amount=chips(premium))
    return f"{name} {chips(premium)}"


def _decision(frame: Frame, live: DealtView, style: Style) -> str:
    def names(*clocks: Clock) -> str:
        return style.names(p for p in live.people if any(p.id in c.deciding for c in clocks))

    clocks = frame.view.clocks
    # When all play at once, whoever makes a move gets a new clock for their next move.
    first = min(clocks, key=lambda clock: clock.since)
    when = _time_left(frame, first.since, first.seconds)
    if len(clocks) > 1:
        deadline = _("-# Time runs out for {names} {when}").format(names=names(first), when=when)
    else:
        deadline = _("-# Time runs out {when}").format(when=when)
    if live.round.phase is Phase.INSURANCE:
        return lines(_insurance(live, style), deadline)
    asked = _("### Your turn, {names}").format(names=names(*clocks))
    deciding = [seat for seat in live.round.seats if seat.legal]
    if (is_crowded(live) or style.spoken) and len(deciding) == 1 and not style.terse:
        asked += f"\n{hands.decision_line(live.round, deciding[0], style)}"
    return f"{asked}\n{deadline}"


def _time_left(frame: Frame, since: int, seconds: int) -> str:
    # Phones may freeze the countdown, so the full length is given too.
    countdown = relative_time(frame.deadlines[since])
    # Translators: The countdown reads "in 20 seconds".
    return _("{countdown} ({seconds} s)").format(countdown=countdown, seconds=seconds)


def _bets(view: TableView, style: Style) -> str:
    return dotted(
        *(
            f"{style.name(player.person)} {_amounts(player.bets)}{' ✓' if player.ready else ''}"
            for player in view.players
            if player.bet
        )
    )


def _amounts(bets: Bets) -> str:
    on_the_side = bets.total - bets.main
    return f"{chips(bets.main)}+{chips(on_the_side)}" if on_the_side else chips(bets.main)
