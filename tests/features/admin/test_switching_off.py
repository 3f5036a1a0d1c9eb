"""A command that names a role or a channel only shows its setting when it is given neither."""

import pytest

from tests.support.admins import allow
from tests.support.casino import buttons_of, private_message, text_of

COMMANDS = ("manager", "roles moderator", "roles champion", "roles require")


@pytest.mark.parametrize("command", [*COMMANDS, "posts log", "posts winners"])
async def test_a_bare_command_changes_nothing_until_its_button_is_tapped(casino, command):
    await allow(casino, casino.guild.roles["Staff"], manage_roles=True)
    role = casino.guild.create_role("Any")
    option, choice = ("role", role) if command in COMMANDS else ("channel", casino.channel)
    await casino.admin(command, **{option: choice})
    before = casino.dump()
    shown = private_message(await casino.admin(command))
    assert choice.mention in text_of(shown)
    assert casino.dump() == before
    await casino.tap(casino.ada, shown, "Switch off")
    assert text_of(shown).startswith("✅")
    after = private_message(await casino.admin(command))
    assert f"run this again with `{option}`" in text_of(after)
    assert "Switch off" not in buttons_of(after)
