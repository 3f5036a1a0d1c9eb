"""One member's quests, experience and achievements, and the rules by which they move on."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.features.rewards import levels
from bot.features.rewards.achievements import ACHIEVEMENTS, Achievement
from bot.features.rewards.deeds import Deed, Deeds, merit
from bot.features.rewards.quests import GROUPS, QUESTS, quests_of
from bot.game.chips import Chips
from bot.game.hand import Hand

BONUS_DAYS = 6  # The daily grows for each of this many days before today.
MOST_NEWS = 6  # For someone who sees no result for a long time, the oldest news is dropped.


def _achievements_by_deed() -> dict[str, list[Achievement]]:
    affected = defaultdict(list)
    for each in ACHIEVEMENTS.values():
        for deed in filter(None, (*each.goal.deeds, each.goal.broken_by)):
            affected[deed].append(each)
    return dict(affected)


_AFFECTED_BY = _achievements_by_deed()


@dataclass(slots=True)
class Progress:
    """What a member has earned in one server. The fields are the columns of its SQL table."""

    experience: int = 0
    unclaimed: Chips = 0  # The pay of finished quests.
    day: int = 0  # The day that "today" means in the other fields.
    experience_today: int = 0
    days_played: int = 0
    recent_days: int = 0  # Bit n is set if they played a round n days before today.
    best_hand: bytes = b""
    best_public_hand: bytes = b""  # From the rounds that were played in front of a channel.
    announced_in: str = ""  # The id of the round whose result shows `announced`.
    # The rest hold the keys of quests, achievements and levels.
    counts: dict[str, int] = field(default_factory=dict)  # Toward what is not finished yet.
    finished_today: list[str] = field(default_factory=list)
    achievements: list[str] = field(default_factory=list)  # In the order earned.
    news: list[str] = field(default_factory=list)  # What is waiting for a result to announce it.
    announced: list[str] = field(default_factory=list)

    @property
    def level(self) -> int:
        return levels.level_at(self.experience)

    @property
    def has_played_today(self) -> bool:
        return bool(self.recent_days & 1)

    @property
    def has_all_of_todays_experience(self) -> bool:
        return self.experience_today >= levels.MOST_EXPERIENCE_A_DAY

    def days_played_of_last(self, days: int) -> int:
        """On how many of the last few days before today they played."""
        return ((self.recent_days >> 1) % (1 << days)).bit_count()

    def move_to(self, day: int) -> None:
        """Start a new day, unless it has started already."""
        if day > self.day:
            days_on = min(day - self.day, BONUS_DAYS + 1)
            self.recent_days = (self.recent_days << days_on) % (1 << BONUS_DAYS + 1)
            self.day, self.experience_today, self.finished_today = day, 0, []
            self.counts = {key: count for key, count in self.counts.items() if key not in QUESTS}

    def add(self, deeds: Deeds, quest_pay: Chips) -> None:
        """Count deeds toward quests, achievements and the next level. No pay means no quests."""
        if Deed.ROUND in deeds and not self.has_played_today:
            self.recent_days |= 1
            self.days_played += 1
            deeds = deeds | {Deed.FIRST_ROUND_TODAY: 1}
        if quest_pay:
            deeds = deeds | self._advance_quests(deeds, quest_pay)
        self._advance_achievements(deeds)
        self._gain_experience(deeds)
        del self.news[:-MOST_NEWS]

    def keep_best_hand(self, winning_hands: Iterable[Hand], *, is_private: bool) -> None:
        for hand in winning_hands:
            if merit(hand.cards) > merit(tuple(self.best_hand)):
                self.best_hand = bytes(hand.cards)
            if not is_private and merit(hand.cards) > merit(tuple(self.best_public_hand)):
                self.best_public_hand = bytes(hand.cards)

    def announce(self, round_id: str) -> int:
        """Put all the waiting news on a round's result, and return how many pieces that was."""
        if not self.news:
            return 0
        self.announced_in, self.announced, self.news = round_id, self.news, []
        return len(self.announced)

    def take_unclaimed(self) -> Chips:
        """Remove and return the pay of finished quests, which then need no announcement."""
        amount, self.unclaimed = self.unclaimed, 0
        self.news = [key for key in self.news if key not in QUESTS]
        return amount

    def _advance_quests(self, deeds: Deeds, pay: Chips) -> Deeds:
        """Count deeds toward today's quests. Returns the further deeds that finishing them is."""
        finished = 0
        for key, goal, _ in quests_of(self.day):
            # A release with new quests changes the day's three, but must not pay for more.
            if key in self.finished_today or len(self.finished_today) == len(GROUPS):
                continue
            if self._reaches(key, goal.count_after(self.counts.get(key, 0), deeds), goal.times):
                self.finished_today.append(key)
                self.unclaimed += pay
                finished += 1
        if finished and len(self.finished_today) == len(GROUPS):
            return {Deed.QUEST: finished, Deed.ALL_QUESTS: 1}
        return {Deed.QUEST: finished} if finished else {}

    def _advance_achievements(self, deeds: Deeds) -> None:
        affected = {each.key: each.goal for deed in deeds for each in _AFFECTED_BY.get(deed, ())}
        for key, goal in affected.items():
            if key not in self.achievements and self._reaches(
                key, goal.count_after(self.counts.get(key, 0), deeds), goal.times
            ):
                self.achievements.append(key)

    def _reaches(self, key: str, count: int, needed: int) -> bool:
        """Keep a goal's new count, and return whether it is enough. If so, that is news."""
        if 0 < count < needed:
            self.counts[key] = count
        else:
            self.counts.pop(key, None)
        if count >= needed:
            self.news.append(key)
        return count >= needed

    def _gain_experience(self, deeds: Deeds) -> None:
        room = levels.MOST_EXPERIENCE_A_DAY - self.experience_today
        if room <= 0:
            return
        earned = sum(levels.EXPERIENCE.get(deed, 0) * count for deed, count in deeds.items())
        level_before, gained = self.level, min(earned, room)
        self.experience += gained
        self.experience_today += gained
        self.news += map(levels.key_of, range(level_before + 1, self.level + 1))
