"""Every code has words, in the language of the moment and with the right plural."""

import subprocess
import sys
from decimal import Decimal
from enum import Enum
from itertools import product
from typing import get_type_hints

import pytest

from bot.engine.refusals import Feature
from bot.engine.wallets import Balance
from bot.features.admin import log_words
from bot.features.economy.refusals import AccountTooNew
from bot.game.chips import AccountKind, Reason
from bot.game.hand import Hand, Move
from bot.game.parsing.options import ECONOMY_OPTIONS, RULE_OPTIONS, Option
from bot.game.records import verify
from bot.game.records.archive import RoundId
from bot.game.refusals import CannotAffordMove, CannotMove, Cause, Offer, Refusal, Why
from bot.game.rules import CLASSIC, Rules
from bot.game.side_bets import SIDE_BETS, Bets, Side
from bot.game.tournament import TournamentTerms
from bot.game.variants import PRESETS, VARIANTS, variant_of
from bot.session.ports import Link
from bot.session.refusals import Permission
from bot.store.audit_log import ActionKind, AdminAction, Details
from bot.ui.table import receipts
from bot.ui.words.flaws import describe
from bot.ui.words.language import ENGLISH, language_of, speaking
from bot.ui.words.options import headline, value_in_words
from bot.ui.words.refusals import explain
from bot.ui.words.refusals.codes import CODES
from bot.ui.words.vocabulary import VOCABULARIES, preset_note
from tests.support.pseudo import escapes, pseudo

FACTS = {
    int: [1, 750],
    float: [1.8e9],
    str: ["Alice"],
    Decimal: [Decimal(5)],
    list[int]: [[1], list(range(30))],
    list[Permission]: [[Permission.CONNECT], list(Permission)],
    tuple[str, ...]: [tuple(RULE_OPTIONS)],
    Offer: [Offer(Bets(750), True, 3), Offer(Bets.of(100, 100, 0), False, None)],
    Side: SIDE_BETS,
    Hand: [Hand((9, 9))],
    Link: [Link(1, 2, 3)],
    Link | None: [Link(1, 2, 3), None],
    str | None: ["1", None],
    Move: [Move.HIT],
    Feature: list(Feature),
    Option: [*RULE_OPTIONS.values(), *ECONOMY_OPTIONS.values()],
    RoundId: [RoundId(3, 41)],
    Rules: [*PRESETS.values(), Rules(side_bets=False)],
}


def every_reason():
    """Each member of an enum called ...Why or Flaw, and each `Cause` with a spread of facts."""
    for kind in Enum.__subclasses__():
        if kind.__module__.startswith("bot.") and kind.__name__.endswith(("Why", "Flaw")):
            yield from (code for code in kind if kind is not Why or code in CODES)
    for rules in PRESETS.values():
        for move in variant_of(rules).moves_offered(rules):
            # Any `Why` that is not always worded alike must be an obstacle to a move.
            yield from (CannotMove(obstacle, move, rules, (Move.HIT,)) for obstacle in Why)
            yield CannotAffordMove(move, rules, 750, 1, (Move.HIT, Move.STAND))
            yield CannotAffordMove(move, rules, 750, 0, ())
        yield from (CannotMove(Why.NOT_AT_THIS_TABLE, move, rules, ()) for move in Move)
    for kind in set(Cause.__subclasses__()) - {CannotMove, CannotAffordMove}:
        hints = get_type_hints(kind).items()
        choices = (["decks"] if name == "key" else FACTS[hint] for name, hint in hints)
        yield from (kind(*facts) for facts in product(*choices))


def test_every_refusal_and_flaw_has_words(foreign):
    reasons = list(every_reason())
    assert len(set(map(type, reasons))) > 40
    with speaking(foreign):
        texts = [
            (describe if type(why).__module__ == verify.__name__ else explain)(Refusal(why))
            for why in reasons
        ]
    assert all(texts)
    assert escapes(texts) == []


def test_every_stored_code_has_words(foreign):
    assert set(log_words.REASONS) == set(Reason)
    assert set(log_words.ACCOUNTS) == set(AccountKind)
    assert set(log_words.ACTIONS) == set(ActionKind)
    facts = (
        Details(),
        Details(
            750,
            1,
            2,
            {"peek": True, "variant": "pontoon", "gift_cap": 0},
            terms=TournamentTerms(weekly=True),
        ),
    )
    with speaking(foreign):
        texts = [
            log_words.details_in_words(
                AdminAction(1, 0, 1, "Ada", 2, "Bob", "", kind, details), mentions=m
            )
            for kind, details, m in product(ActionKind, facts, (True, False))
        ]
        texts += [
            log_words.action_in_words(AdminAction(1, 0, 1, "Ada", 2, "", "", k, facts[0]))
            for k in ActionKind
        ]
    assert escapes(texts) == []


@pytest.mark.parametrize("name", VARIANTS)
def test_every_variant_has_words(name):
    variant, words = VARIANTS[name], VOCABULARIES[name]
    assert [other.game for other in VOCABULARIES.values()].count(words.game) == 1
    assert all(map(preset_note, variant.presets))
    offered = variant.moves_offered(Rules(variant=name))
    assert offered <= set(words.moves)
    assert offered - {Move.DECLINE} <= set(words.meanings)
    assert offered - {Move.INSURE, Move.DECLINE} <= set(words.letters)
    assert len(set(map(str, words.letters.values()))) == len(words.letters)


def test_a_cache_keeps_languages_apart(foreign):
    english = headline(CLASSIC)
    with speaking(foreign):
        assert escapes([headline(CLASSIC)]) == []
    assert headline(CLASSIC) == english == "Blackjack pays 3:2 · Dealer stands on soft 17 · 6 decks"


def test_a_locale_falls_back_to_its_language_and_then_to_english(foreign):
    assert language_of("de-AT").catalogue.gettext("Dealer") == pseudo("Dealer")
    assert language_of("en-GB") is ENGLISH


@pytest.mark.parametrize(
    ("free", "words"),
    [(0, "**0 chips**"), (100, "**1 chip**"), (150, "**1.50 chips**"), (750, "**7.50 chips**")],
)
def test_only_exactly_one_chip_is_singular(free, words):
    assert receipts.balance(None, Balance(free, 0), None, own=True) == f"You have {words}."


def test_one_day_is_singular():
    assert value_in_words("gift_account_days", 1) == "1 day"
    assert "at least 1 day old" in explain(Refusal(AccountTooNew("Bob", 1, 0)))


def test_english_does_not_load_babel():
    script = (
        "import sys, bot.client; from bot.ui.words.language import language_of; "
        "language_of('en-US'); sys.exit('babel' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
