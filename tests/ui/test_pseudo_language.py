"""Walks the bot in a pseudo-language, to show that no English escapes the catalogue."""

from contextlib import suppress

import discord
import pytest
from msgspec.structs import replace

from bot.engine.games import Game, TableKind
from bot.features.help import guide
from bot.game.refusals import Refusal
from bot.game.rules import CLASSIC, Rules
from bot.game.stats import Stats
from bot.game.table.commands import BeginHome, JoinHome, OpenHome
from bot.game.table.modes.home import Terms
from bot.game.table.notices import News, Notice
from bot.game.variants import VARIANTS
from bot.odds.chart import strategy_chart
from bot.pictures import luck, strategy
from bot.pictures.canvas import Canvas
from bot.ui.table.message import table_message
from bot.ui.table.style import PLAIN, SPOKEN, TERSE
from bot.ui.words import charts
from bot.ui.words.language import locales, speaking
from tests.support.casino import components_of, private_message
from tests.support.pseudo import LOCALE, escapes, pseudo, readable
from tests.support.pure_table import PEOPLE, PureTable, some_command

BALANCES = b"%d,5\n" % (10**17 + 1) + b"%d,-5\n" % (10**17 + 2) * 4
LANGUAGE_CHOICES = ("auto", *locales())
TYPED = {
    "amount": "10",
    "starts": "2h",
    "duration": "1d",
    "name": "downtown",
    "rule": "decks",
    "value": "2",
}


def sent(casino):
    requests = (r for r in casino.env.http_requests if "/commands" not in r.path)
    return [text for request in requests for text in readable(request.json)]


async def use_every_control(casino, who, result):
    """Submit its form, or else use each of its buttons and menus and those that they lead to."""
    if result.modal:
        fields = (part["component"] for part in result.modal["components"] if "component" in part)
        await who.submit_modal(result, {field["custom_id"]: "10" for field in fields})
        return
    message, used = result.followups[-1] if result.followups else result.response, set()
    while message and (part := next((c for c in components_of(message) if usable(c, used)), None)):
        custom_id = part["custom_id"]
        used.add(kind_of(part))
        if not custom_id.startswith("full-test"):  # Its report is in English, for the developers.
            casino.bot.router.taps.lift_finger(casino.channel.id, who.id)
        if part["type"] == discord.ComponentType.button.value:
            if (clicked := await who.click(message, custom_id=custom_id)).modal:
                await use_every_control(casino, who, clicked)
        else:
            is_for_roles = part["type"] == discord.ComponentType.role_select.value
            choice = casino.guild.roles["Staff"] if is_for_roles else casino.channel
            choice = part["options"][-1]["value"] if "options" in part else choice
            await who.select(message, [choice], custom_id=custom_id)


def kind_of(part):
    """A drill's ids never run out, so one button of each handler stands for the rest."""
    custom_id = part["custom_id"]
    return custom_id.partition(":")[0] if custom_id.startswith("drill") else custom_id


def usable(part, used):
    return "custom_id" in part and kind_of(part) not in used and not part.get("disabled")


async def run_every_command(casino, who, group):
    for command in group.walk_commands():
        if isinstance(command, discord.app_commands.Command):
            values = TYPED | {"member": casino.bob, "reason": "1", "file": ("1", BALANCES)}
            values["name"] = LOCALE if command.name == "language" else values["name"]
            options = {p.name: values[p.name] for p in command.parameters if p.required}
            with casino.patience(12):
                result = await who.slash(casino.channel, command.qualified_name, **options)
                if command.name not in ("play", "start"):  # A table's ids never run out.
                    await use_every_control(casino, who, result)


async def test_players_commands_buttons_and_forms(foreign, casino, stack):
    stack("8S AH 8D 7C 3S 10H 5D", "AS 9H KD 7C")
    await casino.economy(gift_account_days=0)
    casino.env.http_requests.clear()
    alice = casino.alice
    await casino.admin("language", name=LOCALE)
    table = (await casino.slash(alice, "play")).response
    await casino.slash(alice, "fair seed", seed="Lucky7")
    await use_every_control(casino, alice, await alice.click(table, label=pseudo("Bet…")))
    await casino.env.advance_time(16)
    for name in ("hint", "insurance", "hint", "split", "double", "balance"):
        with casino.patience(12):
            await casino.slash(alice, name)
    await casino.env.advance_time(31)  # A ping, and a timeout, painted in the background.
    await casino.play(alice, 10)
    await casino.wait(120)  # Until no clock is left to run in real time.
    await run_every_command(casino, alice, casino.bot.player_commands)
    texts = sent(casino)
    assert len(set(texts)) > 80
    assert escapes(texts) == []


async def test_admins_commands_buttons_forms_and_files(foreign, casino, stack):
    stack("AS 9H KD 7C")
    await casino.admin("language", name=LOCALE)
    await casino.play(casino.bob, 10)
    await casino.wait(120)  # Until no clock is left to run in real time.
    await run_every_command(casino, casino.ada, casino.bot.admin_commands)
    for option, filled in (("rule", {}), ("value", {"rule": "turns"})):
        await casino.ada.autocomplete(casino.channel, "blackjack-admin set", option, "", **filled)
    files = [private_message(await casino.admin("export", what=w)) for w in ("ledger", "log")]
    texts = sent(casino)
    assert len(set(texts)) > 100
    assert escapes(texts) == []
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
            if choice["value"] not in LANGUAGE_CHOICES:
                assert choice["name_localizations"] == {LOCALE: pseudo(choice["name"])}
        return 1 + sum(map(check, node.get("options", [])))

    (registration,) = casino.requests("PUT", "/commands")
    assert sum(map(check, registration.json)) > 100


def frames(variant):
    for seed, turns in enumerate(("in-order", "together") * 2):
        game = PureTable(Rules(variant=variant, turns=turns), seed=seed)
        if seed > 1:
            game.do(OpenHome(PEOPLE[0], Terms(1000_00, 4, PEOPLE[1] if seed % 2 else None, 2)))
            for person in PEOPLE[1:4]:
                game.do(JoinHome(person))
            yield game.frame()
            game.do(BeginHome(PEOPLE[0]))
        for _ in range(300):
            with suppress(Refusal):
                game.do(some_command(game, idle=False))
                yield game.frame()
    frame = game.frame()
    for news in News:
        before = replace(CLASSIC, decks=1, peek=False) if news is News.RULES_CHANGED else None
        notice = Notice(news, 0, () if before else tuple(PEOPLE[:2]), before)
        yield frame._replace(view=replace(frame.view, notices=(notice,)))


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
