"""Set-up for tests of several hands at a player's own table."""

from bot.engine import solo, tables
from bot.game.people import Person
from bot.game.table.commands import SetHands
from bot.store.displays import Place


async def choose_hands(casino, who, hands):
    def choose(tx):
        table_id = solo.find_or_create(tx, Place(casino.guild.id, casino.channel.id), who.id)
        tables.tell(tx, [table_id], SetHands(Person(who.id, who.name), hands))

    await casino.bot.engine.write(choose)
