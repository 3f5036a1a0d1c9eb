"""The daily page, and quests and achievements at the tables."""

from bot.engine import solo, tables
from bot.features.rewards import levels, store
from bot.features.rewards.notes import News
from bot.game.people import Person
from bot.game.table.commands import SetHands
from tests.support.admins import reset
from tests.support.casino import buttons_of, private_message, said, text_of
from tests.support.members import erase, take_a_break, traces
from tests.support.practice import Counter
from tests.support.rewards import BLACKJACK, daily, finish_a_quest, profile, progress, tap
from tests.support.tournaments import WIN, join, play_a_hand, start

LOSS, STAND_AND_WIN = "10S 10H 7D 10C", "10S 9H 10D 8C"


async def test_the_daily_is_the_days_start_page(casino):
    page = await daily(casino, casino.alice)
    text = text_of(page)
    assert "You claimed 200 chips!" in text
    assert "**Quests** · 100 chips each" in text
    assert text.count("🎯") == 3
    assert "Start 2 rounds with an ace · **0/2**" in text
    assert list(buttons_of(page)) == ["Play", "Puzzle", "Profile"]

    again = text_of(await daily(casino, casino.alice))
    assert "You've claimed your daily" in again
    assert again.count("🎯") == 3
    assert await casino.chips(casino.alice) == (1200, 0)
    await tap(casino, casino.alice, page, "Play")
    assert "Bet 10" in buttons_of(page)


async def test_play_opens_the_channels_table_where_there_are_no_own_tables(casino):
    await casino.set(solo="no")
    await tap(casino, casino.alice, await daily(casino, casino.alice), "Play")
    assert "Bet 10" in casino.enabled()


async def test_the_menu_leads_to_the_daily_the_profile_and_the_shop(casino, stack):
    alice = casino.alice
    table = await finish_a_quest(casino, stack, alice)
    menu = private_message(await tap(casino, alice, table, "More"))
    assert "Tap **Daily** to claim **300 chips**" in text_of(menu)
    for label, text in (("Profile", "Claim 100"), ("Shop", "Shop"), ("Daily", "claimed 300 chips")):
        page = private_message(await tap(casino, alice, menu, label))
        assert text in text_of(page) or text in buttons_of(page)


async def test_the_menu_does_not_pass_off_a_quests_pay_as_another_daily(casino, stack):
    await daily(casino, casino.alice)
    table = await finish_a_quest(casino, stack, casino.alice)
    menu = text_of(private_message(await tap(casino, casino.alice, table, "More")))
    assert "**100 chips** to claim for your quests" in menu
    assert "Tap **Daily**" not in menu


async def test_claim_redraws_a_public_table(casino, stack):
    stack(BLACKJACK, BLACKJACK)
    for _ in range(2):
        table = (await casino.alice.slash(casino.channel, "bj", bet="10")).response
    await tap(casino, casino.bob, table, "Claim 100")
    assert await casino.chips(casino.alice) == (1030, 0)
    await tap(casino, casino.alice, table, "Claim 100")
    assert not table.ephemeral
    assert "You claimed **100 chips**" in text_of(table)
    assert await casino.chips(casino.alice) == (1130, 0)


async def test_a_quest_is_announced_on_the_result_and_paid_once_when_claimed(casino, stack):
    alice = casino.alice
    table = await finish_a_quest(casino, stack, alice)
    assert "🎯 Quest done: Start 2 rounds with an ace" in text_of(table)
    assert await casino.chips(alice) == (1030, 0)
    other_copy = await casino.solo(alice)
    await casino.restart()
    await tap(casino, alice, table, "Claim 100")
    assert "You claimed **100 chips** for your quests" in text_of(table)
    assert "1,130" in text_of(table)
    assert "Claim 100" not in buttons_of(table)
    assert "no finished quests" in said(await tap(casino, alice, other_copy, "Claim 100"))
    assert await casino.chips(alice) == (1130, 0)

    table = await finish_a_quest(casino, stack, alice)
    assert "Quest done" not in text_of(table)
    assert (await progress(casino, alice)).unclaimed == 0
    assert "quests" in said(await casino.admin("ledger", member=alice))


async def test_the_next_daily_pays_old_quests_and_grows_with_the_days_played(casino, stack):
    await finish_a_quest(casino, stack, casino.alice)
    await casino.wait_days(3)
    text = text_of(await daily(casino, casino.alice))
    assert "You claimed 320 chips!" in text
    assert "Daily 200 · bonus 20 · quests 100" in text
    assert "tomorrow's daily is 20% bigger" in text
    assert await casino.chips(casino.alice) == (1350, 0)


async def test_claiming_on_the_page_redraws_it(casino, stack):
    await daily(casino, casino.alice)
    await finish_a_quest(casino, stack, casino.alice)
    page = await daily(casino, casino.alice)
    assert "✅ Start 2 rounds with an ace" in text_of(page)
    await tap(casino, casino.alice, page, "Claim 100")
    assert "You claimed 100 chips!\nYou have 1,330." in text_of(page)
    assert "Claim 100" not in buttons_of(page)


