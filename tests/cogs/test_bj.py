"""`/bj`: a member's own table, where the channel can watch."""

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.session import public_tables
from bot.store import history
from bot.store.schema import snapshot_of
from bot.ui.table.solo import FRONT_DOOR
from tests.support.casino import buttons_of, private_message, said, text_of

WIN, LOSS, BLACKJACK = "10S 9H 10D 8C", "10S 10H 7D 9C", "AS 9H KD 8C"


def are_private(casino):
    """For each round in the history, whether it is closed to other members."""
    with snapshot_of(casino.path) as db:
        return [past.is_private for past in history.everything(db, None)]


async def test_it_is_one_command_with_one_option_for_servers_only(casino):
    listed = await casino.bot.http.get_global_commands(casino.bot.application_id)
    (command,) = (each for each in listed if each["name"] == "bj")
    assert [(each["name"], each["required"]) for each in command["options"]] == [("bet", False)]
    assert command["contexts"] == [0]


async def test_it_deals_in_public_and_only_interactions_routes_are_used(casino, stack):
    stack(WIN, LOSS, BLACKJACK)
    alice, before = casino.alice, len(casino.env.http_requests)
    table = await casino.bj(alice, 100)
    assert not table.ephemeral
    assert "`10♠` `10♦` **20**" in text_of(table)
    assert "8♣" not in text_of(table)
    for label in ("Stand", "Bet again", "Stand"):
        assert not (await casino.tap(alice, table, label)).followups
    assert "You lose 100" in text_of(casino.table())
    assert "Share" not in buttons_of(table)
    newer = await casino.bj(alice, 10)
    assert [each.id for each in casino.public()] == [newer.id]
    routes = {each.path.split("/")[1] for each in casino.env.http_requests[before:]}
    assert routes == {"interactions", "webhooks"}
    assert are_private(casino) == [False] * 3
    assert "+100" in said(await casino.slash(casino.bob, "history", round="1-1"))


async def test_the_bet_form_and_the_insurance_form_redraw_it(casino, stack):
    stack("10S AH 10D 8C")
    alice = casino.alice
    table = await casino.bj(alice)
    await alice.submit_modal(await casino.tap(alice, table, "Bet…"), {"amount": "80"})
    await alice.submit_modal(await casino.tap(alice, table, "Insure less…"), {"amount": "5"})
    await casino.tap(alice, table, "Stand")
    assert "You win 75" in text_of(casino.table())
    assert are_private(casino) == [False]


async def test_an_old_table_is_removed_only_while_its_token_lasts(casino, stack):
    stack(*[BLACKJACK] * 4)
    alice = casino.alice
    old = await casino.bj(alice, 10)
    await casino.wait(600)  # The session has retired, but the token has not run out.
    kept = await casino.bj(alice, 10)
    assert [each.id for each in casino.public()] == [kept.id] != [old.id]
    await casino.wait(901)
    await casino.bj(alice)
    assert len(casino.public()) == 2
    await casino.tap(alice, kept, "Bet again")  # That gives it a fresh token.
    await casino.bj(alice, 10)
    assert len(casino.public()) == 1


async def test_a_member_who_keeps_posting_tables_gets_private_ones_for_a_while(casino):
    for _ in range(public_tables.MOST_POSTS_A_MINUTE):
        assert not (await casino.bj(casino.alice)).ephemeral
    asked = await casino.alice.slash(casino.channel, "bj")
    assert asked.response.ephemeral
    assert "this one is private" in said(asked)
    assert not (await casino.bj(casino.bob)).ephemeral
    await casino.wait(61)
    assert not (await casino.bj(casino.alice)).ephemeral
    assert len(casino.public()) == 2


async def test_tables_that_cannot_be_deleted_do_not_pile_up(casino):
    casino.env.inject_error("DELETE", "/webhooks/*", status=403, code=50013, times=100)
    for _ in range(6):
        await casino.bj(casino.alice)
    assert len(casino.public()) == public_tables.MOST_MESSAGES


