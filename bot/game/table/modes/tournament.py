"""A tournament's tables: each entrant's own for qualifying, and the final.

A finalist who is `away` is not waited for, until they say that they are here.
"""

from typing import TypedDict, Unpack

from msgspec import Struct, field
from msgspec.structs import replace

from bot.game.chips import HOUSE, MINT, Chips, PlayerId, Reason, wallet
from bot.game.people import Person
from bot.game.refusals import Refusal, Why
from bot.game.round import Phase
from bot.game.side_bets import Bets
from bot.game.table.modes.house import Banker, House
from bot.game.table.modes.solo import SoloBanker, SoloHouse
from bot.game.table.notices import News
from bot.game.table.parts import RESULT_SECONDS, Clock, Dealt, Player
from bot.game.tournament import ARRIVAL_SECONDS, MINIMUM, STACK, Status, TournamentId

TIMEOUTS_TO_BE_AWAY = 2


class Qualifier(SoloHouse, frozen=True, tag="qualifier"):
    """The bank of an entrant's own table, which counts their qualifying hands."""

    tournament: TournamentId
    hands_left: int  # This includes any hand that is in play.
    broke: bool = False

    def has_entrants(self) -> bool:
        return True

    def is_finished(self) -> bool:
        return self.broke or not self.hands_left

    def takes_bets(self, *, live: bool) -> bool:
        return not (live or self.is_finished())


class Standing(Struct, frozen=True):
    """How an entrant is doing against the rest."""

    tournament: TournamentId
    status: Status
    stack: Chips
    hands_left: int
    place: int  # 0 unless they are placed.
    entrants: int  # How many entrants are placed.
    to_beat: Chips | None  # For the last seat in the final, or the last prize if there is no final.
    has_final: bool
    ends_at: float


class Finalist(Struct, frozen=True, omit_defaults=True):
    """One player in a final, with their stack hand by hand."""

    person: Person
    stacks: tuple[Chips, ...]  # At the start, and after each hand.
    timeouts: int = 0  # In a row.
    dropped: bool = False  # By a kick, a ban, a break or an erasure.
    arrived: bool = False  # They have said that they are here, at least once.


class Final(House, frozen=True, tag="final"):
    """The bank of a final: its finalists and their stacks."""

    tournament: TournamentId
    finalists: tuple[Finalist, ...]  # The best qualifier first.
    hands: int
    played: int = 0
    started: bool = field(default=False, name="begun")
    asking: PlayerId | None = None  # Whose bet the clock is running for.
    over: bool = False
    cancelled: bool = field(default=False, name="called_off")

    def people(self) -> tuple[Person, ...]:
        return tuple(finalist.person for finalist in self.finalists)

    def named(self) -> tuple[Person, ...]:
        return self.people()

    def holds(self, player: PlayerId) -> bool:
        return not self.over and any(
            f.person.id == player and not f.dropped for f in self.finalists
        )

    def awaits_newcomers(self) -> bool:
        return False

    def has_open_seats(self) -> bool:
        return False

    def has_entrants(self) -> bool:
        return True

    def is_finished(self) -> bool:
        return self.over

    def takes_bets(self, *, live: bool) -> bool:
        return self.started and not (live or self.over)

    def in_betting_order(self) -> list[Finalist]:
        """The finalists in the order that they bet. The first seat moves left after each hand."""
        first = self.played % len(self.finalists)
        return [*self.finalists[first:], *self.finalists[:first]]


class FinalChanges(TypedDict, total=False):
    """The fields of `Final` that `FinalBanker.change` may set."""

    finalists: tuple[Finalist, ...]
    played: int
    started: bool
    asking: PlayerId | None
    over: bool
    cancelled: bool


class FinalistChanges(TypedDict, total=False):
    """The fields of `Finalist` that a final's banker may set."""

    timeouts: int
    dropped: bool
    arrived: bool


