"""What the table is waiting for, and the small print."""

from bot.game.chips import Chips
from bot.game.records.archive import RoundId
from bot.game.refusals import Refusal
from bot.game.round import Phase
from bot.game.table.parts import Clock
from bot.game.table.view import DealtView, TableView
from bot.game.view import RoundView, SeatView
from bot.session.ports import Frame
from bot.ui.table import hands
from bot.ui.table.buttons import bets_in_short, is_even_money
from bot.ui.table.house import Presenter
from bot.ui.table.spread import is_crowded
from bot.ui.table.style import Style
from bot.ui.words.game_line import game_line
from bot.ui.words.language import _, ngettext
from bot.ui.words.refusals import explain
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
    repeats = _repeats(view, style) if presenter.is_shared else None
    if not view.window:
        # At a shared table, "you" would seem to mean every reader, so Claim is left to say it.
        is_told = view.way_back and not presenter.is_shared
        way_back = explain(Refusal(view.way_back)) if view.way_back and is_told else None
        return lines(presenter.call_for_bets(), repeats, way_back)
    when = relative_time(frame.deadlines[view.window.since])
    if asked := presenter.between_rounds(style, when):
        return lines(asked, repeats)
    bets, awaited = _bets(view, style), view.awaited_bettors()
    return lines(
        presenter.call_for_bets(),
        # Translators: The bets that have been placed, each after a name.
        _("Bets: {bets}").format(bets=bets) if bets else None,
        _("Waiting for {names}").format(names=style.names(awaited))
        if awaited and not style.terse
        else None,
        repeats,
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
    """The table's last lines: the game and what is unusual about it, and then any seeds."""
    rules = view.live.round.rules if view.live else view.rules
    hands = ngettext("{count} hand", "{count} hands", view.hands).format(count=view.hands)
    is_choosing = view.hands > 1 and view.on_show and not view.live
    game = dotted(game_line(rules), hands if is_choosing else None, _clock(view), _shuffle(view))
    return lines(f"-# {game}", _fairness(view, style))


def _clock(view: TableView) -> str | None:
    """The full length of the running clock, because a phone may freeze the countdown."""
    if view.window:
        # Translators: How long the betting lasts. "s" is short for seconds.
        return _("{seconds}\xa0s to bet").format(seconds=view.window.seconds)
    if view.live and not view.solo:
        return _("{seconds}\xa0s per move").format(seconds=view.live.round.rules.turn_seconds)
    return None


def _fairness(view: TableView, style: Style) -> str | None:
    """The round's id, the hash and the seeds, if anyone at the table has set a seed.

    Between rounds, the hash is that of the next round.
    """
    dealt, digits = view.on_show, short_commitment(view.commitment)
    seeds = dealt.seeds if dealt else ()
    if not (seeds or any(view.solo or view.includes(player) for player in view.seeded)):
        return None
    return "-# " + dotted(
        _("Round {id}").format(id=RoundId(view.id, dealt.number)) if dealt else None,
        _("hash {digits}").format(digits=digits) if style.spoken else f"🔒 {digits}",
        _("seeds {seeds}").format(seeds=", ".join(seeds)) if seeds else None,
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
    when = relative_time(frame.deadlines[first.since])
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


def _repeats(view: TableView, style: Style) -> str | None:
    """What Bet again would place for each player who is still to bet."""
    repeats = view.affordable_repeats()
    to_bet = view.awaited_bettors() or [each.person for each in view.players if not each.bet]
    amounts = {each: bets_in_short(repeats[each.id]) for each in to_bet if each.id in repeats}
    if not amounts or style.terse:
        return None
    first, *different = set(amounts.values())
    if len(amounts) == len(to_bet) > 1 and not different:
        # Translators: "Bet again" is the button's label. Every player has the same amount.
        return _("-# Bet again: {amount} each").format(amount=first)
    named = (f"{style.name(person)}\xa0{amount}" for person, amount in amounts.items())
    # Translators: "Bet again" is the button's label. Each amount comes after a player's name.
    return _("-# Bet again: {bets}").format(bets=dotted(*named))


def _bets(view: TableView, style: Style) -> str:
    return dotted(
        *(
            f"{style.name(each.person)} {bets_in_short(each.bets)}{' ✓' if each.ready else ''}"
            for each in view.players
            if each.bet
        )
    )
