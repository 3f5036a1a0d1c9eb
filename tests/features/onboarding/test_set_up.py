"""Set up, from its first question to the first hand."""

import pytest
from discord import ButtonStyle
from hypothesis import given
from hypothesis import strategies as st
from msgspec import convert, to_builtins

from bot.features.onboarding import service, sizes
from bot.features.onboarding.draft import Limits, Settings
from bot.features.onboarding.store import Balances
from bot.game.chips import CHIP
from bot.game.economy import Currency, Economy
from bot.game.rules import Rules
from tests.support import tournaments
from tests.support.admins import REFUSED, allow, pick, show_to_everyone
from tests.support.casino import buttons_of, components_of, control, private_message, said, text_of
from tests.support.pseudo import LOCALE, escapes, pseudo, readable
from tests.support.rows import rows_that_wrap_in_any_language

DEFAULTS = Settings((), None, None, Currency(), Limits(5, 5000), 1000, 200, 100, 50, 250, {})


async def start(casino):
    panel = private_message(await casino.admin("rules"))
    return private_message(await casino.tap(casino.ada, panel, "Set up"))


async def tap(casino, page, *labels):
    """Tap each button in turn, and return the last tap's result."""
    for label in labels:
        result = await casino.tap(casino.ada, page, label)
    return result


async def settings(casino):
    return await casino.bot.engine.read(service.present_settings, casino.guild.id)


async def import_balances(casino, *amounts):
    """Import these balances, and return Set up as the import's last message opens it."""
    rows = "".join(f"user {10**17 + n},{amount}\n" for n, amount in enumerate(amounts))
    message = private_message(await casino.admin("import", file=("b.csv", rows.encode())))
    with casino.patience():
        await casino.tap(casino.ada, message, "Import")
    return private_message(await casino.tap(casino.ada, message, "Set up"))


async def test_a_few_taps_lead_to_a_first_hand_in_a_named_currency(casino, stack):
    before = casino.dump()
    page = await start(casino)
    await tap(casino, page, "Only here", "Next")
    await pick(casino, page, "setup-language", "en")
    await pick(casino, page, "setup-zone", "Europe/Berlin")
    await tap(casino, page, "Next", "💎 gems", "Next", "Big", "Next")
    assert text_of(page).splitlines() == [
        "## Save these changes?",
        f"- Channels: every channel → **{casino.channel.mention}**",
        "- Language: Same as Discord → **English**",
        "- Time zone: No time zone → **Europe/Berlin**",
        "- Currency: chips → **💎 gems**",
        "- Bet limits: 5 to 5,000 → **250 to 250,000**",
        "- Starting balance: 1,000 → **50,000**",
        "- Daily amount: 200 → **10,000**",
        "- Quest reward: 100 → **5,000**",
        "- Rescue amount: 50 → **2,500**",
        "- Gift limit: 250 → **12,500**",
        "- Shop prices: 500 to 15,000 → **25,000 to 750,000**",
    ]
    assert casino.dump() == before

    await tap(casino, page, "Save")
    assert f"I checked {casino.channel.mention}, and everything works" in text_of(page)
    assert await settings(casino) == Settings(
        (casino.channel.id,),
        *("en", "Europe/Berlin", Currency("gems", "💎"), Limits(250, 250_000)),
        *(50_000, 10_000, 5000, 2500, 12_500, {}),
    )
    assert len(casino.dump()["admin_acts"]) == 11
    assert "Set up" in said(await casino.admin("log"))
    stack("AS 9H KD 7C")
    await tap(casino, page, "Play", "Bet 250")
    assert "You win 💎 375 gems!" in text_of(page)


async def test_it_starts_from_the_present_settings_and_can_change_nothing(casino):
    await casino.economy(currency_name="beans", daily_chips=777)
    await casino.admin("channels add")
    before = casino.dump()
    page = await start(casino)
    (menu,) = (each for each in components_of(page) if "channel_types" in each)
    assert [int(each["id"]) for each in menu["default_values"]] == [casino.channel.id]
    await tap(casino, page, "Next", "Next")
    assert "100 beans" in text_of(page)
    await tap(casino, page, "Next", "Huge", "As it is")
    assert "**777**" in text_of(page)
    await tap(casino, page, "Next", "Finish")
    assert "all set" in text_of(page)
    assert casino.dump() == before


