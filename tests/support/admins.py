"""What admins do in the casino, and the roles and permissions of its server."""

import csv
import io

import discord

from tests.support.casino import control, private_message, said, text_of

REFUSED = "needs the **Manage Server** permission"


async def reset(casino, what, **options):
    form = await casino.admin(f"reset {what}", **options)
    return said(await casino.ada.submit_modal(form, {"reason": "fresh start"}))


async def switch_off(casino, command):
    """Run a command with no option, tap its button, and return what the bot then says."""
    shown = private_message(await casino.admin(command))
    with casino.patience():
        await casino.tap(casino.ada, shown, "Switch off")
    return text_of(shown)


async def exported(casino, **options):
    message = private_message(await casino.admin("export", **options))
    content = await message.attachments[0].read()
    return message.content, content, list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def holders(casino, role):
    members = casino.env.backend.get_guild(casino.guild.id).members
    return {player for player, member in members.items() if role.id in member.role_ids}


async def allow(casino, role, **permissions):
    backend = casino.env.backend
    held = discord.Permissions(backend.get_role(casino.guild.id, role.id).permissions)
    held.update(**permissions)
    backend.edit_role(casino.guild.id, role.id, {"permissions": held.value})
    await casino.env.settle()


def show_to_everyone(casino):
    """As a server can, under Integrations."""
    casino.env.backend.commands[None]["blackjack-admin", 1]["default_member_permissions"] = None


async def pick(casino, panel, handler, value):
    with casino.patience():
        return await casino.ada.select(panel, [value], custom_id=control(panel, handler))
