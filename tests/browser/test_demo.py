import asyncio
import re
import signal
import sys
from datetime import UTC, datetime
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

import pytest
from playwright.async_api import expect

from bot.cli import main
from bot.demo.realtime import run_in_real_time
from bot.ui.discord.taps import CHANGED_BUTTON_SECONDS
from tests.browser.camera import CHROMIUM, browser


async def tap(page, label):
    await page.get_by_role("button", name=label, exact=True).last.click()


@pytest.mark.skipif(not CHROMIUM, reason="no chromium on PATH; .ci/run installs Debian's")
async def test_a_round_in_the_demo_by_clicking(tmp_path):
    demo = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "demo", "--no-browser"),
        cwd=tmp_path,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    expect.set_options(timeout=30_000)
    try:
        url = (await asyncio.wait_for(demo.stdout.readline(), 60)).decode().split()[-1]
        assert url.startswith("http://127.0.0.1:")
        async with browser() as chromium:
            page = await chromium.new_page()
            await page.goto(url)
            channel = page.locator("#channel-message-list")
            await tap(page, "Bet…")
            await page.get_by_role("textbox", name="Your bet").fill("100")
            await tap(page, "Submit")
            await expect(channel).to_contain_text("Bets: Alice 100")
            # Nobody taps Deal: the window's own clock must run out.
            await expect(channel).to_contain_text("Dealer")
            card = channel.locator("img[alt*='_']").first
            await expect(card).to_have_js_property("naturalWidth", 128)
            while "balance" not in (text := await channel.inner_text()):
                await asyncio.sleep(CHANGED_BUTTON_SECONDS + 0.5)
                if "Do it anyway" in text:  # It stood on a low total.
                    await tap(page, "Do it anyway")
                elif "Dealer draws" not in text:
                    await tap(page, "No insurance" if "Insurance?" in text else "Stand")
                await expect(channel).not_to_have_text(text, use_inner_text=True)
            await asyncio.sleep(CHANGED_BUTTON_SECONDS + 0.5)
            await tap(page, "Review")
            await expect(channel).to_contain_text("Your review")
            await page.get_by_label("Viewing as").select_option(label="Bob")
            await expect(channel).not_to_contain_text("Your review")
            await expect(channel).to_contain_text(re.compile(r"Alice ([+−]|push)"))
            box = page.locator("#channel-composer-input")
            await box.press_sequentially("/bj 70")
            await box.press("Enter")
            await page.get_by_label("Viewing as").select_option(label="Alice")  # She can watch.
            # The cards are random, so the round may be over already.
            await expect(channel).to_contain_text(re.compile(r"(Bob.{0,12}|Bet again )70(?!\d)"))
            await page.get_by_label("Viewing as").select_option(label="Ada")
            await expect(channel).to_contain_text("Blackjack is here!")
            await tap(page, "Set up")
            await expect(channel).to_contain_text("Where can people play?")
    finally:
        demo.send_signal(signal.SIGINT)
        errors = (await asyncio.wait_for(demo.communicate(), 30))[1]
    assert (demo.returncode, errors) == (0, b"")
    assert list(tmp_path.iterdir()) == []


async def test_a_refresh_that_finds_the_bot_busy_is_tried_again():
    refreshed, tries = asyncio.Event(), []

    async def refresh():
        tries.append("refresh")
        if len(tries) == 1:
            raise TimeoutError
        refreshed.set()

    async def deal(seconds):
        env.http_requests = ["the deal"]

    env = SimpleNamespace(http_requests=[], now=lambda: datetime.now(UTC), advance_time=deal)
    page = SimpleNamespace(
        _action=AsyncMock(), _closed=False, refresh=refresh, wait_closed=refreshed.wait
    )
    await asyncio.wait_for(run_in_real_time(env, page, AsyncMock()), 10)
    assert len(tries) == 2


async def test_a_click_that_outlasts_the_pages_patience_is_still_shown():
    refreshed = asyncio.Event()

    async def slow_click(*_):
        env.http_requests = ["the result"]
        return {"dispatched": True, "settlement": "timeout"}

    env = SimpleNamespace(http_requests=[], now=lambda: datetime.now(UTC), advance_time=AsyncMock())
    page = Mock(_action=slow_click, _closed=False, wait_closed=refreshed.wait)
    page.refresh = AsyncMock(side_effect=refreshed.set)
    running = asyncio.create_task(run_in_real_time(env, page, AsyncMock()))
    await asyncio.sleep(0)
    await page._action("a tab", {"kind": "click"})
    await asyncio.wait_for(running, 10)
    page.refresh.assert_awaited_once()


def test_without_the_extra_it_says_how_to_get_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "simcord", None)
    assert main(["demo"]) == 2
    assert "uv run --no-dev --extra demo blackjack-bot demo" in capsys.readouterr().err