async def test_a_new_server_sees_one_chosen_size_on_the_last_of_four_steps(casino):
    page = await start(casino)
    await tap(casino, page, "Next", "Next", "Next")
    assert "Step 4 of 4" in text_of(page)
    green = ButtonStyle.success.value
    assert [name for name, each in buttons_of(page).items() if each["style"] == green] == [
        "Standard"
    ]


async def test_an_open_table_follows_the_new_currency(casino):
    await casino.slash(casino.alice, "play")
    await tap(casino, await start(casino), "Next", "Next", "💎 gems", "Next", "Next", "Save")
    assert "💎 1,000 gems" in casino.text()


async def test_a_currency_of_ones_own_is_checked_like_the_commands(casino):
    emoji = casino.guild.create_emoji("bean")
    page = await start(casino)
    await tap(casino, page, "Next", "Next")

    async def submit(name, emoji):
        form = await tap(casino, page, "My own…")
        return await casino.ada.submit_modal(form, {"currency_name": name, "currency_emoji": emoji})

    for refused in (("5k", ""), ("beans", "hello"), ("beans", ":nobodys:")):
        assert said(await submit(*refused))
        assert "100 chips" in text_of(page)
    await submit("*beans*", "")
    assert r"**100 \*beans\***" in text_of(page)
    await submit("beans", ":bean:")
    await tap(casino, page, "Next", "Next", "Save")
    assert (await settings(casino)).currency == ("beans", f"<:bean:{emoji.id}>")


async def test_after_an_import_it_proposes_what_fits_the_balances(casino):
    await allow(casino, casino.guild.roles["Staff"], manage_roles=True)
    role = casino.guild.create_role("VIP")
    assert "✅" in said(await casino.admin("roles sell", role=role, price="5000"))
    await casino.economy(gift_cap=0)
    page = await import_balances(casino, 25_000_000, 900_000, 60_000, 8000, 300, 0)
    assert "A typical member has 60,000, and the leader has 25,000,000" in text_of(page)
    assert "tiny" not in text_of(page)
    await tap(casino, page, "Standard")
    assert "This maximum bet is tiny for the leader" in text_of(page)
    await tap(casino, page, "Fit the balances", "Next")
    assert f"{role.mention}: 5,000 → **250,000**" in text_of(page)
    await tap(casino, page, "Keep role prices")
    assert role.mention not in text_of(page)
    await tap(casino, page, "Back", "Fit the balances", "Next", "Save")
    fitted = (Limits(250, 2_000_000), 50_000, 10_000, 5000, 2500, 0, {role.id: 250_000 * CHIP})
    assert (await settings(casino))[4:] == fitted

    page = await start(casino)
    await tap(casino, page, "Next", "Next", "Next", "Fit the balances", "Next")
    assert "Nothing to change" in text_of(page)


async def test_it_warns_of_a_minimum_bet_that_members_cannot_afford(casino):
    page = await import_balances(casino, 900, 1000, 1100)
    assert "⚠️" not in text_of(page)
    await tap(casino, page, "Huge")
    assert "can't afford this minimum bet" in text_of(page)


@given(st.lists(st.integers(1, 10**14), min_size=2, max_size=2).map(sorted))
def test_whatever_the_balances_a_fitted_economy_is_valid_and_playable(balances):
    choices = sizes.choices_for(sizes.Size.FIT, DEFAULTS, Economy(), Balances(*balances))
    fitted = DEFAULTS._replace(**choices)
    convert(fitted.limits._asdict(), Rules)
    convert(to_builtins(fitted.applied_to(Economy())), Economy)
    assert fitted.limits.min_bet < fitted.rescue_chips < fitted.daily_chips < fitted.starting_chips
    is_at_the_limit = fitted.limits.max_bet == sizes.MOST
    assert is_at_the_limit or not sizes.is_outgrown(fitted.limits, Balances(*balances))


async def test_it_keeps_what_another_admin_changed_meanwhile(casino):
    page = await start(casino)
    await tap(casino, page, "Next", "Next", "Next", "Big", "Next")
    await casino.economy(daily_chips=333, currency_name="beans")
    await tap(casino, page, "Save")
    assert "so I kept theirs: Daily amount" in text_of(page)
    assert (await settings(casino)).starting_chips == 1000

    await casino.admin("channels add")  # Not one of this draft's changes, so it needs no question.
    await tap(casino, page, "Save")
    now = await settings(casino)
    assert (now.starting_chips, now.daily_chips, now.currency.name) == (50_000, 333, "beans")
    assert now.channels == (casino.channel.id,)


