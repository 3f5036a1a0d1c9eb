"""Runs a command through the game core, and stores the chips and the state that result."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.engine import wallets
from bot.engine.broke import offer_on_the_table
from bot.engine.hooks import EndedRound
from bot.engine.refusals import EngineWhy
from bot.engine.transaction import Transaction
from bot.game.chips import CHIP, SERVER_POOL, Chips, PlayerId, PoolId, TableId
from bot.game.refusals import Broke, Refusal
from bot.game.round import Phase
from bot.game.table.commands import Close, Command, PlayerCommand
from bot.game.table.decor import PLAIN_DECOR
from bot.game.table.draft import Inputs
from bot.game.table.modes.home import HomeView
from bot.game.table.parts import Dealt
from bot.game.table.state import Table
from bot.game.table.step import step
from bot.game.table.view import FrontDoor, TableView, paid_in_server_chips, view_table
from bot.store import displays, history, ledger, podiums, pools, scores, servers, stats, tables
from bot.store.podiums import PodiumKind
from bot.store.scores import Order, Ranked
from bot.store.tables import Label, StoredTable, UnreadableSnapshot


def load(tx: Transaction, table_id: TableId) -> StoredTable:
    """Load a table, or refuse if it no longer exists."""
    if not (stored := tables.load(tx.db, table_id)):
        raise Refusal(EngineWhy.NO_TABLE)
    return stored


def run(tx: Transaction, stored: StoredTable, command: Command, *, wake: bool = True) -> TableView:
    """Run a command at a table, store the result and its transfers, and return the new view.

    With `wake` off, the table is not marked as one that a restart must resume.
    """
    actor = [command.person.id] if isinstance(command, PlayerCommand) else []
    inputs = Inputs(funds(tx, stored, *actor), tx.now, tx.entropy())
    table, ended, transfers = step(stored.table, command, inputs)
    if table.bank.is_recorded():
        ledger.post(tx.db, stored.server_id, transfers, tx.now, stored.id)
        for dealt in ended:
            _record(tx, stored, dealt, table)
    if table.pool != stored.table.pool:
        if table.standings and table.standings.played:
            _keep_standings(tx, stored, table.standings)
        leave_pool(tx, stored.server_id, stored.table.pool)
    tx.hooks.table_changed.run(tx, stored, table)
    tables.save(tx.db, stored, table)
    # A private table's message cannot be reached after a restart, so only its clock matters.
    if wake and not stored.awake and (table.live or not stored.owner):
        tables.wake(tx.db, stored.id)
    return view(tx, stored._replace(table=table))


def tell(tx: Transaction, table_ids: Iterable[TableId], command: Command) -> None:
    """Run a command at each readable table, from outside its session, and have the session told."""
    for stored in tables.load_readable(tx.db, table_ids):
        tx.effects.tables[stored.id] = run(tx, stored, command)


def delete(tx: Transaction, table_id: TableId) -> None:
    """Delete a table that has no bets on it."""
    tables.delete(tx.db, table_id)
    tx.effects.tables[table_id] = None


def remove(tx: Transaction, table_id: TableId) -> None:
    """Close and delete a table. Any hands on it play out first, as on a timeout."""
    try:
        run(tx, load(tx, table_id), Close(at_once=True))
    except UnreadableSnapshot:
        refund(tx, table_id)
    delete(tx, table_id)


def refund(tx: Transaction, table_id: TableId) -> Label:
    """Refund a table's bets from the ledger alone, before the table is deleted."""
    label = tables.label(tx.db, table_id)
    assert label
    ledger.refund_table(tx.db, label.server_id, table_id, tx.now)
    if not label.owner:
        leave_pool(tx, label.server_id, label.pool)
    tx.freed_chips_of |= {(label.server_id, p) for p in tables.named_at(tx.db, table_id)}
    return label


def leave_pool(tx: Transaction, server_id: int, pool: PoolId) -> None:
    """Close a home game's or a final's pool, because its only table is leaving it."""
    if pool != SERVER_POOL:
        tx.freed_chips_of.update((server_id, each) for each in pools.close(tx.db, server_id, pool))


def look(tx: Transaction, table_id: TableId) -> TableView:
    """Load a table, and return its public view."""
    return view(tx, load(tx, table_id))


