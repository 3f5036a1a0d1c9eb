from tests.support.casino import buttons_of, private_message, said, text_of

LOSING = "10S 10H 6D 10C"


async def give(casino, giver, taker, amount):
    return said(await casino.slash(giver, "give", member=taker, amount=str(amount)))


async def lose_everything(casino, stack):
    stack(LOSING)
    await casino.deal(casino.alice, bet="all")
    await casino.click(casino.alice, "Stand")


async def test_the_daily_says_when_the_next_is_due(casino):
    due = f"<t:{int(casino.env.now().timestamp()) + 22 * 3600}:R>"
    assert due in said(await casino.slash(casino.alice, "daily"))
    await casino.wait(22 * 3600 - 400)
    assert due in said(await casino.slash(casino.alice, "daily"))
    await casino.wait(400)
    await casino.slash(casino.alice, "daily")
    assert await casino.chips(casino.alice) == (1400, 0)


async def test_each_number_is_adjustable_and_each_feature_can_be_switched_off(casino):
    await casino.economy(starting_chips="2k", daily_chips=7, daily_hours="1h")
    await casino.slash(casino.alice, "daily")
    await casino.wait(3600)
    assert "You have 2,014" in said(await casino.slash(casino.alice, "daily"))

    features = ("starting_chips", "daily_chips", "rescue_chips", "gift_cap", "leaderboard")
    await casino.economy(**dict.fromkeys(features, "off"))
    assert "switched off" in said(await casino.slash(casino.bob, "daily"))
    assert "switched off" in said(await casino.slash(casino.bob, "leaderboard"))
    assert "switched off" in await give(casino, casino.alice, casino.bob, 5)
    assert buttons_of(private_message(await casino.play(casino.bob, 5))) == {}


async def test_a_broke_player_is_offered_a_rescue_now_and_then(casino, stack):
    await casino.economy(daily_chips=0)
    await lose_everything(casino, stack)
    offers = [private_message(await casino.click(casino.alice, "Bet 10")) for _ in range(2)]
    await casino.alice.click(offers[0], label="Claim 50")
    assert await casino.chips(casino.alice) == (50, 0)
    assert "can't afford a bet" in said(await casino.alice.click(offers[1], label="Claim 50"))

    stack(LOSING)
    await casino.play(casino.alice, "all")
    await casino.click(casino.alice, "Stand")
    assert "next rescue is ready" in said(await casino.alice.click(offers[1], label="Claim 50"))
    await casino.wait(30 * 60)
    assert "on the house" in said(await casino.play(casino.alice, 5))


async def test_staked_and_given_chips_count_against_being_broke(casino):
    await casino.economy(gift_account_days=0, gift_cap="1k", daily_chips=0)
    await casino.play(casino.alice, "all")
    assert "on the house" not in said(await casino.play(casino.alice, 5, casino.thread()))
    await casino.slash(casino.alice, "leave")
    await give(casino, casino.alice, casino.bob, "all")
    assert "on the house" not in said(await casino.play(casino.alice, 5))
    await casino.wait_days(1)
    assert "on the house" in said(await casino.play(casino.alice, 5))


async def test_a_high_minimum_everywhere_does_not_shut_a_player_out(casino):
    await casino.set(min_bet="2k")
    assert "Have **1,000 chips** on the house" in said(await casino.play(casino.alice, "min"))


async def test_gifts_make_second_accounts_a_poor_farm(casino):
    alice, bob, carol = casino.alice, casino.bob, casino.carol
    assert "30 days old" in await give(casino, alice, bob, 100)
    await casino.wait_days(30)
    robot = casino.guild.add_member(casino.env.create_user("robot", bot=True))
    assert "Bots don't play" in await give(casino, alice, robot, 100)
    assert "gift to yourself" in await give(casino, alice, alice, 100)
    assert "minimum" in await give(casino, alice, bob, -100)
    assert "**200 chips**" in await give(casino, alice, bob, 200)
    assert "can get 50 more" in await give(casino, carol, bob, 51)
    assert "**50 chips**" in await give(casino, carol, bob, "all")
    assert "reached today's gift limit" in await give(casino, carol, bob, 1)
    await casino.wait_days(1)
    await give(casino, carol, bob, 250)
    assert await casino.chips(bob) == (1500, 0)


async def test_only_unstaked_chips_can_be_given_and_the_loss_is_collected(casino, stack):
    stack(LOSING)
    await casino.economy(gift_account_days=0)
    await casino.deal(casino.alice, bet=900)
    assert "balance of 100" in await give(casino, casino.alice, casino.bob, 101)
    await give(casino, casino.alice, casino.bob, "all")
    await casino.click(casino.alice, "Stand")
    assert await casino.chips(casino.alice) == (0, 0)


async def test_receiving_a_chip_leaves_the_hand_alone(casino, stack):
    stack("10S 9H 10D 8C")
    await casino.economy(gift_account_days=0)
    await casino.deal(casino.alice)
    before = casino.text(), casino.ids()
    await give(casino, casino.bob, casino.alice, 1)
    assert (casino.text(), casino.ids()) == before
    await casino.click(casino.alice, "Stand")
    assert await casino.chips(casino.alice) == (1101, 0)


async def test_the_leaderboard_pages_and_shows_the_callers_rank(casino):
    await casino.slash(casino.alice, "daily")
    for number in range(11):
        rich = casino.member(f"Rich{number}")
        await casino.admin("grant", member=rich, amount=str(500 + number // 2), reason="test")
    board = (await casino.slash(casino.alice, "leaderboard")).response
    assert not board.ephemeral
    assert "🥇 Rich10 · **1,505**\n🥈 Rich8 · **1,504**\n🥈 Rich9" in text_of(board)
    assert "Your place: `12` Alice · **1,200**" in text_of(board)
    assert "aren't on this board" in said(await casino.bob.click(board, label="Next"))
    await casino.alice.click(board, label="Next")
    assert "`10` Rich1 · **1,500**\n`12` Alice" in text_of(board)


async def test_winnings_leave_out_handouts_and_start_again_each_week(casino, stack):
    async def board(**options):
        return text_of((await casino.slash(casino.alice, "leaderboard", **options)).response)

    stack("AS 9H KD 7C")
    await casino.slash(casino.alice, "daily")
    await casino.deal(casino.alice)
    await casino.wait_days(3)  # From Thursday to Sunday.
    assert "Alice · **+150**" in await board(period="this week")
    await casino.wait_days(1)
    assert "Nobody is on this board yet" in await board(period="this week")
    assert "Alice · **+150**" in await board(by="winnings")
