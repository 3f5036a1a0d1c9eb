"""The upgrade gives members a choice of game only where that bypasses no admin's rules."""

import json
import shutil
import sqlite3
from contextlib import closing
from threading import Event

import pytest

from bot.engine.rulebook import Rulebook
from bot.store import displays, servers, tables
from bot.store.schema import open_writer
from tests.released import casino
from tests.store import pins

SERVER = 900000000000000002
CHANGED = {
    3: {casino.INSURANCE, casino.PONTOON},
    20: {casino.INSURANCE, casino.PONTOON, casino.SPANISH, casino.FREE_BET, casino.EXPOSURE}
    | {casino.FINAL},
}
CHANNELS = range(casino.SPLIT, casino.ABROAD)


def upgraded(tmp_path, version, **server_rules):
    """The channels without a choice of game, after checking that their tables agree."""
    path = shutil.copy(pins.RELEASED[version] / "blackjack.db", tmp_path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(
            "UPDATE rule_settings SET options = json_patch(options, ?)"
            " WHERE (server_id, channel_id) = (?, 0)",
            (json.dumps(server_rules), SERVER),
        )
    with closing(open_writer(tmp_path / "blackjack.db", Event())) as db:
        book = Rulebook(servers.rule_settings(db, SERVER))
        for channel in CHANNELS:
            if table_id := displays.channel_table_at(db, displays.Place(SERVER, channel)):
                rules = tables.load(db, table_id).table.configured
                assert rules.solo_games == book.rules(channel).solo_games
    return {channel for channel in CHANNELS if not book.rules(channel).solo_games}


@pytest.mark.parametrize("version", CHANGED)
@pytest.mark.parametrize("unchanged", [{}, {"side_bets": False}, {"decks": 6, "max_bet": 50}])
def test_only_the_channels_with_a_changed_game_lose_the_choice(tmp_path, version, unchanged):
    if version == 3:  # It had no side bets.
        unchanged = {key: value for key, value in unchanged.items() if key != "side_bets"}
    assert upgraded(tmp_path, version, **unchanged) == CHANGED[version]


@pytest.mark.parametrize("version", CHANGED)
def test_a_change_for_the_whole_server_reaches_every_channel(tmp_path, version):
    assert upgraded(tmp_path, version, blackjack_pays="6:5") == set(CHANNELS)
