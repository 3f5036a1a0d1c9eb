"""What an admin sees, for `pictures`. Each scene is a name, a viewer and a message."""

import discord

from tests.support.casino import control, private_message

BALANCES = b"""Old balances;;
user id;name;level;cash;savings
261674810914897931;Zoe;12;1.250;20.000
116293018742554625;Kim;7;8.400;0
2,61675E+17;Lou;3;900;50
361674810914897933;Max;1;-40;0
"""


async def admin(casino, stack):
    stack("AS 9H KD 7C", "AS 9H KD 7C")
    ada, mods = casino.ada, casino.guild.create_text_channel("mods")
    casino.env.backend.edit_role(
        casino.guild.id,
        casino.guild.roles["Staff"].id,
        {"permissions": discord.Permissions(manage_guild=True, manage_roles=True).value},
    )
    await casino.admin("roles champion", role=casino.guild.create_role("Champion"))
    await casino.admin("posts log", channel=mods)
    panel = private_message(await casino.admin("rules", channel=casino.channel))
    yield "game", ada, panel
    await ada.select(panel, ["downtown"], custom_id=control(panel, "rules-preset"))
    yield "preset", ada, panel
    await casino.tap(ada, panel, "Cancel")
    await casino.tap(ada, panel, "Table")
    await ada.select(panel, ["turns"], custom_id=control(panel, "rules-option"))
    yield "table", ada, panel
    for page in ("Economy", "Server"):
        await casino.tap(ada, panel, page)
        yield page, ada, panel
    for who, bet in ((casino.alice, 100), (casino.bob, 200)):
        await casino.solo(who, bet)
    preview = private_message(await casino.admin("import", file=("old.csv", BALANCES)))
    yield "import columns", ada, preview
    with casino.patience():
        await ada.select(preview, ["3", "4"], custom_id=control(preview, "import-columns"))
    yield "import numbers", ada, preview
    with casino.patience():
        await ada.select(preview, [","], custom_id=control(preview, "import-decimal-mark"))
    yield "import", ada, preview
    await casino.tap(ada, preview, "Import")
    await casino.admin("grant", member=casino.alice, amount="500", reason="Quiz prize")
    yield "usage", ada, private_message(await casino.admin("usage"))
    await ada.submit_modal(await casino.admin("reset season"), {"reason": "New year"})
    yield "season", ada, casino.public()[-1]
    yield "past", ada, (await casino.slash(ada, "leaderboard", season=1)).response
    yield "log", ada, private_message(await casino.admin("log"))
    yield "ledger", ada, private_message(await casino.admin("ledger", member=casino.alice))
