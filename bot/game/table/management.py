"""What admins' commands and players' privacy rights do to a table. None cancels a dealt hand."""

from msgspec.structs import replace

from bot.game.chips import PlayerId
from bot.game.rules import Rules
from bot.game.table import seating
from bot.game.table.bankers import banker
from bot.game.table.draft import Draft
from bot.game.table.notices import News
from bot.game.table.parts import SessionTotals


def change_rules(draft: Draft, rules: Rules) -> None:
    """Set the table's rules. If that changes the next deal, refund the bets and announce it."""
    before = draft.table.rules
    draft.change(configured=rules)
    if draft.table.rules == before:
        return
    draft.refund_bets()
    draft.change(terms_since=draft.version)
    # Several changes between two deals read as one.
    for notice in draft.table.notices:
        if notice.rules_before and notice.after_round == draft.table.rounds_dealt:
            before = notice.rules_before
    draft.announce(News.RULES_CHANGED, rules_before=before)


def start_season(draft: Draft) -> None:
    """Restart every seated player's session totals, and announce the new season."""
    for player in draft.table.players:
        _restate(draft, player.id)
    draft.announce(News.NEW_SEASON)


def note_reset(draft: Draft, player_id: PlayerId) -> None:
    """Restart the session totals of a seated player whose chips were reset, and announce it."""
    if player := draft.table.player(player_id):
        _restate(draft, player_id)
        others = [each for each in draft.table.told(News.PLAYER_RESET) if each.id != player_id]
        draft.announce(News.PLAYER_RESET, *others, player.person)


def close(draft: Draft, *, at_once: bool) -> None:
    """Close the table: refund undealt bets, free the seats and empty the queue.

    With `at_once`, the players are not waited for, so their dealt hands play out automatically.
    """
    draft.refund_bets()
    banker(draft).on_close()
    for player in draft.table.players:
        seating.free_seat(draft, player.id)
        draft.change_player(player.id, away=at_once or player.away)
    draft.change(closed=True, line=(), terms_since=draft.version)


def forget(draft: Draft, player_id: PlayerId) -> None:
    """Take every trace of a player, who has no seat and nothing in play, out of the table."""
    draft.table = draft.table.without(player_id)


def _restate(draft: Draft, player_id: PlayerId) -> None:
    """Start a new session, and take the old session's total out of any result on show."""
    draft.start_session(player_id)
    dealt = draft.table.dealt
    if dealt and dealt.balances and (seats := dealt.seats_of(player_id)):
        sessions = tuple(
            SessionTotals() if i in seats else each for i, each in enumerate(dealt.sessions)
        )
        draft.change(dealt=replace(dealt, sessions=sessions))
