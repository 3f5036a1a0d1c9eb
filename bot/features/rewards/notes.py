"""What rewards add to a table: news and Claim under a result, and entries in the player's menu."""

from typing import NamedTuple

from bot.engine.transaction import Transaction
from bot.features.economy.messages import claim_label
from bot.features.economy.service import ready_daily
from bot.features.rewards import levels, routes, store
from bot.features.rewards.achievements import ACHIEVEMENTS
from bot.features.rewards.quests import QUESTS
from bot.features.rewards.service import PAID, break_end, unclaimed
from bot.game.chips import SERVER_POOL, Chips, PlayerId
from bot.game.people import Person
from bot.game.records.archive import RoundId
from bot.store.displays import Place
from bot.store.tables import StoredTable
from bot.ui.table.menu import MenuButton
from bot.ui.table.style import PLAIN
from bot.ui.words.currency import money
from bot.ui.words.language import Phrase, _, pgettext
from bot.ui.words.text import dotted, lines, number

PROFILE_LABEL, SHOP_LABEL = Phrase("Profile", "button"), Phrase("Shop", "button")


class News(NamedTuple):
    """The quests, achievements and levels that a result announces."""

    people: tuple[Person, ...]  # Everyone in the round.
    earned: list[tuple[Person, str]]  # Each player, with the key of what they earned.
    is_own_table: bool
    to_claim: Chips

    def line(self) -> str | None:
        names = PLAIN.among(self.people)
        said = []
        for person, key in self.earned:
            if announcement := _announcement(key):
                emoji, text = announcement
                name = None if self.is_own_table else f"**{names.name(person)}**"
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

    waiting: Chips

    def line(self) -> str | None:
        if not self.waiting:
            return None
        return _("🎁 Tap **Daily** to claim **{amount}**.").format(amount=money(self.waiting))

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
        earned += [(people[player], key) for key in news]
        # A game with its own chips would seem to get the pay, so it has no Claim.
        if stored.table.pool == SERVER_POOL and any(key in QUESTS for key in news):
            to_claim += owed
    return News(tuple(people.values()), earned, bool(stored.owner), to_claim) if earned else None


def daily_entry(tx: Transaction, place: Place, player: PlayerId) -> DailyEntry:
    server_id = place.server_id
    if break_end(tx, server_id, player):
        return DailyEntry(0)
    return DailyEntry(ready_daily(tx, server_id, player) or unclaimed(tx, server_id, player))


def profile_entry(tx: Transaction, place: Place, player: PlayerId) -> MenuButton | None:
    is_member = store.load(tx, place.server_id, player)
    return MenuButton(PROFILE_LABEL, routes.PROFILE()) if is_member else None


def shop_entry(tx: Transaction, place: Place, player: PlayerId) -> MenuButton | None:
    member = store.load(tx, place.server_id, player)
    if not (member and member.economy.shop) or break_end(tx, place.server_id, player):
        return None
    return MenuButton(SHOP_LABEL, routes.SHOP())


def _announcement(key: str) -> tuple[str, str] | None:
    """The emoji and the words that announce a quest, its pay, an achievement or a level.

    There are none for a quest that a later release has dropped.
    """
    if quest := QUESTS.get(key):
        return "🎯", _("Quest done: {task}").format(task=quest.task)
    if achievement := ACHIEVEMENTS.get(key):
        text = _("New achievement: **{name}**").format(name=achievement.name)
        return "🏅", f"{text}\n-# {achievement.task}"
    if key.startswith(PAID):
        amount = money(int(key.removeprefix(PAID)))
        return "🎁", _("You claimed **{amount}** for your quests!").format(amount=amount)
    if not (level := levels.level_in(key)):
        return None
    if title := levels.TITLES.get(level):
        text = _("Level {level}! New title: **{title}**").format(level=number(level), title=title)
        return "⭐", text
    return "⭐", _("Level {level}!").format(level=number(level))
