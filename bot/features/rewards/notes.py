"""What rewards add to a table: news and Claim under a result, and entries in the player's menu."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.engine.transaction import Transaction
from bot.features.economy.messages import claim_label
from bot.features.economy.service import ready_daily
from bot.features.rewards import levels, routes, store
from bot.features.rewards.achievements import ACHIEVEMENTS
from bot.features.rewards.quests import QUESTS, Quest
from bot.features.rewards.service import PAID, break_end, unclaimed
from bot.game.chips import SERVER_POOL, Chips, PlayerId
from bot.game.people import Person
from bot.game.records.archive import RoundId
from bot.store.displays import Place
from bot.store.tables import StoredTable
from bot.ui.table.menu import MenuButton
from bot.ui.table.style import PLAIN
from bot.ui.words.currency import money
from bot.ui.words.language import Phrase, _, ngettext, pgettext
from bot.ui.words.text import dotted, lines, listed, number

PROFILE_LABEL, SHOP_LABEL = Phrase("Profile", "button"), Phrase("Shop", "button")


class News(NamedTuple):
    """The quests, achievements and levels that a result announces."""

    people: tuple[Person, ...]  # Everyone in the round.
    earned: list[tuple[Person, list[str]]]  # Each player, with the keys of what they earned.
    is_own_table: bool
    to_claim: Chips

    def line(self) -> str | None:
        names = PLAIN.among(self.people)
        said = []
        has_room = sum(len(keys) for _person, keys in self.earned) == 1
        for person, keys in self.earned:
            name = None if self.is_own_table else f"**{names.name(person)}**"
            for emoji, text in _announcements(keys, has_room=has_room):
                said.append(f"{emoji} {dotted(name, text)}")
        return lines(*said)

    def button(self) -> tuple[str, str] | None:
        if not self.to_claim:
            return None
        if self.is_own_table:
            return claim_label(self.to_claim), routes.CLAIM_AT_OWN_TABLE()
        return pgettext("button", "Claim"), routes.CLAIM()  # Each player has their own amount.


class DailyEntry(NamedTuple):
    """The menu's way to the daily page, which says if free chips are waiting there."""

    daily: Chips = 0
    quests: Chips = 0

    def line(self) -> str | None:
        if self.daily:  # It includes the pay for any finished quests.
            return _("🎁 Tap **Daily** to claim **{amount}**.").format(amount=money(self.daily))
        if self.quests:
            return _("🎯 You have **{amount}** to claim for your quests, under **Daily**.").format(
                amount=money(self.quests)
            )
        return None

    def button(self) -> tuple[str, str]:
        # Translators: A button that opens the page with the daily chips and today's quests.
        return pgettext("button", "Daily"), routes.DAILY()


def on_result(tx: Transaction, stored: StoredTable) -> News | None:
    """The news for the round on show, with Claim beside a quest that has yet to be paid."""
    dealt, server_id = stored.table.dealt, stored.server_id
    assert dealt
    people = {person.id: person for person in (*dealt.people, dealt.dealer) if person}
    round_id = str(RoundId(stored.id, dealt.number))
    earned, to_claim = [], 0
    for player, news, owed in store.announcements(tx.db, server_id, people, round_id):
        if break_end(tx, server_id, player):
            continue
        earned.append((people[player], news))
        # A game with its own chips would seem to get the pay, so it has no Claim.
        if stored.table.pool == SERVER_POOL and any(key in QUESTS for key in news):
            to_claim += owed
    return News(tuple(people.values()), earned, bool(stored.owner), to_claim) if earned else None


def daily_entry(tx: Transaction, place: Place, player: PlayerId) -> DailyEntry:
    server_id = place.server_id
    if break_end(tx, server_id, player):
        return DailyEntry()
    return DailyEntry(ready_daily(tx, server_id, player), unclaimed(tx, server_id, player))


def profile_entry(tx: Transaction, place: Place, player: PlayerId) -> MenuButton | None:
    is_member = store.load(tx, place.server_id, player)
    return MenuButton(PROFILE_LABEL, routes.PROFILE()) if is_member else None


def shop_entry(tx: Transaction, place: Place, player: PlayerId) -> MenuButton | None:
    member = store.load(tx, place.server_id, player)
    if not (member and member.economy.shop) or break_end(tx, place.server_id, player):
        return None
    return MenuButton(SHOP_LABEL, routes.SHOP())


def _announcements(keys: list[str], *, has_room: bool) -> Iterator[tuple[str, str]]:
    """The emoji and the words for a player's pay, quests, achievements and level.

    Each kind takes one line, so that a result fits a phone. Only with `has_room` does an
    achievement say how it was earned. A quest that a later release has dropped is left out.
    """
    if paid := sum(int(key.removeprefix(PAID)) for key in keys if key.startswith(PAID)):
        yield "🎁", _("You claimed **{amount}** for your quests!").format(amount=money(paid))
    if quests := [QUESTS[key] for key in keys if key in QUESTS]:
        yield "🎯", _quests_done(quests)
    if achievements := [ACHIEVEMENTS[key] for key in keys if key in ACHIEVEMENTS]:
        names = listed(f"**{each.name}**" for each in achievements)
        text = ngettext(
            "New achievement: {names}", "New achievements: {names}", len(achievements)
        ).format(names=names)
        task = f"-# {achievements[0].task}" if has_room else None
        yield "🏅", lines(text, task)
    if reached := [level for key in keys if (level := levels.level_in(key))]:
        yield "⭐", _level_reached(reached)


def _quests_done(quests: list[Quest]) -> str:
    if len(quests) == 1:
        return _("Quest done: {task}").format(task=quests[0].task)
    return ngettext("{count} quest done!", "{count} quests done!", len(quests)).format(
        count=number(len(quests))
    )


def _level_reached(reached: list[int]) -> str:
    """Announce the highest of these levels, with the best title that they unlock."""
    level = number(max(reached))
    if with_titles := levels.TITLES.keys() & reached:
        title = levels.TITLES[max(with_titles)]
        return _("Level {level}! New title: **{title}**").format(level=level, title=title)
    return _("Level {level}!").format(level=level)
