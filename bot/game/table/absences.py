"""A player who times out twice in a row while others wait loses their seat and must sit out."""

from bot.game.chips import PlayerId
from bot.game.refusals import Offer, Refusal, SittingOut
from bot.game.side_bets import Bets
from bot.game.table.draft import Draft
from bot.game.table.parts import Absences, Dealt

TOLERATED = 1
SIT_OUT_SECONDS = 300  # For each absence past `TOLERATED`, up to the limit below.
LONGEST_SIT_OUT_SECONDS = 3600
REMEMBERED_SECONDS = 2 * LONGEST_SIT_OUT_SECONDS


def note(draft: Draft, player_id: PlayerId) -> bool:
    """Record that a player kept others waiting, and return whether they must now sit out.

    A lone player never has to sit out, because no game would be left.
    """
    table = draft.table
    if not (table.bank.has_open_seats() and (table.line or len(table.players) > 1)):
        return False
    recent = {
        who: past
        for who, past in table.absences.items()
        if abs(draft.now - past.last_at) < REMEMBERED_SECONDS
    }
    count = recent[player_id].count + 1 if player_id in recent else 1
    draft.change(absences=recent | {player_id: Absences(count, draft.now)})
    return count > TOLERATED


def forgive_the_prompt(draft: Draft, dealt: Dealt) -> None:
    """Clear the absences of the players who moved in a finished round and never timed out in it."""
    moved = {action.seat for action in dealt.round.actions if not action.timeout}
    prompt = {dealt.people[seat].id for seat in moved.difference(dealt.timed_out)}
    absences = draft.table.absences
    draft.change(absences={who: past for who, past in absences.items() if who not in prompt})


def check_not_sitting_out(draft: Draft, player_id: PlayerId, bets: Bets) -> None:
    """Refuse a player who is still sitting out."""
    past = draft.table.absences.get(player_id)
    if not past or past.count <= TOLERATED:
        return
    wait = min(SIT_OUT_SECONDS * (past.count - TOLERATED), LONGEST_SIT_OUT_SECONDS)
    # An absence dated far in the future came from a wrong clock, and may be long past.
    if abs(draft.now - past.last_at) < wait:
        solo = draft.table.configured.solo and not draft.table.pool
        raise Refusal(SittingOut(past.last_at + wait, Offer(bets, solo, None)))
