"""DejaVu Sans, under the licence beside it."""

import unicodedata
from functools import lru_cache
from pathlib import Path

from PIL import ImageFont


@lru_cache(maxsize=6)  # Each size maps the file again.
def font(size: int, *, bold: bool = True) -> ImageFont.FreeTypeFont:
    path = Path(__file__).with_name("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def writable(text: str) -> str:
    """The text without characters that the font lacks, or that run from right to left."""
    missing = bytes(font(20).getmask("\uffff"))
    kept = (
        c
        for c in text
        if unicodedata.bidirectional(c) not in ("R", "AL", "RLO")
        and bytes(font(20).getmask(c)) != missing
    )
    return " ".join("".join(kept).split())
