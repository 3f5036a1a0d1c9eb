"""The help, in pages that each fit a phone's screen."""

from enum import StrEnum, auto
from typing import NamedTuple

from discord import ButtonStyle

from bot.engine.games import Game, TableKind
from bot.game.chips import CHIP, Chips
from bot.game.hand import Move
from bot.game.rules import Rules
from bot.game.side_bets import SIDE_BETS, Bets
from bot.game.wagers import offers_side_bets
from bot.ui.layout.components import Component, Layout, button, layout, row
from bot.ui.layout.routes import Route
from bot.ui.table.house import small_bet
from bot.ui.table.offers import PLAY_SOLO
from bot.ui.words.currency import money
from bot.ui.words.language import Phrase, _, ngettext
from bot.ui.words.side_bets import GISTS, NAMES, edge_of, pay_table
from bot.ui.words.text import chips, dotted, lines, sentences
from bot.ui.words.vocabulary import vocabulary_of


class GuidePage(StrEnum):
    """A page of the help."""

    START = auto()
    GAME = auto()
    FRIENDS = auto()
    MORE = auto()
    # These are reached from the game's page.
    MOVES = auto()
    SIDE_BETS = auto()


class HostLinks(NamedTuple):
    """The addresses that the bot's host has set in Discord's developer portal."""

    privacy_policy: str | None = None
    terms: str | None = None


NO_LINKS = HostLinks()
HELP_PAGE = Route[GuidePage, TableKind]("help-page")
_TITLES = {
    GuidePage.START: Phrase("Start", "help page"),
    GuidePage.GAME: Phrase("The game", "help page"),
    GuidePage.FRIENDS: Phrase("Friends", "help page"),
    GuidePage.MORE: Phrase("More", "help page"),
}
HOME_GAME = Phrase(
    "This channel has a **home game**, which has its own chips. Tap **Join** to play. One of you "
    "is the dealer, who pays the winners and doesn't bet. You can only bet as much as the dealer "
    "can pay."
)
FAIRNESS = Phrase(
    "🔒 **Provably fair:** the cards are locked in before anyone bets. To check a round, tap "
    "**Review** and then **Provably fair**."
)


def help_layout(page: GuidePage, game: Game, balance: Chips, host: HostLinks = NO_LINKS) -> Layout:
    rules, bet = game.rules, small_bet(game.next_rules)
    hidden = page if page in _TITLES else GuidePage.START  # A phone has room for three.
    others = row(
        *(
            button(str(_TITLES[each]), HELP_PAGE(each, game.at))
            for each in _TITLES
            if each is not hidden
        )
    )
    match page:
        case GuidePage.START:
            return layout(
                *_start(rules, balance, bet, home=game.is_home), _links(host), below=[others]
            )
        case GuidePage.GAME:
            further = [button(_("The moves"), HELP_PAGE(GuidePage.MOVES, game.at))]
            if offers_side_bets(rules):
                further.append(button(_("Side bets"), HELP_PAGE(GuidePage.SIDE_BETS, game.at)))
            return layout(_game(rules), row(*further), below=[others])
        case GuidePage.MOVES:
            return layout(lines(_("## The moves"), _moves(rules)), below=[others])
        case GuidePage.SIDE_BETS:
            return layout(_side_bets(rules), below=[others])
        case GuidePage.FRIENDS:
            return layout(
                _friends(rules, bet),
                _("`/blackjack home start` lets one of you be the dealer."),
                below=[others],
            )
        case GuidePage.MORE:
            return layout(_more(rules), str(FAIRNESS), below=[others])


def tournament_help(rules: Rules) -> Layout:
    aim = _(
        "You play against the dealer with tournament chips, and the biggest stacks win. Bet from "
        "{least} to {most}. There are no hints, and your server balance isn't at risk."
    ).format(least=chips(rules.min_bet * CHIP), most=chips(rules.max_bet * CHIP))
    return layout(lines(_("## In a tournament"), aim), _game(rules), _moves(rules))


