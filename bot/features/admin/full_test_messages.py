"""The full test's sample messages, its questions for the admin, and its report."""

import platform
import sqlite3
from enum import StrEnum, auto

import discord
from discord import ButtonStyle, SelectOption, ui

from bot import __version__
from bot.game.cards import CODES
from bot.game.chips import CHIP, PlayerId
from bot.pictures.labels import FeltHand, Scene
from bot.ui.layout.components import (
    Component,
    Layout,
    Picture,
    button,
    channel_menu,
    layout,
    menu,
    role_menu,
    row,
)
from bot.ui.layout.forms import form, text_field
from bot.ui.layout.routes import FormRoute, Route
from bot.ui.table.style import Style
from bot.ui.words.language import Phrase, _, pgettext
from bot.ui.words.text import chips, lines


class FullTestStep(StrEnum):
    """What is tried, in the order of the report. These names appear there in every language."""

    PERMISSIONS = auto()
    CARD_EMOJIS = auto()
    DRAW_FELT = auto()
    DRAW_CHART = auto()
    PRIVATE = auto()
    PRIVATE_PICTURE = auto()
    REPLY = auto()
    REPLY_PICTURE = auto()
    CHANNEL = auto()
    CHANNEL_PICTURE = auto()
    MENUS = auto()
    FILE = auto()
    PING = auto()
    DELETE = auto()
    PICTURE_SEEN = auto()
    TAP_PICTURE_SEEN = auto()
    SHORT_FORM = auto()
    LONG_FORM = auto()


Results = dict[FullTestStep, str]
PASSED, FAILED, NOT_TRIED, NOT_UPLOADED = "ok", "failed", "not_tried", "not_uploaded_yet"
EDIT_OF = {
    FullTestStep.PRIVATE: FullTestStep.PRIVATE_PICTURE,
    FullTestStep.REPLY: FullTestStep.REPLY_PICTURE,
    FullTestStep.CHANNEL: FullTestStep.CHANNEL_PICTURE,
}
# Only the admin can tell how these went.
_ASKED = {
    FullTestStep.PICTURE_SEEN: Phrase("Can you see a picture of a card table below?"),
    FullTestStep.TAP_PICTURE_SEEN: Phrase(
        "Has the picture changed, so that your hand has three cards?"
    ),
    FullTestStep.SHORT_FORM: Phrase("Open the form, type anything and submit it."),
    FullTestStep.LONG_FORM: Phrase("Now open a longer form, and submit it as it is."),
}
QUESTIONS = tuple(_ASKED)
WITH_PICTURES = (FullTestStep.PICTURE_SEEN, FullTestStep.TAP_PICTURE_SEEN)

START = Route[()]("full-test")
ANSWER = Route[FullTestStep, bool]("full-test-answer")
OPEN_FORM = FormRoute[FullTestStep]("full-test-form")
SAMPLE = Route[int]("full-test-sample")  # A control that does nothing.

_DEALER = (CODES.index("9H"),)
_PLAYER = (CODES.index("AS"), CODES.index("7D"))
_DRAWN = CODES.index("3C")


def offer() -> list[str | Component]:
    """The note and the button that offer the full test."""
    note = _(
        "-# The full test tries every kind of message and form here, and pings you once. It takes "
        "a minute, and changes no balances."
    )
    return [note, row(button(_("Full test"), START()))]


def under_way() -> Layout:
    return layout(_("Testing… Some messages will appear here, and then I'll delete them."))


def sample_title() -> str:
    return _("This is only a test.")


def felt(step: FullTestStep) -> Picture:
    """The picture for one of the two questions about pictures. The second has a card more."""
    from bot.pictures.felt.draw import draw  # So that a bot with no felt never loads Pillow.

    dealer = FeltHand(name=_("Dealer"), cards=_DEALER, face_down=1)
    stake, cards = 100 * CHIP, _PLAYER if step is FullTestStep.PICTURE_SEEN else (*_PLAYER, _DRAWN)
    player = FeltHand(
        name=pgettext("above a hand", "You"), cards=cards, stake=stake, amount=chips(stake)
    )
    scene = Scene(dealer=dealer, motto=sample_title(), hands=(player,))
    return Picture("table.jpg", draw(scene), sample_title())


def sample_table(style: Style, picture: Picture | None) -> Layout:
    cards = lines(f"# {style.cards(_DEALER, face_down=1)}", f"# {style.cards(_PLAYER)}")
    buttons = row(button(_("Full test"), SAMPLE(0), enabled=False))
    shown = picture.component() if picture else cards
    return layout(sample_title(), shown, below=[buttons], picture=picture)


def sample_menus() -> Layout:
    title = sample_title()
    return layout(
        title,
        menu(SAMPLE(1), title, [SelectOption(label=title)]),
        channel_menu(SAMPLE(2), title, [discord.ChannelType.text], None),
        role_menu(SAMPLE(3), title, None),
    )


def ping(admin: PlayerId) -> str:
    return f"<@{admin}> {sample_title()}"


def question(step: FullTestStep, picture: Picture | None) -> Layout:
    """The message that asks the admin to judge one step."""
    title = _("### Test {number} of {total}").format(
        number=QUESTIONS.index(step) + 1, total=len(QUESTIONS)
    )
    text = lines(title, str(_ASKED[step]))
    if step not in WITH_PICTURES:
        return layout(
            text,
            row(
                button(_("Open"), OPEN_FORM(step), ButtonStyle.primary),
                button(_("It doesn't work"), ANSWER(step, False)),
            ),
        )
    return layout(
        text,
        picture.component() if picture else None,
        row(
            button(pgettext("button", "Yes"), ANSWER(step, True), ButtonStyle.success),
            button(pgettext("button", "No"), ANSWER(step, False)),
        ),
        picture=picture,
    )


def sample_form(step: FullTestStep) -> ui.Modal:
    """A short or a long form to try.

    The bot's forms have either one box, or text above several boxes that may be filled in already.
    """
    label, hint, submitted = _("Chips"), sample_title(), ANSWER(step, True)
    if step is FullTestStep.SHORT_FORM:
        return form(_("Full test"), submitted, text_field("first", label, hint))
    return form(
        _("Full test"),
        submitted,
        hint,
        text_field("first", label, hint, value="100"),
        text_field("second", label, hint, required=False),
    )


def report(results: Results) -> Layout:
    """The test's results, for pasting into a bug report.

    It names no server, member or path, and its keys are the same in every language.
    """
    versions = {
        "blackjack-bot": __version__,
        "discord.py": discord.__version__,
        "python": platform.python_version(),
        "sqlite": sqlite3.sqlite_version,
        "system": platform.system(),
    }
    outcomes = {step.value: results.get(step, NOT_TRIED) for step in FullTestStep}
    table = lines(*(f"{name}: {value}" for name, value in (versions | outcomes).items()))
    if set(outcomes.values()) == {PASSED}:
        verdict = _("### ✅ Everything worked")
    elif set(outcomes.values()) == {PASSED, NOT_UPLOADED}:
        verdict = _("### ✅ Everything worked, but the card emojis are still uploading")
    else:
        verdict = lines(
            _("### ❌ Something didn't work"),
            _("Look for the lines below that don't say `ok`."),
            _("I'm missing a permission here. `/blackjack-admin check` says which.")
            if outcomes[FullTestStep.PERMISSIONS] != PASSED
            else None,
        )
    return layout(
        verdict,
        f"```\n{table}\n```",
        _("-# This report names no server or member, so it is safe to paste into a bug report."),
    )
