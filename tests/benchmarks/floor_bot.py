"""A do-nothing bot: what discord.py alone costs to answer a click with a table-sized layout."""

import os

import discord
from discord import app_commands, ui

ACTIONS = ("hit", "stand", "double", "split", "surrender", "leave")
CARDS = " ".join(f"<:card_{n}:{1300000000000000000 + n}>" for n in range(3))


class Action(ui.DynamicItem[ui.Button], template=r"bj:(?P<action>\w+):(?P<turn>\d+)"):
    @classmethod
    async def from_custom_id(cls, interaction, item, match):
        return cls(item)

    async def callback(self, interaction):
        turn = int(interaction.data["custom_id"].rsplit(":", 1)[1]) + 1
        await interaction.response.edit_message(view=table(turn))


def table(turn):
    buttons = [Action(ui.Button(label=a.title(), custom_id=f"bj:{a}:{turn}")) for a in ACTIONS]
    seats = (f"**Seat {n}** <@{2 * 10**17 + n}> bet 50\n{CARDS} **{turn % 21}**" for n in range(7))
    view = ui.LayoutView(timeout=None)
    view.add_item(
        ui.Container(
            ui.TextDisplay(f"## Blackjack, turn {turn}\nDealer {CARDS}"),
            ui.Separator(),
            *map(ui.TextDisplay, seats),
            ui.ActionRow(*buttons[:4]),
            ui.ActionRow(*buttons[4:]),
        )
    )
    return view


class FloorBot(discord.Client):
    def __init__(self):
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None)
        self.tree = app_commands.CommandTree(self)

        @self.tree.command(name="table")
        async def open_table(interaction: discord.Interaction):
            await interaction.response.send_message(view=table(0))

    async def setup_hook(self):
        self.add_dynamic_items(Action)
        await self.tree.sync()


if __name__ == "__main__":
    if not discord.http.Route.BASE.startswith("http://127.0.0.1:"):
        raise SystemExit("start this through loopback.py")
    FloorBot().run(os.environ["DISCORD_TOKEN"], log_level=40)
