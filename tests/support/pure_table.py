"""The pure table with a plain dictionary for its ledger."""

import itertools
import random
from collections import Counter
from dataclasses import replace

from msgspec import structs

from bot.game.chips import AccountKind, wallet
from bot.game.fairness import Chain
from bot.game.hand import Move
from bot.game.parsing.amounts import parse_amount
from bot.game.people import Person
from bot.game.rules import CLASSIC
from bot.game.side_bets import SIDE_BETS
from bot.game.table.commands import Bet, CallFinalists, DealNow, Leave, OpenHome, Play, Timeout
from bot.game.table.draft import Inputs
from bot.game.table.modes.tournament import Final
from bot.game.table.state import Table
from bot.game.table.step import step
from bot.game.table.view import view_table
from bot.game.tournament import tournament_rules
from bot.session.ports import Frame

PEOPLE = [Person(number, f"Player {number}") for number in range(1, 10)]
AMOUNTS = [parse_amount(typed) for typed in ("5", "7", "33", "half", "all", "0.5")]
SIDE_AMOUNTS = [parse_amount(typed) for typed in ("0", "2", "all")]


class PureTable:
    def __init__(self, rules, chips=1000_00, seed=0):
        self.random = random.Random(seed)
        self.table = Table(rules, Chain.start(self.random.randbytes(32)))
        self.balances = Counter({(0, wallet(person.id)): chips for person in PEOPLE})
        self.ended, self._pools = [], itertools.count(1)

    def holdings(self, kind, pool=None):
        pool = self.table.pool if pool is None else pool
        accounts = self.balances.items()
        return Counter(
            {a.owner: chips for (p, a), chips in accounts if (p, a.kind) == (pool, kind)}
        )

    def do(self, command):
        if isinstance(command, OpenHome):
            command = replace(command, pool=next(self._pools))
        inputs = Inputs(self.holdings(AccountKind.WALLET), 0, self.random.randbytes(32))
        self.table, ended, transfers = step(self.table, command, inputs)
        self.ended += ended
        for source, target, amount, _, pool, _ in transfers:
            assert amount > 0
            self.balances[pool, source] -= amount
            self.balances[pool, target] += amount
            assert self.balances[pool, source] >= 0 or not source.owner

    def bet(self, person, amount, *side_bets):
        beside = tuple(zip(SIDE_BETS, map(parse_amount, map(str, side_bets)), strict=False))
        self.do(Bet(person, parse_amount(str(amount)), side_bets=beside))

    def move(self, person, move):
        self.do(Play(person, move))

    def time_out(self):
        self.do(Timeout(self.table.clocks()[0].since))

    def view(self):
        return view_table(1, self.table, self.holdings(AccountKind.WALLET))

    def frame(self):
        return Frame(self.view(), {clock.since: 1.8e9 for clock in self.table.clocks()})


def final_table(people, hands, rules=CLASSIC):
    game = PureTable(tournament_rules(rules))
    game.table = structs.replace(game.table, bank=Final(1, (), hands), pool=1)
    game.do(CallFinalists(tuple(people)))
    return game


def some_command(game, idle=True):
    pick, live = game.random.choice, game.table.live
    if live and game.random.random() < 0.7:
        seat = pick(live.round.waiting())
        legal = live.round.legal(seat)
        return Play(live.people[seat], Move.SPLIT if Move.SPLIT in legal else pick(legal))
    person, amount = pick(PEOPLE), pick(AMOUNTS)
    commands = [Bet(person, amount)] * 3 + [Bet(person), DealNow(person), Leave(person)]
    beside = tuple((side, pick(SIDE_AMOUNTS)) for side in SIDE_BETS)
    commands += [Play(person, pick(list(Move)), amount), Bet(person, amount, side_bets=beside)]
    if idle or live or game.table.window:
        commands += [Timeout(clock.since) for clock in game.table.clocks()]
    return pick(commands)