async def test_it_asks_before_shutting_out_a_tournament_and_offers_a_hand_elsewhere(casino):
    games = casino.guild.create_text_channel("games")
    await tournaments.start(casino)
    page = await start(casino)
    await pick(casino, page, "setup-channels", games)
    await tap(casino, page, "Next", "Next", "Next", "Next")
    assert f"cancel the tournament in {casino.channel.mention}" in text_of(page)
    form = await tap(casino, page, "Save")
    assert form.modal["title"] == "Cancel the tournament?"
    assert (await settings(casino)).channels == ()
    await casino.ada.submit_modal(form, {"reason": ""})
    assert (await settings(casino)).channels == (games.id,)
    assert "cancelled" in text_of(tournaments.card(casino)).lower()
    await tap(casino, page, "Post it")
    (invitation,) = casino.public(games)
    assert "Balance" in said(await casino.tap(casino.bob, invitation, "Play"))


async def test_picking_several_channels_closes_no_table_in_them_and_checks_each(casino):
    first, mute = (casino.guild.create_text_channel(name) for name in ("first", "mute"))
    last = casino.guild.create_text_channel("last")
    await casino.deny("send_messages", channel=mute)
    page = await start(casino)
    await casino.ada.select(page, [first, mute, last], custom_id=control(page, "setup-channels"))
    await tap(casino, page, "Next", "Next", "Next", "Next")
    await casino.play(casino.bob, 10, last)
    await tap(casino, page, "Save")
    assert await casino.chips(casino.bob) == (990, 10)
    assert f"I checked {first.mention} and {last.mention}" in text_of(page)
    assert f"I couldn't post in {mute.mention}. I need **Send Messages**" in text_of(page)


async def test_a_channel_that_is_deleted_before_saving_does_not_lock_the_server(casino):
    doomed = casino.guild.create_text_channel("doomed")
    page = await start(casino)
    await pick(casino, page, "setup-channels", doomed)
    await tap(casino, page, "Next", "Next", "Next", "Next")
    casino.env.backend.delete_channel(doomed.id)
    await tap(casino, page, "Save")
    assert "was deleted" in text_of(page)
    assert await settings(casino) == DEFAULTS


async def test_a_refused_change_saves_none_of_the_others(casino):
    await casino.admin("set", rule="max_bet", value="100", channel=casino.channel)
    page = await start(casino)
    await tap(casino, page, "Only here", "Next", "Next", "Next", "Big", "Next")
    assert "Change that channel's limits first" in said(await tap(casino, page, "Save"))
    assert await settings(casino) == DEFAULTS


async def test_after_a_restart_it_starts_again_and_saves_nothing(casino):
    page = await start(casino)
    await tap(casino, page, "Only here", "Next", "Next", "Next", "Next")
    await casino.restart()
    await tap(casino, page, "Save")
    assert "had expired" in text_of(page)
    assert await settings(casino) == DEFAULTS


@pytest.mark.parametrize("keeps_the_role", [True, False])
async def test_a_manager_can_save_only_while_they_have_the_role(casino, keeps_the_role):
    show_to_everyone(casino)
    role = casino.guild.create_role("Croupier")
    await casino.admin("manager", role=role)
    max_ = casino.member("Max", roles=[role])
    panel = private_message(await max_.slash(casino.channel, "blackjack-admin rules"))
    page = private_message(await casino.tap(max_, panel, "Set up"))
    for label in ("Only here", "Next", "Next", "Next", "Next"):
        await casino.tap(max_, page, label)
    if keeps_the_role:
        await casino.tap(max_, page, "Save")
    else:
        await casino.admin("manager", role=casino.guild.create_role("Other"))
        await casino.admin("roles moderator", role=role)
        assert REFUSED in said(await casino.tap(max_, page, "Save"))
    assert bool((await settings(casino)).channels) == keeps_the_role


async def test_every_page_is_translated_and_fits_a_phone(foreign, casino):
    await casino.admin("language", name=LOCALE)
    await casino.admin("grant", member=casino.bob, amount="25000000", reason="1")
    panel = private_message(await casino.admin("rules"))
    casino.env.http_requests.clear()
    page = private_message(await casino.tap(casino.ada, panel, pseudo("Set up")))
    labels = ("Only here", "Next", "Next", "My own…", "Next", "Big", "Next", "Save")
    await tap(casino, page, *map(pseudo, labels))
    assert list(buttons_of(page)) == [pseudo("Play")]
    texts = [text for each in casino.env.http_requests for text in readable(each.json)]
    assert escapes(texts) == []
    assert rows_that_wrap_in_any_language(casino.env.http_requests) == []
