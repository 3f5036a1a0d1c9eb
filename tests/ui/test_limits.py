"""Discord's limits, which discord.py does not check."""

import pytest
from msgspec.structs import replace

from bot.features.rewards.achievements import ACHIEVEMENTS
from bot.features.rewards.items import TITLES
from bot.features.rewards.notes import News
from bot.features.rewards.service import ENOUGH_NEWS
from bot.game.economy import Currency
from bot.game.hand import Move
from bot.game.parsing.options import ECONOMY_OPTIONS
from bot.game.people import Person
from bot.game.rules import OPTION_KEYS, Rules
from bot.game.table.commands import BeginHome, JoinHome, Leave, OpenHome, SetSeed
from bot.game.table.decor import Decor
from bot.game.table.modes.home import Terms
from bot.game.table.modes.solo import SoloHouse
from bot.ui.discord.emojis import pictures
from bot.ui.table.message import table_message
from bot.ui.table.style import PLAIN, SPOKEN, TERSE, Style
from bot.ui.words.language import language_of, locales, speaking
from bot.ui.words.option_wording import WORDING
from tests.support.pure_table import PEOPLE, PureTable
from tests.wire.messages import walk

STYLES = (Style(emojis=tuple(f"<:{name}:{10**19}>" for name in pictures())), PLAIN, TERSE)
LONGEST_CURRENCY = Currency("a" + "*" * 19, f"<a:{'e' * 32}:{10**19}>")


def with_rewards(frame):
    """The frame with a title for every player, and as much news as a result can have."""
    view, dealt = frame.view, frame.view.dealt
    if not dealt:
        return frame
    title = max(TITLES.values(), key=lambda each: len(str(each)))
    longest = sorted(ACHIEVEMENTS, key=lambda key: -len(str(ACHIEVEMENTS[key].name)))
    # News is added until there is enough, so only the last player named can have a lot.
    first, last = dealt.people[0], dealt.people[-1]
    earned = [*[(first, longest[:1])] * (ENOUGH_NEWS - 1), (last, longest[:10])]
    notes = () if view.live else (News(dealt.people, earned, view.solo, 10**11),)
    decor = Decor({person.id: title for person in dealt.people})
    return frame._replace(view=replace(view, dealt=replace(dealt, decor=decor), result_notes=notes))


def check_fits(game, languages=("en",), styles=STYLES):
    frame = with_rewards(game.frame())
    for locale in languages:
        with speaking(language_of(locale)._replace(currency=LONGEST_CURRENCY)):
            components = list(walk(table_message(frame, styles).to_components()))
        text = "".join(c["content"] for c in components if c["type"] == 10)
        ids = [c["custom_id"] for c in components if "custom_id" in c]
        assert len(text.encode("utf-16-le")) // 2 <= 4000, locale
        assert len(text.encode()) < 9000
        assert len(components) <= 40
        assert len(set(ids)) == len(ids)
        assert max(map(len, ids)) <= 100


@pytest.mark.parametrize("name", ["*" * 32, "🃏" * 32, "ש_" * 16], ids=range(3))
async def test_the_fullest_table_fits(stack, name):
    # Seven seats of four hands with eight cards each. Eight decks run to about 200.
    rest_of_hand = "2S 2S 2S 2S 2S AS 10S"
    each_seat = f"2H 2H {rest_of_hand} " + f"{rest_of_hand} " * 3
    stack("2S " * 7 + "AS " + "2H " * 7 + "5S " + each_seat * 7)
    game = PureTable(Rules(decks=8, max_bet=10**9), chips=10**14)
    people = [Person(person.id, name) for person in PEOPLE[:7]]
    for person in people:
        game.do(SetSeed(person.id, "W" * 32))
        game.bet(person, *[999_999_999] * 3)
    game.time_out()
    for person in people:
        game.move(person, Move.INSURE)
        game.bet(person, *[999_999_999] * 3)
    while live := game.table.live:
        (seat,) = live.round.waiting()
        game.move(people[seat], Move.SPLIT if Move.SPLIT in live.round.legal(seat) else Move.HIT)
        check_fits(game, locales() if seat == 6 else ["en"])
    assert sum(len(seat.hands) for seat in game.table.dealt.round.seats) == 28
    assert len(game.table.dealt.round.shoe.drawn) >= 224


@pytest.mark.parametrize("styles", [STYLES, (SPOKEN, TERSE)], ids=["cards", "words"])
async def test_the_fullest_own_table_fits(stack, styles):
    # Three hands are each insured, win a side bet, and are split into four hands of eight cards.
    rest_of_hand = "2S 2S 2S 2S 2S AS 10S"
    stack("2S 2S 2S AS 2H 2H 2H 5S " + (f"2H 2H {rest_of_hand} " + f"{rest_of_hand} " * 3) * 3)
    game, player = PureTable(Rules(decks=8, max_bet=10**9), chips=10**14), Person(1, "*" * 32)
    game.table = replace(game.table, bank=SoloHouse(), hands=3)
    game.do(SetSeed(player.id, "W" * 32))
    game.bet(player, *[333_333_333] * 3)
    game.move(player, Move.INSURE)
    while live := game.table.live:
        (seat,) = live.round.waiting()
        game.move(player, Move.SPLIT if Move.SPLIT in live.round.legal(seat) else Move.HIT)
        check_fits(game, locales() if seat == 2 else ["en"], styles)
    assert sum(len(seat.hands) for seat in game.table.dealt.round.seats) == 12
    assert len(game.table.dealt.round.shoe.drawn) >= 96


async def test_the_fullest_home_game_fits(stack):
    stack("2S " * 7 + "9S " + "2H " * 7 + "9H " + "2S 2S 2S 2S 2S AS 10S " * 14)
    game = PureTable(Rules())
    people = [Person(number, "*" * 32) for number in range(1, 13)]
    game.do(OpenHome(people[0], Terms(10**8, 1, people[0], 500)))
    for person in people[1:]:
        game.do(JoinHome(person))
        game.do(SetSeed(person.id, "W" * 32))
        if person.id < 6:
            game.do(Leave(person))
        check_fits(game)
    game.do(BeginHome(people[0]))
    for person in people[5:]:
        game.bet(person, "max")
    while live := game.table.live:
        (seat,) = live.round.waiting()
        legal = live.round.legal(seat)
        game.move(live.people[seat], Move.SPLIT if Move.SPLIT in legal else Move.HIT)
        check_fits(game, locales() if seat == 6 else ["en"])
    assert len(game.view().standings.stacks) == 12


@pytest.mark.descriptions
async def test_the_commands_fit_and_need_no_privileged_intent(casino):
    (registration,) = casino.requests("PUT", "/commands")
    for payload in registration.json:
        assert payload["contexts"] == payload["integration_types"] == [0]
        assert {"de", "es-ES", "es-419", "fr", "pt-BR"} >= payload[
            "description_localizations"
        ].keys()
        assert characters(payload) <= 8000
    assert [name for name, wanted in casino.bot.intents if wanted] == ["guilds"]


def characters(node):
    """Of each field, its longest version counts."""
    children = node.get("options", []) + node.get("choices", [])
    assert len(children) <= 25
    own = [
        max(map(len, [str(node.get(key, "")), *node.get(f"{key}_localizations", {}).values()]))
        for key in ("name", "description", "value")
    ]
    assert max(own) <= 100
    return sum(own) + sum(map(characters, children))


def test_every_option_has_words():
    assert tuple(WORDING) == (*OPTION_KEYS, *ECONOMY_OPTIONS)
