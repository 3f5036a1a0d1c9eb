"""The help and rules cards."""

from bot.game.rules import Rules
from bot.game.variants import variant_of
from bot.odds.results import Edge
from bot.ui.layout.components import Layout, layout
from bot.ui.player.coaching import edge_note
from bot.ui.words.language import Phrase, _, ngettext
from bot.ui.words.options import option_lines
from bot.ui.words.text import lines
from bot.ui.words.vocabulary import vocabulary_of

FIRST_BET = 10
HOME_GAME = Phrase(
    "This channel has a **home game**, with chips of its own: tap **Join**. One of you is the "
    "dealer, who doesn't bet or choose, but pays and collects from their stack. Bets go only as "
    "high as that stack can cover. A blackjack wins you the deal."
)


def help_layout(rules: Rules, *, home: bool) -> Layout:
    bet = min(max(FIRST_BET, rules.min_bet), rules.max_bet)
    at_once = _(
        "**Type `/blackjack solo {bet}` and you're dealt in**, at a table of your own."
    ).format(bet=bet)
    words, offered = vocabulary_of(rules), variant_of(rules).moves_offered(rules)
    moves = (f"- {meaning}" for move, meaning in words.meanings.items() if move in offered)
    return layout(
        lines(
            _("## How to play {game}").format(game=words.game),
            at_once if rules.solo and not home else None,
            str(HOME_GAME)
            if home
            else _("You play against the dealer, never against your friends."),
            str(words.aim),
            words.basics(rules),
            _("### Cards"),
            _(
                "2 to 10 count their number. J, Q and K count 10. An ace counts 11, or 1 if 11 is "
                "too much. A hand with an ace counted as 11 is **soft**: one more card can't bust "
                "it. Cards come from the **shoe**: the table's decks, shuffled together."
            ),
            _("### On your turn"),
            *moves,
            _("### With friends"),
            _(
                "1. Type `/blackjack play {bet}` to sit down and bet. `1.5k`, `half` and `all` "
                "work too."
            ).format(bet=bet),
            _("2. Wait for friends to join, or tap **Deal**."),
            ngettext(
                "3. When 👉 points at you, tap a move. You have {seconds} second.",
                "3. When 👉 points at you, tap a move. You have {seconds} seconds.",
                rules.turn_seconds,
            ).format(seconds=rules.turn_seconds),
            _("4. Tap **Bet again** for another round, or **Leave**."),
            _("### More"),
            _(
                "**Hint** and **Review** coach you, as do `/blackjack strategy` and `stats`. "
                "`daily` gives you chips, `fair verify` checks a deal, and `home start` lets a "
                "friend be the dealer. `account break` locks you out when you want a rest."
            ),
        ),
        _(
            "-# Chips are play money: nobody can buy, sell or cash them. `/blackjack rules` shows "
            "this table's rules."
        ),
    )


def rules_layout(rules: Rules, edge: Edge, *, home: bool) -> Layout:
    return layout(
        lines(
            _("## Rules at this table"),
            str(HOME_GAME) if home else None,
            *(f"- {line}" for line in option_lines(rules)),
        ),
        edge_note(edge),
        _("-# `/blackjack help` explains the game and its words."),
    )
