"""A way to run each verb of the command line, found from its argument parser."""

import argparse
from pathlib import Path

from bot.cli import build_parser

RECORDS = Path(__file__).parents[1] / "released" / "format-20" / "finished.jsonl"

# What is typed for a required argument of this name. `restore` finds the file that `backup` wrote.
TYPED = {"file": str(RECORDS), "path": "copy.db"}
ALWAYS = {"--no-browser"}


def verbs():
    """Each verb's name, with its parser."""
    actions = build_parser()._actions
    return next(each.choices for each in actions if isinstance(each, argparse._SubParsersAction))


def command_lines():
    """Each verb with its required arguments, and then with each of its switches in turn.

    A verb is left out if it needs an argument that `TYPED` has no value for.
    """
    for verb, parser in verbs().items():
        required = [each for each in parser._actions if each.required]
        values = [each.choices[0] if each.choices else TYPED.get(each.dest) for each in required]
        switches = {each.option_strings[-1] for each in parser._actions if each.nargs == 0}
        if None not in values:
            line = [verb, *values, *(switches & ALWAYS)]
            yield line
            yield from ([*line, each] for each in sorted(switches - ALWAYS - {"--help"}))
