"""A home game's lobby and stacks."""

from enum import StrEnum

from discord import ButtonStyle

from bot.game.chips import CHIP, Chips, whole
from bot.game.people import Person
from bot.game.round import Phase
from bot.game.table.modes.home import MINIMUM, MOST_PRESENT, HomeView, Stack, Terms
from bot.game.table.view import TableView
from bot.ui.layout.components import Component, button
from bot.ui.layout.routes import Route
from bot.ui.table.house import Presenter
from bot.ui.table.style import Style
from bot.ui.words.language import _, ngettext, pgettext
from bot.ui.words.text import chips, dotted, lines, number, sentences, signed
from bot.ui.words.vocabulary import vocabulary_of

DEALER_MARK = "🃏"


class HomeAction(StrEnum):
    """What a home game's own buttons do."""

    JOIN = "join"
    BEGIN = "begin"


HOME = Route[HomeAction]("home", needs_member_permissions=True)


class HomePresenter(Presenter):
    """Presents the table during a home game."""

    has_clear_bet = False  # Leave clears the bet first, and Join needs the room.

    def __init__(self, view: TableView, home: HomeView) -> None:
        super().__init__(view)
        self._home = home

    def introduction(self, style: Style) -> str:
        return _introduction(self._home, style)

    def scoreboard(self, style: Style) -> str:
        if not self._home.dealer:
            return ""
        stacks = _stacks(self._home, style, live=bool(self.view.live))
        return lines(last_result(self.view, style), stacks)

    def lobby(self, style: Style) -> str | None:
        return None if self._home.dealer else _lobby(self._home, style)

    def call_for_bets(self) -> str:
        most = chips(self.view.maximum_bet)
        cover = _("You can each bet up to **{most}**.").format(most=most)
        return lines(_("### Place your bets"), cover)

    def first_bets(self) -> list[Chips]:
        """The minimum bet, and a larger one that the first dealer can cover at every seat."""
        terms = self._home.terms
        share = whole(terms.stack // (10 * terms.worst_case))
        return sorted({MINIMUM, max(MINIMUM, min(share, terms.rules.max_bet * CHIP))})

    def anyone_may_leave(self) -> bool:
        return True

    def buttons(self) -> list[Component]:
        present = sum(not stack.left for stack in self._home.stacks)
        in_lobby = not self._home.dealer
        may_join = present < MOST_PRESENT and not self.view.closed
        may_start = in_lobby and present > 1
        style = ButtonStyle.success if in_lobby else ButtonStyle.secondary
        join = button(pgettext("button", "Join"), HOME(HomeAction.JOIN), style, enabled=may_join)
        begin = button(
            pgettext("button", "Start"),
            HOME(HomeAction.BEGIN),
            ButtonStyle.primary,
            enabled=may_start,
        )
        return [join, begin] if in_lobby else [join]


def dealers_result(dealer: Person, players_won: Chips, style: Style) -> str:
    """The line that says what the player who dealt won or lost."""
    return _("{name} (dealer): **{net}**").format(name=style.name(dealer), net=signed(-players_won))


def last_result(view: TableView, style: Style) -> str | None:
    """The dealer's result for the round on show, if a player dealt it and it is settled."""
    dealt = view.on_show
    if not (dealt and dealt.dealer and dealt.round.phase is Phase.SETTLED):
        return None
    return dealers_result(dealt.dealer, dealt.net, style)


def _introduction(home: HomeView, style: Style) -> str:
    terms = home.terms
    # The sentence has two counts. The rounds pick the plural, as a stack is never just one chip.
    stakes = ngettext(
        "{stack} chips each, for {rounds} round.",
        "{stack} chips each, for {rounds} rounds.",
        terms.rounds,
    ).format(stack=chips(terms.stack), rounds=number(terms.rounds))
    title = dotted(_("## Home game"), str(vocabulary_of(terms.rules).game))
    if home.dealer:
        return lines(title, stakes)
    small_print = sentences(
        _first_dealer(home, style),
        _passing(terms),
        _("Your server balance won't change."),
    )
    return lines(
        title,
        sentences(stakes, _("One of you is the dealer and pays the winners.")),
        f"-# {small_print}",
    )


def _lobby(home: HomeView, style: Style) -> str:
    present = [stack.person for stack in home.stacks if not stack.left]
    return lines(
        _("Players: {names}").format(names=style.names(present)),
        _("Tap **Join** to play. {host} taps **Start** when everyone is here.").format(
            host=style.names([home.host])
        ),
    )


def _stacks(home: HomeView, style: Style, *, live: bool) -> str:
    def entry(stack: Stack) -> str:
        mark = f"{DEALER_MARK} " if home.dealer and stack.person.id == home.dealer.id else ""
        held = f"{mark}{style.name(stack.person)} **{chips(stack.chips)}**"
        # Translators: After the name and chips of a player who has left the game.
        return _("{player} (left)").format(player=held) if stack.left else held

    progress = dotted(
        _("Home game"),
        _("round {round} of {rounds}").format(round=home.played + 1, rounds=home.terms.rounds),
        _("last round") if home.ending and live else None,
    )
    return lines(f"-# {progress}", dotted(*map(entry, home.stacks)))


def _first_dealer(home: HomeView, style: Style) -> str:
    if not (dealer := home.terms.first_dealer):
        return _("The first dealer is picked at random.")
    name = style.names([dealer])
    if any(stack.person.id == dealer.id and not stack.left for stack in home.stacks):
        return _("{name} deals first.").format(name=name)
    return _("{name} deals first, if they join.").format(name=name)


def _passing(terms: Terms) -> str:
    natural = _("Get dealt 21 and you become the dealer.") if terms.natural_wins_deal else None
    if not terms.dealer_term:
        return natural or _("They stay the dealer while they can pay the bets.")
    term = ngettext(
        "The dealer changes after {rounds} round.",
        "The dealer changes after {rounds} rounds.",
        terms.dealer_term,
    ).format(rounds=number(terms.dealer_term))
    return sentences(term, natural)
