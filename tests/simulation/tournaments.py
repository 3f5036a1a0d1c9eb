"""The auditor's rules for tournaments: who may win, and what each is paid.

It learns who played from the ledger, who must forfeit from the admins' log, and who arrived by
watching the final's table. Then it works out each payout by itself.
"""

from collections import Counter, defaultdict
from fractions import Fraction

from bot.features.tournaments import store
from bot.game.tournament import Outcome, Stage
from bot.store import tables

STACK, MINIMUM = 1000_00, 10_00
SHARES = {1: (100,), 2: [70, 30], 3: [50, 30, 20]}


class Tournaments:
    def __init__(self, db):
        self._db, self._checked, self._last_transfer, self._last_action = db, set(), 0, 0
        self._stages = {}  # Of the open ones, when they were last looked at.
        self._finals = {}  # Each final's bank, as it was last seen.
        # For each tournament, those who must have forfeited it, and those who may have.
        self._must_forfeit, self._may_forfeit = defaultdict(set), defaultdict(set)
        self.seen = Counter()

    def fault(self):
        if self._pots_moved_since_last_asked() & self._checked:
            return "a tournament was paid twice"
        keys = {key for (key,) in self._rows("SELECT id FROM tournaments")}
        unchecked = [store.load(self._db, key) for key in sorted(keys - self._checked)]
        self._follow_the_admins(unchecked)
        for tournament in unchecked:
            if fault := self._fault_in_final(tournament):
                return fault
            if tournament.state.outcome and not self._owes_anyone(tournament.id):
                self._checked.add(tournament.id)
                if fault := self._fault_in_payout(tournament, self._moves(tournament.id)):
                    return fault
        return None

    def fault_at_rest(self):
        under_way = (Stage.QUALIFYING, Stage.COUNTING, Stage.FINAL)
        for (key,) in self._rows("SELECT id FROM tournaments"):
            tournament = store.load(self._db, key)
            if tournament.state.stage in under_way:
                return "a tournament never ended"
            if tournament.state.outcome and key not in self._checked:
                return "a tournament was never paid"
        return None

    def _rows(self, query, *values):
        return self._db.execute(query, values).fetchall()

    def _owes_anyone(self, key):
        owed = "owed OR fee AND status IN ('withdrawn', 'refunded')"
        return self._rows(f"SELECT 1 FROM entrants WHERE tournament_id = ? AND ({owed})", key)

    def _follow_the_admins(self, unchecked):
        """An action that came while a stage was changing may have counted for either stage."""
        actions = self._rows(
            "SELECT id, server_id, act, subject_id FROM admin_acts WHERE id > ?", self._last_action
        )
        self._last_action = max((action[0] for action in actions), default=self._last_action)
        erasing = self._rows("SELECT server_id, user_id FROM pending WHERE task = 'forget'")
        for tournament in unchecked:
            key, here, stage = tournament.id, tournament.place.server_id, tournament.state.stage
            is_steady = self._stages.get(key) is stage and stage is not Stage.OVER
            self._stages[key] = stage
            finalists = (
                {each.id for each in self._finals[key].people()} if key in self._finals else ()
            )
            self._may_forfeit[key] |= {player for server, player in erasing if server == here}
            for action, player in (
                (action, who) for _, server, action, who in actions if server == here
            ):
                if action in ("kick", "ban"):
                    self._may_forfeit[key].add(player)
                if is_steady and (action == "ban" or (action == "kick" and player in finalists)):
                    self._must_forfeit[key].add(player)
                if action == "unban" and not (is_steady and not stage.takes_entries):
                    self._must_forfeit[key].discard(player)

    def _fault_in_final(self, tournament):
        stored = tables.load_if_readable(self._db, tournament.state.final_table)
        if not stored:
            return None
        final, is_new = stored.table.bank, tournament.id not in self._finals
        self._finals[tournament.id] = final
        for finalist in final.finalists:
            seat = stored.table.player(finalist.person.id)
            if seat and finalist.arrived != (not seat.away or finalist.timeouts >= 2):
                return "a finalist's arrival was noted wrongly"
        if not is_new or tournament.state.outcome:  # An erasure may since have hidden a finalist.
            return None
        called = [each.id for each in final.people()]
        if not set(called) <= self._played(tournament):
            return "a finalist had played no hand"
        results = [self._qualifying(tournament, player) for player in called]
        if any(-stack < MINIMUM for stack, _ in results):
            return "a finalist could not cover a bet"
        return "the finalists are out of order" if results != sorted(results) else None

    def _played(self, tournament):
        """A first bet opens an escrow account. An erased player's has an owner below 0."""
        query = "SELECT owner FROM accounts WHERE (server_id, pool_id, kind) = (?, ?, 'escrow')"
        rows = self._rows(query, tournament.place.server_id, tournament.state.pool)
        return {owner for (owner,) in rows}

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
        state, kept, won, owners = tournament.state, Counter(), Counter(), {}
        for reason, amount, account, owner in moves:
            kept[account] += {"entry_fee": amount, "fee_returned": -amount}.get(reason, 0)
            won[owner] += amount if reason == "prize" and owner else 0
            owners[account] = owner
        erased = sum(amount for reason, amount, *_ in moves if reason == "erased")
        played = self._played(tournament)
        self.seen[f"tournament {state.outcome}"] += 1
        self.seen["finals"] += bool(state.stacks)
        if min(kept.values(), default=0) < 0:
            return "a fee went back twice"
        if self._a_fee_outlived_a_reset(tournament, played):
            return "a fee outlived a reset"
        struck_off = self._with_status(tournament, "struck_off")
        if state.outcome is not Outcome.PLAYED:
            may_win = {each for each in played - self._may_forfeit[tournament.id] if each > 0}
            if state.outcome is Outcome.TOO_FEW and len(played) >= 2 and may_win:
                return "a tournament was cancelled though enough played"
            return "a fee was lost" if kept.total() != erased or won.total() else None
        pool = kept.total() + state.terms.prize
        if won.total() + erased != pool:
            return "the prizes are not the pool"
        if len(played) < 2:
            return "a prize was made though too few played"
        winners = {player for player in +won if player > 0}
        if winners - played:
            return "a prize went to someone who played no hand"
        if winners & self._must_forfeit[tournament.id]:
            return "a prize went to someone who had forfeited"
        if {each for each in struck_off if each > 0} - self._may_forfeit[tournament.id]:
            return "someone forfeited for no reason"
        for account, fee in kept.items():
            if owners[account] > 0 and fee != state.terms.entry * (owners[account] in played):
                return "a fee was kept from a no-show, or returned to a player"
        self.seen["no-shows"] += len(self._with_status(tournament, "refunded"))
        self.seen["forfeits of a prize"] += len(played & self._must_forfeit[tournament.id])
        # What was erased may be the fee of a no-show.
        due = self._due(tournament, played - struck_off, pool - erased)
        self.seen["payouts worked out"] += due is not None
        return "a prize went to the wrong player" if due is not None and +won != +due else None

    def _with_status(self, tournament, status):
        query = "SELECT user_id FROM entrants WHERE (tournament_id, status) = (?, ?)"
        return {player for (player,) in self._rows(query, tournament.id, status)}

    def _a_fee_outlived_a_reset(self, tournament, played):
        """A season wipes every fee. One member's reset wipes it only if they had not played."""
        rows = self._rows(
            "SELECT wallet.owner, act FROM accounts pot"
            " JOIN transfers back ON back.source = pot.id AND back.reason = 'fee_returned'"
            " JOIN accounts wallet ON wallet.id = back.target"
            " JOIN transfers reset ON wallet.id IN (reset.source, reset.target)"
            " JOIN admin_acts ON admin_acts.id = reset.act_id"
            " WHERE (pot.kind, pot.table_id) = ('pot', ?) AND reset.reason = 'reset'"
            " AND reset.id < back.id AND reset.id > (SELECT max(id) FROM transfers"
            "  WHERE (source, target) = (wallet.id, pot.id) AND id < back.id)",
            tournament.id,
        )
        return any(
            action == "new_season" or (who > 0 and who not in played) for who, action in rows
        )

    def _due(self, tournament, may_win, pool):
        """None if an erasure has hidden who was who, or a break may have decided a walkover."""
        state, server_id = tournament.state, tournament.place.server_id
        entered = "SELECT user_id FROM entrants WHERE tournament_id = ? ORDER BY id"
        placed = [player for (player,) in self._rows(entered, tournament.id) if player in may_win]
        if min(self._with_status(tournament, "placed"), default=0) < 0:
            return None
        qualified = sorted(placed, key=lambda player: self._qualifying(tournament, player))
        keys = {player: (2, position) for position, player in enumerate(qualified)}
        if state.final_table:
            if not (stored := tables.load_if_readable(self._db, state.final_table)):
                return None
            stacks = self._wallets(server_id, stored.table.pool)
            finalists = [f for f in stored.table.bank.finalists if f.person.id in may_win]
            keys |= {f.person.id: (not f.arrived, -stacks[f.person.id]) for f in finalists}
            self.seen["finals that some missed"] += len({f.arrived for f in finalists}) == 2
        elif state.terms.final:
            could_bet = [p for p in qualified if -self._qualifying(tournament, p)[0] >= MINIMUM]
            if could_bet[1:]:
                return None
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
