"""The training page, which leads to every drill, and the page that sets a player's own rules."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.features.training.routes import CHART, HOME, INDEX_PLAYS, OPEN, PRACTICE_TABLE
from bot.features.training.service import TrainingRules
from bot.game.parsing.options import RULE_OPTIONS, Value
from bot.game.rules import GAME_KEYS, Rules
from bot.game.training import Drill
from bot.game.variants import variant_of
from bot.ui.layout.components import BLURPLE, Component, Layout, button, layout, row, separator
from bot.ui.layout.routes import Route
from bot.ui.option_menus import option_menu, preset_menu, value_menu
from bot.ui.words.language import _, pgettext
from bot.ui.words.option_wording import WORDING
from bot.ui.words.options import headline, option_line, option_title
from bot.ui.words.text import bold, dotted, lines
from bot.ui.words.vocabulary import vocabulary_of

RULES = Route[()]("my-rules")
PRESET = Route[()]("my-rules-preset")
OPTION = Route[()]("my-rules-option")
VALUE = Route[str]("my-rules-value")  # With the option's key.
CLEAR = Route[()]("my-rules-clear")

# The game comes with a preset, and training has no side bets.
_NOT_OFFERED = ("variant", "side_bets")
# A menu cannot hold every percentage, and nobody can judge a cut card more finely than this.
_PENETRATIONS = range(25, 90, 5)


def home_layout(chosen: TrainingRules) -> Layout:
    """The page with a button for each drill."""
    rules = chosen.rules
    whose = _("Your own rules") if chosen.is_own else _("This channel's rules")
    return layout(
        lines(_("## Training"), _("It's free, and only you can see it.")),
        separator(),
        lines(
            _("**Strategy**: learn the best move for every hand."),
            _("**Mistakes**: retry the hands that you got wrong."),
            _("**Counting**: learn to count cards, step by step."),
            _("**Puzzle**: today's five hands, the same for everyone."),
            _("**Table**: count cards through a whole shoe, with practice chips."),
            _("**Chart**: every best move, in one picture."),
            _("**Index plays**: the moves that change with the count."),
        ),
        separator(),
        lines(f"-# {dotted(whose, str(vocabulary_of(rules).game))}", f"-# {headline(rules)}"),
        # Translators: These short buttons match the words in bold on the training page.
        below=[
            row(
                button(
                    pgettext("drill button", "Strategy"),
                    OPEN(Drill.STRATEGY, ""),
                    ButtonStyle.primary,
                ),
                button(pgettext("drill button", "Mistakes"), OPEN(Drill.MISTAKES, "")),
            ),
            row(
                button(pgettext("drill button", "Counting"), OPEN(Drill.COUNT, "")),
                button(pgettext("drill button", "Puzzle"), OPEN(Drill.DAILY, "")),
            ),
            row(
                button(pgettext("drill button", "Table"), PRACTICE_TABLE()),
                button(pgettext("drill button", "Chart"), CHART()),
            ),
            row(
                button(pgettext("button", "Index plays"), INDEX_PLAYS("")),
                button(_("Change rules"), RULES()),
            ),
        ],
        colour=BLURPLE,
    )


def rules_layout(chosen: TrainingRules, editing: str | None = None) -> Layout:
    """The player's training rules, with the menu of values for the option `editing`, if any."""
    rules, keys = chosen.rules, keys_offered(chosen.rules)
    if chosen.is_own:
        state = _("✅ Saved. Everything in Training uses these rules, except Mistakes and Puzzle.")
    else:
        state = _("You train with this channel's rules. Change them to match your own casino.")
    controls: list[str | Component] = []
    if editing in keys:
        current = getattr(rules, editing)
        controls = [
            lines(bold(option_title(editing)), f"-# {WORDING[editing].meaning}"),
            value_menu(VALUE(editing), editing, values_offered(editing), current),
        ]
    return layout(
        lines(_("## Your training rules"), state),
        lines(option_line(rules, "variant"), *(option_line(rules, key) for key in keys)),
        separator(),
        preset_menu(PRESET()),
        option_menu(OPTION(), _("Change a rule…"), rules, keys, editing),
        *controls,
        row(
            button(pgettext("button", "Done"), HOME(), ButtonStyle.primary),
            # Translators: A short button that goes back to the channel's rules.
            button(pgettext("button", "Reset"), CLEAR(), enabled=chosen.is_own),
        ),
        colour=BLURPLE,
    )


def keys_offered(rules: Rules) -> list[str]:
    """The options that a player can change in this game."""
    options = variant_of(rules).options
    return [key for key in GAME_KEYS if key in options and key not in _NOT_OFFERED]


def values_offered(key: str) -> Sequence[Value]:
    return _PENETRATIONS if key == "penetration" else RULE_OPTIONS[key].values
