"""The auditor's rules for practice tables, whose chips and rounds the ledger never sees."""

from collections import Counter

from bot.game.cards import points
from bot.game.chips import PRACTICE_POOL
from bot.game.records.record import Script
from bot.game.records.replay import replay
from bot.game.variants import variant_of

_RECORDED = """
    SELECT 1 FROM accounts WHERE pool_id = :pool UNION SELECT 1 FROM rounds WHERE pool_id = :pool
"""


class PracticeTables:
    def __init__(self, db):
        self._db = db
        self._opening_stacks = {}  # By table and shoe. No run is long enough to need a refill.
        self.seen = Counter()

    def fault_at(self, table_id, table):
        if self._db.execute(_RECORDED, {"pool": PRACTICE_POOL}).fetchall():
            return "practice was recorded"
        bank, rules = table.bank, table.rules
        deck, dealt = variant_of(rules).deck, 0
        for played in bank.rounds:
            if dealt * 100 >= rules.penetration * rules.decks * len(deck):
                return "a practice shoe was dealt past its end"
            again = replay(Script(rules, (played.bet,), bank.cards[dealt:], played.actions))
            if (played.cards_before, (played.net,)) != (dealt, again.nets()):
                return "a practice round was kept wrongly"
            dealt += again.cards_used()
        ends = [*(played.cards_before for played in bank.rounds), dealt]
        for check in bank.checks:
            count = _hi_lo(bank.cards[: ends[check.after_round]]) - rules.decks * _hi_lo(deck)
            if check.count != count:
                return "a practice table miscounted"
        opening = bank.stack + table.staked().total() - sum(each.net for each in bank.rounds)
        if opening != self._opening_stacks.setdefault((table_id, table.series), opening):
            return "practice chips went astray"
        self.seen["runs with practice rounds"] |= bool(bank.rounds)
        self.seen["runs with practice counts"] |= bool(bank.checks)
        self.seen["runs with a whole practice shoe"] |= bank.is_shoe_over
        return None


def _hi_lo(cards):
    return sum((2 <= points(card) <= 6) - (points(card) in (1, 10)) for card in cards)
