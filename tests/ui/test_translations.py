"""Every catalogue that ships: complete, true to its placeholders, and within Discord's limits."""

import ast
import re
from contextlib import suppress
from itertools import product

import pytest
from babel.messages.pofile import read_po

from bot.features.coaching.chart_words import chart_in_words
from bot.features.tournaments.start_times import read_start
from bot.game.parsing.amounts import Word, exactly
from bot.game.parsing.durations import SECONDS, parse_duration
from bot.game.parsing.options import ECONOMY_OPTIONS, RULE_OPTIONS
from bot.game.refusals import AmbiguousAmount, Refusal
from bot.game.rules import Rules
from bot.game.variants import PRESETS, VARIANTS
from bot.odds.chart import strategy_chart
from bot.ui.table import forms
from bot.ui.words import typed
from bot.ui.words.charts import strategy_labels
from bot.ui.words.currency import money
from bot.ui.words.extract import TEMPLATE
from bot.ui.words.language import CATALOGUES, language_of, locales, speaking
from bot.ui.words.option_wording import WORDING
from bot.ui.words.options import (
    find_option,
    option_label,
    option_title,
    read_value,
    suggested_values,
    value_in_words,
    values_that_work,
)
from bot.ui.words.text import chips, length, number, percent
from bot.ui.words.typed import in_english, read_amount
from bot.ui.words.vocabulary import preset_note
from tests.support.pseudo import readable
from tests.support.pure_table import PureTable
from tests.support.source_messages import TREES, calls, placeholders
from tests.support.source_messages import messages as source_messages

# By function: the positions of its labels, and their limits.
LABELS = {"button": {0: 80}, "form": {0: 45}, "text_field": {1: 45, 2: 100}, "menu": {1: 150}}
REGIONAL = CATALOGUES / "es_419.po"  # It holds only what differs from es.po.
FILES = sorted(set(CATALOGUES.glob("*.po")) - {REGIONAL})


@pytest.fixture(params=locales())
def locale(request):
    with speaking(language_of(request.param)):
        yield request.param


def messages(path):
    with path.open("rb") as file:
        return {(each.context, each.id): each for each in read_po(file) if each.id}


def meaning_of(example):
    """What an example means when it is typed. One start time is as good an example as another."""
    english = in_english(example).casefold()
    if parse_duration(english, SECONDS["years"]) is None:
        with suppress(Refusal):
            read_start(example, now=1_800_000_000, server_zone="UTC")
            return "a start time"
    return english


def what_must_be_kept(text):
    """A text's placeholders, its markup, and the meaning of all that it says to type."""
    markup = re.findall(r"(?m)^(?:#+|-#|-) |\*\*", text)
    to_type = [meaning_of(each) for each in re.findall("`(.*?)`", text)]
    return placeholders(text), sorted(to_type), markup


def test_there_are_five_languages_and_a_regional_form():
    assert locales() == ["en", "de", "es", "es-419", "fr", "pt-BR"]


def test_latin_american_spanish_is_spanish_with_its_own_numbers():
    assert messages(REGIONAL).keys() <= messages(TEMPLATE).keys()
    with speaking(language_of("es-419")):
        assert money(1_000_50) == "1,000.50 fichas"
    with speaking(language_of("es-ES")):
        assert money(1_000_50) == "1.000,50 fichas"


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_advice_on_what_to_type_uses_the_languages_own_words(path):
    for message in messages(path).values():
        for own in message.string if message.pluralizable else [message.string]:
            assert not re.search(
                r"`(all|half|yes|(in )?\d+ (hours|days|months)|friday .*?)`", own
            ), own


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_catalogue_is_complete_and_keeps_placeholders_commands_and_markup(path):
    translated = messages(path)
    assert translated.keys() == messages(TEMPLATE).keys()
    for message in translated.values():
        english = message.id[-1] if message.pluralizable else message.id
        assert not message.fuzzy
        for own in message.string if message.pluralizable else [message.string]:
            assert own
            expected = what_must_be_kept(english)
            with speaking(language_of(path.stem.replace("_", "-"))):
                assert what_must_be_kept(own) == expected, own


@pytest.mark.parametrize(
    ("code", "amount", "share"),
    [
        ("en", "1,234,567.50", "6.11%"),
        ("de", "1.234.567,50", "6,11\xa0%"),
        ("es", "1.234.567,50", "6,11\xa0%"),
        ("es-419", "1,234,567.50", "6.11\xa0%"),
        ("fr", "1\xa0234\xa0567,50", "6,11\xa0%"),
        ("pt-BR", "1.234.567,50", "6,11%"),
    ],
)
def test_numbers_are_written_each_languages_way(code, amount, share):
    with speaking(language_of(code)):
        assert (chips(1_234_567_50), percent(0.0611, 2)) == (amount, share)


def test_an_amount_can_be_typed_back(locale):
    for amount in (1, 7_50, 999_00, 1_100_00, 1_100_50, 12_345_00, 1_000_000_00, 10**14 + 1):
        assert read_amount(chips(amount)) == exactly(amount)
        assert read_amount(chips(amount).replace("\xa0", " ")) == exactly(amount)


