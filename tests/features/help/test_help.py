"""The help says what the table's rules really are, for every game and option."""

import pytest
from msgspec.structs import replace

from bot.engine.games import Game, TableKind
from bot.features.help.guide import GuidePage, help_layout
from bot.game.parsing.options import RULE_OPTIONS
from bot.game.variants import PRESETS, VARIANTS
from tests.wire.messages import walk

HITS_SOFT_17, STANDS_ON_17 = "on a soft 17 too", "stands on every 17"
ONE_CARD, ACES_ONCE = "Split aces get one card", "Aces split only once"
PLAYING_OPTIONS = (
    "hit_soft_17",
    "blackjack_pays",
    "peek",
    "double_on",
    "double_after_split",
    "split_on",
    "max_hands",
    "resplit_aces",
    "hit_split_aces",
    "surrender",
    "insurance",
    "charlie",
    "side_bets",
    "solo",
)


def help_for(rules):
    game = Game(TableKind.CHANNEL, rules, rules, has_hand=False)
    parts = (
        part for page in GuidePage for part in walk(help_layout(page, game, 0).to_components())
    )
    return "\n".join(part.get("content", "") for part in parts)


@pytest.mark.parametrize(
    ("preset", "changes", "said", "not_said"),
    [
        ("classic", {}, [STANDS_ON_17, "Up to 4 hands", ONE_CARD, ACES_ONCE], ["Only on", "rank."]),
        ("downtown", {}, [HITS_SOFT_17], [STANDS_ON_17, "Surrender"]),
        ("single-deck", {}, ["Not after a split"], []),
        ("european", {}, ["only at the end", "hard 9, 10 or 11", "Up to 2 hands"], [ACES_ONCE]),
        ("european", {"surrender": True}, ["Not against an ace"], []),
        ("classic", {"double_on": "10-11"}, ["Only on a hard 10 or 11"], []),
        ("classic", {"resplit_aces": True, "hit_split_aces": True}, [], [ONE_CARD, ACES_ONCE]),
        ("classic", {"max_hands": 1, "double_after_split": False}, [], ["Split", "split"]),
        ("classic", {"hints": "off", "solo": False}, [], ["Hint", "solo"]),
        ("pontoon", {}, [HITS_SOFT_17, "same rank", "five cards."], [ONE_CARD, ACES_ONCE]),
        ("pontoon", {"hit_soft_17": False}, [STANDS_ON_17], [HITS_SOFT_17]),
        ("spanish", {}, [STANDS_ON_17, "any number of cards"], [ONE_CARD, ACES_ONCE]),
        ("free-bet", {}, [HITS_SOFT_17, ONE_CARD], ["Only on", ACES_ONCE]),
        ("double-exposure", {}, [STANDS_ON_17, "Only on a hard 9, 10 or 11"], ["Insure"]),
    ],
)
def test_it_states_the_tables_limits(preset, changes, said, not_said):
    text = help_for(replace(PRESETS[preset], **changes))
    assert [each for each in said if each not in text] == []
    assert [each for each in not_said if each in text] == []


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
@pytest.mark.parametrize("key", PLAYING_OPTIONS)
def test_each_value_of_an_option_reads_differently_unless_the_game_ignores_it(variant, key):
    rules, values = (
        replace(variant.usual_rules, variant=variant.name, max_hands=4),
        RULE_OPTIONS[key].values,
    )
    texts = {help_for(replace(rules, **{key: value})) for value in values}
    assert len(texts) == (len(values) if key in variant.options else 1)
