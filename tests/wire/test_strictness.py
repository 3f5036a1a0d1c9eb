"""The real process, under the ways that Discord is reported to behave."""

import asyncio
import re
from contextlib import closing

import pytest

from bot.features.tournaments import store
from bot.game.tournament import Stage, TournamentState, TournamentTerms
from bot.store.displays import Place
from bot.store.schema import open_writer, snapshot_of
from tests.wire import friends
from tests.wire.fake_discord import FakeDiscord
from tests.wire.messages import buttons_of, text_of
from tests.wire.player import (
    in_mid_hand,
    is_moved_notice,
    next_label,
    set_rule,
    stored_tables,
    table_in,
    tables_in,
    tap,
    until,
    version_shown,
)
from tests.wire.rate_limits import RateLimits
from tests.wire.servers import APP_ID, CHANNEL_ID, GUILD_ID, MANAGE_SERVER

THREAD = CHANNEL_ID + 1


@pytest.fixture
async def fake(tmp_path):
    async with FakeDiscord(channels=2) as fake:
        fake.threads[THREAD] = CHANNEL_ID
        fake.stored = lambda channel=CHANNEL_ID: stored_tables(tmp_path)[channel]

        async def start():
            with (tmp_path / "log").open("a") as log:
                fake.bot = await fake.spawn("-m", "bot", cwd=tmp_path, stderr=log)

        fake.start, fake.log = start, (tmp_path / "log").read_text
        yield fake
        assert not fake.unknown_routes
    assert "ERROR" not in fake.log()


async def answer_to(fake, command, options=None, **who):
    asked = await fake.slash(command, options, **who)
    await until(lambda: text_of(asked.message))
    return text_of(asked.message)


@pytest.mark.parametrize("turns", ["in-order", "together"])
async def test_seven_friends_lose_no_tap(tmp_path, turns):
    counts = await friends.play(tmp_path, turns, rounds=2)
    # Blackjacks can leave nothing to decide, but those who do not bet ahead always tap Bet again.
    assert counts["taps"] >= len(friends.USERS) // 2
    assert counts["double taps"] > 0


@pytest.mark.parametrize(("host_ahead", "noticed"), [(0, False), (60, True), (-60, False)])
async def test_what_discord_has_already_failed_changes_nothing(fake, host_ahead, noticed):
    fake.host_clock_ahead = host_ahead
    await fake.start()
    setting = {"setting": "gift_account_days", "value": "0"}
    await answer_to(fake, "blackjack-admin economy", setting, permissions=MANAGE_SERVER)
    table = await in_mid_hand(fake)
    before, gift = fake.stored(), {"member": 2, "amount": "10"}
    async with fake.gateway.outage(noticed=noticed):
        failed = [
            await fake.slash("blackjack give", gift, wait=False),
            await fake.slash("blackjack hit", wait=False),
            await fake.click(table, buttons_of(table)["Hit"], wait=False),
        ]
        await asyncio.sleep(3.2)
        in_time = await fake.slash("blackjack give", gift, wait=False)
    await until(lambda: any("You gave" in text_of(each) for each in in_time.followups))
    await until(lambda: sum(request.status == 404 for request in fake.requests) == len(failed))
    assert "1,010" in await answer_to(fake, "blackjack balance", user=2)
    assert fake.stored() == before
    assert (await tap(fake, table, "Stand")).type == 7


@pytest.mark.parametrize("days", [7, -7])
async def test_nothing_goes_by_the_hosts_clock(fake, tmp_path, days):
    admin = {"permissions": MANAGE_SERVER}
    await fake.start()
    await answer_to(fake, "blackjack-admin posts winners", {"channel": CHANNEL_ID}, **admin)
    table = await in_mid_hand(fake)
    while fake.stored().live:
        await tap(fake, table, next_label(table))
    due = re.search(r"<t:(\d+)", await answer_to(fake, "blackjack daily"))[1]
    fake.bot.kill()
    await fake.bot.wait()
    with closing(open_writer(tmp_path / "blackjack.db")) as db:
        tomorrow = TournamentState(TournamentTerms(), fake.now() + 86_400)
        store.create(db, Place(GUILD_ID, CHANNEL_ID), tomorrow)

    fake.host_clock_ahead = days * 86_400
    await fake.start()
    await until(lambda: any("Tournament" in text_of(each) for each in fake.messages.values()))
    await asyncio.sleep(0.5)  # For whatever else the start sets off.
    with snapshot_of(tmp_path / "blackjack.db") as db:
        assert store.load(db, 1).state.stage is Stage.SCHEDULED
        assert db.execute("SELECT count(*) FROM podiums").fetchone() == (0,)
        assert db.execute("SELECT count(*) FROM scores WHERE week").fetchone() == (1,)
    assert f"<t:{due}" in await answer_to(fake, "blackjack daily")
    assert fake.log().count("clock is out") == 1


async def test_the_clock_follows_discords_after_the_host_has_slept(fake):
    await fake.start()
    for user, hours in enumerate([5, 0], 1):  # And back, as if it had run fast.
        fake.clock_ahead = hours * 3600
        await answer_to(fake, "blackjack balance")
        due = re.search(r"<t:(\d+)", await answer_to(fake, "blackjack daily", user=user))[1]
        assert int(due) == pytest.approx(fake.now() + 22 * 3600, abs=30)


async def test_clocks_wait_while_the_gateway_is_down(fake):
    await fake.start()
    table = await in_mid_hand(fake)
    await set_rule(fake, "turn_seconds", "5", user=2)
    while not (live := fake.stored().live) or live.round.rules.turn_seconds != 5:
        await tap(fake, table, next_label(table))
    before, shown = fake.stored(), text_of(table)
    async with fake.gateway.outage():
        await asyncio.sleep(6)
    await until(lambda: text_of(table) != shown)  # With a new deadline.
    assert fake.stored() == before
    await until(lambda: fake.stored() != before)


