"""A member's profile as a picture and in words, their achievements, and their choice of items."""

from collections.abc import Iterator

from discord import SelectOption

from bot.features.rewards import levels, routes
from bot.features.rewards.achievements import ACHIEVEMENTS, GROUPS, Achievement, Group
from bot.features.rewards.daily_page import quest_list
from bot.features.rewards.items import ITEMS, TITLES, Slot
from bot.features.rewards.labels import Figure, Medal, ProfileCard
from bot.features.rewards.notes import SHOP_LABEL
from bot.features.rewards.progress import Progress
from bot.features.rewards.routes import ProfilePage
from bot.features.rewards.service import Profile, Today
from bot.features.rewards.shop import Wardrobe
from bot.game.chips import PlayerId
from bot.ui.layout.components import (
    GOLD,
    Component,
    Layout,
    Picture,
    button,
    layout,
    menu,
    row,
    separator,
)
from bot.ui.table.style import PLAIN, SPOKEN
from bot.ui.words.language import Phrase, _, pgettext
from bot.ui.words.text import dotted, lines, listed, number, percent

USUAL_LOOK = "-"  # The value of the menu's choice to wear nothing, as a value cannot be empty.
_MOST_IN_A_MENU = 25
_LATEST_SHOWN = 3

_WEARING = {
    Slot.TITLE: Phrase("Your title, which shows beside your name"),
    Slot.CARD_BACK: Phrase("Your card back, for the dealer's hole card"),
    Slot.FELT: Phrase("Your felt, for your profile and your table"),
}
_NOTHING = {
    Slot.TITLE: Phrase("No title"),
    Slot.CARD_BACK: Phrase("Classic blue"),
    Slot.FELT: Phrase("Classic green"),
}


def card_of(profile: Profile) -> ProfileCard:
    """The words and figures for the picture of a profile."""
    progress = profile.progress
    gained, needed = _toward_next_level(progress)
    latest = [str(ACHIEVEMENTS[key].name) for key in reversed(progress.achievements)]
    return ProfileCard(
        name=PLAIN.unescaped_name(profile.person),
        other_name=pgettext("profile", "Player"),
        title=_title(profile),
        felt=profile.outfit.felt,
        card_back=profile.outfit.card_back,
        level=Figure(pgettext("profile", "Level"), str(progress.level)),
        level_share=gained / needed,
        experience=_experience(progress),
        figures=(
            Figure(pgettext("profile", "Accuracy"), _accuracy(profile) or "–"),
            Figure(pgettext("profile", "Days played"), number(progress.days_played)),
        ),
        best_hand_caption=pgettext("profile", "Best hand"),
        best_hand=tuple(progress.best_hand),
        achievements=Figure(_("Achievements"), f"{len(latest)}/{len(ACHIEVEMENTS)}"),
        medals=tuple(
            Medal(each.sign, group.colour, each.key in progress.achievements)
            for group in GROUPS
            for each in group.achievements
        ),
        latest=dotted(*latest[:_LATEST_SHOWN]),
    )


def picture_of(profile: Profile, jpeg: bytes) -> Picture:
    """A drawn profile, with alt text."""
    who = _("{name}'s profile").format(name=PLAIN.unescaped_name(profile.person))
    return Picture("profile.jpg", jpeg, ". ".join([who, *_facts(profile)]))


def page(
    profile: Profile, picture: Picture | None, today: Today | None, *, can_draw: bool
) -> Layout:
    """A profile as a picture, or else in words. Only a member's own comes with `today`."""
    player, buttons = profile.person.id, []
    is_active = today and not today.is_on_a_break
    is_at_the_cap = is_active and profile.progress.has_all_of_todays_experience
    if today and is_active and today.economy.shop:
        buttons.append(button(str(SHOP_LABEL), routes.SHOP()))
    if today:
        # Translators: A button that opens the player's titles, card backs and felts.
        buttons.append(button(_("My items"), routes.WARDROBE()))
        buttons.append(button(pgettext("button", "Share"), routes.SHARE()))
    more = [button(_("Achievements"), routes.ACHIEVEMENTS(player))]
    if picture:
        more.append(button(_("In words"), routes.PROFILE_PAGE(ProfilePage.WORDS, player)))
    elif can_draw:
        label = pgettext("button", "Picture")
        more.append(button(label, routes.PROFILE_PAGE(ProfilePage.PICTURE, player)))
    return layout(
        picture.component() if picture else _in_words(profile),
        # Translators: XP means experience points. A player can earn only so many in a day.
        _("-# You've earned all of today's XP. Nice work!") if is_at_the_cap else None,
        *(quest_list(today) if today and is_active else []),
        below=[row(*each) for each in (buttons, more) if each],
        colour=GOLD,
        picture=picture,
    )


def shared(profile: Profile, picture: Picture | None) -> Layout:
    """The public message that shows a profile to the channel."""
    # The name is in the text too, because the picture's font lacks many scripts.
    heading = _("**{name}**'s profile").format(name=PLAIN.name(profile.person))
    return layout(
        *([heading, picture.component()] if picture else [_in_words(profile)]),
        _("-# See yours with `/blackjack profile`"),
        colour=GOLD,
        picture=picture,
    )


