"""A player's own table, and a round of theirs as it is shared with the channel."""

from discord import ButtonStyle

from bot.game.chips import CHIP, Chips
from bot.game.hand import Kind
from bot.game.records.archive import RoundId
from bot.game.round import Phase
from bot.game.side_bets import Bets
from bot.game.table.view import DealtView, TableView
from bot.ui.layout.components import Component, Layout, Picture, button, layout, row
from bot.ui.layout.routes import Route
from bot.ui.table import hands, several_hands
from bot.ui.table.house import Presenter, small_bet
from bot.ui.table.offers import PLAY_SOLO
from bot.ui.table.spread import spread
from bot.ui.table.style import Style
from bot.ui.words.currency import in_chips, money
from bot.ui.words.language import Phrase, _, ngettext, pgettext
from bot.ui.words.text import chips, dotted, lines, signed
from bot.ui.words.vocabulary import vocabulary_of

# The round's number.
SHARE = Route[int]("share", needs_member_permissions=True)
OPTIONS = Route[()]("options")
# It opens in private.
FRONT_DOOR = Route[()]("front-door", needs_member_permissions=True, works_after_a_restore=True)

TOO_MANY_TABLES = Phrase(
    "You've posted a lot of tables, so this one is private. You can keep playing with its buttons."
)


class OnePlayerPresenter(Presenter):
    """Presents a table that has one player."""

    is_shared = False

    def outcome(self, dealt: DealtView, style: Style) -> str | None:
        """The heading that tells the player how much they won or lost in all."""
        net = dealt.net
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
        return finished_for_you(view.recap[0].net, RoundId(view.id, view.dealt.number - 1))

    def recap(self, style: Style) -> str | None:
        return None


class SoloPresenter(OnePlayerPresenter):
    """Presents a member's own table. With no round on show, it is the bot's front door."""

    has_menu = True

    def introduction(self, style: Style) -> str:
        """The game, the player's balance and the table's limits."""
        view, door = self.view, self.view.front_door
        if not door:
            return super().introduction(style)
        words = vocabulary_of(view.rules)
        least, most = chips(view.rules.min_bet * CHIP), chips(view.maximum_bet)
        limits = ngettext(
            "Bet from {least} to {most} on {hands} hand.",
            "Bet from {least} to {most} on each of {hands} hands.",
            door.hands,
        ).format(least=least, most=most, hands=door.hands)
        if door.hands == 1:
            limits = _("Bet from {least} to {most}.").format(least=least, most=most)
        return lines(
            f"# {words.game}",
            str(words.aim),
            _("Balance: **{amount}**").format(amount=money(door.balance)),
            limits,
        )

    def first_bets(self) -> list[Chips]:
        """A few bets that the player can afford, or else the minimum."""
        view, small = self.view, small_bet(self.view.rules)
        door = view.front_door
        most = min(view.maximum_bet, door.most_per_hand) if door else view.maximum_bet
        affordable = [bet for bet in (small, 5 * small, 10 * small) if bet <= most]
        return affordable or [view.rules.min_bet * CHIP]

    def call_for_bets(self) -> str:
        return super().call_for_bets() if self.view.on_show else ""

    def buttons(self) -> list[Component]:
        return [] if self.view.live else [button(pgettext("button", "Options"), OPTIONS())]

    def spare_buttons(self) -> list[Component]:
        """Share, under a round that the channel has not seen."""
        dealt = finished_round(self.view)
        if not dealt or self.view.is_fit_for_public:
            return []
        return [button(pgettext("button", "Share"), SHARE(dealt.number))]


def finished_for_you(net: Chips, round_id: RoundId) -> str:
    """The note about a hand that timed out, for a player who did not see how it ended."""
    return _(
        "⏰ You were away for an hour, so I finished your last hand for you: **{net}**. "
        "It's round {id} in `/blackjack history`."
    ).format(net=signed(net), id=round_id)


def offer_to_a_bystander(bet: Chips) -> Layout:
    """The private answer to a member who has tapped someone else's table."""
    label = _("Bet {amount}").format(amount=chips(bet))
    return layout(
        lines(
            _("### Want a hand of your own?"),
            _("That table is someone else's. Tap below to play here, where only you can see it."),
            _("-# To play where friends can watch, type `/bj {bet}`.").format(bet=bet // CHIP),
        ),
        below=[row(button(label, PLAY_SOLO(*Bets(bet).amounts()), ButtonStyle.success))],
    )


def finished_round(view: TableView) -> DealtView | None:
    """The table's latest round, if it is settled."""
    return view.dealt if view.dealt and view.dealt.round.phase is Phase.SETTLED else None


def shared_round(
    round_id: RoundId, dealt: DealtView, style: Style, picture: Picture | None
) -> Layout:
    """The public message that shows a solo round to the channel."""
    small_print = dotted(_("Round {id}").format(id=round_id), _("Play with `/bj`"))
    if picture and dealt.several_hands:
        parts: list[str | Component] = [picture.component(), several_hands.summary(dealt, style)]
    elif picture:
        parts = [picture.component(), hands.seat_title(dealt, 0, style)]
    else:
        parts = [*spread(dealt, style)]
    colour = hands.stripe_colour(dealt)
    return layout(
        hands.fanfare(dealt, style), *parts, f"-# {small_print}", colour=colour, picture=picture
    )
