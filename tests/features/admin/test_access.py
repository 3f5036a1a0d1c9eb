"""Every way into the admin commands is closed to members."""

import importlib
import pkgutil
from enum import EnumType
from typing import get_args

import discord
import pytest
from simcord.backend.errors import SetupError

from bot.features import admin
from bot.ui.layout.routes import Route
from tests.support.admins import REFUSED, show_to_everyone
from tests.support.casino import private_message, said


def some(kind):
    return next(iter(kind)) if isinstance(kind, EnumType) else 0


async def test_the_command_is_hidden_from_members(casino):
    with pytest.raises(SetupError):
        await casino.alice.slash(casino.channel, "blackjack-admin rules")


async def test_every_command_refuses_a_member(casino):
    show_to_everyone(casino)
    await casino.slash(casino.alice, "play")
    before = casino.dump()
    commands = list(casino.bot.admin_commands.walk_commands())
    assert len(commands) > 15
    values = {
        "name": "de",
        "member": casino.bob,
        "file": ("balances.csv", b"%d,5" % casino.alice.id),
    }
    for command in commands:
        if isinstance(command, discord.app_commands.Command):
            required = (p.name for p in command.parameters if p.required)
            options = {name: values.get(name, "1") for name in required}
            result = await casino.alice.slash(casino.channel, command.qualified_name, **options)
            assert REFUSED in said(result), command.qualified_name
    assert casino.dump() == before


async def test_every_click_and_form_refuses_a_member(casino):
    modules = [
        *(each.name for each in pkgutil.walk_packages(admin.__path__, "bot.features.admin.")),
        "bot.features.imports.messages",
        "bot.features.tournaments.admin_messages",
    ]
    routes = [
        each
        for module in modules
        for each in vars(importlib.import_module(module)).values()
        if isinstance(each, Route)
    ]
    assert len(routes) > 10
    await casino.slash(casino.alice, "help")  # The first interaction tells the bot the time.
    before = casino.dump()
    for route in routes:
        message = await casino.post_button(route(*map(some, get_args(route.types))))
        assert REFUSED in said(await casino.tap(casino.alice, message, "Tap")), route.name
    assert casino.dump() == before


async def test_the_manager_role_works_until_it_is_taken_away(casino):
    show_to_everyone(casino)
    role = casino.guild.create_role("Croupier")
    max_ = casino.member("Max", roles=[role])
    assert "Server Settings → Integrations" in said(await casino.admin("manager", role=role))
    panel = private_message(await max_.slash(casino.channel, "blackjack-admin rules"))
    assert REFUSED in said(await max_.slash(casino.channel, "blackjack-admin manager"))
    form = await casino.tap(max_, panel, "Bet limits…")

    await casino.admin("manager")
    assert REFUSED in said(await max_.submit_modal(form, {"min_bet": "1", "max_bet": "2"}))
    assert "every member" in said(await casino.admin("manager", role=casino.guild.default_role))
