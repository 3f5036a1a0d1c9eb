"""Choosing a tournament's start, moving it, and the server's time zone."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.support.casino import buttons_of, components_of, private_message, said, text_of
from tests.support.tournaments import card, join, start

BERLIN = ZoneInfo("Europe/Berlin")


def now(casino):
    return int(casino.env.now().timestamp())


def in_berlin(casino, days, hour, minute=0):
    day = casino.env.now().astimezone(BERLIN) + timedelta(days)
    return day.replace(hour=hour, minute=minute, second=0, microsecond=0)


def stamp(moment):
    return f"<t:{int(moment.timestamp())}:F>"


async def set_zone(casino, typed):
    panel = private_message(await casino.admin("rules"))
    await casino.tap(casino.ada, panel, "Server")
    form = await casino.tap(casino.ada, panel, "Time zone…")
    return panel, await casino.ada.submit_modal(form, {"zone": typed})


async def pick(casino, message, placeholder, label):
    menu = next(each for each in components_of(message) if each.get("placeholder") == placeholder)
    value = next(each["value"] for each in menu["options"] if each["label"] == label)
    await casino.ada.select(message, [value], custom_id=menu["custom_id"])


async def suggested(casino, typed, command="start"):
    name = f"blackjack-admin tournament {command}"
    choices = await casino.ada.autocomplete(casino.channel, name, "starts", typed)
    return {each["value"]: each["name"] for each in choices}


async def test_with_a_time_zone_a_day_and_an_hour_are_enough(casino):
    starts = in_berlin(casino, 3, 20)
    typed = f"{starts:%A} 8pm"
    assert "**Server** page" in said(await casino.admin("tournament start", starts=typed))
    _, refusal = await set_zone(casino, "Narnia")
    assert "I don't understand “Narnia”" in said(refusal)
    panel, _ = await set_zone(casino, " berlin")
    assert "The time zone is Europe/Berlin. It's " in text_of(panel)
    assert "changed the time zone\nEurope/Berlin" in said(await casino.admin("log"))
    assert stamp(starts) in said(await casino.admin("tournament start", starts=typed))
    panel, _ = await set_zone(casino, "")
    assert "for tournaments: none" in text_of(panel)


@pytest.mark.parametrize("command", ["start", "move"])
async def test_suggestions_show_the_reading_without_the_worker(casino, monkeypatch, command):
    await set_zone(casino, "Europe/Berlin")
    monkeypatch.setattr(casino.bot.worker, "run", None)
    starts = in_berlin(casino, 3, 20, 30)
    (reading,) = (await suggested(casino, f"{starts:%a} 8.30pm", command)).values()
    assert reading.startswith(f"{starts:%A} {starts.day} {starts:%B}, 20:30 Europe/Berlin · in ")
    assert (await suggested(casino, "", command))["2h"].endswith("in 2 h 0 min")
    assert await suggested(casino, "fri") == {"fri": "❓ Add a time of day, such as 20:00"}
    assert "can't read that" in (await suggested(casino, "fri 8pm maybe"))["fri 8pm maybe"]


async def test_nothing_is_posted_until_announce_and_then_only_once(casino):
    starts_at = now(casino) + 7200
    asked = await casino.admin("tournament start", starts="in 2 hours", entry="1.5k", weekly=True)
    preview = private_message(asked)
    assert f"<t:{starts_at}:F>" in text_of(preview)
    await casino.restart()
    await casino.wait(600)
    assert (casino.public(), casino.dump()["tournaments"]) == ([], [])

    second_tap = await casino.post_button(buttons_of(preview)["Announce"]["custom_id"])
    await casino.tap(casino.ada, preview, "Announce")
    await casino.tap(casino.ada, second_tap, "Tap")
    assert text_of(preview).startswith("✅")
    assert not buttons_of(preview)
    assert len(casino.dump()["tournaments"]) == len(casino.dump()["admin_acts"]) == 1
    for fact in (f"<t:{starts_at}:F>", "Entry costs **1,500 chips**", "every week"):
        assert fact in text_of(card(casino))


async def test_an_old_preview_never_announces_a_time_that_has_passed(casino):
    soon = private_message(await casino.admin("tournament start", starts="in 5 minutes"))
    at_once = private_message(await casino.admin("tournament start", starts="now", hands=3))
    await casino.wait(600)
    await casino.tap(casino.ada, soon, "Announce")
    assert "has passed" in text_of(soon)
    assert casino.public() == []
    await casino.tap(casino.ada, at_once, "Announce")
    assert "Play now" in text_of(card(casino))


async def test_what_is_not_understood_gets_the_reason_and_menus(casino):
    menus = private_message(await casino.admin("tournament start", starts="fri 8pm IST", hands=7))
    assert "I don't understand “ist”" in text_of(menus)
    starts = in_berlin(casino, 4, 20, 30)
    await pick(casino, menus, "Day…", f"{starts:%A} {starts.day} {starts:%B}")
    await pick(casino, menus, "Hour…", "20 (8 pm)")
    assert not buttons_of(menus)
    await pick(casino, menus, "Time zone…", "Europe/Berlin")
    await pick(casino, menus, "Minutes…", ":30")
    assert stamp(starts) in text_of(menus)
    assert casino.public() == []
    await casino.tap(casino.ada, menus, "Announce")
    assert stamp(starts) in text_of(card(casino))
    assert "plays 7 hands" in text_of(card(casino))


async def test_a_misreading_can_be_put_right_in_the_menus(casino):
    menus = private_message(await casino.admin("tournament start", starts="23:59 CET"))
    await casino.tap(casino.ada, menus, "Other time…")
    today = in_berlin(casino, 0, 0)
    await casino.wait(120)
    await pick(casino, menus, "Day…", f"{today:%A} {today.day} {today:%B}")
    await pick(casino, menus, "Hour…", "00 (12 am)")
    assert "has passed" in text_of(menus)
    assert not buttons_of(menus)


async def test_one_that_cannot_be_posted_after_the_tap_is_off(casino):
    preview = private_message(await casino.admin("tournament start", starts="2h"))
    casino.env.inject_error("POST", "/channels/*", status=403, code=50001)
    await casino.tap(casino.ada, preview, "Announce")
    assert "so I cancelled it" in text_of(preview)


async def test_a_start_can_be_moved_until_it_comes(casino):
    assert "no tournament" in said(await casino.admin("tournament move", starts="2h"))
    await start(casino, starts="in 5 days", entry="100")
    await join(casino, casino.alice)
    await casino.wait(4000)
    await join(casino, casino.bob)  # An old card, which was edited a moment ago.
    starts_at = now(casino) + 300
    preview = private_message(await casino.admin("tournament move", starts="in 5 minutes"))
    assert f"<t:{starts_at}:F>" not in text_of(card(casino))
    second_tap = await casino.post_button(buttons_of(preview)["Announce"]["custom_id"])
    late = private_message(await casino.admin("tournament move", starts="in 2 days"))
    await casino.tap(casino.ada, preview, "Announce")
    await casino.tap(casino.ada, second_tap, "Tap")
    assert f"<t:{starts_at}:F>" in text_of(card(casino))
    assert said(await casino.admin("log")).count("moved a tournament's start") == 1

    await casino.wait(305)
    assert "Play now" in text_of(card(casino))
    assert {each.id for each in casino.pings()[-1].mentions} == {casino.alice.id, casino.bob.id}
    assert "has started" in said(await casino.tap(casino.ada, late, "Announce"))
    assert "has started" in said(await casino.admin("tournament move", starts="2h"))


async def test_a_start_that_was_put_off_does_not_come_early(casino):
    await start(casino, starts="in 5 minutes")
    preview = private_message(await casino.admin("tournament move", starts="in 2 hours"))
    await casino.tap(casino.ada, preview, "Announce")
    await casino.wait(7100)
    assert "**Starts" in text_of(card(casino))
    await casino.wait(110)
    assert "Play now" in text_of(card(casino))


@pytest.mark.parametrize(
    ("typed", "server_zone"), [("sunday 20:00 Europe/Berlin", None), ("sunday 02:30", "Berlin")]
)
async def test_a_weekly_one_keeps_its_local_time_when_the_clocks_change(casino, typed, server_zone):
    """In 2040 they go forward on 25 March, and skip half past two."""
    await casino.stop()
    await casino.env.advance_time(datetime(2040, 3, 17, tzinfo=BERLIN).timestamp() - now(casino))
    await casino.restart()
    if server_zone:
        await set_zone(casino, server_zone)
    await start(casino, starts=typed, weekly=True, minutes=1)
    await casino.wait_days(10)
    hour, minute = (2, 30) if server_zone else (20, 0)
    assert stamp(datetime(2040, 4, 1, hour, minute, tzinfo=BERLIN)) in text_of(card(casino))