@pytest.mark.parametrize("kind", ["private", "locked"])
async def test_a_thread_that_the_bot_cannot_enter_is_played_by_tokens(fake, kind):
    getattr(fake, kind).add(THREAD)
    await fake.start()
    admin = {"channel": THREAD, "permissions": MANAGE_SERVER}
    assert "@mention me" in await answer_to(fake, "blackjack-admin check", **admin)
    table = await in_mid_hand(fake, channel=THREAD)
    while fake.stored(THREAD).live:
        await tap(fake, table, next_label(table))

    async def restart(minutes):
        fake.bot.kill()
        await fake.bot.wait()
        fake.clock_ahead += minutes * 60
        await fake.start()

    await restart(56)
    await tap(fake, table, "Bet again")
    assert table is table_in(fake, THREAD)
    assert version_shown(table) == fake.stored(THREAD).version

    await restart(0)
    await fake.slash("blackjack play", {"bet": "7"}, user=2, channel=THREAD)
    await until(lambda: re.search(r"user2 7|bet 7", text_of(table_in(fake, THREAD))))
    assert sum(request.status == 403 for request in fake.requests) < 12


async def test_a_table_that_is_deleted_in_a_private_thread_comes_back(fake):
    fake.private.add(THREAD)
    await fake.start()
    await set_rule(fake, "turn_seconds", "8")
    table = await in_mid_hand(fake, channel=THREAD)
    del fake.messages[int(table["id"])]
    await until(lambda: tables_in(fake, THREAD), 15)
    assert "Hit" in buttons_of(table_in(fake, THREAD))


async def test_an_edit_that_hangs_takes_no_stake_and_hides_no_hand(fake):
    await fake.start()
    table = await in_mid_hand(fake)
    release = fake.hang("PATCH", "*")
    await fake.slash("blackjack play", {"bet": "7"}, user=2)
    await asyncio.sleep(1.2)
    bet = asyncio.create_task(answer_to(fake, "blackjack play", {"bet": "9"}, user=3))
    stand = await fake.click(table, buttons_of(table)["Stand"])
    assert "didn't place your bet" in await bet
    await until(lambda: stand.followups)
    assert "balance" in text_of(stand.followups[0])

    await until(lambda: table_in(fake, CHANNEL_ID) is not table)
    release.set()
    await until(lambda: int(table["id"]) not in fake.messages or is_moved_notice(table))
    assert "user2 7" in text_of(table_in(fake, CHANNEL_ID))
    assert [player.id for player in fake.stored().bettors] == [2]


async def restart_without_tokens(fake):
    fake.bot.kill()
    await fake.bot.wait()
    fake.limits = RateLimits()
    await fake.start()


async def test_play_goes_on_past_a_channel_edit_that_never_comes_back(fake):
    await fake.start()
    old = await in_mid_hand(fake)
    fake.hang("PATCH", "/channels/*")
    await restart_without_tokens(fake)
    await until(lambda: table_in(fake, CHANNEL_ID) is not old)
    await fake.slash("blackjack play", {"bet": "7"}, user=2)
    await until(lambda: "user2 7" in text_of(table_in(fake, CHANNEL_ID)), 5)


async def test_a_channels_rate_limit_refuses_no_bet(fake):
    await fake.start()
    await in_mid_hand(fake)
    await restart_without_tokens(fake)
    await until(lambda: any(request.method == "PATCH" for request in fake.requests))
    for user, pause in enumerate((0.3, 0.3, 0.3, 1.4, 0), 2):
        assert "in for the next round" in await answer_to(
            fake, "blackjack play", {"bet": "5"}, user=user
        )
        await asyncio.sleep(pause)


async def test_a_form_opens_for_a_tap_that_arrives_late(fake):
    await fake.start()
    table = await in_mid_hand(fake)
    async with fake.gateway.outage(noticed=False):
        tapped = await fake.click(table, buttons_of(table)["Bet…"], wait=False)
        await asyncio.sleep(1.1)
    await until(lambda: tapped.type)
    assert tapped.type == 9


async def test_an_app_added_without_its_bot_gives_the_invite_link(fake):
    fake.without_bot.update(fake.guilds)
    added = {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}
    fake.application["integration_types_config"] = {"0": added}
    await fake.start()
    assert "Add App" in fake.log()
    for command in ("blackjack play", "blackjack strategy", "blackjack-admin check"):
        answer = await answer_to(fake, command, permissions=MANAGE_SERVER)
        assert answer.count(f"oauth2/authorize?client_id={APP_ID}&scope=bot") == 1
        assert "permission " not in answer


async def test_a_chart_that_an_edit_will_not_take_comes_in_a_new_message(fake):
    await fake.start()
    fake.fail("PATCH", "/webhooks/*", 400, code=50035)
    asked = await fake.slash("blackjack strategy")
    await until(lambda: asked.followups, 60)
    assert [file["filename"] for file in asked.followups[0]["attachments"]] == ["chart.png"]


async def test_the_entry_point_of_an_application_with_activities_is_kept(fake):
    launch = {"id": "1", "name": "launch", "description": "", "type": 4, "handler": 2}
    fake.commands = [launch]
    await fake.start()
    assert [each["name"] for each in fake.commands] == [
        "blackjack",
        "blackjack-admin",
        "bj",
        "launch",
    ]
    assert fake.commands[-1].items() >= launch.items()
