import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.membership import break_seconds
from bot.game.parsing.options import ECONOMY_OPTIONS, RULE_OPTIONS
from bot.game.refusals import Refusal
from bot.ui.words.options import find_option, read_value, suggested_values, value_in_words
from bot.ui.words.refusals import explain

OPTIONS = RULE_OPTIONS | ECONOMY_OPTIONS


def read(key, typed):
    try:
        return read_value(find_option(OPTIONS, key), typed)
    except Refusal as refusal:
        return explain(refusal)


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("surrender", "Yes", True),
        ("Surrender ", " OFF", False),
        ("hit soft 17", "hits", True),
        ("Blackjack pays", "6 to 5", "6:5"),
        ("blackjack-pays", "6/5", "6:5"),
        ("double_on", "9–11", "9-11"),
        ("double_on", "10 or 11", "10-11"),
        ("turns", "In Order", "in-order"),
        ("hints", "no", "off"),
        ("min_bet", "1k", 1000),
        ("max_bet", "1m", 1_000_000),
        ("max_bet", "$25,000", 25_000),
        ("turn_seconds", "30s", 30),
        ("turn_seconds", "1m", 60),
        ("turn_seconds", "1 min 30 secs", 90),
        ("penetration", "50 %", 50),
        ("decks", "1 deck", 1),
        ("daily_hours", "2d", 48),
        ("daily_chips", "off", 0),
        ("currency_name", "  Gold   coins ", "Gold coins"),
        ("currency_name", "$", "$"),
        ("currency_name", "Chips", ""),
        ("currency_name", "off", ""),
        ("currency_emoji", " 💎", "💎"),
        ("currency_emoji", "❤️‍🔥", "❤️‍🔥"),
        ("currency_emoji", "👍🏽", "👍🏽"),
        ("currency_emoji", "🇧🇷", "🇧🇷"),
        ("currency_emoji", "7️⃣", "7️⃣"),
        ("currency_emoji", "none", ""),
    ],
)
def test_values_as_typed(key, typed, value):
    assert repr(read(key, typed)) == repr(value)


@pytest.mark.parametrize(
    ("key", "typed", "named"),
    [
        ("decks", "9", "1 to 8 decks"),
        ("decks", "1.5", "1 to 8 decks"),
        ("turn_seconds", "10 minutes", "5 to 300 seconds"),
        ("min_bet", "all", "1 to 1,000,000,000"),
        ("min_bet", "1.000", "1 or 1000"),
        ("blackjack_pays", "5:6", "`6:5`"),
        ("peek", "maybe", "`yes` or `no`"),
        ("currency_name", "x" * 21, "up to 20 characters"),
        ("currency_name", "💎", "`currency_emoji`"),
        ("currency_name", "a\u202eb", "needs a letter"),
        ("currency_name", "k", "part of the amount"),
        ("currency_name", "000 gems", "part of the amount"),
        ("currency_emoji", "gem", "isn't an emoji"),
        ("currency_emoji", "💎 @everyone", "isn't an emoji"),
        ("currency_emoji", "\u200d", "isn't an emoji"),
        ("jokers", "2", "`decks`"),
    ],
)
def test_a_refusal_names_what_works(key, typed, named):
    assert named in read(key, typed)


@pytest.mark.parametrize("key", OPTIONS)
def test_what_is_shown_can_be_typed_back(key):
    for value in suggested_values(OPTIONS[key]):
        assert read(key, value_in_words(key, value)) == read(key, str(value)) == value


@given(st.sampled_from(list(OPTIONS)), st.text("0123456789.,: kmsdh%-") | st.text())
def test_any_text_is_a_legal_value_or_a_refusal(key, typed):
    option = OPTIONS[key]
    try:
        value = read_value(option, typed)
    except Refusal:
        return
    assert type(value) is type(option.default)
    assert option.takes_text or value in option.values


def test_lengths_of_a_break():
    typed = ("12 hours", "7D", "1 week, 1 day", "1.5h", "3 months")
    assert [break_seconds(each) / 3600 for each in typed] == [12, 168, 192, 1.5, 2160]
    for unclear in ("90m", "7", "5 minutes", "2 years", "soon", "-1d"):
        with pytest.raises(Refusal):
            break_seconds(unclear)
