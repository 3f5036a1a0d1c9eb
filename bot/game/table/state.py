"""Everything that a table remembers. This is what is stored, so it holds the server seeds."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct, field
from msgspec.structs import replace

from bot.game.chips import CHIP, SERVER_POOL, Chips, PlayerId, PoolId
from bot.game.fairness import Chain
from bot.game.people import NOBODY, Person, unnamed
from bot.game.rules import Look, Rules
from bot.game.shoe import carried_over
from bot.game.side_bets import Bets
from bot.game.table.modes.home import HomeGame, HomeView
from bot.game.table.modes.house import House, Stacks
from bot.game.table.modes.practice import Practice
from bot.game.table.modes.solo import SoloHouse
from bot.game.table.modes.tournament import Final, Qualifier
from bot.game.table.notices import News, Notice
from bot.game.table.parts import Absences, Clock, Dealt, Player, Result, Waiter

IDLE_SECONDS = 60

Bank = House | HomeGame | SoloHouse | Qualifier | Final | Practice


def is_idle(idle_from: float | None, now: float) -> bool:
    """Whether a table that goes idle at `idle_from` is idle now.

    A time far in the future also counts: it came from a wrong clock, and may be long past.
    """
    return idle_from is not None and not now < idle_from < now + 2 * IDLE_SECONDS


class Table(Struct, frozen=True, omit_defaults=True):
    """The whole state of one table. Each step makes a new version of it."""

    configured: Rules
    chain: Chain
    version: int = 0
    rounds_dealt: int = 0
    bank: Bank = House()
    pool: PoolId = SERVER_POOL
    # Only rounds of one series share a shoe. Each home game is a series; the house's is 0.
    series: int = 0
    standings: HomeView | None = None  # Of a game that has just ended.
    players: tuple[Player, ...] = ()
    line: tuple[Waiter, ...] = ()
    absences: dict[PlayerId, Absences] = {}
    window: Clock | None = None
    dealt: Dealt | None = None
    recap: tuple[Result, ...] = ()  # Of the round before `dealt`.
    notices: tuple[Notice, ...] = ()
    last_bets: dict[PlayerId, Bets] = {}
    seeds: dict[PlayerId, str] = {}
    # Players who have yet to be told that their seed was cleared.
    lapsed_seeds: tuple[PlayerId, ...] = ()
    active_at: float = 0  # When a player or a clock last did something.
    active_since: int = 0  # The table's version at `active_at`.
    # The versions at which the buttons' questions were asked: what to bet on these terms, and
    # which move to make. Their ids hold these, so a neighbour's tap changes neither.
    terms_since: int = 0
    asked_since: int = 0
    closed: bool = False
    cleared: bool = False  # Those who played the last round have gone, so it is no longer shown.
    own_look: Look | None = None  # A private table's own style, which overrides the rules.
    # Whether a solo table's player has asked to hear of mistakes at once.
    tell_mistakes: bool = field(default=False, name="tell_slips")
    lobby_at: float = 0  # When a lobby began to hold the channel. 0 once its game has begun.
    hands: int = 1  # How many hands an own table's player has chosen to play in each round.
    own_game: str | None = None  # The variant that they have picked. None is the channel's game.
    public_round: int = 0  # The last of an own table's rounds that its channel was shown.

    @property
    def rules(self) -> Rules:
        """The rules of the next deal. A dealt round keeps its own."""
        return self.bank.rules(self.configured)

    @property
    def live(self) -> Dealt | None:
        """The round that is being played, if there is one."""
        return self.dealt if self.dealt and self.dealt.round.phase.live else None

    @property
    def committed_round(self) -> int:
        """The round whose server seed is the next to be revealed."""
        return self.rounds_dealt if self.live else self.rounds_dealt + 1

    @property
    def bettors(self) -> list[Player]:
        return [player for player in self.players if player.bet]

    @property
    def free_seats(self) -> int:
        """How many seats will be free at the next deal."""
        return max(0, self.rules.seats - sum(not player.leaving for player in self.players))

    @property
    def is_new(self) -> bool:
        """Whether nobody here has played yet, so that friends may still be on their way."""
        return self.bank.awaits_newcomers() and not any(player.played for player in self.players)

    @property
    def all_bets_in(self) -> bool:
        return len(self.bettors) >= min(len(self.players), self.rules.seats)

    @property
    def idle_from(self) -> float | None:
        """When the table counts as idle, or None during a round or its betting."""
        return None if self.live or self.window else self.active_at + IDLE_SECONDS

    def is_idle(self, now: float) -> bool:
        return is_idle(self.idle_from, now)

    def player(self, player_id: PlayerId) -> Player | None:
        return next((player for player in self.players if player.id == player_id), None)

    def place_in_line(self, player_id: PlayerId) -> int | None:
        """The player's place in the queue, counted from 0, or None if they are not in it."""
        return next((i for i, each in enumerate(self.line) if each.person.id == player_id), None)

    def told(self, news: News) -> list[Person]:
        """The people named in the current notice of this kind."""
        return [
            person for notice in self.notices if notice.news is news for person in notice.people
        ]

    def holds(self, player_id: PlayerId) -> bool:
        """Whether the player has a seat, is in the queue, or is part of the mode's game."""
        is_here = self.player(player_id) or self.place_in_line(player_id) is not None
        return bool(is_here) or self.bank.holds(player_id)

    def without(self, player_id: PlayerId) -> "Table":
        """A copy of the table with the player's name, id, last bet and seed removed."""
        return replace(
            unnamed(self, player_id),
            last_bets={who: bet for who, bet in self.last_bets.items() if who != player_id},
            seeds={who: seed for who, seed in self.seeds.items() if who != player_id},
            absences={who: past for who, past in self.absences.items() if who != player_id},
            lapsed_seeds=tuple(who for who in self.lapsed_seeds if who != player_id),
        )

    def people(self) -> dict[PlayerId, bool]:
        """Everyone whose id the table stores, each with whether the table `holds` them."""
        named = [*self.bank.named(), *(result.person for result in self.recap)]
        named += [person for notice in self.notices for person in notice.people]
        if self.dealt:
            named += [*self.dealt.people, self.dealt.dealer or NOBODY]
        if self.standings:
            named += self.standings.named()
        ids = [*self.last_bets, *self.seeds, *self.lapsed_seeds, *self.absences]
        ids += [each.id for each in named]
        people = {each: self.bank.holds(each) for each in set(ids) - {NOBODY.id}}
        held = [*(player.id for player in self.players), *(each.person.id for each in self.line)]
        return people | dict.fromkeys(held, True)

    def seen_next_round(self) -> bytes:
        """The cards that will be missing from the shoe at the next deal."""
        if not self.dealt or self.dealt.series != self.series:
            return b""
        round = self.dealt.round
        return carried_over(round.shoe.seen + round.shoe.drawn, round.rules, self.rules)

    def clocks(self) -> tuple[Clock, ...]:
        """The clocks that are running: for players' moves, for bets, or for an idle game."""
        if live := self.live:
            deciding = {live.people[seat].id for seat in live.round.waiting()}
            began: dict[int, list[PlayerId]] = {}
            for player in self.players:
                if player.id in deciding:
                    began.setdefault(player.turn_since, []).append(player.id)
            seconds = self.bank.turn_seconds(live.round.rules)
            return tuple(Clock(since, seconds, tuple(ids)) for since, ids in began.items())
        if self.window:
            return (self.window,)
        idle_seconds = self.bank.idle_seconds()
        return (Clock(self.active_since, idle_seconds),) if idle_seconds else ()

    def staked(self) -> Counter[PlayerId]:
        """What each person should have in escrow at this table."""
        staked = Counter(self.bank.set_aside())
        staked.update({player.id: player.bets.total for player in self.players})
        if live := self.live:
            for person, seat in zip(live.people, live.round.seats, strict=True):
                staked[person.id] += seat.staked
        return +staked

    def stacks(self, funds: Mapping[PlayerId, Chips]) -> Stacks:
        """Each person's wallet in `funds`, plus what they have in escrow at this table."""
        staked = self.staked()
        return {player: chips + staked[player] for player, chips in funds.items()}

    def hands_to_deal(self, balance: Chips | None = None) -> int:
        """How many hands a bet is placed on.

        That is the number chosen, unless the table's maximum or the player's `balance` does not
        cover the minimum bet on so many. Then it is fewer, so that the choice never stops play.
        """
        most = self.rules.max_bet * CHIP
        room = most if balance is None else min(most, balance)
        return max(1, min(self.hands, room // (self.rules.min_bet * CHIP)))

    def maximum_bet(self, funds: Mapping[PlayerId, Chips]) -> Chips:
        """The most that one player may bet, on all their hands together."""
        stacks = self.stacks(funds) if self.bank.people() else {}
        return self.bank.maximum_bet(self.rules, stacks)