class FinalBanker(Banker):
    """Runs a final, in which the finalists bet in turn."""

    @property
    def final(self) -> Final:
        assert isinstance(self.draft.table.bank, Final)
        return self.draft.table.bank

    def change(self, **changes: Unpack[FinalChanges]) -> None:
        self.draft.change(bank=replace(self.final, **changes))

    def call_finalists(self, people: tuple[Person, ...]) -> None:
        self.change(finalists=tuple(Finalist(each, (STACK,)) for each in people))
        for each in people:
            self.draft.pay(MINT, wallet(each.id), STACK, Reason.STACK)
        players = (Player(each, played=True, away=True, called=True) for each in people)
        self.draft.change(players=tuple(players), window=Clock(self.draft.version, ARRIVAL_SECONDS))

    def on_arrival(self, person: Person) -> None:
        self._check_is_playing(person)
        self.draft.change_player(person.id, away=False, called=False)
        self._change_finalist(person.id, timeouts=0, arrived=True)

    def before_bet(self, person: Person) -> None:
        self._check_is_playing(person)
        if not self.final.started:
            raise Refusal(Why.FINAL_NOT_STARTED)
        if self.draft.table.live or self.final.asking != person.id:
            raise Refusal(Why.NOT_YOUR_BET)

    def after_bet(self, person: Person) -> None:
        self._change_finalist(person.id, timeouts=0)
        self._bet_for_the_absent()

    def on_bets_timed_out(self) -> bool:
        final = self.final
        if not final.started:
            self._start()
            return False
        if final.asking:
            self.draft.set_bets(final.asking, Bets(MINIMUM))
            self.draft.announce(News.MINIMUM_BET, self.draft.seated(final.asking).person)
            self.after_timeout(final.asking)
            self._bet_for_the_absent()
        return not self._next_bettor()

    def return_bets(self, player: PlayerId | None) -> None:
        """Do nothing: bets made in turn cannot be cleared, and the clock would only redo them."""

    def before_deal(self) -> None:
        self.change(asking=None)

    def after_timeout(self, player: PlayerId) -> None:
        timeouts = 1 + next(f.timeouts for f in self.final.finalists if f.person.id == player)
        self._change_finalist(player, timeouts=timeouts)
        if timeouts >= TIMEOUTS_TO_BE_AWAY:
            self.draft.change_player(player, away=True)

    def after_leaving(self, player: PlayerId) -> None:
        self._change_finalist(player, dropped=True)

    def after_round(self, dealt: Dealt) -> None:
        if dealt.round.phase is Phase.VOID:
            return
        draft, finalists = self.draft, []
        for finalist in self.final.finalists:
            player = finalist.person.id
            if finalist.dropped and dealt.seat_of(player) is None:
                draft.pay(
                    wallet(player), HOUSE, min(MINIMUM, draft.balance(player)), Reason.UNPLAYED
                )
            finalists.append(replace(finalist, stacks=(*finalist.stacks, draft.balance(player))))
        self.change(finalists=tuple(finalists), played=self.final.played + 1)

    def on_close(self) -> None:
        self.change(cancelled=not self.final.over, over=True)

    def after_step(self) -> None:
        draft = self.draft
        if draft.table.live:
            return
        if not self.final.started and not any(player.called for player in draft.table.players):
            self._start()
        if self.final.started and not draft.table.bettors:
            self._seat_in_order()
        if self.final.over or self._is_decided():
            self.change(over=True, asking=None)
            draft.change(players=(), window=None, closed=True)
        elif self.final.started:
            self._ask_for_a_bet()

    def _start(self) -> None:
        self.change(started=True)
        self.draft.change(window=None)
        for player in self.draft.table.players:
            self.draft.change_player(player.id, called=False)

    def _seat_in_order(self) -> None:
        draft = self.draft
        seated = (draft.table.player(each.person.id) for each in self.final.in_betting_order())
        draft.change(players=tuple(p for p in seated if p and draft.balance(p.id) >= MINIMUM))

    def _is_decided(self) -> bool:
        """Whether the final is over. It ends early if nobody can bet, or only the leader can."""
        final, table = self.final, self.draft.table
        if not final.started or table.bettors:
            return False
        if final.played == final.hands or not table.players:
            return True
        last, *others = table.players
        rivals = (f.stacks[-1] for f in final.finalists if f.person.id != last.id)
        return not others and self.draft.balance(last.id) > max(rivals)

    def _ask_for_a_bet(self) -> None:
        draft = self.draft
        self._bet_for_the_absent()
        bettor = self._next_bettor()
        asking = bettor.id if bettor else None
        if asking != self.final.asking or not draft.table.window:
            seconds = draft.table.rules.turn_seconds if bettor else RESULT_SECONDS
            self.change(asking=asking)
            draft.change(window=Clock(draft.version, seconds))

    def _next_bettor(self) -> Player | None:
        return next((player for player in self.draft.table.players if not player.bet), None)

    def _bet_for_the_absent(self) -> None:
        while (bettor := self._next_bettor()) and bettor.away:
            self.draft.set_bets(bettor.id, Bets(MINIMUM))

    def _check_is_playing(self, person: Person) -> None:
        player = self.draft.table.player(person.id)
        if self.final.over:
            raise Refusal(Why.TOURNAMENT_OVER)
        if all(each.id != person.id for each in self.final.people()):
            raise Refusal(Why.NOT_A_FINALIST)
        if not player or player.leaving:
            raise Refusal(Why.OUT_OF_THE_FINAL)

    def _change_finalist(self, player: PlayerId, **changes: Unpack[FinalistChanges]) -> None:
        finalists = (
            replace(f, **changes) if f.person.id == player else f for f in self.final.finalists
        )
        self.change(finalists=tuple(finalists))


class QualifierBanker(SoloBanker):
    """Runs an entrant's own table, until their hands or their chips run out."""

    def before_bet(self, person: Person) -> None:
        super().before_bet(person)
        if self.draft.table.bank.is_finished():
            raise Refusal(Why.NO_HANDS_LEFT)

    def after_round(self, dealt: Dealt) -> None:
        bank = self.draft.table.bank
        assert isinstance(bank, Qualifier)
        if dealt.round.phase is Phase.SETTLED:
            broke = dealt.balances[0] < MINIMUM
            self.draft.change(bank=replace(bank, hands_left=bank.hands_left - 1, broke=broke))
