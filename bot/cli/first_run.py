"""Walks an operator who has no token through getting one."""

import asyncio
import getpass

import aiohttp
import discord

from bot.config import ENV_FILE, PORTAL, BadSettings, check_token, save_token, why_no_token

STEPS = f"""\
This bot needs a Discord application of its own. Making one takes about two minutes.
(To try the game first, with no account: press Ctrl-C and run `blackjack-bot demo`.)

  1. Open {PORTAL} and choose New Application.
  2. Give it a name. That is the name that your players will see.
  3. Open Bot, choose Reset Token, and copy the token. Leave the privileged intents off.
"""
CTRL_V = "\x16"  # What the classic Windows console sends in place of the clipboard's text.


def ask_for_token() -> str:
    """Prompt until Discord accepts a token, then save it to `.env` and return it."""
    print(why_no_token(), STEPS, sep="\n\n")
    while True:
        token = _read_token()
        try:
            name = asyncio.run(_name_of_bot(token))
        except discord.LoginFailure:
            print("Discord rejected that. Copy the token on the Bot page, not the client secret.")
        except (OSError, aiohttp.ClientError, discord.HTTPException):
            # The portal shows a token only once, so it is kept for when Discord can be reached.
            _save(token, "Could not reach Discord to check the token.")
            raise
        else:
            _save(token, f"The token works, and your bot is {name}.")
            return token


def _read_token() -> str:
    """Ask until something that is shaped like a token is pasted."""
    while True:
        try:
            typed = getpass.getpass("Paste the token here (it will not show): ")
            return check_token(typed.replace(CTRL_V, ""))
        except EOFError:
            raise BadSettings("No token was given. Set DISCORD_TOKEN, or run this again.") from None
        except BadSettings:
            if CTRL_V in typed:
                print("Ctrl-V does not paste here. Right-click to paste, then press Enter.")
            else:
                print("That is not a token. Copy it again from the Bot page.")


def _save(token: str, verdict: str) -> None:
    save_token(token)
    print(f"{verdict} The token is saved in {ENV_FILE.absolute()}.")
    print("Keep that file private: anyone who reads it can act as your bot.")


async def _name_of_bot(token: str) -> str:
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(token)
        return str(client.user)