@pytest.mark.parametrize("label", ["Hit", "Stand", "Hint"])
async def test_a_bystander_is_offered_a_hand_and_changes_nothing(casino, stack, label):
    stack(WIN, LOSS, BLACKJACK)
    alice, bob = casino.alice, casino.bob
    await casino.deal(bob)  # Their tap must not reach this hand either.
    table = await casino.bj(alice, 100)
    before = text_of(table)
    offer = private_message(await casino.tap(bob, table, label))
    assert "hand of your own" in text_of(offer)
    assert await casino.chips(bob) == (900, 100)
    await casino.tap(bob, offer, "Bet 10")
    assert "You win 15" in text_of(offer)
    assert text_of(table) == before
    assert await casino.chips(alice) == (900, 100)


async def test_a_bystander_on_a_break_is_offered_nothing(casino):
    question = private_message(await casino.slash(casino.bob, "account break", duration="1d"))
    await casino.tap(casino.bob, question, next(iter(buttons_of(question))))
    answer = private_message(await casino.tap(casino.bob, await casino.bj(casino.alice), "Bet…"))
    assert "on a break" in text_of(answer)
    assert buttons_of(answer) == {}


async def muted(casino):
    denied = discord.Permissions(send_messages=True).value
    overwrite = Overwrite(casino.alice.id, OverwriteType.MEMBER, 0, denied)
    casino.env.backend.set_overwrite(casino.channel.id, overwrite)


@pytest.mark.parametrize(
    "stop",
    [lambda c: c.set(solo_public="no"), lambda c: c.deny("send_messages"), muted],
    ids=["option", "bot", "member"],
)
async def test_it_is_private_where_it_may_not_be_posted(casino, stack, stop):
    stack(BLACKJACK)
    await stop(casino)
    assert (await casino.bj(casino.alice, 100)).ephemeral
    assert casino.public() == []
    assert are_private(casino) == [True]


async def test_a_banned_member_finishes_their_hand_in_private(casino, stack):
    stack(WIN)
    await casino.solo(casino.alice, 100)
    await casino.admin("ban", member=casino.alice, reason="x")
    await casino.tap(casino.alice, await casino.bj(casino.alice), "Stand")
    assert "banned" in text_of(await casino.bj(casino.alice))
    assert casino.public() == []
    assert are_private(casino) == [True]


async def test_once_the_option_is_off_a_public_table_deals_in_private(casino, stack):
    stack(BLACKJACK, LOSS)
    table = await casino.bj(casino.alice, 100)
    before = text_of(table)
    await casino.set(solo_public="no")
    private = private_message(await casino.tap(casino.alice, table, "Bet again"))
    await casino.tap(casino.alice, private, "Stand")
    assert text_of(table) == before
    assert are_private(casino) == [False, True]


async def test_a_private_round_never_reaches_a_public_table(casino, stack):
    stack(BLACKJACK, LOSS)
    alice = casino.alice
    table = await casino.bj(alice, 100)
    before = text_of(table)
    private = await casino.solo(alice, 77)
    for label in ("Bet again", "Options"):
        await casino.tap(alice, table, label)
    await casino.tap(alice, private, "Stand")
    await casino.tap(alice, table, "Bet again")
    assert text_of(table) == before
    assert "7♦" not in text_of(await casino.bj(alice))
    assert are_private(casino) == [False, True]


async def test_a_private_hand_that_is_brought_into_the_channel_is_public(casino, stack):
    stack(WIN)
    alice = casino.alice
    private = await casino.solo(alice, 100)
    table = await casino.bj(alice)
    assert "**20**" in text_of(table)
    await casino.tap(alice, private, "Stand")
    assert "You win 100" in text_of(table)
    assert are_private(casino) == [False]


