"""`blackjack-bot demo`, which runs the bot in a browser with no token or account."""

import asyncio
import logging
import webbrowser
from argparse import Namespace
from importlib.util import find_spec

from bot.cli.exits import SUCCESS, BadInput
from bot.cli.process import run_until_stopped, start_logging


def main(args: Namespace) -> int:
    if not (find_spec("simcord") and find_spec("av")):
        raise BadInput(
            "The demo needs its extra. In the project's folder, run "
            '`uv run --no-dev --extra demo blackjack-bot demo`, or first `pip install ".[demo]"`.'
        )
    from bot.demo.stage import run_demo

    def announce(url: str) -> None:
        print(f"The table is waiting at {url}")
        print(
            "Type /bj 100 there. Switch player with Viewing as. Ctrl-C stops.",
            flush=True,
        )
        if args.browser:
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, url)

    start_logging(logging.WARNING)
    asyncio.run(run_until_stopped(run_demo(announce)))
    return SUCCESS