async def test_claiming_on_yesterdays_page_offers_todays_daily(casino, stack):
    await daily(casino, casino.alice)
    await finish_a_quest(casino, stack, casino.alice)
    page = await daily(casino, casino.alice)
    assert "Daily" not in buttons_of(page)
    await casino.wait_days(1)
    await tap(casino, casino.alice, page, "Claim 100")
    assert "Tap **Daily** to claim **220 chips**" in text_of(page)
    assert "You claimed 220 chips!" in said(await tap(casino, casino.alice, page, "Daily"))


async def test_a_result_has_one_line_for_each_kind_of_news_and_holds_none_back(casino, stack):
    alice = casino.alice
    await daily(casino, alice)
    nearly = await progress(casino, alice)
    nearly.experience, nearly.counts = 149, {"aces": 1}
    await casino.bot.engine.write(lambda tx: store.save(tx.db, casino.guild.id, alice.id, nearly))
    stack("AS 9H JS 7C")
    table = await casino.solo(alice, 10)
    rest = (
        "🏅 New achievements: **Natural**, **Well Suited** and **The Original**\n"
        "⭐ Level 3! New title: **Rookie**\n"
    )
    assert f"!\n🎯 Quest done: Start 2 rounds with an ace\n{rest}" in text_of(table)
    await tap(casino, alice, table, "Claim 100")
    assert f"!\n🎁 You claimed **100 chips** for your quests!\n{rest}" in text_of(table)


def test_several_quests_share_a_line_and_a_lone_achievement_says_how_it_was_earned():
    def announced(*keys):
        alice = Person(1, "Alice")
        return News((alice,), [(alice, list(keys))], is_own_table=True, to_claim=0).line()

    assert announced("aces", "win") == "🎯 2 quests done!"
    assert announced("natural") == "🏅 New achievement: **Natural**\n-# Start a round with 21"
    assert announced("level_3", "level_4") == "⭐ Level 4! New title: **Rookie**"


async def test_on_fire_comes_with_the_fifth_win_that_the_table_counts(casino, stack):
    stack(*[BLACKJACK] * 7)
    for _ in range(2):
        await casino.solo(casino.alice, 10)
    await casino.wait(3600)  # The table starts a new session, and counts from 0 again.
    results = [text_of(await casino.solo(casino.alice, 10)) for _ in range(5)]
    (on_fire,) = (text for text in results if "On Fire" in text)
    assert "5 wins in a row!" in on_fire


async def test_at_a_shared_table_claim_pays_whoever_taps_only_their_own(casino, stack):
    alice, bob = casino.alice, casino.bob
    stack(*["AS 10S 9H KD 10D 8C"] * 2)
    await casino.deal(alice, bob)
    for who, label in ((bob, "Stand"), (alice, "Bet again"), (bob, "Bet again"), (bob, "Stand")):
        await casino.click(who, label)
    assert "🎯 **Alice** · Quest done" in casino.text()
    assert "no finished quests" in said(await casino.click(bob, "Claim"))
    assert "You claimed 100 chips" in said(await casino.click(alice, "Claim"))
    assert (await progress(casino, bob)).counts["friends"] == 2


async def test_a_quest_that_needs_grading_is_announced_on_a_later_result(casino, stack):
    alice = casino.alice
    await casino.set(hints="off")
    stack(*[LOSS] * 13)
    for _ in range(12):
        table = await casino.solo(alice, 5)
        await casino.tap(alice, table, "Stand")
    await casino.wait(30)
    table = await casino.solo(alice, 5)
    await casino.tap(alice, table, "Stand")
    assert "Quest done: Make 12 right moves without a hint" in text_of(table)


async def test_a_hinted_move_and_a_round_that_timed_out_earn_nothing(casino, stack):
    stack(STAND_AND_WIN, STAND_AND_WIN)
    await casino.deal(casino.alice)
    await casino.wait(60)
    table = await casino.solo(casino.bob, 10)
    await tap(casino, casino.bob, table, "Hint")
    await tap(casino, casino.bob, table, "Stand")
    await casino.wait(60)
    assert (await progress(casino, casino.alice)).experience == 0
    assert (await progress(casino, casino.bob)).experience == levels.EXPERIENCE["round"]


async def test_several_hands_are_one_round_and_only_the_firsts_cards_count(casino, stack):
    alice = casino.alice
    await casino.solo(alice)
    own = await casino.bot.engine.read(solo.find, casino.guild.id, alice.id)
    await casino.bot.engine.write(tables.tell, [own], SetHands(Person(alice.id, "Alice"), 3))
    stack("10S AS 10H 9H 7D KD 10C 10C")
    table = await casino.solo(alice, 10)
    for _ in range(2):
        await tap(casino, alice, table, "Stand")
    await casino.wait(60)
    counted = await progress(casino, alice)  # The first hand lost, and the round was won.
    assert (counted.counts["moves"], counted.counts["blackjack"]) == (1, 1)
    assert "aces" not in counted.counts
    assert counted.achievements == []


