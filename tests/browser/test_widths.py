"""The widths by which buttons are packed into rows agree with what Chromium draws in the demo."""

import string

import pytest
from babel.messages.pofile import read_po

from bot.ui.layout.components import button, layout, row
from bot.ui.layout.widths import PHONE
from bot.ui.words.language import CATALOGUES
from tests.browser import camera

MEASURE = """async labels => {
    await document.fonts.ready;
    const widthOf = element => element.getBoundingClientRect().width;
    const rows = [...document.querySelectorAll(".component-row")].map(widthOf);
    const button = [...document.querySelectorAll(".component-button")].pop();
    return [rows, labels.map(label => { button.textContent = label; return widthOf(button); })];
}"""


def real_labels():
    """The labels of buttons and moves, in English and in every translation."""
    labels = set()
    for path in CATALOGUES.glob("*.po"):
        with path.open("rb") as file:
            for message in read_po(file):
                if message.context in ("button", "move"):
                    labels |= {message.id, message.string}
    return sorted(filter(None, labels))


@pytest.mark.skipif(not camera.CHROMIUM, reason="Chromium is not on the path")
async def test_no_button_is_drawn_wider_than_it_was_measured(casino):
    message = layout("Text", row(button("In", "in")), below=[row(button("Under", "under"))])
    await casino.bot.get_partial_messageable(casino.channel.id).send(view=message)
    letters = [f"n{each}" * 5 for each in string.ascii_letters + string.digits + "é½×…+(,"]
    labels = [*real_labels(), *letters]
    async with (
        camera.browser() as chromium,
        casino.env.preview(casino.channel, viewers=[casino.alice]) as preview,
    ):
        await preview.show(casino.public()[-1])
        page = await chromium.new_page(viewport={"width": camera.PHONE, "height": 900})
        await page.goto(preview.url)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        rows, widths = await page.evaluate(MEASURE, labels)
    assert rows == [PHONE.room(in_card=True), PHONE.room(in_card=False)]
    assert len(labels) > 100
    spare = {
        label: PHONE.button_width(label) - drawn
        for label, drawn in zip(labels, widths, strict=True)
    }
    assert {label: pixels for label, pixels in spare.items() if not 0 <= pixels <= 8} == {}
