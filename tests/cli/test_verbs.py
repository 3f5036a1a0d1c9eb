"""The benchmark that walks the bot must have a way to run every verb."""

from bot.cli import build_parser
from tests.support.verbs import command_lines, verbs


def test_every_verb_has_a_line_that_the_parser_accepts():
    reached = {build_parser().parse_args(line).command for line in command_lines()}
    assert reached == set(verbs()), "A verb's argument needs a value in tests/support/verbs.py"
