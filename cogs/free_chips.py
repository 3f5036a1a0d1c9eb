"""Takes a player who has just claimed free chips back to the game."""

from bot.client import BlackjackBot
from bot.engine import channels, wallets
from bot.game.refusals import Refusal
from bot.ui.discord.reply import Reply
from bot.ui.table.comeback import next_bet_offer


async def back_to_the_table(bot: BlackjackBot, reply: Reply, claimed: str) -> None:
    """Answer a tap on Claim so that the player's next tap can deal.

    A table is redrawn with the new balance. Any other message offers a bet under `claimed`, which
    says what the player got.
    """
    place, player = reply.place, reply.person.id
    if reply.seen is not None and reply.at_own_table:
        with await bot.sessions.solo_of(place.server_id, player) as session:
            try:
                await session.show(reply)
            except Refusal:  # Play has been switched off in this channel, but they were paid.
                await reply.say(claimed)
        return
    if not reply.clicked_privately:
        if shared := await bot.sessions.find(place):
            with shared:
                await shared.redraw_balances(reply)
        await reply.say(claimed)
        return
    view = await bot.engine.read(channels.look, place)
    rules = await bot.engine.read(channels.configured_rules, place)
    balance = (await bot.engine.read(wallets.balance, place.server_id, player)).free
    await reply.replace(next_bet_offer(claimed, balance, rules, view, player))
