"""Watches the database through its own connection, and Discord, and keeps its own books."""

import re
from collections import Counter, defaultdict, namedtuple

import msgspec

from bot.features.history.service import record_of
from bot.game.chips import PRACTICE_POOL
from bot.game.hand import INSURANCE_MOVES, Kind
from bot.game.records import verify
from bot.game.records.archive import RoundId
from bot.game.records.proof import read_claim
from bot.game.records.replay import replay
from bot.game.variants import VARIANTS
from bot.store import displays, history, tables
from bot.store.pools import PoolKind
from bot.store.schema import open_reader
from bot.ui.table.message import texts
from bot.ui.table.presenters import presenter_of
from bot.ui.table.style import TERSE, card_text
from tests.simulation.lines import Lines
from tests.simulation.machine import EPOCH
from tests.simulation.practice import PracticeTables
from tests.simulation.rewards import Rewards
from tests.simulation.stakes import Stakes
from tests.simulation.tournaments import Tournaments
from tests.support.pure_table import PEOPLE
from tests.support.stored import tables_by_channel
from tests.support.usage import totals_added_up_again, totals_kept

CARD = re.compile("(?:10|[2-9AJQK])[♠♥♦♣]")
MAY_MINT = {
    "starting_chips",
    "daily",
    "grant",
    "take",
    "reset",
    "erased",
    "stack",
    "import",
    "prize",
    "quest",
    "purchase",
    "purchase_refunded",
}

# Read before any test plants a fault in a variant.
FACE_UP = {name: variant.dealer_cards_shown for name, variant in VARIANTS.items()}


TableRow = namedtuple("TableRow", "id snapshot awake owner is_shown pool pool_is_open")
TABLE_ROWS = """
    SELECT t.id, snapshot, awake, owner, t.id IN (SELECT table_id FROM displays), p.id, open
    FROM tables t LEFT JOIN pools p ON (p.server_id, p.id) = (t.server_id, pool_id)
"""
STORED_AS = {person.id: msgspec.msgpack.encode(person) for person in PEOPLE}


class Violation(AssertionError):
    pass


def require(holds, what):
    if not holds:
        raise Violation(what)


