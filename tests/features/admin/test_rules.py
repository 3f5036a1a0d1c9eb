from msgspec.structs import replace

from bot.engine.rulebook import rulebook
from bot.game.variants import PRESETS
from tests.support.admins import pick
from tests.support.casino import components_of, private_message, said, text_of
from tests.support.members import all_rules


async def test_a_high_roller_channel_from_the_panel(casino):
    vip = casino.guild.create_text_channel("vip")
    panel = private_message(await casino.admin("rules"))
    await pick(casino, panel, "rules-scope", vip)
    await pick(casino, panel, "rules-preset", "downtown")
    await casino.tap(casino.ada, panel, "Use this preset")
    form = await casino.tap(casino.ada, panel, "Bet limits…")
    await casino.ada.submit_modal(form, {"min_bet": "10k", "max_bet": "1m"})
    await casino.tap(casino.ada, panel, "Game")
    await pick(casino, panel, "rules-option", "blackjack_pays")
    assert f"**Blackjack pays** · {vip.mention}: **3:2**" in text_of(panel)
    await pick(casino, panel, "rules-value", "2:1")
    assert text_of(panel).count("** ✏️") == 15
    await casino.tap(casino.ada, panel, "Table")
    await pick(casino, panel, "rules-option", "turn_seconds")
    form = await casino.tap(casino.ada, panel, "Type a value…")
    await casino.ada.submit_modal(form, {"value": "1 min"})

    marked = [line for line in text_of(panel).splitlines() if line.endswith("✏️")]
    assert len(marked) == 3
    assert "Minimum bet: **10,000** ✏️" in marked
    assert len(components_of(panel)) <= 40
    assert "minimum bet here is 10,000" in said(await casino.play(casino.alice, 100, vip))
    assert "Minimum bet: **5**" in await all_rules(casino)

    await casino.tap(casino.ada, panel, "Back to 30 s")
    assert "Time to decide: **30 s**\n" in text_of(panel)
    await casino.tap(casino.ada, panel, "Use server's rules")
    await casino.tap(casino.ada, panel, "Use server's rules")
    assert await all_rules(casino, vip) == await all_rules(casino)


async def test_a_channel_overrides_the_server_and_its_threads_follow(casino):
    thread = casino.thread()
    await casino.slash(casino.alice, "play", thread)
    await casino.admin("set", rule="decks", value="2", channel=casino.channel)
    await casino.admin("preset", name="Single Deck")
    assert "Decks: **2**" in await all_rules(casino, thread)
    assert "Surrender: **no**" in await all_rules(casino, thread)
    await casino.admin("set", rule="decks", value="default", channel=thread)
    assert "Decks: **1**" in await all_rules(casino)


async def test_crossed_limits_are_refused_wherever_they_would_cross(casino):
    assert "from 1 to 5,000" in said(await casino.admin("set", rule="min_bet", value="6k"))
    await casino.admin("set", rule="min_bet", value="1k", channel=casino.channel)
    before = casino.dump()
    assert casino.channel.mention in said(await casino.admin("set", rule="max_bet", value="500"))
    assert casino.dump() == before


async def test_the_limits_that_are_submitted_are_those_that_hold(casino):
    panel = private_message(await casino.admin("rules"))
    form = await casino.tap(casino.ada, panel, "Bet limits…")
    await casino.set(max_bet="20k", decks=2)
    await casino.ada.submit_modal(form, {"min_bet": "500", "max_bet": "5,000"})
    rules = await all_rules(casino)
    assert all(part in rules for part in ("**500**", "**5,000**", "Decks: **2**"))


async def test_a_channels_limits_hold_even_if_they_were_the_servers(casino):
    panel = private_message(await casino.admin("rules", channel=casino.channel))
    form = await casino.tap(casino.ada, panel, "Bet limits…")
    await casino.ada.submit_modal(form, {"min_bet": "5", "max_bet": "5,000"})
    await casino.set(max_bet="20k")
    assert "Maximum bet: **5,000**" in await all_rules(casino)


async def test_a_change_for_the_server_names_the_channels_that_keep_their_own(casino):
    await casino.admin("set", rule="decks", value="2", channel=casino.channel)
    keeps = f"{casino.channel.mention} keeps its own"
    for answer in (
        said(await casino.admin("set", rule="decks", value="4")),
        said(await casino.admin("set", rule="decks", value="4")),
        said(await casino.admin("preset", name="european")),
    ):
        assert keeps in answer
        assert "whole server" not in answer
    assert keeps not in said(await casino.admin("set", rule="seats", value="3"))
    assert keeps not in said(await casino.admin("set", rule="decks", value="2"))


async def test_replacing_every_rule_asks_first_and_the_log_has_before_and_after(casino):
    await casino.set(max_bet="20k")
    panel = private_message(await casino.admin("rules"))
    before = casino.dump()
    await pick(casino, panel, "rules-preset", "downtown")
    assert "Decks: 6 → **2**" in text_of(panel)
    assert "Maximum bet" not in text_of(panel)
    await casino.tap(casino.ada, panel, "Cancel")
    await casino.tap(casino.ada, panel, "Back to defaults")
    assert "Maximum bet: 20,000 → **5,000**" in text_of(panel)
    assert casino.dump() == before
    await casino.tap(casino.ada, panel, "Back to defaults")
    log = said(await casino.admin("log"))
    assert "**Ada** changed the rules\nserver: Maximum bet: 20,000 → 5,000" in log