def achievements_page(profile: Profile, shown: int) -> Layout:
    """One group of achievements, with how each is earned and how far the member has come."""
    progress = profile.progress

    def entry(each: Achievement) -> str:
        if each.key in progress.achievements:
            return f"🏅 **{each.name}**\n-# {each.task}"
        count = progress.counts.get(each.key)
        so_far = f"{count}/{each.goal.times}" if count else None
        return f"🔒 {each.name}\n-# {dotted(str(each.task), so_far)}"

    def option(position: int, group: Group) -> SelectOption:
        earned = sum(each.key in progress.achievements for each in group.achievements)
        label = dotted(str(group.name), f"{earned}/{len(group.achievements)}")
        return SelectOption(label=label, value=str(position), default=position == shown)

    groups = (option(position, group) for position, group in enumerate(GROUPS))
    return layout(
        _("## {name}'s achievements").format(name=PLAIN.name(profile.person)),
        menu(routes.ACHIEVEMENT_GROUP(profile.person.id), _("Achievements"), groups),
        lines(*map(entry, GROUPS[shown].achievements)),
        separator(),
        _("-# Each one unlocks a title. With several hands, only the cards of the first count."),
        below=[row(_back_button(profile.person.id))],
        colour=GOLD,
    )


def wardrobe_page(wardrobe: Wardrobe, player: PlayerId, *, is_saved: bool = False) -> Layout:
    """The menus in which a member chooses among the titles, card backs and felts that they own."""
    parts: list[str | Component] = []
    for slot, caption in _WEARING.items():
        parts += [f"**{caption}**", *_menus(wardrobe, slot)]
    return layout(
        _("## My items"),
        *parts,
        _("✅ Saved. You'll see it in your next round.") if is_saved else None,
        _("-# Levels and achievements unlock more titles."),
        below=[row(_back_button(player))],
        colour=GOLD,
    )


def _menus(wardrobe: Wardrobe, slot: Slot) -> Iterator[Component]:
    """A menu of a slot's items, and another if they do not all fit in one."""
    worn = getattr(wardrobe.outfit, slot) or USUAL_LOOK
    names = {USUAL_LOOK: _NOTHING[slot]} | wardrobe.choices[slot]
    options = [
        SelectOption(label=str(n), value=key, default=key == worn) for key, n in names.items()
    ]
    for start in range(0, len(options), _MOST_IN_A_MENU):
        choices = options[start : start + _MOST_IN_A_MENU]
        yield menu(routes.WEAR(slot, start), _("More titles…"), choices)


def _back_button(player: PlayerId) -> Component:
    return button(pgettext("button", "Back"), routes.PROFILE_PAGE(ProfilePage.USUAL, player))


def _in_words(profile: Profile) -> str:
    heading = _("{name}'s profile").format(name=PLAIN.name(profile.person))
    return lines(f"## {heading}", *_facts(profile))


def _facts(profile: Profile) -> list[str]:
    """All that the picture shows, a line for each thing."""
    progress, outfit, accuracy = profile.progress, profile.outfit, _accuracy(profile)
    latest = [str(ACHIEVEMENTS[key].name) for key in reversed(progress.achievements)]
    facts = (
        _("Level {level}, {experience}").format(
            level=number(progress.level), experience=_experience(progress)
        ),
        _("Title: {title}").format(title=_title(profile)),
        accuracy and _("Accuracy: {share}").format(share=accuracy),
        _("Days played: {days}").format(days=number(progress.days_played)),
        progress.best_hand
        and _("Best hand: {cards}").format(cards=SPOKEN.cards(progress.best_hand)),
        _achievement_count(progress),
        latest and _("Latest: {names}").format(names=listed(latest[:_LATEST_SHOWN])),
        outfit.felt and _("Felt: {name}").format(name=ITEMS[outfit.felt].name),
    )
    return [fact for fact in facts if isinstance(fact, str) and fact]


def _title(profile: Profile) -> str:
    """The title that they chose, or else that of their level."""
    rank = max(level for level in levels.TITLES if level <= profile.progress.level)
    return str(TITLES[profile.outfit.title or levels.key_of(rank)])


def _accuracy(profile: Profile) -> str | None:
    stats = profile.stats
    if not stats.decisions:
        return None
    # Rounded down, so that 100% means no mistake at all.
    return percent(100 * stats.best_moves // stats.decisions / 100)


def _achievement_count(progress: Progress) -> str:
    return _("Achievements: {earned} of {all}").format(
        earned=number(len(progress.achievements)), all=number(len(ACHIEVEMENTS))
    )


def _toward_next_level(progress: Progress) -> tuple[int, int]:
    """The experience gained since this level began, and all that the next one takes."""
    start = levels.experience_for(progress.level)
    return progress.experience - start, levels.experience_for(progress.level + 1) - start


def _experience(progress: Progress) -> str:
    gained, needed = _toward_next_level(progress)
    # Translators: Experience points toward the next level, as in "120 of 600 XP".
    return _("{gained} of {needed} XP").format(gained=number(gained), needed=number(needed))
