"""Who may put chips on a table, and where."""

from bot.engine.refusals import EngineWhy
from bot.engine.transaction import Transaction
from bot.game.chips import PlayerId
from bot.game.refusals import Refusal
from bot.store import marks, members, servers
from bot.store.tables import Place


def check_channel(tx: Transaction, place: Place) -> None:
    allowed = servers.allowed_channels(tx.db, place.server_id)
    if allowed and place.rules_channel not in allowed:
        none_left = allowed == [servers.NO_CHANNEL]
        raise Refusal(
            EngineWhy.NO_CHANNEL if none_left else EngineWhy.WRONG_CHANNEL, channels=allowed
        )


def check_member(tx: Transaction, server_id: int, player: PlayerId) -> bytes:
    """Refuse someone whose chips may not move. Returns their tag."""
    tag = marks.tag_of(tx.db, player)
    if marks.load(tx.db, server_id, tag).banned:
        raise Refusal(EngineWhy.BANNED)
    if any(waiting == player for waiting, _, _ in members.pending(tx.db, server_id)):
        raise Refusal(EngineWhy.ACCOUNT_BUSY)
    return tag


def check_bettor(tx: Transaction, server_id: int, player: PlayerId) -> None:
    until = marks.break_until(tx.db, check_member(tx, server_id, player))
    if until > tx.now:
        raise Refusal(EngineWhy.ON_A_BREAK, until=until)
