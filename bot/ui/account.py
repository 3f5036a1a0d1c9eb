"""Taking a break, and being forgotten. Neither can be undone, so each asks first."""

from typing import Literal

from discord import ButtonStyle

from bot.ui.components import Card, button, card, row
from bot.ui.routes import Route
from bot.ui.text import relative_time

Where = Literal["here", "everywhere"]

BREAK = Route[int]("break")
FORGET = Route[Where]("forget")


def confirm_break(seconds: int, now: float) -> Card:
    return card(
        f"### Take a break until <t:{int(now) + seconds}:f>?\n"
        "You won't be able to bet in any server that I'm in, home games included. Nobody can end "
        "it early, not even an admin. Your chips will wait for you.",
        row(button("Start my break", BREAK(seconds), ButtonStyle.danger)),
    )


def on_break(until: int) -> Card:
    return card(f"Your break ends {relative_time(until)}. You can still finish a dealt hand.")


def confirm_forget() -> Card:
    return card(
        "### Erase your data?\n"
        "Your chips, name, history and statistics go for good. If you come back, you start from "
        "0 chips.\n"
        "-# I keep a scrambled code for your account, so that any ban, break or waiting time "
        "still holds. Anything you did as an admin stays in the admins' log.",
        row(
            button("Erase here", FORGET("here"), ButtonStyle.danger),
            button("Erase in every server", FORGET("everywhere"), ButtonStyle.danger),
        ),
    )


def forgotten(*, done: bool) -> Card:
    if done:
        return card("Your data is erased.")
    return card("You have chips in play. Your data will be erased as soon as that game is over.")
