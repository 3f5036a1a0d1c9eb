"""All that follows from the registry."""

import subprocess
import sys

import pytest
from msgspec.structs import replace

from bot.game.cards import ALL_CARDS
from bot.game.fairness import commitment_to
from bot.game.hand import Move
from bot.game.parsing.options import RULE_OPTIONS
from bot.game.play import deal, time_out
from bot.game.records.archive import Archive, RoundId
from bot.game.records.proof import read_claim, write_record
from bot.game.records.record import BadRecord, read_record
from bot.game.records.verify import Flaw, check_round
from bot.game.refusals import Refusal
from bot.game.rules import CLASSIC, OPTION_KEYS, Rules
from bot.game.shoe import Shoe, StackedShoe, carried_over
from bot.game.variants import PRESETS, VARIANTS
from bot.game.variants.blackjack import Blackjack
from bot.game.view import view_round
from tests.support.cards import cards
from tests.support.variants import NoTens, register

SECRET = commitment_to(b"any")


@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_is_well_formed(name):
    variant = VARIANTS[name]
    assert name in RULE_OPTIONS["variant"].values
    assert variant.presets
    # A name that another variant has too, as by inheriting its presets, would replace that one.
    assert {PRESETS[preset].variant for preset in variant.presets} == {name}
    assert "variant" in variant.options
    assert set(variant.options) <= set(OPTION_KEYS)
    assert variant.deck == bytes(card for card in ALL_CARDS if card in variant.deck)
    assert variant.dealer_cards_shown in (0, 1, 2)


def test_rules_know_the_variants_whatever_was_imported():
    code = "from bot.game.rules import Rules; Rules(variant='pontoon')"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_record_of_an_unknown_variant_says_so():
    with pytest.raises(BadRecord, match=r"unknown variant 'snap'; this release deals blackjack, "):
        read_record('{"rules": {"variant": "snap"}, "bets": [5], "cards": []}')


def test_a_shoe_and_its_refills_hold_only_the_variants_deck(monkeypatch):
    rules = register(monkeypatch, NoTens(), decks=2)
    shoe = Shoe.resume(rules, SECRET, ())
    for _ in range(3 * 48):
        _, shoe = shoe.draw(NoTens.deck)
    assert sorted(shoe.drawn) == sorted(NoTens.deck * 3)


def test_a_change_of_deck_starts_a_new_shoe(monkeypatch):
    short, dealt = register(monkeypatch, NoTens()), cards("2S 3S")
    assert carried_over(dealt, CLASSIC, short) == carried_over(dealt, short, CLASSIC) == b""
    assert carried_over(dealt, CLASSIC, Rules(variant="pontoon")) == dealt
    three_quarters = bytes(6 * 36)
    assert carried_over(three_quarters[1:], short, short)
    assert not carried_over(three_quarters, short, short)


def test_a_record_is_verified_against_the_variants_deck(monkeypatch):
    rules = register(monkeypatch, NoTens())
    round = deal(rules, [500], Shoe.resume(rules, SECRET, ()))
    while round.phase.live:
        round = time_out(round, 0)
    played = round.shoe.drawn, round.actions, round.nets()
    archive = Archive(rules, (500,), *played, SECRET, 1, (), b"", False)

    def check(archive):
        check_round(read_claim(write_record(RoundId(1, 1), archive, [7], 0)))

    check(archive)
    with pytest.raises(Refusal, match="WrongDraw"):
        check(replace(archive, rules=CLASSIC))
    with pytest.raises(Refusal, match=Flaw.IMPOSSIBLE_SEEN.name):
        check(replace(archive, seen=cards("10S")))


def test_no_offer_gives_away_a_face_down_card(monkeypatch):
    hidden = type("Hidden", (Blackjack,), {"name": "hidden", "dealer_cards_shown": 0})()
    rules = register(monkeypatch, hidden, peek=False)
    views = {
        view_round(deal(rules, [500], StackedShoe(cards(f"10S {first} 6S 5S"))))
        for first in ("AH", "KH", "4H")
    }
    (view,) = views
    assert Move.HIT in view.seats[0].legal
