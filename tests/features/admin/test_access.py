"""Every way into the admin commands is closed to members, and most are closed to moderators."""

import importlib
import pkgutil
from enum import EnumType
from typing import get_args

import discord
import pytest
from simcord.backend.errors import SetupError

from bot.features import admin
from bot.features.admin.log_messages import LOG
from bot.features.tournaments.messages import END_QUALIFYING
from bot.ui.layout.routes import Route
from tests.support.admins import REFUSED, show_to_everyone
from tests.support.casino import private_message, said, text_of

FOR_MODERATORS = {"kick", "ban", "unban", "bans", "board hide", "board show", "close", "log"}


def some(kind):
    return next(iter(kind)) if isinstance(kind, EnumType) else 0


async def test_the_command_is_hidden_from_members(casino):
    with pytest.raises(SetupError):
        await casino.alice.slash(casino.channel, "blackjack-admin rules")


@pytest.fixture
async def moderator(casino):
    show_to_everyone(casino)
    role = casino.guild.create_role("Mods")
    await casino.admin("roles moderator", role=role)
    return casino.member("Mo", roles=[role])


async def answers_to_every_command(casino, who, names=None):
    """Run each admin command, or the named ones, and return what each said. A form says nothing."""
    values = {
        "name": "en",
        "member": casino.bob,
        "role": casino.guild.create_role("Any"),
        "file": ("balances.csv", b"%d,5" % casino.alice.id),
    }
    answers = {}
    for name, command in admin_commands(casino).items():
        if names is None or name in names:
            options = {p.name: values.get(p.name, "1") for p in command.parameters if p.required}
            with casino.patience():
                result = await who.slash(casino.channel, command.qualified_name, **options)
            answers[name] = "" if result.modal else said(result)
            await casino.wait(1)  # Or the flood guard would step in.
    return answers


def admin_commands(casino):
    commands = {
        command.qualified_name.removeprefix("blackjack-admin "): command
        for command in casino.bot.admin_commands.walk_commands()
        if isinstance(command, discord.app_commands.Command)
    }
    assert len(commands) > 30
    return commands


def refused(answers):
    return {name for name, answer in answers.items() if REFUSED in answer}


async def test_every_command_refuses_a_member(casino, moderator):
    await casino.slash(casino.alice, "play")
    before = casino.dump()
    answers = await answers_to_every_command(casino, casino.alice)
    assert refused(answers) == admin_commands(casino).keys()
    assert casino.dump() == before


async def test_a_moderator_gets_only_the_moderators_commands(casino, moderator):
    for_admins = admin_commands(casino).keys() - FOR_MODERATORS
    before = casino.dump()
    assert refused(await answers_to_every_command(casino, moderator, for_admins)) == for_admins
    assert casino.dump() == before
    answers = await answers_to_every_command(casino, moderator, FOR_MODERATORS)
    assert (answers.keys(), refused(answers)) == (FOR_MODERATORS, set())
    assert casino.dump()["transfers"] == before["transfers"]


async def test_no_command_refuses_an_admin(casino):
    assert refused(await answers_to_every_command(casino, casino.ada)) == set()


async def test_a_command_that_checks_nobody_is_still_for_admins_only(casino, moderator):
    @casino.bot.admin_commands.get_command("board").command()
    async def careless(interaction: discord.Interaction):
        await interaction.response.send_message("Done", ephemeral=True)

    await casino.bot.tree.sync()
    show_to_everyone(casino)
    for who, words in ((casino.alice, REFUSED), (moderator, REFUSED), (casino.ada, "Done")):
        assert words in said(await who.slash(casino.channel, "blackjack-admin board careless"))


@pytest.fixture
async def admin_routes(casino, monkeypatch):
    """The routes that admin cogs connect, and those in admins' modules, however connected."""
    modules = [
        *(each.name for each in pkgutil.walk_packages(admin.__path__, "bot.features.admin.")),
        "bot.features.imports.messages",
        "bot.features.tournaments.admin_messages",
    ]
    routes = {
        each
        for module in modules
        for each in vars(importlib.import_module(module)).values()
        if isinstance(each, Route)
    }
    # Imported now, because a bot that really loaded its cogs drops their modules when it closes.
    admin_cog = importlib.import_module("cogs.admin.base").AdminCog
    add_route = admin_cog.add_route

    def note_and_add(cog, route, *arguments):
        routes.add(route)
        add_route(cog, route, *arguments)

    monkeypatch.setattr(admin_cog, "add_route", note_and_add)
    await casino.restart()
    assert END_QUALIFYING in routes
    return sorted(routes, key=lambda route: route.name)


async def test_every_click_and_form_refuses_members_and_moderators(casino, admin_routes, moderator):
    before = casino.dump()
    for route in admin_routes:
        message = await casino.post_button(route(*map(some, get_args(route.types))))
        assert REFUSED in said(await casino.tap(casino.alice, message, "Tap")), route.name
        result = await casino.tap(moderator, message, "Tap")
        if route is LOG:
            assert "## Admin log" in text_of(casino.public()[-1])
        else:
            assert REFUSED in said(result), route.name
    assert casino.dump() == before


async def test_the_manager_role_works_until_it_is_taken_away(casino):
    show_to_everyone(casino)
    role = casino.guild.create_role("Croupier")
    max_ = casino.member("Max", roles=[role])
    assert "Server Settings → Integrations" in said(await casino.admin("manager", role=role))
    panel = private_message(await max_.slash(casino.channel, "blackjack-admin rules"))
    assert REFUSED in said(await max_.slash(casino.channel, "blackjack-admin manager"))
    form = await casino.tap(max_, panel, "Bet limits…")

    await casino.tap(casino.ada, private_message(await casino.admin("manager")), "Switch off")
    assert REFUSED in said(await max_.submit_modal(form, {"min_bet": "1", "max_bet": "2"}))
    assert "every member" in said(await casino.admin("manager", role=casino.guild.default_role))
