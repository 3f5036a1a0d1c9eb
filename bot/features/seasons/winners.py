"""Keeping the top places of a season or a week as it ends, and looking them up."""

from typing import NamedTuple

from bot.engine.hooks import EndedRound
from bot.engine.refusals import Feature, SwitchedOff
from bot.engine.transaction import Transaction
from bot.features.seasons.refusals import NoSuchSeason
from bot.game.chips import PlayerId
from bot.game.refusals import Refusal
from bot.game.table.modes.tournament import Final, Qualifier
from bot.store import audit_log, community, podiums, scores, servers
from bot.store.podiums import Podium, PodiumKind
from bot.store.scores import SEASON, Order, Ranked

SEASON_PLACES, WEEK_PLACES = 10, 3


class PastSeason(NamedTuple):
    """A past season's podium, and the numbers of the seasons before and after it."""

    podium: Podium
    earlier: int | None
    later: int | None


def note_tournament_play(tx: Transaction, ended: EndedRound) -> None:
    """Let the players of a tournament's round be ranked when the season ends."""
    if isinstance(ended.table.bank, Qualifier | Final):
        for person in ended.dealt.people:
            scores.note_tournament_play(tx.db, ended.stored.server_id, person.id)


def end_season(tx: Transaction, server_id: int, channel_id: int) -> int | None:
    """Store the season's winners, and return its number, or None if nobody played in it.

    They are announced with the weekly winners, or else in `channel_id`.
    """
    places = {by: scores.top_players(tx.db, server_id, by, SEASON, SEASON_PLACES) for by in Order}
    if not any(places.values()):
        return None
    champions = [each.person.id for each in places[Order.BALANCE] if each.rank == 1]
    channel_id = community.load(tx.db, server_id).winners_channel_id or channel_id
    shown_in = channel_id if servers.economy(tx.db, server_id).leaderboard else 0
    number = audit_log.count_seasons(tx.db, server_id) + 1
    podiums.add(tx.db, server_id, PodiumKind.SEASON, number, tx.now, shown_in, places, champions)
    return number


def is_week_due(tx: Transaction, server_id: int) -> bool:
    """Whether last week has winners who should be posted, and have yet to be."""
    week = scores.week_of(tx.now) - 1
    return bool(
        community.load(tx.db, server_id).winners_channel_id
        and servers.economy(tx.db, server_id).leaderboard
        and not podiums.find(tx.db, server_id, PodiumKind.WEEK, week)
        and any(_top_of_week(tx, server_id, week).values())
    )


def end_week(tx: Transaction, server_id: int) -> None:
    """Store last week's winners to be announced, if that is due."""
    if is_week_due(tx, server_id):
        week = scores.week_of(tx.now) - 1
        channel_id = community.load(tx.db, server_id).winners_channel_id
        places, ended_at = _top_of_week(tx, server_id, week), scores.start_of(week + 1)
        podiums.add(tx.db, server_id, PodiumKind.WEEK, week, ended_at, channel_id, places)


def post_again(tx: Transaction, server_id: int, player: PlayerId) -> None:
    """Update the announcements that name a player, whose name must now be hidden or shown."""
    podiums.post_again(tx.db, server_id, player)
    tx.effects.news_in.add(server_id)


def past_season(tx: Transaction, server_id: int, number: int) -> PastSeason:
    if not servers.economy(tx.db, server_id).leaderboard:
        raise Refusal(SwitchedOff(Feature.LEADERBOARD))
    kept = podiums.numbers(tx.db, server_id, PodiumKind.SEASON)
    if not (podium := podiums.find(tx.db, server_id, PodiumKind.SEASON, number)):
        raise Refusal(NoSuchSeason(max(kept, default=0)))
    earlier = max((each for each in kept if each < number), default=None)
    return PastSeason(podium, earlier, min((each for each in kept if each > number), default=None))


def _top_of_week(tx: Transaction, server_id: int, week: int) -> dict[Order, list[Ranked]]:
    orders = (Order.NET, Order.ACCURACY)
    return {by: scores.top_players(tx.db, server_id, by, week, WEEK_PLACES) for by in orders}
