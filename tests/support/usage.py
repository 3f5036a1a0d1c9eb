"""The running totals of usage, and the same figures added up again from the ledger and history."""

from collections import defaultdict

DAY = 86_400


def totals_kept(db):
    """Play by server and day, chips by server, day and reason, and each member's last day."""
    last_days = "SELECT server_id, user_id, last_played_day FROM members WHERE last_played_day"
    return (
        {row[:2]: row[2:] for row in db.execute("SELECT * FROM daily_play")},
        {row[:3]: row[3:] for row in db.execute("SELECT * FROM daily_chips")},
        {row[:2]: row[2] for row in db.execute(last_days)},
    )


def totals_added_up_again(db):
    """What `totals_kept` should be, if nobody has erased their data since the totals began."""
    rounds, players, last_days = defaultdict(set), defaultdict(set), {}
    for round_id, server_id, at, player in db.execute(
        "SELECT id, rounds.server_id, ended_at, user_id"
        " FROM rounds LEFT JOIN results ON round_id = id ORDER BY id"
    ):
        rounds[server_id, at // DAY].add(round_id)
        if player:
            players[server_id, at // DAY].add(player)
            last_days[server_id, player] = at // DAY
    play = {day: (len(rounds[day]), len(players[day])) for day in rounds}
    return play, chips_in_the_ledger(db), last_days


def chips_in_the_ledger(db):
    chips = {}
    for server_id, at, reason, amount, source, target in db.execute(
        "SELECT s.server_id, at, reason, amount, s.kind, t.kind FROM transfers"
        " JOIN accounts s ON s.id = source JOIN accounts t ON t.id = target WHERE s.pool_id = 0"
    ):
        creates, destroys = (kind in ("mint", "house") for kind in (source, target))
        if creates or destroys:
            created, destroyed = chips.get(key := (server_id, at // DAY, reason), (0, 0))
            chips[key] = created + amount * creates, destroyed + amount * destroys
    return chips
