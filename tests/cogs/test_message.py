"""Where the table's message lives, and the pings around it."""

import asyncio

import pytest

from tests.support.casino import said

HAND = "10S 9H 2D 8C 2S 2H"


async def test_play_brings_the_table_down_but_not_twice_in_mid_round(casino, stack):
    stack("2S 10H 9C 3D 8H 10C 4S")
    await casino.deal(casino.alice, casino.bob)
    await casino.carol.send(casino.channel, "chatter")
    moved = (await casino.slash(casino.bob, "play")).response
    assert casino.public()[-1].id == casino.table().id == moved.id
    await casino.wait(20)
    await casino.click(casino.alice, "Hit")
    assert "just moved" in said(await casino.slash(casino.bob, "play"))
    await casino.wait(10)
    await casino.slash(casino.bob, "play")
    assert casino.table().id > moved.id


async def test_a_typed_bet_that_is_dealt_or_finds_the_table_idle_is_answered_by_it(casino, stack):
    stack("AS 9H KD 7C", "AS 9H KD 7C")
    await casino.deal(casino.alice)
    for pause in (1, 300):
        await casino.wait(pause)
        before = casino.table().id
        moved = (await casino.play(casino.alice, 10)).response
        assert casino.table().id == moved.id != before


async def test_an_old_message_is_posted_again(casino, stack):
    stack("AS 9H KD 7C", HAND)
    await casino.deal(casino.alice)
    first = casino.table().id
    await casino.wait(55 * 60)
    await casino.click(casino.alice, "Bet again")
    assert casino.table().id > first
    assert "Hit" in casino.enabled()


async def test_an_old_copy_that_could_not_be_deleted_takes_no_moves(casino, stack):
    stack(HAND)
    await casino.deal(casino.alice)
    old = casino.table()
    casino.env.inject_error("DELETE", "/channels/*", status=503)
    await casino.slash(casino.alice, "play")
    await casino.wait(16)
    await casino.play(casino.bob, 5)
    assert "old copy" in said(await casino.alice.click(old, label="Hit"))
    assert "**12**" in casino.text()


@pytest.mark.parametrize("answers", [True, False])
async def test_a_slow_player_is_pinged_once_and_the_ping_is_removed(casino, stack, answers):
    stack("10S 10H 9C 9D 8H 10C")
    await casino.deal(casino.alice, casino.bob)
    posts = len(casino.requests("POST", "/messages"))
    await casino.wait(12)
    assert casino.pings() == []
    await casino.wait(10)
    (ping,) = casino.pings()
    assert [user.id for user in ping.mentions] == [casino.alice.id]
    assert casino.table().jump_url in ping.content
    await (casino.click(casino.alice, "Stand") if answers else casino.wait(8))
    assert casino.pings() == []
    assert len(casino.requests("POST", "/messages")) == posts + 1


async def test_a_restart_removes_a_ping_left_behind(casino, stack):
    stack("10S 10H 9C 9D 8H 10C")
    await casino.deal(casino.alice, casino.bob)
    await casino.wait(20)
    await casino.restart()
    assert casino.pings() == []


async def test_a_failed_edit_is_tried_again_and_the_clock_waits_for_it(casino, stack):
    stack(HAND)
    await casino.play(casino.alice, 100)
    casino.env.inject_error("PATCH", "*", status=503, times=3)
    await casino.wait(15)
    assert "Hit" not in casino.enabled()
    await casino.wait(14)
    await casino.wait(27)
    assert "Hit" in casino.enabled()


async def test_a_slow_commit_is_acknowledged_first(casino, stack, monkeypatch):
    stack(HAND)
    await casino.deal(casino.alice)
    write = casino.bot.database.write

    async def later(*job):
        await asyncio.sleep(4)
        return await write(*job)

    def slow_write(*job):
        return asyncio.ensure_future(later(*job))

    monkeypatch.setattr(casino.bot.database, "write", slow_write)
    monkeypatch.setattr("bot.ui.discord.reply.ANSWER_SECONDS", 2.5)
    click = await casino.click(casino.alice, "Hit")
    await casino.wait(4)
    assert click.acknowledged
    assert "**14**" in casino.text()
    command = await casino.slash(casino.alice, "hit")
    await casino.wait(4)
    assert "**16**" in said(command)


async def test_an_answer_that_meets_a_passing_failure_is_sent_again(casino):
    casino.env.inject_error("POST", "/interactions/*", status=503)
    assert "1,000" in said(await casino.slash(casino.alice, "balance"))


