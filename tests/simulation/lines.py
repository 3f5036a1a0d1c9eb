"""The auditor's rules for the line at a full table."""

from collections import Counter

MOST_ROUNDS = 10


class Lines:
    def __init__(self):
        # For each table: its last round, and how often each in its line has seen whom dealt in.
        self._watched = {}

    def fault_at(self, table_id, table):
        waiting = [waiter.person.id for waiter in table.line]
        seated = {player.id for player in table.players if not player.leaving}
        if len(set(waiting) - seated) != len(waiting):
            return "someone is in line twice, or has a seat as well"
        if waiting and not table.window and len(seated) < table.rules.seats:
            return "a seat is empty while someone waits"
        last_round, earlier = self._watched.get(table_id, (table.rounds_dealt, {}))
        watched = {each: earlier.get(each, Counter()) for each in waiting}
        if table.rounds_dealt != last_round:
            for counts in watched.values():
                counts.update(person.id for person in table.dealt.people)
        self._watched[table_id] = table.rounds_dealt, watched
        if any(count > MOST_ROUNDS for counts in watched.values() for count in counts.values()):
            return "a seat was kept for more than ten rounds while someone waited"
        return None
