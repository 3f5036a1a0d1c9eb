"""The template is current, and each message in it is filled in as it expects."""

from bot.game.table.banks.home import USUAL_ROUNDS, USUAL_STACK
from bot.ui.words import extract
from bot.ui.words.text import chips
from cogs.home import HomeCog


def test_the_template_is_current():
    stored = extract.TEMPLATE.read_text(encoding="utf-8")
    assert stored == extract.template(), "Run: uv run python -m bot.ui.words.extract"


def test_descriptions_quote_the_true_defaults():
    start = HomeCog.home.get_command("start")
    assert f" {chips(USUAL_STACK)} " in start.get_parameter("stack").description
    assert f" {USUAL_ROUNDS} " in start.get_parameter("rounds").description
