"""Keeps the references in step with the code."""

import re
from pathlib import Path

import pytest
from discord import app_commands

from bot.cli import build_parser
from bot.game.parsing.options import ECONOMY_OPTIONS, RULE_OPTIONS
from bot.game.rules import CLASSIC, differences
from bot.game.variants import PRESETS, VARIANTS
from bot.ui.words.options import values_that_work

PROJECT = Path(__file__).parents[1]
PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]


def rows(page, heading):
    """The cells of every table in a section, including the tables of its subsections."""
    text = (PROJECT / "docs" / page).read_text(encoding="utf-8")
    section = text.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    tables = [table.splitlines()[2:] for table in re.findall(r"(?m)(?:^\|.*\n)+", section)]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for table in tables for line in table]


def typed(value):
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value)


async def test_every_slash_command_is_listed_with_its_options(casino):
    for group, page in [
        (casino.bot.player_commands, "playing.md"),
        (casino.bot.admin_commands, "admin.md"),
    ]:
        usages = {
            " ".join(
                [
                    command.qualified_name.partition(" ")[2],
                    *(p.name.upper() if p.required else f"[{p.name}]" for p in command.parameters),
                ]
            )
            for command in group.walk_commands()
            if isinstance(command, app_commands.Command)
        }
        listed = {
            usage for row in rows(page, "Commands") for usage in re.findall("`(.*?)`", row[0])
        }
        assert listed == usages


@pytest.mark.parametrize(
    ("heading", "options"), [("Table options", RULE_OPTIONS), ("Economy", ECONOMY_OPTIONS)]
)
def test_every_option_is_listed_with_its_values_and_default(heading, options):
    expected = [
        [f"`{o.key}`", values_that_work(o), "None" if o.default == "" else f"`{typed(o.default)}`"]
        for o in options.values()
    ]
    assert [row[:3] for row in rows("admin.md", heading)] == expected


def test_every_preset_is_listed_with_what_it_changes():
    expected = [
        [
            f"`{name}`",
            ", ".join(f"`{k}={typed(v)}`" for k, v in differences(CLASSIC, rules).items()),
        ]
        for name, rules in PRESETS.items()
        if rules != CLASSIC
    ]
    assert rows("admin.md", "Presets") == expected


def test_every_game_is_listed_with_what_it_ignores():
    expected = [
        [f"`{name}`", ", ".join(f"`{key}`" for key in RULE_OPTIONS if key not in variant.options)]
        for name, variant in VARIANTS.items()
        if name != CLASSIC.variant
    ]
    assert rows("admin.md", "Games") == expected


def test_every_command_line_option_is_listed():
    listed = {row[0].strip("`").split()[0]: row[0] for row in rows("hosting.md", "Command line")}
    commands = build_parser()._subparsers._group_actions[0].choices
    assert listed.keys() == commands.keys()
    for name, parser in commands.items():
        assert set(re.findall(r"--[\w-]+", listed[name])) == set(
            re.findall(r"--[\w-]+", parser.format_usage())
        )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_source_paths_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    targets = [page.parent / link for link in re.findall(r"\]\((?!http)([^)#]+)", text)]
    targets += [PROJECT / path for path in re.findall(r"`((?:bot|cogs|tests)/[\w/.]*)`", text)]
    assert [target for target in targets if not target.exists()] == []


def anchors(page):
    """The fragment that GitHub gives each heading of a page."""
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_sections_lead_to_a_heading(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#([^)]+)\)", page.read_text(encoding="utf-8"))
    broken = [
        f"{file}#{fragment}"
        for file, fragment in links
        if fragment not in anchors(page.parent / (file or page.name))
    ]
    assert broken == []
