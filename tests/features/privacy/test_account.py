from tests.support.casino import private_message, said
from tests.support.members import forget, traces


async def take_break(casino, duration):
    question = private_message(await casino.slash(casino.alice, "account break", duration=duration))
    await casino.alice.click(question, label="Start my break")


async def test_a_break_closes_every_route_and_cannot_be_shortened(casino, stack):
    stack("10S 9H 10D 8C")
    elsewhere = casino.env.create_guild()
    there = elsewhere.create_text_channel("table")
    alice_there = elsewhere.add_member(casino.alice.user)
    await casino.deal(casino.alice)
    await casino.play(casino.alice, 50)
    await take_break(casino, "2 days")
    await take_break(casino, "1h")
    await casino.click(casino.alice, "Stand")
    assert await casino.chips(casino.alice) == (1100, 0)
    await casino.wait_days(1)
    for attempt in (
        casino.click(casino.alice, "Bet again"),
        casino.bet_by_form(casino.alice, 5),
        casino.play(alice_there, 5, there),
    ):
        assert "on a break" in said(await attempt)
    await casino.wait_days(1)
    assert not (await casino.play(casino.alice, 5)).ephemeral


async def test_forgetting_waits_for_the_hand_and_leaves_no_trace(casino, stack):
    stack("10S 10H 10C 6D 9D 10D")
    await casino.economy(gift_account_days=0)
    await casino.admin("grant", member=casino.alice, amount="5", reason="Alice asked")
    await casino.slash(casino.alice, "give", member=casino.bob, amount="5")
    await casino.deal(casino.alice, casino.bob)
    assert "as soon as" in await forget(casino, casino.alice)
    assert {"members", "tables", "accounts"} <= traces(casino, casino.alice)
    await casino.slash(casino.alice, "stand")
    await casino.click(casino.bob, "Stand")
    assert traces(casino, casino.alice) == set()
    assert "A former player" in casino.text()
    await casino.wait_days(1)
    assert not any(b"Alice" in file.read_bytes() for file in casino.path.parent.glob("*.db*"))


async def test_forgetting_is_no_way_to_a_new_stack_or_out_of_anything(casino):
    await casino.slash(casino.alice, "daily")
    await casino.admin("ban", member=casino.bob, reason="rude")
    await take_break(casino, "1 week")
    for who in (casino.alice, casino.bob):
        assert "is erased" in await forget(casino, who, "Erase in every server")
        assert traces(casino, who) == set()
    assert await casino.chips(casino.alice) == (0, 0)
    assert "next one is ready" in said(await casino.slash(casino.alice, "daily"))
    assert "on a break" in said(await casino.play(casino.alice, 5))
    assert "banned" in said(await casino.play(casino.bob, 5))
    assert "rude" in said(await casino.admin("log"))
    await casino.wait_days(1)
    await casino.slash(casino.alice, "daily")
    assert await casino.chips(casino.alice) == (200, 0)


async def test_forgetting_reaches_a_sleeping_table_and_others_cannot_undo_it(casino, stack):
    stack("AS 9H KD 7C")
    await casino.economy(gift_account_days=0)
    await casino.deal(casino.alice)
    await casino.wait(7200)
    await forget(casino, casino.alice)
    assert "Alice" not in casino.text()
    gift = await casino.slash(casino.bob, "give", member=casino.alice, amount="1")
    game = await casino.slash(casino.bob, "home start", dealer=casino.alice)
    assert said(gift) == said(game) == "**Alice** isn't playing here right now."
    assert traces(casino, casino.alice) == set()
