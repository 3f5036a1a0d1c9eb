"""The source, read as text: it reaches branches that no walk through the bot does."""

import ast
import re

import pytest

from bot.game.table.modes.home import USUAL_ROUNDS, USUAL_STACK
from bot.ui.words import extract
from bot.ui.words.text import chips
from cogs.home import HomeCog
from tests.support.source_messages import MESSAGES, TREES, calls, messages, placeholders

FOR_THE_OPERATOR = ("bot/ui/discord/installation.py", "bot/ui/words/extract.py")
NEVER_SHOWN = re.compile(
    r"log\.\w+|self._log_failure|.*scheduler.schedule|Undelivered|LookupError|TypeVar\w*|re\.\w+|.*Route.*"
)
# Values, formats and names in code.
NOT_WORDS = {
    "all time",
    "this week",
    "user ",
    " (code ",
    "outside lower center",
    "Vocabulary",
    "Date",
    "Layout",
    "Mn",
}
NOT_WORDS |= {": keeping the ", " up to date"}  # A scheduled job's name, which is for the log.


def misformatted(tree):
    given = {
        call.func.value: {keyword.arg for keyword in call.keywords}
        for call in calls(tree)
        if getattr(call.func, "attr", None) == "format"
    }
    return [
        text
        for call, texts in messages(tree)
        for text in texts
        if placeholders(text) != {(name, "", None) for name in given.get(call, ())}
    ]


def bare_words(node):
    """Strings that read as English, outside the catalogue, docstrings and the log."""
    match node:
        case ast.Expr(ast.Constant()):
            return
        case ast.Call(func) if (name := ast.unparse(func)) in MESSAGES or NEVER_SHOWN.fullmatch(
            name
        ):
            return
        case ast.Constant(str(text)) if text not in NOT_WORDS:
            if re.search(r"[A-Za-z]{2} | [A-Za-z]{2}|^\W*[A-Z][a-z]+\W*$", text):
                yield text
    for child in ast.iter_child_nodes(node):
        yield from bare_words(child)


def test_the_template_is_current():
    stored = extract.TEMPLATE.read_text(encoding="utf-8")
    assert stored == extract.template(), "Run: uv run python -m bot.ui.words.extract"


def test_babel_finds_every_message():
    """It misses one that is in an f-string, or among another's arguments."""
    written = {texts[0] for tree in TREES.values() for _, texts in messages(tree)}
    found = {each.id[0] if each.pluralizable else each.id for each in extract.gather() if each.id}
    assert written == found


def test_every_message_is_formatted_with_exactly_its_placeholders():
    assert {path: wrong for path, tree in TREES.items() if (wrong := misformatted(tree))} == {}


@pytest.mark.parametrize(
    "source",
    [
        '_("Hi {name}")',
        '_("Hi {nmae}").format(name=1)',
        '_("Hi").format(name=1)',
        '_("Hi {}").format(1)',
        '_("{count:,} left").format(count=1)',
        'ngettext("A day", "{days} days", 2).format(days=2)',
        'Phrase("Hi {name}")',
    ],
)
def test_a_misformatted_message_is_caught(source):
    assert misformatted(ast.parse(source))


def is_for_players(path, tree):
    """A feature's files count if they use the interface. The others hold SQL and parsing."""
    if path.startswith("bot/features/"):
        imports = (node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom))
        return any(module.startswith("bot.ui") for module in imports)
    return path.startswith(("bot/ui/", "bot/pictures/", "cogs/")) and path not in FOR_THE_OPERATOR


def test_no_words_are_written_outside_the_catalogue():
    found = {
        path: list(bare_words(tree)) for path, tree in TREES.items() if is_for_players(path, tree)
    }
    assert {path: words for path, words in found.items() if words} == {}


@pytest.mark.parametrize(
    "source", ['button("Deal")', 'f"{name} won"', '_("Hi {name}").format(name="the dealer")']
)
def test_bare_words_are_caught(source):
    assert list(bare_words(ast.parse(source)))


def test_descriptions_quote_the_true_defaults():
    start = HomeCog.home.get_command("start")
    assert f"default: {chips(USUAL_STACK)})" in start.get_parameter("stack").description
    assert f"default: {USUAL_ROUNDS})" in start.get_parameter("rounds").description
