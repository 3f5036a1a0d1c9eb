"""The slash commands, as Discord lists them and as its client reads them."""

import re

import pytest
from discord.app_commands import Command

from bot.demo.typed import read_command
from bot.ui.words import extract
from bot.ui.words.extract import PROJECT


async def test_commands_are_registered_again_only_if_another_release_changed_them(casino):
    def listed():
        return casino.bot.http.get_global_commands(casino.bot.application_id)

    await casino.restart()
    assert len(casino.requests("PUT", "/commands")) == 1

    newer = [{"name": "poker", "description": "From a later release", "type": 1}]
    await casino.bot.http.bulk_upsert_global_commands(casino.bot.application_id, newer)
    await casino.restart()
    assert {command["name"] for command in await listed()} == {"bj", "blackjack", "blackjack-admin"}


def commands_of(casino):
    return [each for each in casino.bot.tree.walk_commands() if isinstance(each, Command)]


async def test_no_list_of_suggestions_is_longer_than_discord_allows(casino):
    lengths = [
        len(
            await casino.ada.autocomplete(casino.channel, command.qualified_name, option.name, text)
        )
        for command in commands_of(casino)
        for option in command.parameters
        if option.autocomplete
        for text in ("", "e")
    ]
    assert max(lengths) == 25


async def test_every_command_that_we_print_keeps_its_text_in_discords_client(casino):
    pages = [PROJECT / "README.md", PROJECT / "CHANGELOG.md", *PROJECT.glob("docs/*.md")]
    texts = [*(page.read_text("utf-8") for page in pages), *(str(m.id) for m in extract.gather())]
    printed = {each for text in texts for each in re.findall(r"`(/(?:bj|blackjack)[^`…]*)`", text)}
    groups = {f"/{each.qualified_name}" for each in casino.bot.tree.walk_commands()}
    printed -= {*groups, "/blackjack {command}"}
    assert "/bj 100" in printed
    assert [each for each in printed if read_command(casino.bot.tree, each).dropped] == []


@pytest.mark.parametrize(
    ("line", "options", "dropped"),
    [
        ("/bj 100", {"bet": "100"}, ""),
        ("/blackjack solo 100", {"bet": "100"}, ""),
        ("/blackjack play 1 000", {"bet": "1 000"}, ""),
        ("/blackjack play bet:half", {"bet": "half"}, ""),
        ("/blackjack train daily", {}, "daily"),
        (
            "/blackjack train drill:count preset:spanish",
            {"drill": "count", "preset": "spanish"},
            "",
        ),
    ],
)
async def test_the_demo_reads_a_command_as_discords_client_does(casino, line, options, dropped):
    typed = read_command(casino.bot.tree, line)
    assert ({each.name: text for each, text in typed.options}, typed.dropped) == (options, dropped)
