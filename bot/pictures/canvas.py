"""What the charts share."""

import io

from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

INK, FAINT = "#1c1e21", "#5c626b"
WIDTH_INCHES = 4.4  # With 10-point text, this reads on a phone without zooming.


def new_figure(height_inches: float) -> Figure:
    margins = ConstrainedLayoutEngine(w_pad=0.1, h_pad=0.1)
    return Figure(figsize=(WIDTH_INCHES, height_inches), dpi=200, layout=margins)


def as_png(figure: Figure) -> bytes:
    file = io.BytesIO()
    figure.savefig(file, format="png", facecolor="white")
    return file.getvalue()
