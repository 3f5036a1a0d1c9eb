"""Photographs SimCord's preview in Chromium."""

import io
import shutil
from contextlib import asynccontextmanager

from PIL import Image
from playwright.async_api import async_playwright

from bot.demo.stage import emoji_assets

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE, DESKTOP = 360, 900
BACKGROUND = "#313338"
OFFLINE = [
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@asynccontextmanager
async def browser():
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        try:
            yield chromium
        finally:
            await chromium.close()


async def photograph(chromium, casino, viewer, message=None, width=PHONE, scale=1):
    """Unless told which, the last message that `viewer` sees in the channel."""
    assets = await emoji_assets(casino.bot)
    preview = casino.env.preview(casino.channel, viewers=[viewer], assets=assets)
    async with preview:
        viewport = {"width": width, "height": 1600}
        await preview.show(message or casino.channel.history(viewer=viewer)[-1])
        page = await chromium.new_page(viewport=viewport, device_scale_factor=scale)
        await page.goto(preview.url)
        shown = page.locator("#focused-content")
        await shown.wait_for()
        await page.wait_for_function("() => window.simcordPreview?.ready")
        picture = Image.open(io.BytesIO(await shown.screenshot()))
        await page.close()
    return picture


def side_by_side(pictures, columns=4, gap=8):
    rows = [pictures[start : start + columns] for start in range(0, len(pictures), columns)]
    heights = [max(picture.height for picture in row) + gap for row in rows]
    width = max(picture.width for picture in pictures) + gap
    sheet = Image.new("RGB", (width * len(rows[0]) - gap, sum(heights) - gap), BACKGROUND)
    for number, picture in enumerate(pictures):
        row, column = divmod(number, columns)
        sheet.paste(picture, (column * width, sum(heights[:row])))
    return sheet
