"""Taking a break, and being forgotten. Neither can be undone, so each asks first."""

from typing import Literal

from discord import ButtonStyle

from bot.ui.layout.components import Layout, button, layout, row
from bot.ui.layout.routes import Route
from bot.ui.words.language import _
from bot.ui.words.text import (
    lines,
    relative_time,
)

Where = Literal["here", "everywhere"]

BREAK = Route[int]("break")
FORGET = Route[Where]("forget")


def confirm_break(seconds: int, now: float) -> Layout:
    return layout(
        lines(
            _("### Take a break until {date}?").format(date=f"<t:{int(now) + seconds}:f>"),
            _(
                "You won't be able to bet in any server that I'm in. That includes home games and "
                "tournaments. Nobody can end your break early, not even an admin. Your balance "
                "will be here when you get back."
            ),
        ),
        row(button(_("Start my break"), BREAK(seconds), ButtonStyle.danger)),
    )


def on_break(until: int) -> Layout:
    return layout(
        _("Your break ends {when}. You can still finish a hand that's in play. Take care!").format(
            when=relative_time(until)
        )
    )


def confirm_forget() -> Layout:
    return layout(
        lines(
            _("### Erase your data?"),
            _(
                "Your balance, name, history, statistics, level and purchases will be deleted for "
                "good. If you come back, your balance starts at 0. You won't be ranked by winnings "
                "or accuracy until the next season."
            ),
            _(
                "-# I keep a scrambled code for your account, so that any ban, break or waiting "
                "time still applies. Anything you did as an admin stays in the admin log."
            ),
        ),
        row(
            button(_("Erase here"), FORGET("here"), ButtonStyle.danger),
            button(_("Erase in every server"), FORGET("everywhere"), ButtonStyle.danger),
        ),
    )


def forgotten(*, done: bool) -> Layout:
    """The reply to an erasure, which is either done or waiting for a game to end."""
    if done:
        return layout(_("Your data is erased."))
    return layout(
        _(
            "You're still in a game. Your data will be erased as soon as that game is over. If "
            "it's a solo hand, `/blackjack solo` shows it."
        )
    )
