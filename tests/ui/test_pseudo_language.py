"""Walks the bot in a pseudo-language, to show that no English escapes the catalogue.

The same walk measures every row of buttons in each real language, and shows that the benchmark
which takes this tour leaves nothing untimed.
"""

import pytest

from bot.engine.games import Game, TableKind
from bot.features.help import guide
from bot.game.rules import Rules
from bot.game.stats import Stats
from bot.game.variants import VARIANTS
from bot.odds.chart import strategy_chart
from bot.pictures import luck, strategy
from bot.pictures.canvas import Canvas
from bot.ui.table.message import table_message
from bot.ui.table.style import PLAIN, SPOKEN, TERSE
from bot.ui.words import charts
from bot.ui.words.language import locales, speaking
from tests.support.casino import private_message
from tests.support.pseudo import LOCALE, escapes, pseudo, readable
from tests.support.rows import rows_that_wrap_in_any_language
from tests.support.screens import frames
from tests.support.tour import Tour
from tests.support.walker import Walker

LANGUAGE_CHOICES = ("auto", *locales())


def sent(casino):
    requests = (r for r in casino.env.http_requests if "/commands" not in r.path)
    return [text for request in requests for text in readable(request.json)]


async def test_the_tour_reaches_every_command_and_control_in_the_language(foreign, casino, stack):
    await casino.admin("language", name=LOCALE)
    casino.env.http_requests.clear()
    tour = Tour(casino, stack, casino.alice, LOCALE)
    await tour.walk()
    await tour.end_the_season()
    assert tour.unreached() == [], "These need a scene in tests/support/tour.py"
    texts = sent(casino)
    assert len(set(texts)) > 300
    assert escapes(texts) == []
    assert rows_that_wrap_in_any_language(casino.env.http_requests) == []


async def test_pings_timeouts_and_files(foreign, casino, stack):
    stack("8S AH 8D 7C 3S 10H 5D")
    await casino.admin("language", name=LOCALE)
    await casino.slash(casino.alice, "fair seed", seed="Lucky7")
    await casino.play(casino.alice, 10)
    await casino.env.advance_time(16)
    for name in ("hint", "insurance", "hint", "split", "double", "balance"):
        with casino.patience(12):
            await casino.slash(casino.alice, name)
    await casino.wait(120)  # A ping, and a timeout, painted in the background.
    files = [private_message(await casino.admin("export", what=w)) for w in ("ledger", "log")]
    assert escapes(sent(casino)) == []
    assert rows_that_wrap_in_any_language(casino.env.http_requests) == []
    assert escapes([(await file.attachments[0].read()).decode() for file in files]) == []


async def test_a_bare_string_is_caught(foreign, casino, monkeypatch):
    monkeypatch.setattr(guide, "HOME_GAME", "A bare string")
    await casino.admin("language", name=LOCALE)
    await casino.slash(casino.alice, "home start")
    await casino.slash(casino.alice, "help")
    assert escapes(sent(casino)) == ["A bare string"]


@pytest.mark.descriptions
async def test_descriptions_and_choices_are_registered_in_the_language(foreign, casino):
    def check(node):
        assert not node.get("name_localizations")
        assert node["description_localizations"] == {LOCALE: pseudo(node["description"])}
        for choice in node.get("choices", []):
            if node["name"] == "drill":  # Messages tell people to type these.
                assert not choice.get("name_localizations")
            elif choice["value"] not in LANGUAGE_CHOICES:
                assert choice["name_localizations"] == {LOCALE: pseudo(choice["name"])}
        return 1 + sum(map(check, node.get("options", [])))

    (registration,) = casino.requests("PUT", "/commands")
    assert sum(map(check, registration.json)) > 100


@pytest.mark.parametrize("variant", VARIANTS)
async def test_tables_notices_and_help(foreign, variant):
    rules = Rules(variant=variant)
    game = Game(TableKind.CHANNEL, rules, rules, has_hand=False)
    with speaking(foreign):
        layouts = [
            table_message(f, [style]) for f in frames(variant) for style in (PLAIN, TERSE, SPOKEN)
        ]
        layouts += [guide.help_layout(page, game, 0) for page in guide.GuidePage]
    texts = (text for layout in layouts for text in readable(layout.to_components()))
    assert escapes(texts) == []


@pytest.mark.parametrize("variant", VARIANTS)
def test_charts(foreign, variant, monkeypatch):
    rules, drawn = Rules(variant=variant, decks=1), []
    monkeypatch.setattr(Canvas, "write", lambda _, at, text, *rest, **more: drawn.append(text))
    with speaking(foreign):
        luck.draw(Stats(), charts.luck_labels())
        for grid in strategy_chart(rules).grids:
            strategy.draw(grid, charts.strategy_labels(rules))
    assert drawn
    assert escapes(set(drawn) - {"A", "A,A"}) == []


async def test_the_front_door_its_options_its_menu_and_a_bystanders_offer(foreign, casino):
    await casino.admin("tournament start")
    await casino.admin("language", name=LOCALE)
    casino.env.http_requests.clear()
    alice = casino.alice
    table = await casino.bj(alice)
    await casino.tap(casino.bob, table, pseudo("Options"))
    await casino.tap(alice, table, pseudo("More"))
    await Walker(casino).explore(alice, await casino.tap(alice, table, pseudo("Options")))
    texts = sent(casino)
    assert len(set(texts)) > 30
    assert escapes(texts) == []
