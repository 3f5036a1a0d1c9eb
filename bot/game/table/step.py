"""`step` is the only way that a table changes."""

from typing import NamedTuple

from bot.game.chips import PlayerId, Transfer
from bot.game.refusals import Refusal, Why
from bot.game.round import Phase
from bot.game.table import dealing, hosting, line, management, own, seating, seeds
from bot.game.table.bankers import banker
from bot.game.table.commands import (
    AnswerCount,
    Arrive,
    BeginHome,
    Bet,
    CallFinalists,
    CallOffLobby,
    ChangeRules,
    ClearBet,
    ClearResult,
    Close,
    Command,
    DealNow,
    EndHome,
    Forget,
    JoinHome,
    JoinLine,
    Leave,
    LeaveLine,
    MakePublic,
    NewSeason,
    NewShoe,
    OpenHome,
    Play,
    PlayerCommand,
    PlayerReset,
    Remove,
    Reopen,
    ReturnBets,
    SetGame,
    SetHands,
    SetLook,
    SetSeed,
    ShowCount,
    TakeHint,
    TellMistakes,
    Timeout,
    Void,
)
from bot.game.table.draft import Draft, Inputs
from bot.game.table.modes.practice import PracticeBanker
from bot.game.table.parts import Dealt
from bot.game.table.state import Table


class StepResult(NamedTuple):
    """The table after a command, with the rounds that ended and the chips that must move."""

    table: Table
    ended: list[Dealt]
    transfers: list[Transfer]


def step(table: Table, command: Command, inputs: Inputs) -> StepResult:
    """Carry out one command and the automatic steps after it, or raise a `Refusal`."""
    drawn = max(command.asked or 0, command.seen or 0) if isinstance(command, PlayerCommand) else 0
    # The tapped message is newer than the table, so a backup was restored.
    if 0 < table.version < drawn:
        raise Refusal(Why.STALE)
    draft = Draft(table, inputs)
    match command:
        case Play():
            dealing.make_move(draft, command)
        case Bet():
            seating.bet(draft, command)
            if command.in_public:
                own.deal_in_public(draft)
            dealing.deal_if_ready(draft)
        case DealNow():
            seating.press_deal(draft, command)
            dealing.deal_if_ready(draft)
        case ClearBet():
            seating.clear_bet(draft, command)
        case JoinLine():
            line.join(draft, command)
        case LeaveLine():
            line.leave(draft, command)
        case Leave():
            seating.leave(draft, command)
            dealing.deal_if_ready(draft)
            dealing.skip_the_absent(draft)
        case Timeout():
            _run_out(draft, table, command.since)
        case TakeHint():
            dealing.take_hint(draft, command.person.id)
        case SetLook():
            draft.change(own_look=command.look)
        case SetHands():
            own.set_hands(draft, command.hands)
        case SetGame():
            own.set_game(draft, command.game, command.rules)
        case ClearResult():
            own.clear_result(draft)
        case MakePublic():
            own.make_hand_public(draft)
        case ShowCount():
            PracticeBanker(draft).show_count(command.wanted)
        case AnswerCount():
            PracticeBanker(draft).answer(command.after_round, command.answer)
        case NewShoe():
            PracticeBanker(draft).new_shoe(command.rules)
        case TellMistakes():
            draft.change(tell_mistakes=command.wanted)
        case SetSeed():
            seeds.set_seed(draft, command.player, command.seed)
        case OpenHome():
            hosting.open_lobby(draft, command.person, command.terms, command.pool)
        case JoinHome():
            hosting.join(draft, command.person)
        case BeginHome():
            hosting.begin(draft, command.person)
        case EndHome():
            hosting.end(draft, command.person)
        case CallOffLobby():
            hosting.cancel_lobby(draft)
        case CallFinalists():
            banker(draft).call_finalists(command.people)
        case Arrive():
            banker(draft).on_arrival(command.person)
        case ChangeRules():
            management.change_rules(draft, command.rules)
        case Remove():
            seating.release_seat(draft, command.player)
            dealing.deal_if_ready(draft)
        case ReturnBets():
            banker(draft).return_bets(command.player)
        case NewSeason():
            management.start_season(draft)
        case PlayerReset():
            management.note_reset(draft, command.player)
        case Close():
            management.close(draft, at_once=command.at_once)
            dealing.skip_the_absent(draft)
        case Void():
            dealing.void(draft, new_chain=command.new_chain)
        case Reopen():
            seating.reopen(draft)
        case Forget():
            management.forget(draft, command.player)
        case _:
            raise TypeError(f"no table takes {type(command).__name__}")
    banker(draft).after_step()
    if draft.table.bank.has_open_seats():
        seating.tend(draft)
    if draft.table.lapsed_seeds:
        seeds.tell_of_lapses(draft)
    if isinstance(command, PlayerCommand | Timeout) or draft.ended:
        draft.change(active_at=inputs.now, active_since=draft.version)
    _mark_new_decisions(draft, table)
    return StepResult(draft.table, draft.ended, draft.transfers)


def _run_out(draft: Draft, before: Table, since: int) -> None:
    clock = next((clock for clock in before.clocks() if clock.since == since), None)
    if not clock:
        raise Refusal(Why.STALE)
    if clock.deciding:
        dealing.time_out(draft, clock.deciding)
    elif not before.window:
        banker(draft).on_idle()
    elif banker(draft).on_bets_timed_out():
        dealing.deal(draft)


def _mark_new_decisions(draft: Draft, before: Table) -> None:
    old, new = _decisions(before), _decisions(draft.table)
    for player_id in old.keys() | new.keys():
        if old.get(player_id) != new.get(player_id):
            draft.change_player(player_id, turn_since=draft.version)
    if _question(before) != _question(draft.table):
        draft.change(asked_since=draft.version)


def _question(table: Table) -> object:
    """Something that differs whenever the move buttons ask a new question."""
    if not (live := table.live):
        return None
    round = live.round
    asked_of_all = round.phase is Phase.INSURANCE or round.rules.turns == "together"
    return live.number, round.phase, None if asked_of_all else len(round.actions)


def _decisions(table: Table) -> dict[PlayerId, object]:
    """For each player with a decision to make, something that differs if the decision does."""
    if not (live := table.live):
        return {}
    round = live.round
    return {
        live.people[seat].id: (live.number, round.phase, seat, round.seats[seat])
        for seat in round.waiting()
    }