def view(tx: Transaction, stored: StoredTable) -> TableView:
    """The public view of a table. Balances and notes are read only when the view shows them."""
    table = stored.table
    asks_insurance = table.dealt and table.dealt.round.phase is Phase.INSURANCE
    paid = [person.id for person in paid_in_server_chips(table)]
    shown = funds(tx, stored, *paid) if table.bank.people() or asks_insurance or paid else {}
    standing = next(filter(None, tx.hooks.standing.run(tx, stored)), None)
    starting_chips, notes, door = 0, [], None
    if not table.dealt or table.cleared:
        starting_chips = servers.economy(tx.db, stored.server_id).starting_chips * CHIP
        if stored.owner and table.pool == SERVER_POOL:
            balance = wallets.balance(tx, stored.server_id, stored.owner).free
            door = FrontDoor(balance, table.hands_to_deal(balance))
    elif table.dealt.round.phase is Phase.SETTLED and table.bank.is_recorded():
        notes = [note for note in tx.hooks.result_note.run(tx, stored) if note]
    starting_chips = 0 if standing else starting_chips
    chosen = tx.hooks.decor.run(tx, stored) if table.dealt else []
    decor = next(filter(None, chosen), PLAIN_DECOR)
    made = view_table(stored.id, table, shown, starting_chips, standing, notes, door, decor)
    return _with_a_way_back(tx, stored, made)


def _with_a_way_back(tx: Transaction, stored: StoredTable, view: TableView) -> TableView:
    """Add an offer of free chips to a view that shows one player, if that player is broke."""
    people = set(paid_in_server_chips(stored.table))
    if view.front_door and stored.owner:
        player, balance = stored.owner, view.front_door.balance
    elif len(people) == 1 and view.on_show and view.takes_bets:
        player, balance = people.pop().id, view.on_show.balances[0]
    else:
        return view
    broke = Broke(balance, view.rules.min_bet * CHIP)
    if broke.balance >= broke.minimum:
        return view
    offer = offer_on_the_table(tx, stored.server_id, player, broke)
    return replace(view, way_back=offer.why) if offer else view


def funds(tx: Transaction, stored: StoredTable, *others: PlayerId) -> dict[PlayerId, Chips]:
    """The free chips, in the table's pool, of its players, its bank's people and any `others`."""
    table = stored.table
    people = {*others, *(p.id for p in table.players), *(p.id for p in table.bank.people())}
    if (stack := table.bank.unrecorded_stack()) is not None:
        return dict.fromkeys(people, stack)
    return ledger.wallets(tx.db, stored.server_id, people, table.pool)


def _keep_standings(tx: Transaction, stored: StoredTable, ended: HomeView) -> None:
    """Store the final standings of a home game that has ended."""
    place = displays.place_of(tx.db, stored.id)
    stacks = [Ranked(rank, stack.person, stack.chips) for rank, stack in ended.ranked()]
    gains = [each._replace(score=each.score - ended.terms.stack) for each in stacks]
    podiums.add(
        tx.db,
        stored.server_id,
        PodiumKind.HOME_GAME,
        stored.table.pool,
        tx.now,
        place.channel_id if place else 0,
        {Order.BALANCE: stacks, Order.NET: gains},
    )
    tx.effects.news_in.add(stored.server_id)


def _record(tx: Transaction, stored: StoredTable, dealt: Dealt, table: Table) -> None:
    """Add an ended round to the history and, if it counts, to the scores and the grading queue."""
    server_id, pool = stored.server_id, stored.table.pool
    private = bool(stored.owner) and dealt.number != table.public_round
    position = history.add(tx.db, server_id, pool, stored.id, dealt, tx.now, private=private)
    tx.freed_chips_of.update((server_id, person.id) for person in dealt.people)
    if pool == SERVER_POOL and dealt.round.phase is Phase.SETTLED:
        stats.enqueue(tx.db, position)
        tx.effects.rounds_to_grade = True
        for result in dealt.results():
            scores.add(tx.db, server_id, result.person.id, result.net, tx.now)
    tx.hooks.round_ended.run(tx, EndedRound(stored, table, dealt, position, private))
