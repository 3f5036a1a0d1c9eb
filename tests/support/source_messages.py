"""The messages that the source passes to the catalogue, read from its syntax trees."""

import ast
from string import Formatter

from bot.ui.words import extract

TREES = {
    path.relative_to(extract.PROJECT).as_posix(): ast.parse(path.read_bytes())
    for path in extract.sources()
    if not path.match("words/language.py")  # It passes messages on, and has none of its own.
}
# Where each function's messages are among its arguments.
MESSAGES = dict.fromkeys(extract.KEYWORDS, slice(1))
MESSAGES |= {"ngettext": slice(2), "pgettext": slice(1, 2)}


def calls(tree):
    return (node for node in ast.walk(tree) if isinstance(node, ast.Call))


def messages(tree):
    """Each call of the catalogue, with its messages."""
    for call in calls(tree):
        if where := MESSAGES.get(ast.unparse(call.func)):
            yield call, [ast.literal_eval(argument) for argument in call.args[where]]


def placeholders(text):
    return {tuple(field) for _, *field in Formatter().parse(text) if field[0] is not None}
