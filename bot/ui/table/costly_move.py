"""The private question that confirms a clearly costly move, such as hitting on 20."""

from discord import ButtonStyle

from bot.game.chips import PlayerId, PoolId
from bot.game.hand import Move
from bot.game.refusals import PlainMistake, Refusal
from bot.game.table.view import DealtView
from bot.ui.layout.components import Layout, button, layout, row
from bot.ui.layout.routes import Route, for_pool
from bot.ui.table.hands import decision_line
from bot.ui.table.style import Style
from bot.ui.words.language import _, pgettext
from bot.ui.words.refusals import explain
from bot.ui.words.text import lines

# The first argument of each says whether the hand is at an own table. CONFIRM adds the move, and
# the table's versions when the move was asked for and when it was tapped.
CONFIRM = Route[bool, Move, int, int]("move-confirmed")
GO_BACK = Route[bool]("move-dropped")


def cards_at_stake(live: DealtView | None, player: PlayerId, style: Style) -> str | None:
    """The player's hand and the dealer's cards, because the question may hide the table."""
    seat = live.seat_of(player) if live else None
    return decision_line(live.round, seat, style) if live and seat else None


def question(
    mistake: PlainMistake, cards: str | None, asked: int, seen: int, pool: PoolId, *, is_own: bool
) -> Layout:
    """The message that asks a player to confirm the move or go back."""
    confirm = for_pool(CONFIRM(is_own, mistake.move, asked, seen), pool)
    return layout(
        lines(
            f"### {explain(Refusal(mistake))}",
            cards,
            _("That's usually a big mistake. Are you sure?"),
        ),
        row(
            button(pgettext("button", "Go back"), for_pool(GO_BACK(is_own), pool)),
            button(pgettext("button", "Do it anyway"), confirm, ButtonStyle.danger),
        ),
    )


def dropped() -> Layout:
    """The message that replaces the question when the player goes back."""
    return layout(_("OK, no move was made. Choose your move at the table."))
