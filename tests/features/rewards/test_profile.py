"""A member's profile, and the titles that they earn."""

import pytest

from bot.features.rewards import jobs, levels, store
from bot.features.rewards.achievements import ACHIEVEMENTS
from bot.features.rewards.items import TITLES, Outfit
from bot.features.rewards.profile import card_of
from bot.features.rewards.progress import Progress
from bot.features.rewards.service import Profile
from bot.game.people import Person
from bot.game.stats import Stats
from tests.support.casino import buttons_of, components_of, said, text_of
from tests.support.members import picture_in
from tests.support.rewards import BLACKJACK, choices, choose, daily, finish_a_quest, profile, tap


def alt_text(message):
    (gallery,) = (each for each in components_of(message) if "items" in each)
    return gallery["items"][0]["description"]


async def test_a_profile_is_a_picture_with_alt_text_and_a_form_in_words(casino, stack):
    alice = casino.alice
    await finish_a_quest(casino, stack, alice)
    stack("10S 9H 10D 8C")
    await tap(casino, alice, await casino.solo(alice, 10), "Stand")
    page = await profile(casino, alice)
    assert (await picture_in(page)).format == "JPEG"
    facts = [
        "Level 1, 37 of 50 XP",
        "Title: Newcomer",
        "Accuracy: 100%",
        "Days played: 1",
        "Best hand: ace of spades, king of diamonds",
        f"Achievements: 2 of {len(ACHIEVEMENTS)}",
        "Latest: Lightning and Natural",
    ]
    assert alt_text(page) == ". ".join(["Alice's profile", *facts])
    assert "✅ Start 2 rounds with an ace" in text_of(page)
    await tap(casino, alice, page, "In words")
    assert "\n".join(facts) in text_of(page)
    await tap(casino, alice, page, "Achievements")
    assert "🏅 **Natural**\n-# Start a round with 21" in text_of(page)
    await choose(casino, alice, page, "Games · 0/5")
    assert "🔒 Dealer's Rival\n-# Win 5 rounds of Blackjack · 3/5" in text_of(page)
    await choose(casino, alice, page, "Skill · 0/6")
    assert "Make 10 right moves in a row without a hint · 1/10" in text_of(page)


async def test_a_profile_says_why_experience_has_stopped_for_the_day(casino, stack, monkeypatch):
    monkeypatch.setattr(levels, "MOST_EXPERIENCE_A_DAY", 10)
    await daily(casino, casino.alice)
    assert "today's XP" not in text_of(await profile(casino, casino.alice))
    await finish_a_quest(casino, stack, casino.alice)
    assert "You've earned all of today's XP" in text_of(await profile(casino, casino.alice))
    await casino.wait_days(1)
    assert "today's XP" not in text_of(await profile(casino, casino.alice))


async def test_a_best_hand_from_a_private_round_stays_private_until_it_is_shared(casino, stack):
    alice, bob = casino.alice, casino.bob
    stack(BLACKJACK, "10S 9H 10D 8C")
    await casino.solo(alice, 10)
    assert "Best hand" not in alt_text(await profile(casino, bob, member=alice))

    await tap(casino, alice, await casino.bj(alice, 10), "Stand")
    seen_by_bob = await profile(casino, bob, member=alice)
    assert "Best hand: 10 of spades, 10 of diamonds" in alt_text(seen_by_bob)
    await tap(casino, bob, seen_by_bob, "In words")
    assert "Best hand: 10 of spades, 10 of diamonds" in text_of(seen_by_bob)

    own = await profile(casino, alice)
    await tap(casino, alice, own, "Share")
    for message in (own, casino.public()[-1]):
        assert "Best hand: ace of spades, king of diamonds" in alt_text(message)


async def test_another_members_profile_has_no_quests_and_a_strangers_stores_nothing(casino):
    await daily(casino, casino.alice)
    page = await profile(casino, casino.bob, member=casino.alice)
    assert "Alice's profile" in alt_text(page)
    assert "Quests" not in text_of(page)
    assert list(buttons_of(page)) == ["Achievements", "In words"]
    assert "no profile to show yet" in text_of(await profile(casino, casino.bob))
    assert "Bob" not in str(casino.dump())


@pytest.mark.parametrize("why", ["the words style", "no uploads"])
async def test_a_profile_falls_back_to_words(casino, why):
    await (casino.deny("attach_files") if why == "no uploads" else casino.set(look="words"))
    await daily(casino, casino.alice)
    page = await profile(casino, casino.alice)
    assert not page.attachments
    assert "Level 1, 0 of 50 XP" in text_of(page)
    assert ("Picture" in buttons_of(page)) == (why != "no uploads")


async def test_a_profile_is_shared_once_a_minute_with_its_name_as_text(casino):
    mallory = casino.member("@everyone **x**")
    await daily(casino, mallory)
    page = await profile(casino, mallory)
    await tap(casino, mallory, page, "Share")
    assert "Sharing is limited" in said(await tap(casino, mallory, page, "Share"))
    (post,) = casino.public()
    assert r"**\@everyone \*\*x\*\***'s profile" in text_of(post)
    assert post.attachments
    assert not buttons_of(post)

    await casino.wait(61)
    await casino.admin("ban", member=mallory, reason="spam")
    await tap(casino, mallory, page, "Share")
    assert len(casino.public()) == 1


async def test_an_earned_title_can_be_worn_beside_the_name_at_any_table(casino, stack):
    alice = casino.alice
    await finish_a_quest(casino, stack, alice)
    page = await profile(casino, alice)
    await tap(casino, alice, page, "My items")
    titles = ["No title", "Newcomer", "Natural", "Lightning"]
    assert list(choices(page)) == [*titles, "Classic blue", "Classic green"]
    await choose(casino, alice, page, "Lightning")
    stack("10S 10S 9H 10D 10D 8C", BLACKJACK)
    await casino.deal(alice, casino.bob)
    assert "**Alice** *Lightning*" in casino.text()
    assert "Title: Lightning" in alt_text(await profile(casino, alice))
    await choose(casino, alice, page, "No title")
    await casino.click(alice, "Stand")
    assert "Lightning" not in casino.text()


async def test_a_member_who_has_earned_everything_fits_discords_limits(casino):
    alice = casino.alice
    await daily(casino, alice)
    everything = Progress(experience=10**5, achievements=list(ACHIEVEMENTS), best_hand=bytes(21))
    await casino.bot.engine.write(
        lambda tx: store.save(tx.db, casino.guild.id, alice.id, everything)
    )
    page = await profile(casino, alice)
    await tap(casino, alice, page, "My items")
    assert len(choices(page)) == len(TITLES) - 5 + 3  # No bought titles, and three usual looks.
    await choose(casino, alice, page, "Part of the Family")
    assert "Saved" in text_of(page)


@pytest.mark.parametrize("name", ["은지", "שרה", "\U0001f9d9"])
def test_a_name_that_the_font_cannot_write_gives_way_to_a_label(name):
    def drawn(name):
        return jobs.profile_picture(
            card_of(Profile(Person(1, name), Progress(), Outfit(), Stats()))
        )

    assert drawn(name) == drawn("Player") != drawn("W" * 32)
