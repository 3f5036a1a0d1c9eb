"""A round at a table: dealing it, staking chips on moves, and settling it."""

from msgspec.structs import replace

from bot.game import play
from bot.game.chips import PlayerId, Reason, escrow, wallet
from bot.game.hand import Move
from bot.game.parsing.amounts import resolve_insurance
from bot.game.refusals import CannotAffordMove, InsuranceRange, PlainMistake, Refusal, Why
from bot.game.round import Action, Phase, Round
from bot.game.shoe import Shoe
from bot.game.table import absences, line, seating
from bot.game.table.bankers import banker
from bot.game.table.commands import Play
from bot.game.table.draft import Draft
from bot.game.table.notices import News
from bot.game.table.parts import Dealt, Player
from bot.game.table.seeds import start_new_chain
from bot.game.table.state import Bank


def deal_if_ready(draft: Draft) -> None:
    """Deal before the betting clock runs out, if there is nobody left to wait for."""
    table = draft.table
    if not (table.window and table.bettors):
        return
    agreed = all(player.ready for player in table.bettors) and seating.may_press_deal(table)
    if agreed or (table.all_bets_in and not table.is_new):
        deal(draft)


def deal(draft: Draft) -> None:
    """Close the betting and deal a round, unless nobody has bet."""
    seating.close_window(draft)
    if not draft.table.players:
        return
    banker(draft).before_deal()
    table = draft.table
    dealer = table.bank.dealer()
    present = (*table.players, dealer)
    seeds = tuple(sorted(table.seeds[p.id] for p in present if p and p.id in table.seeds))
    shoe = Shoe.resume(table.rules, table.chain.next_secret(), seeds, table.seen_next_round())
    seats = [player for player in table.players for _ in range(player.hands)]
    bets, side_bets = [p.bet for p in seats], [p.side_bets for p in seats]
    round = play.deal(table.rules, bets, shoe, side_bets=side_bets)
    number, series = table.rounds_dealt + 1, table.series
    last = table.dealt if table.dealt and table.dealt.series == series else None
    people, link = tuple(player.person for player in seats), table.chain.revealed + 1
    several_hands = len(seats) > len(table.players)
    draft.change(
        rounds_dealt=number,
        standings=None,
        cleared=False,
        notices=tuple(each for each in table.notices if each.news is not News.BETS_RETURNED),
        dealt=Dealt(number, round, people, link, series, dealer, several_hands=several_hands),
        recap=last.results() if last and not table.cleared else (),
        players=tuple(
            replace(
                player,
                bet=0,
                side_bets=(),
                hands=1,
                ready=False,
                played=True,
                bet_since=draft.version,
            )
            for player in table.players
        ),
    )
    if table.line:
        line.make_room(draft)
    _carry_on(draft, round)


def make_move(draft: Draft, command: Play) -> None:
    """Play a player's move, and put any chips that it costs into escrow."""
    player = draft.table.player(command.person.id)
    if player and (
        command.asked_before(draft.table.asked_since) or command.seen_before(player.turn_since)
    ):
        raise Refusal(Why.STALE)
    live, player, seat = _hand_of(draft, command.person.id)
    balance = draft.balance(player.id)
    # Insurance is answered once for all of a player's seats.
    seats = live.seats_of(player.id) if live.round.phase is Phase.INSURANCE else [seat]
    bet = sum(live.round.seats[each].bet for each in seats)
    short = balance < live.round.variant.largest_win(live.round.rules) * bet
    hinted = player.hinted_at > player.turn_since
    action = Action(seat, command.move, hinted=hinted, balance=balance if short else None)
    if command.move is Move.INSURE:
        most = sum(live.round.seats[each].most_insurance for each in seats)
        amount = resolve_insurance(command.insurance, balance=balance, maximum=most)
        action = replace(action, move=Move.INSURE if amount else Move.DECLINE, amount=amount)
        if not 0 <= amount <= most and not live.round.why_not(seat, Move.INSURE):
            raise Refusal(InsuranceRange(most))  # A seat would name only its own limit.
    round = live.round
    for share in _shared_among(seats, action):
        round = play.act(round, share)
    cost = sum(round.seats[each].staked - live.round.seats[each].staked for each in seats)
    if cost > balance:
        instead = live.round.plain_moves(seat)
        raise Refusal(CannotAffordMove(action.move, round.rules, cost, balance, instead))
    if command.asked is not None and not command.confirmed:
        _check_it_is_meant(live.round, action)
    if cost:
        draft.pay(wallet(player.id), escrow(player.id), cost, Reason(action.move), live.number)
    _carry_on(draft, round)


def take_hint(draft: Draft, player_id: PlayerId) -> None:
    """Note that the player's current decision was hinted, or refuse if they can have no hint."""
    live = draft.table.live
    if (live.round.rules if live else draft.table.rules).hints == "off":
        raise Refusal(Why.NO_HINTS)
    live, _, seat = _hand_of(draft, player_id)
    if why := live.round.why_not_turn(seat):
        raise Refusal(why)
    draft.change_player(player_id, hinted_at=draft.version)


