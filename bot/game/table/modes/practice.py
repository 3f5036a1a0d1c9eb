"""A player's practice table, at which they count cards through a whole shoe.

Nothing that happens here is recorded: the bank itself keeps the practice chips and the rounds of
the current shoe, so the table takes the same room however much it is played.
"""

from typing import TypedDict, Unpack

from msgspec import Struct
from msgspec.structs import replace

from bot.game.chips import CHIP, Chips
from bot.game.counting import Count, count_of
from bot.game.people import Person
from bot.game.refusals import Refusal, Why
from bot.game.round import Action, Phase
from bot.game.rules import CLASSIC, GAME_KEYS, Rules
from bot.game.shoe import Shoe
from bot.game.table.modes.solo import SoloBanker, SoloHouse
from bot.game.table.parts import Dealt

UNIT = 100 * CHIP
UNITS_TO_BET = (1, 2, 4, 8)
STACK = 1000 * UNIT
# A stack is refilled below this, which covers four doubled hands and insurance at the largest bet.
LOWEST_STACK = 100 * UNIT
ROUNDS_BETWEEN_CHECKS = range(4, 9)
CHOICES = 8  # How many answers are offered when the count is asked for.


def practice_rules(game: Rules) -> Rules:
    """The rules of a practice table that deals `game`. Its shoe always lasts for several rounds."""
    return replace(
        Rules(**{key: getattr(game, key) for key in GAME_KEYS}),
        penetration=game.penetration or CLASSIC.penetration,
        side_bets=False,
        hints="counting",
        min_bet=min(UNITS_TO_BET) * UNIT // CHIP,
        max_bet=max(UNITS_TO_BET) * UNIT // CHIP,
    )


class PracticeRound(Struct, frozen=True, array_like=True):
    """A settled round of the current shoe."""

    cards_before: int  # How many of the shoe's cards had been dealt when the bet was placed.
    bet: Chips
    actions: tuple[Action, ...]
    net: Chips
    count_was_shown: bool


class CountCheck(Struct, frozen=True, array_like=True):
    """One time that the player was asked for the running count."""

    after_round: int  # Counted from the shuffle.
    count: int
    answer: int


class Practice(SoloHouse, frozen=True, tag="practice"):
    """The bank of a practice table. It holds no secret, because its rounds are all over."""

    stack: Chips = STACK
    shows_count: bool = False
    # The rest is about the current shoe.
    cards: bytes = b""  # Those of its finished rounds, in the order dealt.
    rounds: tuple[PracticeRound, ...] = ()
    checks: tuple[CountCheck, ...] = ()
    rounds_until_check: int = ROUNDS_BETWEEN_CHECKS[0]
    choices: tuple[int, ...] = ()  # The answers on offer, while the count is being asked for.
    is_shoe_over: bool = False

    def unrecorded_stack(self) -> Chips:
        return self.stack

    def takes_bets(self, *, live: bool) -> bool:
        return not (live or self.choices or self.is_shoe_over)

    def count(self, rules: Rules) -> Count:
        """The count after the last finished round."""
        return count_of(rules, self.cards)


class PracticeChanges(TypedDict, total=False):
    """The fields of `Practice` that `PracticeBanker.change` may set."""

    stack: Chips
    shows_count: bool
    cards: bytes
    rounds: tuple[PracticeRound, ...]
    checks: tuple[CountCheck, ...]
    rounds_until_check: int
    choices: tuple[int, ...]
    is_shoe_over: bool


class PracticeBanker(SoloBanker):
    """Runs a practice table. It stops play to ask for the count, and at the end of each shoe."""

    @property
    def practice(self) -> Practice:
        assert isinstance(self.draft.table.bank, Practice)
        return self.draft.table.bank

    def change(self, **changes: Unpack[PracticeChanges]) -> None:
        self.draft.change(bank=replace(self.practice, **changes))

    def show_count(self, wanted: bool) -> None:
        self.change(shows_count=wanted)

    def answer(self, round_number: int, answer: int) -> None:
        """Note the player's answer to the question that was asked after the table's given round."""
        practice, table = self.practice, self.draft.table
        if round_number != table.rounds_dealt or answer not in practice.choices:
            raise Refusal(Why.STALE)
        check = CountCheck(len(practice.rounds), practice.count(table.rules).running, answer)
        self.change(checks=(*practice.checks, check), choices=())

    def new_shoe(self, rules: Rules) -> None:
        """Forget the current shoe, and shuffle one for these rules."""
        draft, practice = self.draft, self.practice
        if draft.table.live:
            raise Refusal(Why.HAND_IN_PLAY)
        # Rounds share a shoe only within a series. Without a seat, the session's total restarts.
        draft.change(configured=rules, series=draft.table.series + 1, players=(), notices=())
        draft.change(bank=Practice(stack=practice.stack, shows_count=practice.shows_count))

    def before_bet(self, person: Person) -> None:
        super().before_bet(person)
        if not self.practice.takes_bets(live=False):
            raise Refusal(Why.STALE)  # The bet was tapped on an older message.
        if self.draft.balance(person.id) < LOWEST_STACK:
            self.draft.funds[person.id] = STACK

    def after_round(self, dealt: Dealt) -> None:
        practice, round = self.practice, dealt.round
        assert isinstance(round.shoe, Shoe)
        self.change(
            cards=round.shoe.seen + round.shoe.drawn,
            rounds_until_check=practice.rounds_until_check - 1,
            is_shoe_over=not self.draft.table.seen_next_round(),
        )
        if round.phase is Phase.SETTLED:
            before, bet = len(round.shoe.seen), round.seats[0].bet
            played = PracticeRound(before, bet, round.actions, dealt.nets[0], practice.shows_count)
            self.change(rounds=(*practice.rounds, played))
        if self.practice.is_shoe_over or not self.practice.rounds_until_check:
            self._ask_for_the_count(round.shoe.secret)

    def after_step(self) -> None:
        for stack in self.draft.funds.values():  # Only the table's owner ever has any.
            self.change(stack=stack)

    def _ask_for_the_count(self, random_bytes: bytes) -> None:
        """Offer a range of answers, with the right one at a random place in it."""
        lowest = self.practice.count(self.draft.table.rules).running - random_bytes[0] % CHOICES
        self.change(
            choices=tuple(range(lowest, lowest + CHOICES)),
            rounds_until_check=ROUNDS_BETWEEN_CHECKS[random_bytes[1] % len(ROUNDS_BETWEEN_CHECKS)],
        )