async def test_the_practice_table_earns_nothing_and_the_puzzle_does(casino):
    alice = casino.alice
    page = await daily(casino, alice)
    counter = Counter(casino, alice)
    await counter.sit_down()
    await counter.play_until_asked()
    await counter.answer()
    await casino.wait(60)
    assert not casino.dump()["progress"]

    puzzle = private_message(await tap(casino, alice, page, "Puzzle"))
    for _ in range(5):
        await casino.wait(2)
        await tap(casino, alice, puzzle, next(iter(buttons_of(puzzle))))
    page = await daily(casino, alice)
    right = (await progress(casino, alice)).experience // levels.EXPERIENCE["right_answer"]
    assert right
    assert f"You got {right} of 5 right" in text_of(page)
    assert "Training" in buttons_of(page)


async def test_a_home_game_counts_for_its_dealer_too(casino, stack):
    stack(BLACKJACK)
    await casino.slash(casino.alice, "home start", dealer=casino.alice)
    await casino.click(casino.bob, "Join")
    await casino.click(casino.alice, "Start")
    await casino.play(casino.bob, 10)
    assert "**Bob** · New achievement: **Natural**" in casino.text()
    counts = (await progress(casino, casino.alice)).counts
    assert (counts["dealer"], counts["home_game"], counts["friends"]) == (1, 1, 1)


async def test_a_tournament_counts_and_its_winner_earns_a_title(casino, stack):
    await start(casino, hands=1, final=0)
    await join(casino, casino.alice, casino.bob)
    await play_a_hand(casino, stack, casino.alice, cards=WIN)
    await play_a_hand(casino, stack, casino.bob)
    await casino.wait(3700)
    assert {"tournament", "champion"} <= set((await progress(casino, casino.alice)).achievements)
    assert (await progress(casino, casino.bob)).achievements == ["tournament"]


async def test_with_quests_off_none_is_shown_or_paid_but_levels_go_on(casino, stack):
    await casino.economy(quest_chips="off")
    table = await finish_a_quest(casino, stack, casino.alice)
    assert "Quest" not in text_of(table)
    assert "New achievement: **Lightning**" in text_of(table)
    assert "quest" not in text_of(await daily(casino, casino.alice)).lower()
    assert await casino.chips(casino.alice) == (1230, 0)


async def test_a_reset_clears_unclaimed_quests_and_keeps_levels_and_achievements(casino, stack):
    for who in (casino.alice, casino.bob, casino.carol):
        await finish_a_quest(casino, stack, who)
    before = await progress(casino, casino.alice)

    async def unclaimed():
        people = (casino.alice, casino.bob, casino.carol)
        return [(await progress(casino, who)).unclaimed // 100 for who in people]

    await reset(casino, "member", member=casino.alice)
    assert await unclaimed() == [0, 100, 100]
    file = ("balances.csv", f"user {casino.bob.id},700\n".encode())
    await tap(
        casino, casino.ada, private_message(await casino.admin("import", file=file)), "Import"
    )
    assert await unclaimed() == [0, 0, 100]
    await reset(casino, "season")
    await finish_a_quest(casino, stack, casino.alice)
    assert await unclaimed() == [0, 0, 0]
    after = await progress(casino, casino.alice)
    assert after.experience > before.experience
    assert after.achievements == before.achievements


async def test_the_rescue_counts_unclaimed_quests_which_are_offered_instead(casino, stack):
    alice = casino.alice
    await daily(casino, alice)
    await finish_a_quest(casino, stack, alice)
    await casino.make_broke(alice)
    offer = private_message(await casino.play(alice, 5))
    assert list(buttons_of(offer)) == ["Claim 100"]
    rescue = await casino.post_button("rescue")
    assert "A rescue is for" in said(await casino.tap(alice, rescue, "Tap"))
    await casino.tap(alice, offer, "Claim 100")
    assert await casino.chips(alice) == (100, 0)


async def test_erasure_removes_everything_and_is_no_way_to_repeat_a_quest(casino, stack):
    alice = casino.alice
    await tap(casino, alice, await finish_a_quest(casino, stack, alice), "Claim 100")
    await erase(casino, alice)
    assert traces(casino, alice) == set()
    assert "✅ Start 2 rounds with an ace" in text_of(await daily(casino, alice))
    assert (await progress(casino, alice)).achievements == []
    await finish_a_quest(casino, stack, alice)
    assert (await progress(casino, alice)).unclaimed == 0
    await casino.wait_days(2)
    assert casino.dump()["erased_quests"] == []


async def test_someone_on_a_break_is_shown_no_quest_or_offer(casino, stack):
    alice = casino.alice
    stack(BLACKJACK, "AS 9H 9D 8C")
    await casino.solo(alice, 10)
    table = await casino.solo(alice, 10)
    before_the_break = await profile(casino, alice)
    await take_a_break(casino, alice)
    await casino.tap(alice, table, "Stand")
    for message in (table, await profile(casino, alice), page := await daily(casino, alice)):
        assert "quest" not in text_of(message).lower()
        assert not {"Claim 100", "Shop", "Play"} & set(buttons_of(message))
    assert "You claimed 300 chips" in text_of(page)
    assert "on a break" in said(await tap(casino, alice, before_the_break, "Shop"))