@pytest.mark.parametrize(
    ("code", "doubtful"),
    [
        ("en", "1.100"),
        ("de", "1,100"),
        ("de", "1.100k"),
        ("fr", "1.100"),
        ("fr", "1,100"),
        ("es", "1,100"),
        ("pt-BR", "1,100"),
    ],
)
def test_what_could_be_read_two_ways_stays_a_question(code, doubtful):
    with speaking(language_of(code)), pytest.raises(Refusal) as refusal:
        read_amount(doubtful)
    assert isinstance(refusal.value.why, AmbiguousAmount)


@pytest.mark.parametrize(
    ("code", "everything", "half", "fifteen_hundred", "yes", "no", "a_day_and_a_half"),
    [
        ("de", "ALLES", "Hälfte", "1,5k Chips", "Ja", "nein", "1 Tag, 12 Stunden"),
        ("es", "todo", "mitad", "1,5 mil fichas", "si", "No", "1,5 días"),
        ("fr", "tapis", "moitie", "1 500 jetons", "oui", "non", "1 jour 12h"),
        ("pt-BR", "tudo", "metade", "R$ 1.500", "sim", "não", "36 horas"),
    ],
)
def test_a_languages_own_words_work(
    code, everything, half, fifteen_hundred, yes, no, a_day_and_a_half
):
    with speaking(language_of(code)):
        assert [
            read_amount(text) for text in (everything, "all", half, fifteen_hundred, "1.5k")
        ] == [
            Word.MOST,
            Word.MOST,
            Word.HALF,
            exactly(1500_00),
            exactly(1500_00),
        ]
        assert [read_value(RULE_OPTIONS["surrender"], text) for text in (yes, no, "off")] == [
            True,
            False,
            False,
        ]
        assert parse_duration(in_english(a_day_and_a_half), SECONDS["years"]) == 36 * 3600


def test_no_typed_word_has_two_meanings(locale):
    for word in typed._WORDS:
        assert in_english(word.message) == word.message
        for own in str(word).split(","):
            assert in_english(own.strip()) == word.message


def test_every_option_and_value_can_be_typed_back(locale):
    for options in (RULE_OPTIONS, ECONOMY_OPTIONS):
        for key, option in options.items():
            assert find_option(options, option_title(key)) is option
            middle = "Gems" if key == "currency_name" else option.default
            if option.values:
                middle = option.values[len(option.values) // 3]
            for value in (*suggested_values(option), middle):
                assert read_value(option, value_in_words(key, value)) == value


def test_a_number_can_be_typed_with_the_unit_that_the_advice_gives(locale):
    for option in (RULE_OPTIONS | ECONOMY_OPTIONS).values():
        if option.unit:
            # The advice ends with the highest value and its unit, as in "1 to 7 seats".
            highest = option.values[-1]
            unit = values_that_work(option).rpartition(number(highest))[2]
            assert read_value(option, number(highest) + unit) == highest, option.key


def labels():
    """Each message that is written as a label, with the most that Discord takes there."""
    for tree in TREES.values():
        for call in calls(tree):
            for position, most in LABELS.get(ast.unparse(call.func), {}).items():
                for _, (text, *_) in source_messages(call.args[position]):
                    yield text, most


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_labels_fit(path):
    limits = dict(labels())
    assert len(limits) > 50
    for (_, english), message in messages(path).items():
        if most := limits.get(english):
            assert length(re.sub(r"{\w+}", "1,000,000,000", message.string)) <= most, message.string


def test_the_tables_forms_fit(locale):
    view = PureTable(Rules(min_bet=10**9, max_bet=10**9)).view()
    for form in (
        forms.bet_form(view, 10**14, 1, 1),
        forms.insurance_form(10**11, 1, 1),
    ):
        assert length(form.title) <= 45
        for field in form.to_components():
            assert length(field.get("label", "")) <= 45
            assert length(field.get("description", "")) <= 100


def test_the_menus_fit(locale):
    notes = [*map(preset_note, PRESETS), *map(option_label, WORDING)]
    assert max(map(length, notes)) <= 100
    assert max(length(option_title(key)) for key in WORDING) <= 45  # It titles a form.


@pytest.mark.parametrize(
    "rules",
    [Rules(charlie=5), *(Rules(variant=name) for name in VARIANTS)],
    ids=["charlie", *VARIANTS],
)
def test_a_charts_letters_differ_and_its_words_fit(rules):
    chart = strategy_chart(rules)
    for code, position in product(locales(), range(len(chart.grids))):
        with speaking(language_of(code)):
            labels, grid = strategy_labels(rules), chart.grids[position]
            used = (labels.of(block, cell) for block, cell in grid.cells())
            meanings = {(label.letters, label.cell.best) for label in used}
            assert len(dict(meanings)) == len(meanings), code
            words = readable(chart_in_words(chart, rules, position).to_components())
            assert length("".join(words)) <= 4000, code
