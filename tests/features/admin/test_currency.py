"""A server names its currency, and amounts follow."""

import pytest

from bot.game.economy import Currency
from bot.game.parsing.amounts import exactly
from bot.ui.words.currency import in_chips, marked, money, plain_money
from bot.ui.words.language import language_of, locales, speaking
from bot.ui.words.typed import read_amount
from tests.support import tournaments
from tests.support.admins import exported, pick, reset
from tests.support.casino import control, private_message, said, text_of

GEMS = Currency("gems", "💎")


def counting_in(currency, locale="en"):
    return speaking(language_of(locale)._replace(currency=currency))


async def change(casino, setting, value):
    return said(await casino.admin("economy", setting=setting, value=value))


async def balance(casino):
    return said(await casino.slash(casino.alice, "balance"))


@pytest.mark.parametrize("locale", locales())
def test_the_name_is_never_inflected_and_an_amount_can_be_typed_back(locale):
    with counting_in(GEMS, locale):
        assert [money(1_00), money(200_00)] == ["💎\xa01 gems", "💎\xa0200 gems"]
        assert (plain_money(200_00), marked("200")) == ("200 gems", "💎\xa0200")
        assert "gems" not in in_chips(200_00)
        for amount in (1_00, 7_50, 1_234_567_00):
            assert read_amount(money(amount)) == exactly(amount)


@pytest.mark.parametrize(
    ("name", "typed", "chips"),
    [("gems", "1 Gem", 1), ("gems", "2k gems", 2000), ("BS", "1b", 10**9), ("$.*", "5$.*", 5)],
)
def test_an_amount_may_be_typed_with_the_name(name, typed, chips):
    with counting_in(Currency(name)):
        assert read_amount(typed) == exactly(chips * 100)


def test_the_name_stays_plain_text():
    with counting_in(Currency("**@everyone**")):
        assert money(5_00) == r"5 \*\*\@everyone\*\*"
        assert plain_money(5_00) == "5 **@everyone**"


async def test_amounts_follow_at_once_and_after_a_restart_until_it_is_reset(casino):
    assert "chips → **gems**" in await change(casino, "currency_name", "gems")
    await change(casino, "currency_emoji", "💎")
    assert "💎 1,000 gems" in await balance(casino)
    await casino.restart()
    assert "💎 1,000 gems" in await balance(casino)
    await change(casino, "currency_name", "default")
    await change(casino, "currency_emoji", "off")
    assert "1,000 chips" in await balance(casino)


async def test_another_server_keeps_its_chips(casino):
    await change(casino, "currency_name", "gems")
    other = casino.env.create_guild()
    zoe = other.add_member(casino.env.create_user("Zoe"))
    answer = await zoe.slash(other.create_text_channel("table"), "blackjack balance")
    assert "1,000 chips" in said(answer)


async def test_the_panel_takes_the_name_in_a_form_and_the_log_keeps_it_as_text(casino):
    panel = private_message(await casino.admin("economy"))
    await pick(casino, panel, "rules-option", "currency_name")
    form = await casino.ada.click(panel, custom_id=control(panel, "rules-form"))
    assert r"**\_gold\_**" in said(await casino.ada.submit_modal(form, {"value": "_gold_"}))
    assert r"chips → \_gold\_" in said(await casino.admin("log"))
    _, _, rows = await exported(casino, what="log")
    assert "chips → _gold_" in ",".join(rows[0].values())


async def count_in_gems(casino):
    await change(casino, "currency_name", "gems")
    await change(casino, "currency_emoji", "💎")


async def test_fees_and_prizes_follow_but_tournament_chips_do_not(casino, stack):
    await count_in_gems(casino)
    await tournaments.start(casino, hands=1, entry="100", final=0)
    card = text_of(tournaments.card(casino))
    assert "Prize pool: **💎 1,000 gems**" in card
    assert "Entry costs **💎 100 gems**" in card
    assert "1,000 tournament chips" in card
    for who in (casino.alice, casino.bob):
        assert "fee of 💎 100 gems" in said(await casino.slash(who, "tournament join"))
    await tournaments.play_a_hand(casino, stack, casino.alice, casino.bob)
    await casino.admin("tournament finish")
    await casino.wait(10)
    assert "Alice wins **💎 840 gems**\n-# stack 990" in text_of(tournaments.result(casino))


async def test_grants_imports_and_boards_follow_and_a_file_has_no_emoji(casino, stack):
    await count_in_gems(casino)
    granted = await casino.admin("grant", member=casino.alice, amount="500", reason="prize")
    assert "now 💎 1,500 gems" in said(granted)
    assert "💎 500 gems" in said(await casino.admin("log"))
    _, _, rows = await exported(casino, what="log")
    assert (rows[0]["action"], rows[0]["detail"]) == ("grant", "500 gems · balance 1,000 → 1,500")
    balances = ("balances.csv", f"{casino.bob.id},30".encode())
    assert "Total: **💎 30 gems**" in said(await casino.admin("import", file=balances))
    stack(tournaments.WIN)
    await casino.slash(casino.alice, "solo", bet="100")
    await reset(casino, "season")
    assert any("🥇 Alice · **💎 1,650**" in text_of(each) for each in casino.public())


async def test_a_custom_emoji_must_be_this_servers(casino):
    own = casino.guild.create_emoji("coin")
    foreign = casino.env.create_guild().create_emoji("gem")
    for typed in (f"<:gem:{foreign.id}>", ":gem:"):
        assert "no such emoji" in await change(casino, "currency_emoji", typed)
    for typed in (f"<:coin:{own.id}>", ":coin:"):
        await change(casino, "currency_emoji", "off")
        await change(casino, "currency_emoji", typed)
        assert f"<:coin:{own.id}> 1,000 chips" in await balance(casino)


async def test_an_open_table_and_a_tournaments_post_follow_at_once(casino):
    await tournaments.start(casino)
    await casino.slash(casino.alice, "play")
    assert "1,000 chips" in casino.text()
    await change(casino, "currency_name", "gems")
    assert "1,000 gems" in casino.text()
    assert "Prize pool: **1,000 gems**" in text_of(tournaments.card(casino))


async def test_a_change_of_currency_leaves_bets_and_hands_alone(casino, stack):
    stack("10S 9H 10D 8C")
    await casino.play(casino.alice, 100)
    await change(casino, "currency_name", "gems")
    await casino.click(casino.alice, "Deal")
    await change(casino, "currency_emoji", "💎")
    await casino.click(casino.alice, "Stand")
    assert await casino.chips(casino.alice) == (1100, 0)
