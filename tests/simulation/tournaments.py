"""The auditor's rules for tournaments. It works out each payout afresh, from the ledger."""

from collections import Counter
from fractions import Fraction

from bot.game.tournament import Outcome, Stage
from bot.store import tournaments

STACK, MINIMUM = 1000_00, 10_00
SHARES = {1: (100,), 2: [70, 30], 3: [50, 30, 20]}


class Tournaments:
    def __init__(self, db):
        self._db, self._checked, self._last_transfer = db, set(), 0
        self.seen = Counter()

    def fault(self):
        if self._pots_moved_since_last_asked() & self._checked:
            return "a tournament was paid twice"
        for (key,) in self._rows("SELECT id FROM tournaments WHERE NOT open"):
            if key not in self._checked and not self._owes_anyone(key):
                self._checked.add(key)
                tournament = tournaments.load(self._db, key)
                if fault := self._fault_in_payout(tournament, self._moves(key)):
                    return fault
        return None

    def fault_at_rest(self):
        under_way = (Stage.QUALIFYING, Stage.COUNTING, Stage.FINAL)
        for (key,) in self._rows("SELECT id FROM tournaments"):
            tournament = tournaments.load(self._db, key)
            if tournament.state.stage in under_way:
                return "a tournament never ended"
            if tournament.state.outcome and key not in self._checked:
                return "a tournament was never paid"
        return None

    def _rows(self, query, *values):
        return self._db.execute(query, values).fetchall()

    def _owes_anyone(self, key):
        return self._rows("SELECT 1 FROM entrants WHERE tournament_id = ? AND owed", key)

    def _pots_moved_since_last_asked(self):
        moves = self._rows(
            "SELECT t.id, kind, table_id FROM transfers t"
            " CROSS JOIN accounts a ON a.id IN (source, target) WHERE t.id > ? ORDER BY t.id",
            self._last_transfer,
        )
        self._last_transfer = moves[-1][0] if moves else self._last_transfer
        return {key for _, kind, key in moves if kind == "pot"}

    def _moves(self, key):
        """Each one's reason and amount, and its other account with that account's owner."""
        return self._rows(
            "SELECT reason, amount, other.id, other.owner FROM accounts pot"
            " JOIN transfers ON pot.id IN (source, target)"
            " JOIN accounts other ON other.id = source + target - pot.id"
            " WHERE (pot.kind, pot.table_id) = ('pot', ?)",
            key,
        )

    def _fault_in_payout(self, tournament, moves):
        state, kept, won = tournament.state, Counter(), Counter()
        for reason, amount, account, owner in moves:
            kept[account] += {"entry_fee": amount, "fee_returned": -amount}.get(reason, 0)
            won[owner] += amount if reason == "prize" and owner else 0
        erased = sum(amount for reason, amount, *_ in moves if reason == "erased")
        self.seen[f"tournament {state.outcome}"] += 1
        self.seen["finals"] += bool(state.stacks)
        if min(kept.values(), default=0) < 0:
            return "a fee went back twice"
        if state.outcome is not Outcome.PLAYED:
            return "a fee was lost" if kept.total() != erased or won.total() else None
        pool = kept.total() + state.terms.prize
        if won.total() + erased != pool:
            return "the prizes are not the pool"
        due = self._due(tournament, pool - erased)  # Such as the fee of one who withdrew.
        return "a prize went to the wrong player" if due is not None and +won != +due else None

    def _due(self, tournament, pool):
        """None if an erasure has hidden who was who, or breaks left nobody to play a final."""
        state, server_id = tournament.state, tournament.place.server_id
        entered = (
            "SELECT user_id FROM entrants WHERE tournament_id = ? AND status = 'placed' ORDER BY id"
        )
        placed = [player for (player,) in self._rows(entered, tournament.id)]
        if min(placed) < 0 or (state.terms.final and not state.final_table and placed[1:]):
            return None
        qualified = sorted(placed, key=lambda player: self._qualifying(tournament, player))
        stacks = {}
        if state.final_table:
            pools = self._rows("SELECT pool_id FROM rounds WHERE table_id = ?", state.final_table)
            final = pools or self._rows(
                "SELECT pool_id FROM tables WHERE id = ?", state.final_table
            )
            stacks = self._wallets(server_id, final[0][0]) if final else None
        if stacks is None:
            return None
        keys = {p: (0, -stacks[p]) if p in stacks else (1, n) for n, p in enumerate(qualified)}
        order = sorted(qualified, key=keys.get)
        shares = [*SHARES[min(3, len(order))], *[0] * len(order)]
        due = Counter()
        for player in order:
            tied = [each for each in order if keys[each] == keys[player]]
            total = Fraction(pool * sum(shares[order.index(each)] for each in tied), 100)
            due[player] = total // len(tied) + (total % len(tied) if player == tied[0] else 0)
        return due

    def _qualifying(self, tournament, player):
        state, server_id = tournament.state, tournament.place.server_id
        stack = self._wallets(server_id, state.pool).get(player, STACK)
        ((played, last),) = self._rows(
            "SELECT count(*), max(id) FROM rounds JOIN results ON round_id = id"
            " WHERE (rounds.server_id, pool_id, user_id) = (?, ?, ?)",
            *(server_id, state.pool, player),
        )
        left = state.terms.hands - played
        finished = not left or stack < MINIMUM
        return -max(0, stack - left * MINIMUM), last if finished else float("inf")

    def _wallets(self, server_id, pool):
        whose = "(server_id, pool_id, kind) = (?, ?, 'wallet')"
        return dict(
            self._rows(f"SELECT owner, balance FROM accounts WHERE {whose}", server_id, pool)
        )