def time_out(draft: Draft, players: tuple[PlayerId, ...]) -> None:
    """Move for the players whose clock has run out, and count their absences."""
    live = draft.table.live
    assert live
    round = live.round
    late = [
        seat
        for seat, person in enumerate(live.people)
        if person.id in players and round.seats[seat].open_hand is not None
    ]
    draft.change(dealt=replace(live, timed_out=tuple(sorted({*live.timed_out, *late}))))
    for seat in late:
        round = play.time_out(round, seat)
        banker(draft).after_timeout(live.people[seat].id)
    if too_often := [player for player in players if absences.note(draft, player)]:
        draft.announce(News.TOO_OFTEN_ABSENT, *(draft.seated(each).person for each in too_often))
        for player in too_often:
            draft.leave_line(player)
            seating.free_seat(draft, player)
            draft.change_player(player, away=True)
    _carry_on(draft, round)


def void(draft: Draft, *, new_chain: bool) -> None:
    """Cancel any live round and refund every bet. `new_chain` also replaces the server seeds."""
    if draft.table.live or draft.table.bettors:
        draft.refund_bets()
        draft.announce(News.VOIDED)
    if live := draft.table.live:
        _end_round(draft, replace(live, round=replace(live.round, phase=Phase.VOID)))
    if new_chain:
        start_new_chain(draft)


def skip_the_absent(draft: Draft) -> None:
    """Move for any player who is away and has a decision to make."""
    if live := draft.table.live:
        _carry_on(draft, live.round)


def _check_it_is_meant(round: Round, action: Action) -> None:
    """Refuse a plain mistake until it is confirmed, because a finger can miss its button."""
    seat = round.seats[action.seat]
    hand = seat.hands[seat.open_hand or 0]
    if round.variant.is_plain_mistake(round.rules, hand, round.dealer_shows, action.move):
        raise Refusal(PlainMistake(action.move, round.rules, hand))


def _shared_among(seats: list[int], action: Action) -> list[Action]:
    """The action once for each seat, with any insurance divided evenly.

    Odd hundredths go to the first seats, and a seat that gets nothing declines.
    """
    each, odd = divmod(action.amount, len(seats))
    shares = []
    for place, seat in enumerate(seats):
        amount = each + (place < odd)
        move = Move.DECLINE if action.move is Move.INSURE and not amount else action.move
        shares.append(replace(action, seat=seat, move=move, amount=amount))
    return shares


def _hand_of(draft: Draft, player_id: PlayerId) -> tuple[Dealt, Player, int]:
    live = draft.table.live
    seat = live.seat_of(player_id) if live else None
    if not live or seat is None:
        raise Refusal(_why_no_hand(draft.table.bank, player_id))
    player = draft.seated(player_id)
    if player.away:
        raise Refusal(Why.HAND_LEFT)
    return live, player, seat


def _carry_on(draft: Draft, round: Round) -> None:
    """Store the round, after moving for anyone who is away, and end it if it is settled."""
    dealt = draft.table.dealt
    assert dealt
    away = {seat for p in draft.table.players if p.away for seat in dealt.seats_of(p.id)}
    while absent := [seat for seat in round.waiting() if seat in away]:
        round = play.time_out(round, absent[0])
    dealt = replace(dealt, round=round)
    draft.change(dealt=dealt)
    if round.phase is Phase.SETTLED:
        _end_round(draft, dealt)


def _end_round(draft: Draft, dealt: Dealt) -> None:
    dealt = replace(dealt, nets=dealt.round.nets())
    _settle(draft, dealt)
    players = [draft.seated(person.id) for person in dealt.people]
    nets = {result.person.id: result.net for result in dealt.results()}
    dealt = replace(
        dealt,
        balances=tuple([draft.balance(player.id) + player.bets.total for player in players]),
        sessions=tuple([player.session.after(nets[player.id]) for player in players]),
    )
    for player, session in zip(players, dealt.sessions, strict=True):
        if not player.called:  # A player called from the queue has already started a new session.
            draft.change_player(player.id, session=session)
    draft.ended.append(dealt)
    draft.change(
        dealt=dealt,
        players=tuple(player for player in draft.table.players if not player.leaving),
        notices=tuple(n for n in draft.table.notices if n.after_round == dealt.number),
    )
    if draft.table.absences:
        absences.forgive_the_prompt(draft, dealt)
    _reveal_secret(draft, dealt.round)
    banker(draft).after_round(dealt)


def _settle(draft: Draft, dealt: Dealt) -> None:
    purse, round = draft.table.bank.purse(), dealt.round
    for person, seat, net in zip(dealt.people, round.seats, dealt.nets, strict=True):
        lost, won = max(-net, 0), max(net, 0)
        stake, home = escrow(person.id), wallet(person.id)
        draft.pay(stake, purse, lost, Reason.LOSS, dealt.number)
        draft.pay(stake, home, seat.staked - lost, Reason.STAKE_RETURNED, dealt.number)
        draft.pay(purse, home, won, Reason.WIN, dealt.number)


def _reveal_secret(draft: Draft, round: Round) -> None:
    assert isinstance(round.shoe, Shoe)
    draft.change(chain=draft.table.chain.after_revealing(round.shoe.secret))
    if draft.table.chain.used_up:
        start_new_chain(draft)


def _why_no_hand(bank: Bank, player_id: PlayerId) -> Why:
    if (dealer := bank.dealer()) and dealer.id == player_id:
        return Why.DEALER_CANNOT_BET
    return Why.BETWEEN_FINAL_HANDS if bank.has_entrants() and bank.holds(player_id) else Why.NO_HAND