async def test_a_typed_move_reaches_the_public_table(casino, stack):
    stack(WIN)
    table = await casino.bj(casino.alice, 100)
    await casino.slash(casino.alice, "stand")
    assert "You win 100" in text_of(table)


@pytest.mark.parametrize("bet", [None, 10])
async def test_a_private_hand_that_timed_out_is_reported_in_private(casino, stack, bet):
    stack(LOSS, BLACKJACK)
    await casino.solo(casino.alice, 77)
    await casino.wait(3601)
    asked = await casino.alice.slash(casino.channel, "bj", **({"bet": "10"} if bet else {}))
    assert "**−77**" in said(asked)
    assert "away" not in casino.text()


async def test_a_button_that_opens_the_front_door_reports_a_hand_that_timed_out(casino, stack):
    stack(LOSS)
    await casino.solo(casino.alice, 77)
    await casino.wait(3601)
    answer = await casino.tap(casino.alice, await casino.post_button(FRONT_DOOR()), "Tap")
    assert "**−77**" in said(answer)


async def test_hints_coaching_help_and_refusals_are_private(casino, stack):
    stack("10S 6H 3D 10C 10H", WIN)
    alice = casino.alice
    table = await casino.bj(alice)
    await casino.choose(alice, table, coaching="on")
    await alice.submit_modal(await casino.tap(alice, table, "Bet…"), {"amount": "1000"})
    with casino.patience(12):
        assert "How to play" in said(await casino.tap(alice, table, "Help"))
        assert "1,000" in said(await casino.tap(alice, table, "Double"))
        assert "Stand" in said(await casino.tap(alice, table, "Hit"))
        assert "Stand" in said(await casino.tap(alice, table, "Review"))
        assert (await casino.bj(alice, 100)).ephemeral  # She has nothing left.
        await casino.slash(alice, "daily")
        table = await casino.bj(alice, 100)
        assert "Stand" in said(await casino.tap(alice, table, "Hint"))
    assert [each.id for each in casino.public()] == [table.id]


@pytest.mark.parametrize("answer", ["Go back", "Do it anyway"])
@pytest.mark.parametrize("restart", [False, True])
async def test_a_costly_move_is_confirmed_in_private(casino, stack, answer, restart):
    stack(f"{WIN} 5S")
    alice = casino.alice
    table = await casino.bj(alice, 100)
    await casino.wait(1000)
    question = private_message(await casino.tap(alice, table, "Hit"))
    if restart:  # The table's token is lost, so the question turns into the table.
        await casino.restart()
    await casino.tap(alice, question, answer)
    shown = question if restart else table
    assert ("You lose 100" in text_of(shown)) == (answer == "Do it anyway")
    assert ("Stand" in buttons_of(shown)) == (answer == "Go back")
    assert len(casino.channel.history(viewer=alice)) == 1 + restart


async def test_a_deleted_table_loses_no_hand_and_logs_no_warning(casino, stack, caplog):
    stack(f"{WIN} 5S")
    alice = casino.alice
    table = await casino.bj(alice, 100)
    question = private_message(await casino.tap(alice, table, "Hit"))
    casino.env.backend.delete_message(casino.channel.id, table.id)
    await casino.tap(alice, question, "Go back")
    assert "Stand" in buttons_of(question)
    await casino.tap(alice, await casino.bj(alice), "Stand")
    assert await casino.chips(alice) == (1100, 0)
    assert [each for each in caplog.records if each.levelname == "WARNING"] == []


async def test_a_member_without_the_channels_role_or_on_a_break_posts_nothing(casino):
    question = private_message(await casino.slash(casino.ada, "account break", duration="1d"))
    await casino.tap(casino.ada, question, next(iter(buttons_of(question))))
    assert (await casino.bj(casino.ada)).ephemeral
    await casino.admin("roles require", role=casino.guild.roles["Staff"], channel=casino.channel)
    assert (await casino.bj(casino.alice)).ephemeral
    assert casino.public() == []


