"""The panel's two pages of rules: the game, and the running of its table."""

from collections.abc import Sequence

from discord import ButtonStyle, ui

from bot.engine.rulebook import Rulebook
from bot.features.admin.panel.editor import OPTION, editor
from bot.features.admin.panel.pages import (
    PAGE,
    PanelPage,
    page_layout,
    page_of,
    scope_menu,
    scope_name,
)
from bot.features.admin.settings import RulesChange
from bot.game.parsing.options import RULE_OPTIONS
from bot.game.rules import Rules
from bot.game.variants import PRESETS, variant_of
from bot.store.servers import WHOLE_SERVER
from bot.ui.layout.components import Component, Layout, button, layout, row, separator
from bot.ui.layout.forms import form, text_field
from bot.ui.layout.routes import FormRoute, Route
from bot.ui.option_menus import option_menu, preset_menu
from bot.ui.words.language import _, ngettext, pgettext
from bot.ui.words.options import change_lines, option_line, option_title
from bot.ui.words.text import channels, lines, listed, number

# Each starts with the panel's scope.
PRESET = Route[int]("rules-preset")
CLEAR = Route[int]("rules-clear")
REPLACE = Route[int, str]("rules-replace")  # With a preset's name, or none to clear.
LIMITS_FORM = FormRoute[int, int, int]("rules-limits-form")  # With the current limits.
LIMITS = Route[int]("rules-limits")

# A card counter wins by betting more when the shoe is good. With a maximum this many times the
# minimum, that about cancels the house edge with six decks, and beats it with two.
WIDE_LIMITS = 2


def rules_page(
    page: PanelPage,
    book: Rulebook,
    scope: int,
    editing: str | None,
    notes: Sequence[str | None],
    extra: Sequence[str | Component] = (),
) -> Layout:
    """The Game or the Table page, with the controls for the option `editing`, if there is one."""
    rules, own = book.rules(scope), book.own(scope)
    keys = [key for key in variant_of(rules).options if page_of(key) is page]
    if scope == WHOLE_SERVER:
        legend = _("-# ✏️ changed from the default")
    else:
        legend = _("-# ✏️ set for this channel, instead of the server's rule")
    controls = []
    if editing in keys:
        current, inherited = getattr(rules, editing), getattr(book.inherited(scope), editing)
        option = RULE_OPTIONS[editing]
        controls = editor(scope, scope, option, current, inherited, is_set=editing in own)
    return page_layout(
        page,
        scope,
        lines(
            *(option_line(rules, key) + (" ✏️" if key in own else "") for key in keys),
            legend if own.keys() & keys else None,
        ),
        about_card_counters(book, scope),
        separator(),
        *notes,
        option_menu(OPTION(scope), _("Change a rule…"), rules, keys, editing),
        *controls,
        preset_menu(PRESET(scope)) if page is PanelPage.GAME else None,
        *extra,
        *scope_menu(page, scope),
        row(
            button(_("Bet limits…"), LIMITS_FORM(scope, rules.min_bet, rules.max_bet)),
            button(_clear_label(scope), CLEAR(scope), enabled=bool(own)),
        ),
    )


def about_card_counters(book: Rulebook, scope: int) -> str | None:
    """A line that says where a card counter can win and what stops it, if there is such a place."""
    if _can_be_counted(book.rules(scope)):
        return _(
            "-# 🧮 A card counter can beat this table. To stop that, set **{option}** to 0 on the "
            "Game page."
        ).format(option=option_title("penetration"))
    others = [each for each in book.settings if _can_be_counted(book.rules(each))]
    if scope != WHOLE_SERVER or not others:
        return None
    return _(
        "-# 🧮 A card counter can still win in {channels}. To stop that, pick the channel below, "
        "and set **{option}** to 0 on the Game page."
    ).format(channels=listed(channels(others)), option=option_title("penetration"))


def _can_be_counted(rules: Rules) -> bool:
    """Whether the shoe lasts and the limits are wide. No own table's shoe lasts any longer."""
    return rules.penetration > 0 and rules.max_bet >= WIDE_LIMITS * rules.min_bet


def confirm_replacing(book: Rulebook, scope: int, preset: str) -> Layout:
    """Ask before using a preset, or with no preset, before clearing every option."""
    own = book.for_preset(scope, PRESETS[preset] if preset else None)
    after = book.with_own(scope, own).rules(scope)
    label = _("Use this preset") if preset else _clear_label(scope)
    title = f"`{preset}`" if preset else label
    changes = [f"- {line}" for line in change_lines(book.rules(scope), after)]
    return layout(
        f"## {title} · {scope_name(scope)}",
        _("This replaces the game's rules. Bet limits, timers and the style stay as they are.")
        if preset
        else _("This replaces every rule, including bet limits and timers:"),
        lines(*changes) or _("No value would change."),
        row(
            button(pgettext("button", "Cancel"), PAGE(PanelPage.GAME, scope)),
            button(label, REPLACE(scope, preset), ButtonStyle.danger),
        ),
    )


def what_changed(change: RulesChange, scope: int) -> str:
    """The note that confirms a change of rules, and names any channels that keep their own."""
    changes, channel = change_lines(change.before, change.book.rules(scope)), f"<#{scope}>"
    if scope != WHOLE_SERVER and changes:
        return lines(_("✅ From the next round in {channel}:").format(channel=channel), *changes)
    if scope != WHOLE_SERVER:
        return _("{channel} already has those rules.").format(channel=channel)
    if not change.unreached and changes:
        return lines(_("✅ From the next round in the whole server:"), *changes)
    if not change.unreached:
        return _("The whole server already has those rules.")
    return lines(
        _("✅ From the next round in the server's rules:")
        if changes
        else _("The server's rules already say that."),
        *changes,
        ngettext(
            "⚠️ {channels} keeps its own rules. To change them, pick it in "
            "`/blackjack-admin rules`.",
            "⚠️ {channels} keep their own rules. To change them, pick each channel in "
            "`/blackjack-admin rules`.",
            len(change.unreached),
        ).format(channels=listed(channels(change.unreached))),
    )


def limits_form(scope: int, low: int, high: int) -> ui.Modal:
    fields = (
        text_field(key, option_title(key), _("Such as 500 or 10k"), value=number(value))
        for key, value in (("min_bet", low), ("max_bet", high))
    )
    title = _("Bet limits")
    return form(title, LIMITS(scope), f"**{title}** · {scope_name(scope)}", *fields)


def _clear_label(scope: int) -> str:
    return _("Back to defaults") if scope == WHOLE_SERVER else _("Use server's rules")