class Auditor:
    def __init__(self, path):
        self.db = open_reader(path)
        self._balances, self._settled, self._claims, self._accepted = Counter(), set(), {}, set()
        self._data_version = self._last_transfer = self._last_round = 0
        self.rounds, self.stakes, self._lines = Counter(), Stakes(), Lines()
        self.tournaments, self._staked_at = Tournaments(self.db), {}
        self._shown_in_public, self._own_games = set(), {}
        self.practice, self.rewards = PracticeTables(self.db), Rewards(self.db)

    def check_books(self):
        (data_version,) = self.db.execute("PRAGMA data_version").fetchone()
        if data_version != self._data_version:
            self._data_version = data_version
            self._check_changes()
        require(not self.stakes.went_unseen(), "a stake was taken on a table that was not shown")

    def _check_changes(self):
        self._follow_stakes()
        self._check_rounds(self._follow_transfers())
        held = dict(self.db.execute("SELECT id, balance FROM accounts WHERE balance"))
        require(
            held == {a: b for a, b in self._balances.items() if b}, "a balance is off the journal"
        )
        fault = self.tournaments.fault() or self.rewards.fault()
        require(not fault, fault)
        staked = self._check_tables()
        in_escrow = self.db.execute(
            "SELECT table_id, owner, balance FROM accounts WHERE kind = 'escrow' AND balance"
        )
        require({(t, o): b for t, o, b in in_escrow} == staked, "escrow is not what is staked")

    def play_at_each_table(self):
        """Not the bets, which go back whenever Discord refuses to show them."""
        return {
            stored.id: (stored.table.dealt, [player.id for player in stored.table.players])
            for stored in self._every_table()
        }

    def check_shown(self, message, frame):
        view = frame.view
        row = self.db.execute("SELECT id, snapshot FROM tables WHERE id = ?", (view.id,))
        if not (row := row.fetchone()):
            return
        table = tables.decode(*row)
        require(view.version <= table.version, "a state was shown before it was committed")
        is_own = message.private or bool(message.owner)
        require(view.solo == is_own, "a table was shown to the wrong people")
        if message.owner:
            self._check_shown_in_public(message.owner, view)
        # Nothing orders the answers on an own table's message; a later one puts it right.
        require(
            is_own
            or not message.frame
            or message.frame.view.version <= view.version
            or frame.moved_to,
            "a table was painted backwards",
        )
        if view.live and table.live and view.live.number == table.live.number:
            round = table.live.round
            face_up = round.dealer.cards[: FACE_UP[round.rules.variant]]
            public = [*face_up, *(c for s in round.seats for h in s.hands for c in h.cards)]
            text = "".join(
                part for parts in texts(frame, presenter_of(view), TERSE) for part in parts
            )
            require(view.live.round.dealer.cards == face_up, "a hidden card was shown")
            require(
                set(CARD.findall(text)) <= set(map(card_text, public)), "a hidden card was shown"
            )
            require(round.shoe.secret.hex()[:10] not in text, "a secret was shown")

    def _check_shown_in_public(self, owner, view):
        label = tables.label(self.db, view.id)
        require((label.owner, label.pool) == (owner.id, 0), "a stranger's table was posted")
        require(not (view.on_show and view.recap), "an earlier round was recapped in public")
        if view.on_show:
            round_id = RoundId(view.id, view.on_show.number)
            self._shown_in_public.add(round_id)
            if past := history.find(self.db, label.server_id, round_id):
                self._check_privacy(past)

    def _check_privacy(self, past):
        is_wrong = past.is_private and past.id in self._shown_in_public
        require(not is_wrong, "a private round was shown in public")

    def check_own_deal(self, bet_on, after, *, in_public):
        """For a bet at an own table. `bet_on` is the view that was tapped, if one was."""
        require(in_public or not after.is_fit_for_public, "a private bet dealt a public round")
        same_terms = not bet_on or (bet_on.rules, bet_on.hands) == (after.rules, after.hands)
        require(same_terms, "a tap bet on a game that its message did not show")

    def check_accepted(self, table_id, command):
        """For a move that was clicked and carried out."""
        tap = (table_id, command.person.id, command.seen)
        require(tap not in self._accepted, "one drawing of the table took two moves from a player")
        self._accepted.add(tap)

    def _check_usage(self):
        """Players are not checked, as erasure takes them out of the history but not the totals."""
        (play, chips, _), (real_play, real_chips, _) = (
            totals_kept(self.db),
            totals_added_up_again(self.db),
        )
        require(chips == real_chips, "the usage totals are off the ledger")
        rounds, real_rounds = (
            {day: n for day, (n, _) in each.items()} for each in (play, real_play)
        )
        require(rounds == real_rounds, "the usage totals are off the history")

    def check_at_rest(self, discord):
        """Once everyone has gone home and the faults have stopped."""
        self.check_books()
        frozen = self.db.execute("SELECT 1 FROM accounts WHERE kind = 'escrow' AND balance")
        require(not frozen.fetchall(), "a table is frozen with chips in it")
        require(not self.db.execute("SELECT 1 FROM pending").fetchall(), "a reset never happened")
        self._check_usage()
        fault = self.tournaments.fault_at_rest()
        require(not fault, fault)
        require(not any(each.table.line for each in self._every_table()), "a line was never served")
        for channel_id, stored in tables_by_channel(self.db).items():
            # In a private thread nothing can be deleted, nor painted once the tokens have gone.
            if channel_id in discord.deleted | discord.private:
                continue
            placement = displays.placement(self.db, stored.id)
            require(not placement.litter, "an old copy or a ping was left behind")
            if message := discord.messages.get(placement.message_id):
                require(
                    self._is_true(message.frame.view, stored.table), "a table shows an old state"
                )

    def _every_table(self):
        return tables.load_readable(self.db, tables.every_id(self.db))

    def _check_tables(self):
        """Returns what is staked. A table is checked again whenever any row about it changes."""
        index = defaultdict(list)
        for table_id, *entry in self.db.execute(
            "SELECT table_id, user_id, seated FROM table_people"
        ):
            index[table_id].append(tuple(entry))
        earlier, self._staked_at = self._staked_at, {}
        for row in map(TableRow._make, self.db.execute(TABLE_ROWS)):
            state = row, tuple(index[row.id])
            self._staked_at[state] = earlier[state] if state in earlier else self._check(*state)
        return {key: chips for staked in self._staked_at.values() for key, chips in staked}

    def _check(self, row, index):
        table = tables.decode(row.id, row.snapshot)
        require(bool(row.owner) != row.is_shown, "a table is nowhere")
        if row.owner:
            require(table.people().keys() <= {row.owner}, "a stranger is at a solo table")
            require(not table.bettors, "a solo bet was left undealt")
        fault = self._lines.fault_at(row.id, table)
        require(not fault, fault)
        named = {each: table.holds(each) for each in _named_in(table, row.snapshot)}
        require(dict(index) == named, "someone is not indexed")
        require(row.awake or not table.staked(), "a table is asleep with chips in it")
        in_use = row.pool_is_open or table.bank.has_entrants()
        require(row.pool == table.pool and in_use, "a wrong pool")
        if table.pool == PRACTICE_POOL:
            fault = self.practice.fault_at(row.id, table)
            require(not fault, fault)
            return []
        return [((row.id, who), chips) for who, chips in table.staked().items()]

    def _is_true(self, view, table):
        shown = (view.players, view.window, view.rules, view.commitment, view.standings, view.live)
        return shown == (
            table.players,
            None,
            table.rules,
            table.chain.commitment,
            table.standings,
            None,
        )

    def _follow_stakes(self):
        """A solo table's go by its id, negated, in the place of a channel's.

        A final's clock bets for those who are not looking.
        """
        for channel_id, at in self.db.execute(
            "SELECT coalesce(channel_id, -table_id), at FROM transfers t"
            " JOIN accounts d ON d.id = target JOIN tables ON tables.id = d.table_id"
            " LEFT JOIN displays USING (table_id)"
            " WHERE t.id > ? AND reason IN ('bet', 'double', 'split', 'insure')"
            " AND (resident IS NOT 0 OR reason <> 'bet') ORDER BY t.id",
            (self._last_transfer,),
        ):
            self.stakes.taken(channel_id, at - EPOCH)

    def _follow_transfers(self):
        """Returns what the new transfers paid each player for each round."""
        paid = {}
        for self._last_transfer, source, target, amount, reason, label, *ends in self.db.execute(  # noqa: B020
            "SELECT t.id, source, target, amount, reason, round, s.kind, d.kind,"
            " s.pool_id = d.pool_id"
            " FROM transfers t JOIN accounts s ON s.id = source JOIN accounts d ON d.id = target"
            " WHERE t.id > ? ORDER BY t.id",
            (self._last_transfer,),
        ).fetchall():
            require(ends[2], "chips crossed from one ledger to another")
            require("mint" not in ends or reason in MAY_MINT, "chips were made from nothing")
            require(label not in self._settled, "a round was paid twice")
            self._balances[source] -= amount
            self._balances[target] += amount
            if reason in ("win", "loss"):
                paid.setdefault(label, []).append(amount if reason == "win" else -amount)
        return paid

    def _check_rounds(self, paid):
        for self._last_round, server_id, *label in self.db.execute(  # noqa: B020
            "SELECT id, server_id, table_id, number FROM rounds WHERE id > ?", (self._last_round,)
        ).fetchall():
            past = history.find(self.db, server_id, RoundId(*label))
            claim = read_claim(record_of(past))
            require(not claim.void, "a round was voided")
            verify.check_round(claim)
            if previous := self._claims.get(past.id.table):
                verify.check_follows(previous, claim)
            self._claims[past.id.table] = claim
            due = [net for net in past.archive.nets if net]
            require(paid.pop(str(past.id), []) == due, "a round was paid twice, or wrongly")
            self._settled.add(str(past.id))
            rules, label = past.archive.rules, tables.label(self.db, past.id.table)
            is_own = bool(label and label.owner and past.pool_kind is PoolKind.SERVER)
            self.rounds["solo"] += is_own
            self.rounds["own rounds in public"] += is_own and not past.is_private
            self._check_privacy(past)
            if is_own:
                require(rules.penetration or not past.archive.seen, "a fresh shoe lacked cards")
                last_game = self._own_games.get(past.id.table, rules.variant)
                self._own_games[past.id.table] = rules.variant
                self.rounds["changes of game"] += last_game != rules.variant
            self._check_results(past)
            if is_own and len(past.archive.bets) > 1:
                self._check_several_hands(past)
            elif label:  # The table is gone if its player was erased.
                seated = [person.id for person in past.people if person.id]
                require(len(set(seated)) == len(seated), "a player had two seats among others")
            self.rounds["home"] += past.pool_kind is PoolKind.HOME_GAME
            self.rounds.update([rules.variant, rules.turns])
            self.rounds.update(_rarities(past.archive))
        require(not paid, "chips were paid for no round")

    def _check_results(self, past):
        """Each player has one result, which is what all of their seats won or lost."""
        due = Counter()
        for person, net in zip(past.people, past.archive.nets, strict=True):
            due[person.id] += net
        if past.dealer:
            due[past.dealer.id] -= sum(past.archive.nets)
        due.pop(0, None)  # The erased have no results.
        query = "SELECT user_id, net FROM results WHERE round_id = ? ORDER BY user_id"
        stored = self.db.execute(query, (past.position,)).fetchall()
        require(stored == sorted(due.items()), "a player's result is not that of all their hands")

    def _check_several_hands(self, past):
        archive, hands = past.archive, len(past.archive.bets)
        require(hands <= 3, "an own table dealt too many hands")
        require(len(set(past.people)) == 1, "an own table dealt a stranger's hand")
        side_bets = {tuple((each.on, each.stake) for each in own) for own in archive.side_bets}
        same_bets = len(set(archive.bets)) == 1 and len(side_bets) <= 1
        require(same_bets, "the hands had different bets")
        least, most = archive.rules.min_bet * 100, archive.rules.max_bet * 100
        require(least * hands <= sum(archive.bets) <= most, "the hands broke the table's limits")
        require(len(archive.seeds) <= 1, "a seed was mixed in twice")
        if answers := [each for each in archive.actions if each.move in INSURANCE_MOVES]:
            amounts = [answer.amount for answer in answers]
            alike = max(amounts) - min(amounts) <= 1 and len({a.timeout for a in answers}) == 1
            require(alike, "insurance was not answered once for all hands")
            self.rounds["insurance on several hands"] += 1
        self.rounds[f"{hands} hands"] += 1


def _named_in(table, snapshot):
    """By the stored bytes, so that no field that holds a person can be overlooked."""
    by_id = {*table.last_bets, *table.seeds, *table.lapsed_seeds, *table.absences}
    return by_id | {player for player, stored in STORED_AS.items() if stored in snapshot}


def _rarities(archive):
    """What only some games have, so that a test can tell that it was simulated."""
    if archive.void:
        return
    round = replay(archive.script).steps[-1].round
    for seat in round.seats:
        yield from ("side bets won" if each.line else "side bets lost" for each in seat.side_bets)
        for hand in seat.hands:
            is_trick = round.variant.kind(round.rules, hand) is Kind.TRICK
            found = {
                "free stakes": hand.free,
                "forfeits": hand.doubled and hand.surrendered,
                "charlies": is_trick and round.variant.charlie(round.rules),
            }
            yield from filter(found.get, found)