async def test_its_buttons_outlast_a_restart(casino, stack):
    stack(WIN, BLACKJACK, BLACKJACK)
    table = await casino.bj(casino.alice, 100)
    await casino.restart()
    for label in ("Stand", "Bet again"):
        await casino.tap(casino.alice, table, label)
    assert "You win 150" in text_of(table)
    await casino.bj(casino.alice, 10)
    assert len(casino.public()) == 1
    assert are_private(casino) == [False] * 3


async def test_a_hand_that_could_not_be_posted_is_shown_in_private(casino, stack):
    stack(WIN)
    casino.env.inject_error("POST", "/interactions/*", status=500, times=1)
    table = await casino.bj(casino.alice, 100)
    assert table.ephemeral
    assert "Stand" in buttons_of(table)


async def test_a_result_that_could_not_be_posted_is_one_private_message(casino, stack):
    stack("10S 6H 10D 5C 2S 3D 10H")
    table = await casino.bj(casino.alice, 100)
    casino.env.inject_error("POST", "/interactions/*", status=404, code=10008, times=1)
    await casino.tap(casino.alice, table, "Stand")
    await casino.wait(5)
    _, result = casino.channel.history(viewer=casino.alice)
    assert result.flags.ephemeral
    assert "You win 100" in text_of(result)


@pytest.mark.parametrize(
    ("balance", "hands", "bets"),
    [(1000, 1, [10, 50, 100]), (60, 1, [10, 50]), (200, 3, [10, 50]), (7, 1, [5]), (12, 3, [5])],
)
async def test_the_front_door_offers_bets_that_work(casino, stack, balance, hands, bets):
    alice = casino.alice
    await casino.economy(starting_chips=balance)
    table = await casino.bj(alice)
    await casino.choose(alice, table, hands=hands)
    assert "Alice's table" in text_of(table)
    assert f"**{balance:,} chips**" in text_of(table)
    offered = [label for label in buttons_of(table) if label.startswith("Bet ")]
    assert offered == [f"Bet {bet}" for bet in bets]
    assert not (await casino.tap(alice, table, offered[-1])).followups
    assert "Dealer" in text_of(table)


async def open_menu(casino):
    return private_message(await casino.tap(casino.alice, await casino.bj(casino.alice), "More"))


async def test_the_menu_brings_up_the_shared_table(casino, stack):
    stack(WIN)
    alice, menu = casino.alice, await open_menu(casino)
    await casino.tap(alice, menu, "Play with friends")
    assert "Go to the table" in text_of(menu)
    shared = casino.public()[-1]
    await casino.tap(casino.bob, shared, "Bet 10")
    await casino.tap(alice, shared, "Bet 10")
    assert await casino.chips(alice) == await casino.chips(casino.bob) == (990, 10)


async def test_the_menu_joins_an_open_tournament_or_links_to_one_elsewhere(casino):
    alice = casino.alice
    assert "Tournament" not in buttons_of(await open_menu(casino))
    await casino.admin("tournament start")
    elsewhere = await casino.bj(alice, channel=casino.guild.create_text_channel("other"))
    link = f"/{casino.channel.id}/{casino.public()[-1].id}"
    assert link in said(await casino.tap(alice, elsewhere, "More"))
    card = private_message(await casino.tap(alice, await open_menu(casino), "Tournament"))
    played = await casino.tap(alice, card, "Play")
    assert "Qualifying" in text_of(played.response or card)


async def test_every_button_of_the_menu_answers_in_private(casino):
    labels = list(buttons_of(await open_menu(casino)))
    assert {"Daily", "Training", "Leaderboard", "Help"} <= set(labels)
    for label in labels[1:]:
        menu = await open_menu(casino)
        before = text_of(menu)
        with casino.patience(12):
            answer = await casino.tap(casino.alice, menu, label)
        assert text_of(menu) != before or private_message(answer)
    assert len(casino.public()) == 1
