"""A member's own table."""

import pytest

from bot.session import registry
from bot.store import database, tables
from bot.store.schema import open_writer, snapshot_of
from tests.support.casino import buttons_of, label_of, private_message, said, text_of

WIN, LOSS, BLACKJACK = "10S 9H 10D 8C", "10S 10H 7D 9C", "AS 9H KD 8C"


def stored(casino):
    with snapshot_of(casino.path) as db:
        return [each for each in tables.load_readable(db, tables.every_id(db)) if each.owner]


async def test_the_command_deals_in_its_own_private_response(casino, stack):
    stack(WIN, LOSS)
    alice, before = casino.alice, len(casino.env.http_requests)
    table = await casino.solo(alice, 100)
    assert table.ephemeral
    assert "`10♠` `10♦` **20**" in text_of(table)
    assert "8♣" not in text_of(table)
    assert not {"Deal", "Leave"} & buttons_of(table).keys()
    assert "Time" not in text_of(table)
    for label in ("Stand", "Bet again", "Stand"):
        await casino.tap(alice, table, label)
    assert "balance 1,000" in text_of(table)
    assert casino.public() == []
    assert [r.path.split("/")[-1] for r in casino.env.http_requests[before:]] == ["callback"] * 4


async def test_a_solo_round_counts_like_any_other(casino, stack):
    alice = casino.alice
    await casino.solo(alice)
    assert "Your solo table" in said(await casino.slash(alice, "fair seed", seed="Lucky7"))
    table = await casino.solo(alice, 100)
    await casino.wait(3601)
    assert "seeds Lucky7" in text_of(table)
    assert "came from the players' seeds" in said(await casino.slash(alice, "fair verify"))
    stack(WIN)
    table = await casino.solo(alice, 100)
    with casino.patience(12):
        assert "Stand" in said(await casino.tap(alice, table, "Hint"))
        await casino.tap(alice, table, "Stand")
        assert "Round 1-2" in said(await casino.tap(alice, table, "Review"))
        assert "2 rounds" in said(await casino.slash(alice, "stats"))
    assert "+100 on 100" in said(await casino.slash(alice, "history"))
    assert "Alice" in text_of((await casino.slash(alice, "leaderboard", by="winnings")).response)


async def test_the_same_hand_comes_back_after_a_restart_and_in_another_channel(casino, stack):
    stack(WIN)
    alice = casino.alice
    first = await casino.solo(alice, 100)
    await casino.wait(1800)
    await casino.restart()
    asked = await casino.slash(alice, "solo", casino.guild.create_text_channel("other"), bet="50")
    assert text_of(asked.response) == text_of(first)
    assert "didn't place that bet" in said(asked)
    await casino.tap(alice, asked.response, "Stand")
    assert await casino.chips(alice) == (1100, 0)
    await casino.tap(alice, first, "Hit")
    assert "**+100**" in text_of(first)


async def test_a_lasting_shoe_outlasts_idleness_and_the_channel(casino, stack):
    await casino.set(solo_shoe="yes")
    stack(BLACKJACK, BLACKJACK)
    thread = casino.thread()
    await casino.solo(casino.alice, 10, thread)
    casino.env.backend.delete_channel(thread.id)
    await casino.wait(200)
    assert casino.bot.sessions.active == {}
    assert not stored(casino)[0].awake
    await casino.solo(casino.alice, 10)
    with casino.patience():
        assert "solo shoe: 304 cards left" in said(await casino.slash(casino.alice, "rules"))


@pytest.mark.parametrize("restart", [False, True])
async def test_a_hand_left_for_an_hour_plays_out_whole_and_its_player_is_told(
    casino, stack, restart
):
    stack("2S AH 3D 7C 10S", BLACKJACK)
    alice = casino.alice
    await casino.solo(alice, 100)
    if restart:
        await casino.restart()
    await casino.wait(3590)
    assert await casino.chips(alice) == (900, 100)
    await casino.wait(20)
    assert await casino.chips(alice) == (900, 0)
    back = text_of(await casino.solo(alice))
    assert "`2♠` `3♦` `10♠` **15**" in back
    assert "away for an hour" in back
    assert "finished your last hand for you: **−100**" in text_of(await casino.solo(alice, 10))


