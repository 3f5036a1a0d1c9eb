"""A player's own table, and a round of theirs as it is shared with the channel."""

from bot.game.hand import Kind
from bot.game.records.archive import RoundId
from bot.game.round import Phase
from bot.game.rules import Look
from bot.game.table.view import DealtView, TableView
from bot.ui.layout.components import FELT, GOLD, Component, Layout, Picture, button, layout
from bot.ui.layout.routes import Route
from bot.ui.table import hands, several_hands
from bot.ui.table.house import Presenter
from bot.ui.table.spread import spread
from bot.ui.table.style import Style
from bot.ui.words.currency import in_chips, money
from bot.ui.words.language import _, pgettext
from bot.ui.words.options import option_title, value_in_words
from bot.ui.words.text import dotted, lines, signed
from bot.ui.words.vocabulary import vocabulary_of

# The round's number.
SHARE = Route[int]("share", needs_member_permissions=True)
LOOK = Route[Look]("look")
NEXT_LOOK: dict[Look, Look] = {"cards": "felt", "felt": "words", "words": "cards"}


class SoloPresenter(Presenter):
    """Presents a player's private table."""

    is_shared = False

    def introduction(self, style: Style) -> str:
        """The usual introduction, plus the style, which nothing else shows before a deal."""
        look = f"{option_title('look')}: {value_in_words('look', self.view.look)}"
        return lines(super().introduction(style), f"-# {look}")

    def outcome(self, dealt: DealtView, style: Style) -> str | None:
        """The heading that tells the player how much they won or lost in all."""
        net = sum(seat.net or 0 for seat in dealt.round.seats)
        amount = (in_chips if dealt.for_stacks else money)(abs(net))
        if net < 0:
            return _("### You lose {amount}").format(amount=amount)
        if not net and dealt.several_hands:
            return _("### You break even")
        if not net:
            return _("### You get your bet back")
        win = _("You win {amount}!").format(amount=amount)
        if not hands.naturals(dealt):
            return f"### {win}"
        return f"### 🎉 {vocabulary_of(dealt.round.rules).hands[Kind.NATURAL]} {win}"

    def call_for_bets(self) -> str:
        dealt = self.view.dealt
        left = _("⏰ You were away for an hour, so I finished this hand for you.")
        return left if dealt and dealt.timed_out else ""

    def scoreboard(self, style: Style) -> str:
        """The result of a hand that timed out, which a player who returns with a bet never saw."""
        view = self.view
        if not (view.dealt and view.recap and view.recap[0].timed_out):
            return ""
        return _(
            "⏰ You were away for an hour, so I finished your last hand for you: **{net}**. "
            "It's round {id} in `/blackjack history`."
        ).format(net=signed(view.recap[0].net), id=RoundId(view.id, view.dealt.number - 1))

    def recap(self, style: Style) -> str | None:
        return None

    def buttons(self) -> list[Component]:
        if self.view.live:
            return []
        look = button(pgettext("button", "Style"), LOOK(NEXT_LOOK[self.view.look]))
        if not (dealt := finished_round(self.view)):
            return [look]
        return [button(pgettext("button", "Share"), SHARE(dealt.number)), look]


def finished_round(view: TableView) -> DealtView | None:
    """The table's latest round, if it is settled."""
    return view.dealt if view.dealt and view.dealt.round.phase is Phase.SETTLED else None


def shared_round(
    round_id: RoundId, dealt: DealtView, style: Style, picture: Picture | None
) -> Layout:
    """The public message that shows a solo round to the channel."""
    small_print = dotted(_("Round {id}").format(id=round_id), _("Play with `/blackjack solo`"))
    if picture and dealt.several_hands:
        parts: list[str | Component] = [picture.component(), several_hands.summary(dealt, style)]
    elif picture:
        parts = [picture.component(), hands.seat_title(dealt, 0, style)]
    else:
        parts = [*spread(dealt, style)]
    colour = GOLD if hands.naturals(dealt) else FELT
    return layout(
        hands.fanfare(dealt, style), *parts, f"-# {small_print}", colour=colour, picture=picture
    )
