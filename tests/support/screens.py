"""Walks through every screen of the bot: its commands and controls, and its tables."""

from contextlib import suppress

import discord
from msgspec.structs import replace

from bot.game.refusals import Refusal
from bot.game.rules import CLASSIC, Rules
from bot.game.table.commands import BeginHome, JoinHome, OpenHome
from bot.game.table.modes.home import Terms
from bot.game.table.notices import News, Notice
from tests.support.casino import components_of
from tests.support.pseudo import LOCALE
from tests.support.pure_table import PEOPLE, PureTable, some_command

BALANCES = b"%d,5\n" % (10**17 + 1) + b"%d,-5\n" % (10**17 + 2) * 4
TYPED = {
    "amount": "10",
    "starts": "2h",
    "duration": "1d",
    "name": "downtown",
    "rule": "decks",
    "value": "2",
}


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
            values |= {"role": casino.guild.roles["Staff"], "price": "10"}
            values["name"] = LOCALE if command.name == "language" else values["name"]
            options = {p.name: values[p.name] for p in command.parameters if p.required}
            with casino.patience(12):
                result = await who.slash(casino.channel, command.qualified_name, **options)
                if command.name not in ("play", "start"):  # A table's ids never run out.
                    await use_every_control(casino, who, result)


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
