"""No row of buttons wraps on a phone of 360 pixels, in any language.

This has the tables. `test_pseudo_language.py` measures every other screen as it walks them.
"""

from contextlib import suppress

import pytest
from msgspec.structs import replace

from bot.game.parsing.amounts import exactly
from bot.game.refusals import Refusal
from bot.game.rules import Rules
from bot.game.table.commands import Bet, Play
from bot.game.table.modes.solo import SoloHouse
from bot.game.variants import VARIANTS
from bot.ui.layout.components import button, layout, row, rows_of
from bot.ui.layout.widths import PHONE
from bot.ui.table.buttons import MOST_BUTTONS
from bot.ui.table.menu import menu_layout
from bot.ui.table.message import table_message
from bot.ui.table.presenters import presenter_of
from bot.ui.table.style import PLAIN
from bot.ui.words.language import CATALOGUES, _, language_of, locales, speaking
from tests.support.pseudo import pseudo
from tests.support.pure_table import PEOPLE, PureTable, some_command
from tests.support.rows import rows_that_wrap, translated
from tests.support.screens import frames

MOST_ROWS = 3


class QuestDone:
    """A result's note, with a button as long as the rewards' own."""

    def line(self):
        return None

    def button(self):
        return "Claim 1,000", "claim"


def labels_in(components):
    return [[each.label for each in shown.buttons] for shown in rows_of(components)]


def faults_of_a_table(frame):
    components = table_message(frame, [PLAIN]).to_components()
    rows = labels_in(components)
    if len(rows) > MOST_ROWS or sum(map(len, rows)) > MOST_BUTTONS:
        widths = [[(label, PHONE.button_width(label)) for label in labels] for labels in rows]
        yield f"More than {MOST_ROWS} rows of {PHONE.row_width} px, or too many buttons: {widths}"
    yield from rows_that_wrap(components)


def own_frames(variant):
    """The frames of an own table with three hands and large bets, whose labels are the longest."""
    game = PureTable(Rules(variant=variant, max_bet=10**6), chips=10**10)
    game.table = replace(game.table, bank=SoloHouse(), hands=3)
    for _step in range(150):
        command = some_command(game, idle=False)
        with suppress(Refusal):
            game.do(command if isinstance(command, Play) else Bet(PEOPLE[0], exactly(125_000_00)))
            yield game.frame()


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_table_has_at_most_eight_buttons_in_three_rows(variant):
    shown = [*frames(variant), *own_frames(variant)]
    shown += [
        each._replace(view=replace(each.view, result_notes=(QuestDone(),))) for each in shown[::5]
    ]
    faults = set()
    for locale in locales():
        with speaking(language_of(locale)):
            faults |= {f"{locale}: {fault}" for each in shown for fault in faults_of_a_table(each)}
    assert not faults, "\n".join(sorted(faults))


def test_a_row_that_is_too_wide_becomes_several_in_the_same_order():
    labels = ["Hit", "Stand", "Double", "Split", "Surrender", *"123456"]
    buttons = [button(label, label) for label in labels]
    assert labels_in(layout("Text", row(*buttons[:4]), below=[row(*buttons)]).to_components()) == [
        ["Hit", "Stand", "Double"],  # A card is narrower than the space under it.
        ["Split"],
        ["Hit", "Stand", "Double", "Split"],
        ["Surrender", "1", "2", "3", "4"],
        ["5", "6"],
    ]


def test_a_label_that_is_too_wide_is_reported():
    wide = layout("Text", below=[row(button("W" * 20, "wide"))]).to_components()
    assert list(rows_that_wrap(wide)) == [f"['{'W' * 20}'] take 293 px, and a row has 272"]


def test_what_does_not_fit_at_a_table_goes_behind_more():
    crowded = next(
        each
        for each in frames("blackjack")
        if each.view.may_deal and each.view.repeats and each.view.on_show
    )
    view = replace(crowded.view, result_notes=(QuestDone(),))
    assert labels_in(table_message(crowded._replace(view=view), [PLAIN]).to_components()) == [
        ["More"],
        ["Bet…", "Leave", "Clear bet"],
        ["Bet again", "½", "×2", "Deal"],
    ]
    assert labels_in(menu_layout(presenter_of(view), [], "help").to_components()) == [
        ["Review", "Claim 1,000", "Help"]
    ]


def test_a_label_in_the_pseudo_language_is_traced_to_its_translation():
    with speaking(language_of("fr")):
        french = _("Bet {amount}").format(amount="1,000")
    assert french != "Bet 1,000"
    assert translated(pseudo("Bet 1,000"), CATALOGUES / "fr.po") == french
