"""A channel that was given a game keeps it, whatever the server does next."""

from itertools import product

import pytest
from msgspec.structs import replace

from bot.engine.rulebook import Rulebook
from bot.game.rules import GAME_KEYS
from bot.game.variants import PRESETS, VARIANTS
from bot.store.servers import WHOLE_SERVER

CHANNEL = 5


def game(book):
    rules = book.rules(CHANNEL)
    return {key: getattr(rules, key) for key in GAME_KEYS if key in VARIANTS[rules.variant].options}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_channels_game_outlasts_any_change_of_the_servers(variant):
    for first, then in product(PRESETS.values(), repeat=2):
        book = Rulebook({})
        book.settings[WHOLE_SERVER] = book.for_preset(WHOLE_SERVER, first)
        book.settings[CHANNEL] = book.for_changes(CHANNEL, {"variant": variant})
        chosen = game(book)
        book.settings[WHOLE_SERVER] = book.for_preset(WHOLE_SERVER, replace(then, charlie=5))
        assert game(book) == chosen


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_channel_gets_the_games_preset_and_can_follow_the_server_again(variant):
    book = Rulebook({})
    book.settings[CHANNEL] = book.for_changes(CHANNEL, {"variant": variant})
    assert book.rules(CHANNEL) == replace(VARIANTS[variant].usual_rules, variant=variant)
    book.settings[CHANNEL] = book.for_changes(CHANNEL, {"variant": None})
    assert book.rules(CHANNEL) == PRESETS["classic"]