async def test_naming_someone_who_has_left_the_server_is_answered(casino):
    casino.guild.remove_member(casino.bob)
    refusal = said(await casino.slash(casino.alice, "balance", member=casino.bob.user))
    assert "aren't in this server" in refusal
    assert len(casino.env.errors) == 1  # SimCord notes whatever reaches the error handler.


async def test_a_restart_removes_the_old_copy_of_a_table_moved_in_its_sleep(casino, stack):
    stack("AS 9H KD 7C")
    await casino.deal(casino.alice)
    await casino.wait(300)
    casino.env.inject_error("DELETE", "/channels/*", status=503)
    await casino.slash(casino.alice, "play")
    assert len(casino.tables()) == 2
    await casino.restart()
    assert len(casino.tables()) == 1


def delete_table(casino):
    casino.env.backend.delete_message(casino.channel.id, casino.table().id)


async def test_a_table_deleted_in_mid_hand_is_back_by_half_time_with_time_to_play(casino, stack):
    stack("2S 9H 3D 8C")
    await casino.deal(casino.alice)
    delete_table(casino)
    await casino.wait(15)
    assert "`2♠` `3♦` **5**" in casino.text()
    await casino.wait(25)
    assert "Hit" in casino.enabled()


async def test_deleting_every_copy_does_not_stop_the_round(casino, stack):
    stack("10S 9H 10D 8C")
    await casino.deal(casino.alice)
    for _ in range(2):
        delete_table(casino)
        await casino.wait(15)
    await casino.wait(15)
    assert await casino.chips(casino.alice) == (1100, 0)


async def test_no_hand_times_out_while_discord_is_out_of_reach(casino, stack):
    stack("10S 9H 10D 8C")
    await casino.deal(casino.alice)
    casino.env.inject_error("PATCH", "*", status=503, times=7)
    await casino.wait(275)  # The eighth try, which works, is 253 seconds in.
    assert await casino.chips(casino.alice) == (900, 100)
    await casino.wait(10)
    assert await casino.chips(casino.alice) == (1100, 0)


async def test_nothing_is_staked_while_the_table_cannot_be_shown(casino, stack):
    stack("10S 9H 10D 8C", HAND)
    await casino.deal(casino.alice)
    casino.env.inject_error("PATCH", "*", status=503, times=None)
    await casino.slash(casino.alice, "stand")
    await casino.wait(5)
    for path in ("/interactions/*", "/channels/*"):
        casino.env.inject_error("POST", path, status=503)
    assert "didn't place your bet" in said(await casino.play(casino.alice, 100))
    assert await casino.chips(casino.alice) == (1100, 0)


async def test_after_a_failed_edit_a_bet_shows_the_table_by_its_own_response(casino, stack):
    stack("10S 9H 10D 8C", HAND)
    await casino.deal(casino.alice)
    casino.env.inject_error("PATCH", "*", status=503)
    await casino.slash(casino.alice, "stand")
    assert not (await casino.play(casino.alice, 100)).ephemeral
    assert "`10♠` `2♦` **12**" in casino.text()


async def test_bets_go_back_rather_than_be_dealt_where_they_cannot_be_shown(casino):
    await casino.play(casino.alice, 100)
    casino.env.inject_error("PATCH", "*", status=403, code=50001, times=None)
    for path in ("/channels/*", "/webhooks/*"):
        casino.env.inject_error("POST", path, status=403, code=50001, times=None)
    await casino.play(casino.bob, 100)
    assert await casino.chips(casino.alice) == await casino.chips(casino.bob) == (1000, 0)


async def test_a_table_deleted_after_half_time_is_back_before_time_is_up(casino, stack):
    stack("2S 9H 3D 8C")
    await casino.deal(casino.alice)
    await casino.wait(20)
    delete_table(casino)
    await casino.wait(30)
    assert "Hit" in casino.enabled()


async def test_a_tap_that_was_refused_privately_is_not_used_to_paint(casino, stack):
    stack("2S 9H 3D 8C")
    await casino.deal(casino.alice)
    casino.env.inject_error("PATCH", "*", status=503)
    await casino.wait(14)
    casino.env.inject_error("POST", "/interactions/*", status=503)
    refused = await casino.click(casino.alice, "Double")
    await casino.wait(60)
    assert "didn't place your bet" in said(refused)
    assert "Hit" not in casino.enabled()