def _start(rules: Rules, balance: Chips, bet: Chips, *, home: bool) -> list[str | Component]:
    words = vocabulary_of(rules)
    held = _("You have **{amount}**.").format(amount=money(balance))
    gist = lines(
        _("## How to play {game}").format(game=words.game),
        str(words.aim),
        *(f"- {words.meanings[move]}" for move in (Move.HIT, Move.STAND)),
    )
    play_money = _("-# It's all play money. Nobody can buy it, sell it or cash it out.")
    if home:
        return [gist, str(HOME_GAME), play_money]
    if not rules.solo:
        sit_down = _("Type `/blackjack play {bet}` to sit down and bet.").format(bet=bet // CHIP)
        return [gist, sentences(held, sit_down), play_money]
    typed = 100 if rules.min_bet <= 100 <= min(rules.max_bet, balance // CHIP) else bet // CHIP
    at_once = _("Type `/bj {typed}` to play. Or tap below to bet {bet} in private.").format(
        typed=typed, bet=chips(bet)
    )
    go = row(button(_("Play solo"), PLAY_SOLO(*Bets(bet).amounts()), ButtonStyle.success))
    return [gist, sentences(held, at_once), go, play_money]


def _links(host: HostLinks) -> str | None:
    named = [(_("Privacy policy"), host.privacy_policy), (_("Terms and contact"), host.terms)]
    links = dotted(*(f"[{name}](<{address}>)" for name, address in named if address))
    return f"-# {links}" if links else None


def _game(rules: Rules) -> str:
    words = vocabulary_of(rules)
    return lines(
        f"## {words.game}",
        words.basics(rules),
        _(
            "J, Q and K count as 10. An ace counts as 11, or as 1 if 11 would bust you. A hand "
            "with an ace as 11 is **soft**: one more card can't bust it."
        ),
    )


def _moves(rules: Rules) -> str:
    return lines(*(f"- {meaning}" for meaning in vocabulary_of(rules).moves_explained(rules)))


def _side_bets(rules: Rules) -> str:
    if not offers_side_bets(rules):
        return _("This table has no side bets.")
    each = (
        lines(
            f"### {NAMES[side]} · {edge_of(side, rules)}", str(GISTS[side]), f"-# {pay_table(side)}"
        )
        for side in SIDE_BETS
    )
    return lines(
        _("## Side bets"),
        _(
            "Tap **Bet…** to add a side bet, up to the size of your main bet. It wins or loses on "
            "the first cards, however your hand ends."
        ),
        *each,
    )


def _friends(rules: Rules, bet: Chips) -> str:
    return lines(
        _("## With friends"),
        _("You play against the dealer, never against your friends."),
        _(
            "1. Type `/blackjack play {bet}` to sit down and bet. `1.5k`, `half` and `all` "
            "work too."
        ).format(bet=bet // CHIP),
        _("2. Wait for friends to join, or tap **Deal**."),
        ngettext(
            "3. When 👉 points at you, tap a move. You have {seconds} second.",
            "3. When 👉 points at you, tap a move. You have {seconds} seconds.",
            rules.turn_seconds,
        ).format(seconds=rules.turn_seconds),
        _("4. Tap **Bet again**, halve or double your bet with **½** or **×2**, or **Leave**."),
    )


def _more(rules: Rules) -> str:
    coaching = _("**Hint** and **Review** coach you.")
    if rules.hints == "off":
        coaching = _("**Review** coaches you after each round.")
    options = _("**Options** at your own table has more games and styles.")
    return lines(
        _("## More"),
        sentences(coaching, options if rules.solo else None),
        _("Type `/blackjack` and then:"),
        _("`daily` for a top-up and quests"),
        _("`profile` for your level and shop"),
        _("`train` for free practice"),
        _("`strategy` for basic strategy"),
        _("`stats` for your results"),
        _("`tournament` to compete"),
        _("`account break` to take a break"),
    )
