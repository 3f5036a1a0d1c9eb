import io

import pytest
from PIL import Image, ImageColor

from bot.pictures import plot
from bot.pictures.canvas import Canvas
from bot.pictures.plot import Series


@pytest.mark.parametrize(
    ("values", "up"),
    [
        ([0, 0], "0 1"),
        ([0, -7.5, 12], "−10 −5 0 5 10 15"),
        ([1000, 2600, 0], "0 500 1000 1500 2000 2500 3000"),
        ([0, -3e6, 9e5], "−3M −2M −1M 0 1M"),
    ],
)
def test_an_axis_has_round_numbers_that_cover_the_values(monkeypatch, values, up):
    written = []
    monkeypatch.setattr(Canvas, "write", lambda _, at, text, *rest, **more: written.append(text))
    plot.draw("Title", "Across", [Series("A", list(enumerate(values)), "red", 2)], 1)
    assert written[1 : 1 + len(up.split())] == up.split()


def test_a_line_runs_through_its_points():
    png = plot.draw("", "", [Series("", [(0, 0), (4, 10)], "red", 6)], 1)
    image = Image.open(io.BytesIO(png))
    middle = (plot.LEFT + plot.RIGHT) // 2, (plot.TOP + plot.BOTTOM) // 2
    assert (
        image.getpixel(middle)
        == image.getpixel((plot.RIGHT - 2, plot.TOP + 1))
        == ImageColor.getrgb("red")
    )
