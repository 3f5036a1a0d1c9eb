"""Public messages that lead to the table: pings, and the moved notice where it last stood."""

from bot.game.chips import PlayerId
from bot.session.ports import Link
from bot.ui.layout.components import Component, Layout, layout, row, with_version
from bot.ui.table.buttons import button_rows
from bot.ui.table.house import Presenter
from bot.ui.words.language import _
from bot.ui.words.links import go_to
from bot.ui.words.text import mentions, relative_time, sentences


def hurry_text(players: tuple[PlayerId, ...], deadline: float, table: Link | None) -> str:
    """The ping for players whose time is running out."""
    waiting = _("{players} the table is waiting. Time runs out {when}.").format(
        players=mentions(players), when=relative_time(deadline)
    )
    return sentences(waiting, go_to(table))


def call_text(presenter: Presenter, players: tuple[PlayerId, ...], table: Link | None) -> str:
    """The ping for players whose seats are ready."""
    return sentences(presenter.call(mentions(players), len(players)), go_to(table))


def moved_notice(presenter: Presenter, table: Link) -> Layout:
    """The notice that replaces a table's old message when the table moves down.

    It keeps the buttons that were enabled, or Discord would drop a tap that is on its way.
    """
    lit: list[list[Component]] = [
        [each for each in buttons["components"] if not each["disabled"]]
        for buttons in button_rows(presenter)
    ]
    text = sentences(_("⬇️ The table has moved down."), go_to(table))
    return layout(
        with_version(text, presenter.view.version), below=[row(*each) for each in lit if each]
    )
