"""The private panel in which a player picks their own table's game, hands, style and coaching."""

from collections.abc import Callable
from typing import get_args

from discord import ButtonStyle, SelectOption

from bot.engine.solo import Options
from bot.game.rules import Look, Rules
from bot.game.table.modes.solo import MOST_HANDS
from bot.game.variants import PRESETS, variant_of
from bot.odds.results import Edge
from bot.odds.rules import odds_rules
from bot.ui.layout.components import Component, Layout, button, layout, menu, row
from bot.ui.layout.routes import Route
from bot.ui.words.language import Phrase, _, ngettext, pgettext
from bot.ui.words.options import headline, option_title, value_in_words
from bot.ui.words.text import dotted, labelled, lines, percent
from bot.ui.words.vocabulary import preset_note, vocabulary_of

GAME = Route[()]("options-game")
HANDS = Route[()]("options-hands")
STYLE = Route[()]("options-style")
COACHING = Route[()]("options-coaching")
DONE = Route[()]("options-done")

CHANNELS_GAME, ON, OFF = "channel", "on", "off"  # Values of the menus' choices.

_LONGEST_DESCRIPTION = 100  # Discord's limit.
_STYLES: dict[Look, Phrase] = {
    "cards": Phrase("Small cards in the message. The fastest."),
    "felt": Phrase("A picture of the table."),
    "words": Phrase("Plain words, for a screen reader."),
}


def options_layout(options: Options, edge_of: Callable[[Rules], Edge], *, has_felt: bool) -> Layout:
    """The panel. It leaves out any edge that is not known yet, and the felt unless `has_felt`."""
    rules = options.games[options.game]
    about = lines(
        f"**{_name_and_edge(rules, edge_of(rules))}**",
        _about(rules),
        _("-# The house edge is the share of your bets that the house keeps, with perfect play."),
    )
    return layout(
        lines(_("## Options"), about),
        _games(options, edge_of) if len(options.games) > 1 else None,
        _hands(options.hands),
        _styles(options.look, has_felt=has_felt),
        _coaching(options.tell_mistakes, rules),
        below=[row(button(pgettext("button", "Done"), DONE(), ButtonStyle.success))],
    )


def _games(options: Options, edge_of: Callable[[Rules], Edge]) -> Component:
    choices = [
        SelectOption(
            label=_name_and_edge(rules, edge_of(rules)),
            value=game or CHANNELS_GAME,
            description=_about(rules)[:_LONGEST_DESCRIPTION],
            default=game == options.game,
        )
        for game, rules in options.games.items()
    ]
    return menu(GAME(), option_title("variant"), choices)


def _name_and_edge(rules: Rules, edge: Edge) -> str:
    name = str(vocabulary_of(rules).game)
    if edge is None:
        return name
    if edge < 0:
        return dotted(name, _("player edge {edge}").format(edge=percent(-edge, 2)))
    # Translators: As in "Pontoon · house edge 0.38%".
    return dotted(name, _("house edge {edge}").format(edge=percent(edge, 2)))


def _about(rules: Rules) -> str:
    """One line about a game: its preset's description, or else its main rules."""
    variant = variant_of(rules)
    for name in variant.presets:
        if odds_rules(PRESETS[name]) == odds_rules(rules):
            return preset_note(name)
    return headline(rules)


def _hands(chosen: int) -> Component:
    choices = [
        SelectOption(
            label=ngettext("{hands} hand", "{hands} hands", hands).format(hands=hands),
            value=str(hands),
            description=_("Your bet goes on each hand.") if hands > 1 else None,
            default=hands == chosen,
        )
        for hands in range(1, MOST_HANDS + 1)
    ]
    return menu(HANDS(), _("How many hands"), choices)


def _styles(chosen: Look, *, has_felt: bool) -> Component:
    choices = [
        SelectOption(
            label=labelled(option_title("look"), value_in_words("look", look)),
            value=look,
            description=str(_STYLES[look]),
            default=look == chosen,
        )
        for look in get_args(Look)
        if has_felt or look != "felt"
    ]
    return menu(STYLE(), option_title("look"), choices)


def _coaching(is_on: bool, rules: Rules) -> Component:
    about = _("I tell you in private when you make a mistake.")
    if rules.hints == "off":
        about = _("It doesn't work in this channel, because hints are off.")
    choices = [
        SelectOption(label=_("Coaching: off"), value=OFF, default=not is_on),
        SelectOption(label=_("Coaching: on"), value=ON, description=about, default=is_on),
    ]
    return menu(COACHING(), _("Coaching"), choices)