async def test_the_economy_is_a_page_of_the_panel(casino):
    panel = private_message(await casino.admin("rules", channel=casino.channel))
    await casino.tap(casino.ada, panel, "Economy")
    await pick(casino, panel, "rules-option", "daily_chips")
    form = await casino.tap(casino.ada, panel, "Type a value…")
    await casino.ada.submit_modal(form, {"value": "1k"})
    assert "**Daily amount** · whole server: **1,000**" in text_of(panel)
    assert "You claimed 1,000 chips!" in said(await casino.slash(casino.alice, "daily"))
    await casino.tap(casino.ada, panel, "Back to 200")
    await casino.tap(casino.ada, panel, "Game")
    assert text_of(panel).startswith(f"## Game · {casino.channel.mention}")


async def test_an_economy_setting_is_shown_and_reset_by_command(casino):
    await casino.economy(daily_chips=7)
    assert "whole server: **7**" in said(await casino.admin("economy", setting="daily_chips"))
    reset = await casino.admin("economy", setting="daily_chips", value="Default")
    assert "✅ Daily amount: 7 → **200**" in said(reset)


async def test_rules_shows_those_of_the_hand_and_what_changes_next(casino, stack):
    stack("10S 9H 6D 8C", "10S 9H 6D 8C")
    await casino.deal(casino.bob)
    await casino.set(surrender="no")
    now, later = (await all_rules(casino)).split("From the next round")
    assert "Surrender: **yes**" in now
    assert "Surrender: yes → **no**" in later

    await casino.solo(casino.alice, 10)
    await casino.set(decks=2, seats=3)
    now, later = (await all_rules(casino)).split("From the next round")
    assert "Surrender: **no**" in now
    assert later.count("→") == 1


async def test_rules_gives_a_home_games_real_largest_bet(casino):
    await casino.slash(casino.alice, "home start", stack="200")
    await casino.slash(casino.bob, "home join")
    await casino.slash(casino.alice, "home begin")
    assert "Maximum bet: **50**" in await all_rules(casino)


async def test_a_change_spares_the_dealt_hand_and_returns_placed_bets(casino, stack):
    stack("10S 9H 6D 8C")
    await casino.deal(casino.alice)
    await casino.play(casino.bob, 50)
    old_form = await casino.click(casino.alice, "Bet…")
    await casino.set(surrender="off", blackjack_pays="6 to 5")
    assert "New rules from the next round" in casino.text()
    assert await casino.chips(casino.bob) == (1000, 0)
    await casino.click(casino.alice, "Surrender")
    assert "Blackjack pays: 3:2 → **6:5** · Surrender: yes → **no**" in casino.text()
    assert "Bets were refunded to **Bob**" in casino.text()
    assert "rules have changed" in said(await casino.alice.submit_modal(old_form, {"amount": "5"}))
    assert await casino.chips(casino.alice) == (950, 0)


async def test_a_channels_preset_outlasts_a_change_to_the_servers(casino):
    await casino.admin("preset", name="classic", channel=casino.channel)
    before = await all_rules(casino)
    await casino.admin("preset", name="pontoon")
    assert await all_rules(casino) == before


async def test_a_sleeping_table_says_what_changed_without_a_new_message(casino, stack):
    stack("AS 9H KD 7C")
    await casino.deal(casino.alice)
    message = casino.table().id
    await casino.wait(7200)
    await casino.set(decks=8)
    assert casino.table().id == message
    assert "Decks: 6 → **8**" in casino.text()


async def test_autocomplete(casino):
    async def offered(command, option, typed, **filled):
        name = f"blackjack-admin {command}"
        choices = await casino.ada.autocomplete(casino.channel, name, option, typed, **filled)
        return [choice["value"] for choice in choices]

    assert await offered("preset", "name", "EUR") == ["european"]
    assert await offered("set", "rule", "soft") == ["hit_soft_17"]
    assert await offered("set", "value", "", rule="double_on") == ["any", "9-11", "10-11"]
    assert await offered("set", "value", "2k", rule="min_bet") == ["2000"]
    assert await offered("set", "value", "2", rule="nonsense") == []
    assert await offered("economy", "setting", "gift") == ["gift_cap", "gift_account_days"]


async def test_a_game_brings_its_usual_rules_but_for_those_that_the_admin_set(casino):
    classic = await all_rules(casino)
    await casino.set(variant="pontoon")
    assert "House edge: 0.52%" in await all_rules(casino)
    await casino.set(variant="blackjack")
    assert await all_rules(casino) == classic
    await casino.set(decks=8, variant="pontoon")
    assert "Decks: **8**" in await all_rules(casino)


async def test_a_preset_changes_the_game_and_leaves_limits_timers_and_style(casino):
    vip = casino.guild.create_text_channel("vip")
    await casino.set(max_bet="1m", turn_seconds=60, look="words", solo_games="no", decks=1)
    await casino.admin("set", rule="min_bet", value="10k", channel=vip)
    kept = {"max_bet": 10**6, "turn_seconds": 60, "look": "words", "solo_games": False}

    reply = said(await casino.admin("preset", name="spanish"))
    assert "Maximum bet" not in reply
    assert "keeps its own rules" not in reply
    await casino.admin("preset", name="pontoon", channel=vip)
    book = await casino.bot.engine.read(rulebook, casino.guild.id)
    assert book.rules(casino.channel.id) == replace(PRESETS["spanish"], **kept)
    assert book.rules(vip.id) == replace(PRESETS["pontoon"], min_bet=10_000, **kept)
    await casino.set(max_bet="2m")
    book = await casino.bot.engine.read(rulebook, casino.guild.id)
    assert book.rules(vip.id).max_bet == 2 * 10**6
