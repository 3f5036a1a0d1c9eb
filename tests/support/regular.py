"""A member who plays day after day through the real engine, grader and rewards, with no Discord."""

import random
import sqlite3
from typing import NamedTuple

from bot.engine import solo, wallets
from bot.engine.transaction import Effects, Transaction
from bot.features import subscribed_hooks
from bot.features.coaching.service import add_outcomes
from bot.features.economy.service import claim_rescue
from bot.features.rewards import service, store
from bot.game.chips import CHIP, Reason
from bot.game.hand import Move
from bot.game.parsing.amounts import exactly
from bot.game.people import Person
from bot.game.refusals import Refusal
from bot.game.table.commands import Bet, Play, SetHands
from bot.game.training import DAILY_HANDS, Drill
from bot.store import servers, stats
from bot.store.displays import Place
from bot.worker import jobs

PLACE, PERSON = Place(1, 11), Person(7, "Sam")
FIRST_DAY = 21_000
SECONDS_A_ROUND = 12  # A bet, a move or two, and the dealer's cards turned in steps.


class Earnings(NamedTuple):
    chips: float  # From the daily, its bonus and quests, claimed or not.
    experience: int


class Regular:
    """They hit to 16, and never double, split, insure or surrender."""

    def __init__(self, new_database, seed=0, hooks=None, rules=None, first_day=FIRST_DAY):
        self.db = sqlite3.connect(":memory:", isolation_level=None)
        new_database.backup(self.db)
        self.db.execute("PRAGMA foreign_keys = ON")
        self.chance, self.hooks = random.Random(seed), hooks or subscribed_hooks()
        self.day, self.now = first_day - 1, 0
        servers.add(self.db, PLACE.server_id)
        servers.save_rule_settings(self.db, PLACE.server_id, servers.WHOLE_SERVER, rules or {})
        self.table = self.do(solo.find_or_create, PLACE, PERSON.id)

    def do(self, job, *arguments):
        tx = Transaction(self.db, self.now, self._entropy, Effects(), self.hooks)
        self.db.execute("BEGIN")
        with self.db:
            return job(tx, *arguments)

    def _entropy(self):
        return self.chance.randbytes(32)

    @property
    def balance(self):
        return self.do(wallets.balance, PLACE.server_id, PERSON.id).free / CHIP

    @property
    def progress(self):
        return self.do(store.load, PLACE.server_id, PERSON.id).progress

    def earnings(self):
        query = "SELECT sum(amount) FROM transfers WHERE reason IN ('daily', 'quest')"
        paid = self.db.execute(query).fetchone()[0]
        return Earnings((paid + self.progress.unclaimed) / CHIP, self.progress.experience)

    def get_rich(self):
        """So that what they bet is never limited by what they have."""
        self.do(wallets.enrol, PLACE.server_id, PERSON)
        self.do(wallets.mint, PLACE.server_id, PERSON.id, 10**9 * CHIP, Reason.GRANT)

    def choose_hands(self, hands):
        self.do(solo.submit, self.table, PLACE, SetHands(PERSON, hands))

    def start_day(self):
        self.day += 1
        self.now = self.day * 86_400 + 12 * 3600
        self.do(service.start_day, PLACE.server_id, PERSON)

    def play(self, rounds, bet):
        """Play, betting less if they must. With nothing left to claim, they stop for the day."""
        for _ in range(rounds):
            if self.balance < 5 and not (self.claim() or self._take_rescue()):
                break
            self.play_round(min(bet, int(self.balance)))
        self.grade()

    def play_round(self, bet):
        self.now += SECONDS_A_ROUND
        views = [self.do(solo.submit, self.table, PLACE, Bet(PERSON, exactly(bet * CHIP)))]
        while live := views[-1].live:
            seat = next(seat for seat in live.round.seats if seat.legal)
            wants_a_card = seat.hands[seat.open_hand or 0].total.value <= 16
            wanted = (Move.DECLINE, Move.HIT if wants_a_card else Move.STAND, Move.STAND)
            move = next(move for move in wanted if move in seat.legal)
            views.append(
                self.do(solo.submit, self.table, PLACE, Play(PERSON, move, confirmed=True))
            )
        return views

    def grade(self):
        if waiting := stats.oldest_ungraded(self.db, 10_000, ()):
            self.do(add_outcomes, jobs.outcomes(waiting, float("inf")))

    def answer_questions(self, count=DAILY_HANDS):
        """Answer a drill's questions, all rightly."""
        for _ in range(count):
            self.do(self.hooks.drill_answered.run, PLACE.server_id, PERSON.id, Drill.STRATEGY, True)

    def finish_quests(self, bet, at_least=0):
        """Play until the day's quests are done, and return how many rounds that took."""
        self.answer_questions()
        self.play(at_least, bet)
        rounds = at_least
        while len(self.progress.finished_today) < 3:
            assert rounds < 500, "a quest cannot be finished"
            self.play(1, bet)
            rounds += 1
        return rounds

    def claim(self):
        return self.do(service.pay_quests, PLACE.server_id, PERSON.id)

    def _take_rescue(self):
        try:
            return self.do(claim_rescue, PLACE.server_id, PERSON)
        except Refusal:
            return None