async def test_a_double_or_a_late_tap_stakes_once(casino, stack):
    stack(BLACKJACK, BLACKJACK, BLACKJACK)
    alice = casino.alice
    old = await casino.solo(alice, 10)
    table = await casino.solo(alice)
    await casino.tap(alice, table, "Bet again")
    await alice.click(table, label=label_of(table, "Bet again"))
    assert "did nothing" in said(await casino.tap(alice, old, "Bet again"))
    assert text_of(old) == text_of(table)
    assert await casino.chips(alice) == (1030, 0)


async def test_it_follows_the_rules_of_the_channel_and_a_tap_never_bets_on_unseen_ones(
    casino, stack
):
    stack(BLACKJACK, BLACKJACK, BLACKJACK)
    alice = casino.alice
    table = await casino.solo(alice, 10)
    await casino.set(turn_seconds=10)
    await casino.tap(alice, table, "Bet again")
    await casino.set(blackjack_pays="6:5")
    assert "didn't place that bet" in said(await casino.tap(alice, table, "Bet again"))
    assert "3:2 → **6:5**" in text_of(table)
    await alice.submit_modal(await casino.tap(alice, table, "Bet…"), {"amount": "100"})
    assert await casino.chips(alice) == (1150, 0)
    assert "minimum is 5" in said(await casino.slash(alice, "solo", bet="1"))


@pytest.mark.parametrize(
    ("stop", "words"),
    [
        (lambda c: c.admin("ban", member=c.alice, reason="x"), "banned"),
        (lambda c: c.set(solo="off"), "switched off"),
        (lambda c: c.admin("channels add", channel=c.guild.create_text_channel("x")), "Try <#"),
    ],
    ids=["ban", "option", "channels"],
)
async def test_what_stops_a_bet_still_lets_the_hand_be_finished(casino, stack, stop, words):
    stack(WIN)
    alice = casino.alice
    await casino.solo(alice, 100)
    await stop(casino)
    table = await casino.solo(alice)
    await casino.tap(alice, table, "Stand")
    for label in ("Bet again", "Share"):
        assert words in said(await casino.tap(alice, table, label))
    assert words in said(await casino.slash(alice, "solo", bet="10"))
    assert await casino.chips(alice) == (1100, 0)


async def test_a_break_applies(casino):
    question = private_message(await casino.slash(casino.alice, "account break", duration="1d"))
    await casino.tap(casino.alice, question, next(iter(buttons_of(question))))
    assert "on a break" in said(await casino.slash(casino.alice, "solo", bet="10"))


async def test_a_typed_move_goes_to_the_shared_hand_first_and_then_to_the_solo_hand(casino, stack):
    stack("2S 9H 3D 8C 4S", WIN)
    alice = casino.alice
    await casino.solo(alice, 100)
    assert "**9**" in said(await casino.slash(alice, "hit"))
    await casino.deal(alice)
    await casino.slash(alice, "stand")
    assert await casino.chips(alice) == (1000, 100)
    await casino.wait(61)
    await casino.slash(alice, "stand")
    assert await casino.chips(alice) == (1000, 0)


@pytest.mark.parametrize("solo_hand_came_first", [True, False])
async def test_a_move_typed_too_late_shows_the_solo_hand_and_the_next_one_plays_it(
    casino, stack, solo_hand_came_first
):
    stack(WIN, WIN)
    alice = casino.alice
    steps = [lambda: casino.solo(alice, 100), lambda: casino.deal(alice)]
    for step in steps if solo_hand_came_first else reversed(steps):
        await step()
    await casino.wait(31)
    late = await casino.slash(alice, "surrender")
    assert "Stand" in buttons_of(late.response)
    assert "shared table is over, so that command did nothing" in said(late)
    assert await casino.chips(alice) == (1000, 100)
    assert "You win 100 chips!" in said(await casino.slash(alice, "stand"))


async def test_a_typed_move_reaches_a_solo_hand_right_after_a_shared_round(casino, stack):
    stack(WIN, WIN)
    await casino.deal(casino.alice)
    await casino.click(casino.alice, "Stand")
    await casino.solo(casino.alice, 100)
    assert "You win 100 chips!" in said(await casino.slash(casino.alice, "stand"))


async def test_a_typed_move_before_ones_turn_is_not_made_on_a_solo_hand(casino, stack):
    stack(WIN, "10S 10H 9C 9D 8H 10C")
    await casino.solo(casino.alice, 100)
    await casino.deal(casino.bob, casino.alice)
    assert "isn't your turn" in said(await casino.slash(casino.alice, "stand"))
    assert await casino.chips(casino.alice) == (800, 200)


