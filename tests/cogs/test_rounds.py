"""Whole rounds through the real cogs."""

from tests.support.casino import private_message, said, text_of

# Alice 8 8, Bob 6 5 and Carol 10 6, against an ace over a 7.
THREE_SEATS = "8S 6H 10D AC 8D 5H 6D 7C  3S 10S 10H  9C"


async def test_a_round_by_commands_alone(casino, stack):
    stack(THREE_SEATS)
    alice, bob, carol = casino.alice, casino.bob, casino.carol
    assert not (await casino.play(alice, 100)).ephemeral
    assert "**50** is in" in said(await casino.play(bob, "50 chips"))
    await casino.play(carol, 5)
    await casino.wait(15)

    assert "Insured for 20" in said(await casino.slash(alice, "insurance", amount="20"))
    await casino.slash(carol, "insurance")
    await casino.slash(bob, "insurance", amount="0")
    assert "`8♠` `3♠` **11**" in said(await casino.slash(alice, "split"))
    assert "`8♦` `10♥` **18**" in said(await casino.slash(alice, "hit"))
    await casino.slash(alice, "stand")
    assert "**Bob** · doubled 100" in said(await casino.slash(bob, "double"))
    assert "**−5**" in said(await casino.slash(carol, "surrender"))

    assert [await casino.chips(who) for who in (alice, bob, carol)] == [
        (1080, 0),
        (1100, 0),
        (995, 0),
    ]
    assert "**soft 18**" in casino.text()
    assert "**1,080 chips**" in said(await casino.slash(alice, "balance"))
    assert "**Bob** has **1,100 chips**" in said(await casino.slash(alice, "balance", member=bob))


async def test_two_rounds_by_buttons_alone(casino, stack):
    stack(THREE_SEATS, "AS 10S 9S 7C KS 10H 9D 10C")
    alice, bob, carol = everyone = casino.alice, casino.bob, casino.carol
    await casino.set(reveal="no")
    message = (await casino.slash(alice, "play")).response
    assert casino.enabled() == {"Bet…", "Bet 10", "Bet 100"}
    for who, bet in zip(everyone, (100, 50, 5), strict=True):
        await casino.bet_by_form(who, bet)
    taps = [(who, "Deal") for who in everyone]
    taps += [(alice, "Insure"), (bob, "No insurance"), (carol, "No insurance")]
    taps += [(alice, "Split"), (alice, "Hit"), (alice, "Stand")]
    taps += [(bob, "Double"), (carol, "Surrender")]
    taps += [(who, "Bet again") for who in everyone]
    taps += [(bob, "Stand"), (carol, "Stand")]
    for who, label in taps:
        before = len(casino.env.http_requests)
        await casino.click(who, label)
        assert len(casino.env.http_requests) == before + 1

    assert casino.table().id == message.id
    assert [(await casino.chips(who))[0] for who in everyone] == [1200, 1150, 1002.5]
    assert "Blackjack!" in casino.text()


async def test_only_usable_buttons_are_enabled(casino, stack):
    stack("9S AH 2D 7C 2S")
    await casino.play(casino.alice, 100)
    assert casino.enabled() == {"Bet…", "Bet 10", "Bet 100", "Deal", "Leave"}
    await casino.click(casino.alice, "Deal")
    between = {"Bet…"}
    assert casino.enabled() == between | {"Insure", "No insurance", "Insure less…"}
    await casino.click(casino.alice, "No insurance")
    assert casino.enabled() == between | {"Hit", "Stand", "Double", "Surrender"}
    await casino.click(casino.alice, "Hit")
    assert casino.enabled() == between | {"Hit", "Stand"}


async def test_a_shoe_lasts_across_rounds_and_says_when_it_is_shuffled(casino, stack):
    async def shoe():
        with casino.patience():
            return said(await casino.slash(casino.bob, "rules"))

    stack(*["AS 9H KD 7C"] * 59, "10S 9H 10D 8C")
    await casino.deal(casino.alice, bet=5)
    for _ in range(57):
        await casino.click(casino.alice, "Bet again")
        assert "shuffle" not in casino.text()
    assert f"{312 - 58 * 4} cards left" in await shoe()
    await casino.click(casino.alice, "Bet again")
    assert "shuffled before the next round" in await shoe()
    assert "shuffling next round" in casino.text()
    await casino.click(casino.alice, "Bet again")
    assert "just shuffled" in casino.text()
    await casino.click(casino.alice, "Stand")
    assert "shoe" not in casino.text()


async def test_a_thread_has_its_own_table(casino, stack):
    stack("10S 9H 9D 7C")
    thread = casino.thread()
    await casino.play(casino.bob, 20)
    await casino.deal(casino.alice, channel=thread)
    assert "Alice" in casino.text(thread)
    assert "Alice" not in casino.text()


async def test_a_round_resumes_after_a_restart(casino, stack):
    stack("10S 9H 2D 8C 9D")
    await casino.deal(casino.alice)
    ids = casino.ids()
    await casino.wait(25)
    await casino.restart()
    await casino.wait(25)
    assert casino.ids() == ids
    await casino.click(casino.alice, "Hit")
    assert "`10♠` `2♦` `9♦` **21**" in casino.text()
    assert len(casino.requests("PUT", "/commands")) == 1


async def test_help_and_rules_are_private(casino):
    assert "closer to 21" in said(await casino.slash(casino.alice, "help"))
    assert "Blackjack pays: **3:2**" in said(await casino.slash(casino.alice, "rules"))
    assert casino.public() == []


async def test_the_rules_fit_a_phone_and_the_rest_are_behind_a_button(casino):
    with casino.patience(12):
        await casino.admin("preset", name="european")
        card = private_message(await casino.slash(casino.alice, "rules"))
    assert len(text_of(card).splitlines()) <= 12
    assert "**9 to 11**" in text_of(card)
    assert "Seats" not in text_of(card)
    await casino.tap(casino.alice, card, "All rules")
    assert "Seats: **7" in text_of(card)
