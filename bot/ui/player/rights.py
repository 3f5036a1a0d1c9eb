"""Taking a break, and being forgotten. Neither can be undone, so each asks first."""

from typing import Literal

from discord import ButtonStyle

from bot.ui.layout.components import Layout, button, layout, row
from bot.ui.layout.routes import Route
from bot.ui.words.text import relative_time

Where = Literal["here", "everywhere"]

BREAK = Route[int]("break")
FORGET = Route[Where]("forget")


def confirm_break(seconds: int, now: float) -> Layout:
    return layout(
        f"### Take a break until <t:{int(now) + seconds}:f>?\n"
        "You won't be able to bet in any server that I'm in, home games included. Nobody can end "
        "it early, not even an admin. Your chips will wait for you.",
        row(button("Start my break", BREAK(seconds), ButtonStyle.danger)),
    )


def on_break(until: int) -> Layout:
    return layout(f"Your break ends {relative_time(until)}. You can still finish a dealt hand.")


def confirm_forget() -> Layout:
    return layout(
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


def forgotten(*, done: bool) -> Layout:
    if done:
        return layout("Your data is erased.")
    return layout("You have chips in play. Your data will be erased as soon as that game is over.")
