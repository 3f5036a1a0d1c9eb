"""The ids of the buttons that lead from one training screen to another."""

from bot.engine.transaction import Transaction
from bot.game.chips import PlayerId
from bot.game.training import Drill
from bot.store.displays import Place
from bot.ui.layout.components import Component, button
from bot.ui.layout.routes import Route
from bot.ui.table.menu import MenuButton
from bot.ui.words.language import Phrase

HOME = Route[()]("training")
OPEN = Route[Drill, str]("drill-open")  # With any preset.
CHART = Route[()]("training-chart")
INDEX_PLAYS = Route[str]("drill-indices")  # With any preset.
INDEX_PAGE = Route[str, int]("drill-index-page")  # With any preset, and how many plays to skip.
PRACTICE_TABLE = Route[()]("practice-open")

# Translators: A short button that opens the page with all the drills.
TRAINING = Phrase("Training", "button")


def menu_entry(tx: Transaction, place: Place, player: PlayerId) -> MenuButton:
    """The way to the training page from a player's private menu."""
    return MenuButton(TRAINING, HOME())


def training_button() -> Component:
    return button(str(TRAINING), HOME())