async def test_someone_who_comes_back_broke_is_shown_why(casino, stack):
    stack(LOSS)
    await casino.solo(casino.alice, "all")
    await casino.wait(3601)
    asked = await casino.slash(casino.alice, "solo", bet="100")
    assert "away for an hour" in text_of(asked.response)
    assert "You have 0, and the minimum bet is 5" in said(asked)


async def test_sharing_posts_the_round_at_a_limited_rate(casino, stack):
    stack(WIN, *[BLACKJACK] * 6)
    alice = casino.alice
    table = await casino.solo(alice, 100)
    assert "Share" not in buttons_of(table)
    await casino.tap(alice, table, "Stand")
    await casino.tap(alice, table, "Share")
    (post,) = casino.public()
    assert "**Alice** **+100**" in text_of(post)
    assert buttons_of(post) == {}
    assert "shared that round" in said(await casino.tap(alice, table, "Share"))
    await casino.tap(alice, table, "Bet again")
    assert "Sharing is limited" in said(await casino.tap(alice, table, "Share"))
    for name in "ABCD":
        who = casino.member(name)
        last = await casino.tap(who, await casino.solo(who, 10), "Share")
    assert "Sharing is limited" in said(last)
    assert len(casino.public()) == 4
    await casino.wait(65)
    await casino.tap(alice, table, "Share")
    assert len(casino.public()) == 5


@pytest.mark.parametrize("bet", [None, 100])
async def test_erasure_takes_the_table_once_its_hand_is_over(casino, stack, bet):
    stack(WIN)
    alice = casino.member("Alice")
    table = await casino.solo(alice, bet)
    await casino.tap(
        alice, private_message(await casino.slash(alice, "account forget")), "Erase here"
    )
    if bet:
        await casino.tap(alice, table, "Stand")
        assert "+100" in text_of(table)
        assert "was deleted" in said(await casino.tap(alice, table, "Share"))
        assert "played in private" in said(await casino.tap(alice, table, "Review"))
    assert stored(casino) == []
    assert str(alice.id) not in str(casino.dump())


async def test_an_unreadable_one_is_refunded_and_replaced(casino, stack, errors):
    stack(WIN)
    await casino.solo(casino.alice, 100)
    await casino.stop()
    db = open_writer(casino.path)
    db.execute("UPDATE tables SET snapshot = x'00'")
    db.close()
    await casino.restart()
    assert "cancelled the last round" in text_of(await casino.solo(casino.alice))
    assert await casino.chips(casino.alice) == (1000, 0)
    assert len(errors) == 1
    errors.clear()


@pytest.mark.parametrize("code", [50035, 0])
async def test_a_hand_that_discord_failed_to_show_waits_until_it_is_shown(
    casino, stack, errors, caplog, code
):
    stack("10S 9H 10D 8C")
    casino.env.inject_error(
        "POST", "/interactions/*", status=400, code=code, times=2 if code else 1
    )
    await casino.slash(casino.alice, "solo", bet="100")
    casino.env.backend.interactions.clear()  # It could not be answered.
    (logged,) = (each for each in caplog.records if each.levelname in ("WARNING", "ERROR"))
    assert "/blackjack solo" in logged.getMessage()
    assert not logged.exc_info
    errors.clear()
    (failure,) = casino.bot.health.recent().failures
    assert (failure.command, failure.error) == ("/blackjack solo", f"400 (code {code})")

    await casino.wait(7200)
    await casino.restart()
    await casino.wait(7200)
    assert await casino.chips(casino.alice) == (900, 100)
    assert "Stand" in buttons_of(await casino.solo(casino.alice))
    await casino.restart()
    await casino.wait(3601)
    assert await casino.chips(casino.alice) == (1100, 0)


async def test_after_a_restart_a_shared_table_does_not_wait_behind_solo_hands(
    casino, stack, monkeypatch
):
    # Tidying at a start pauses if it happens to meet a reader, and that would move the clock.
    monkeypatch.setattr(database, "FLUSH_PAUSE_SECONDS", 0)
    soloists = [casino.member(f"Soloist {n}") for n in range(registry.WAKE_BATCH + 1)]
    stack(*["10S 9H 10D 8C"] * (len(soloists) + 1))
    for who in soloists:
        await casino.solo(who, 5)
    await casino.deal(casino.alice)
    edits, stopped_at = len(casino.requests("PATCH")), casino.env.now()
    await casino.restart()
    assert len(casino.requests("PATCH")) == edits + 1
    assert len(casino.bot.sessions.active) == len(soloists) + 1
    assert casino.env.now() == stopped_at
