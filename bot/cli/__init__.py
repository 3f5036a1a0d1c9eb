"""The `blackjack-bot` command. Each subcommand is a module here with a `main(args)`."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence

from bot import __version__
from bot.cli.exits import BAD_INPUT, TRY_AGAIN, BadInput
from bot.config import NAMES, BadSettings
from bot.store.integrity import is_passing
from bot.store.schema import UnusableDatabase


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="blackjack-bot",
        description="A Discord blackjack bot. With no command, it runs.",
        epilog=f"Settings come from the environment, then from .env: {', '.join(NAMES)}.",
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary)

    command("run", "run the bot")
    status = command("status", "exit 0 if the bot on this database is working, else 1")
    status.add_argument("--json", action="store_true", help="print JSON instead of sentences")
    demo = command("demo", "try the bot in a browser, with no token or account")
    demo.add_argument(
        "--no-browser", dest="browser", action="store_false", help="only print the address"
    )
    replay = command("replay", "play round records through the game's rules")
    replay.add_argument("file", metavar="FILE", help="JSON Lines; - is standard input")
    command("audit", "check the ledger; safe beside a running bot")
    backup = command("backup", "back up the database; safe beside a running bot")
    backup.add_argument("path", metavar="PATH", help="a new file, or an earlier backup to replace")
    restore = command("restore", "replace the database with a backup; stop the bot first")
    restore.add_argument("path", metavar="PATH", help="the backup's file")
    export = command("export", "print every finished round as a record, oldest first")
    export.add_argument("what", choices=["rounds"])
    export.add_argument("--server", type=int, metavar="ID", help="only this server's rounds")
    verify = command("verify", "check that exported rounds were dealt, played and paid fairly")
    verify.add_argument("file", metavar="FILE", help="JSON Lines; - is standard input")
    verify.add_argument(
        "--separately", action="store_true", help="allow gaps, by checking each round by itself"
    )
    odds = command("odds", "work out the house edge, or the value of each move on a hand")
    odds.add_argument("--preset", default="classic", metavar="NAME", help="default: classic")
    odds.add_argument(
        "--rule", action="append", default=[], metavar="KEY=VALUE", help="may be repeated"
    )
    odds.add_argument("--hand", metavar="CARDS", help="such as 8,8, or a total such as soft 18")
    odds.add_argument("--upcard", metavar="CARD", help="what the dealer shows, such as 10, or 10,6")
    odds.add_argument("--side-bet", metavar="NAME", help="pairs or 21+3: print its house edge")
    odds.add_argument("--chart", action="store_true", help="print the basic strategy chart")
    odds.add_argument("--indices", action="store_true", help="print the Hi-Lo index plays")
    odds.add_argument("--json", action="store_true", help="print JSON instead of a table")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run the subcommand that the arguments name, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected on Windows, it has a code page, which may lack a character that is in a path.
        sys.stdout.reconfigure(errors="backslashreplace")
    args = build_parser().parse_args(argv)
    try:
        # Imported late, so that each command loads only the libraries that it uses.
        command = importlib.import_module(f"bot.cli.{args.command or 'run'}")
        status: int = command.main(args)
        sys.stdout.flush()
    except (BadInput, BadSettings, UnusableDatabase) as error:
        print(error, file=sys.stderr)
        return TRY_AGAIN if is_passing(error.__cause__) else BAD_INPUT
    except BrokenPipeError:  # As after `| head`. Python would fail again flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:  # Such as a name too long, or a folder closed to this user.
        print(f"{error.filename or 'Cannot continue'}: {error.strerror}.", file=sys.stderr)
        return TRY_AGAIN if is_passing(error) else BAD_INPUT
    except KeyboardInterrupt:
        return 130
    return status
