"""What to tell a player who cannot afford the minimum bet."""

from bot.engine.refusals import ChipsInSoloHand
from bot.engine.transaction import Transaction
from bot.game.chips import SERVER_POOL, PlayerId
from bot.game.refusals import Broke, Refusal
from bot.store import restrictions, tables


def way_back(tx: Transaction, server_id: int, player: PlayerId, broke: Broke) -> Refusal:
    """The most helpful refusal: one that points to a forgotten hand, or offers free chips."""
    own = tables.load_if_readable(tx.db, tables.owned_by(tx.db, server_id, player, SERVER_POOL))
    if own and own.table.live:
        return Refusal(ChipsInSoloHand(own.table.staked()[player]))
    try:
        tx.hooks.went_broke.run(tx, server_id, player, broke)
    except Refusal as offer:
        return offer
    return Refusal(broke)


def offer_on_the_table(
    tx: Transaction, server_id: int, player: PlayerId, broke: Broke
) -> Refusal | None:
    """Like `way_back`, to show without being asked. A banned or resting player is shown nothing."""
    found = restrictions.in_force(tx.db, server_id, player, restrictions.hash_user(tx.db, player))
    if found.banned or found.account_busy or found.break_until > tx.now:
        return None
    offer = way_back(tx, server_id, player, broke)
    return None if isinstance(offer.why, ChipsInSoloHand) else offer  # That hand may be private.
