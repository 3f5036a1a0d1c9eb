"""The strategy chart can be read on a phone, in every language."""

import pytest

from bot.game.variants import PRESETS
from bot.odds.chart import strategy_chart
from bot.pictures import strategy
from bot.pictures.canvas import MARGIN, WIDTH, Canvas
from bot.pictures.fonts import font
from bot.ui.words.charts import strategy_labels
from bot.ui.words.language import language_of, speaking

LANGUAGES = ["en-US", "de", "es-ES", "fr", "pt-BR"]
ON_A_PHONE = 234 / WIDTH  # How much a screen of 360 pixels shrinks the picture.


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_letters_are_the_english_ones(language):
    with speaking(language_of(language)):
        letters = {
            preset: {label.letters for label in labels.key(strategy_chart(rules).grids[0])}
            for preset in ("spanish", "pontoon")
            if (labels := strategy_labels(rules := PRESETS[preset]))
        }
    assert letters["spanish"] == {"H", "S", "D", "Ds", "P", "R", "F"}
    assert {each[0] for each in letters["pontoon"]} == {"T", "S", "B", "P"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_pictures_key_and_notes_are_not_shrunk_and_fit(monkeypatch, language):
    written, rules = {}, PRESETS["spanish"]

    def write(canvas, at, text, size, *colour, **options):
        written[text] = size, at[0] + font(size, bold=False).getlength(text)

    monkeypatch.setattr(Canvas, "write", write)
    with speaking(language_of(language)):
        labels, (grid,) = strategy_labels(rules), strategy_chart(rules).grids
    strategy.draw(grid, labels)
    notes = [text for text in written if " " in text and text in " ".join(labels.notes(grid))]
    assert len(notes) >= 3
    for text in [*(label.meaning for label in labels.key(grid)), *notes]:
        size, right = written[text]
        assert size * ON_A_PHONE > 8
        assert right <= WIDTH - MARGIN
