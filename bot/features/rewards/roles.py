"""Gives members the roles that they buy. A role must pass the same checks as the champion's.

Discord cannot be called inside a transaction, so a purchase takes three steps: charge and store an
order, give the role, and close or refund the order. An order that is left open is finished later.
"""

import asyncio
import logging
from collections import defaultdict

import discord

from bot.engine.core import Engine
from bot.features.rewards import shop, store
from bot.features.rewards.refusals import ListingWhy, RewardsWhy
from bot.features.rewards.store import RoleOrder
from bot.features.seasons import champions
from bot.features.seasons.refusals import RoleWhy
from bot.game.chips import Chips
from bot.game.refusals import Refusal
from bot.scheduler import PASSING_WAITS
from bot.session.ports import Trouble, Undelivered
from bot.ui.discord.failures import deliver
from bot.ui.words.language import _

log = logging.getLogger(__name__)

# These refusals speak of the champion, so the shop has its own words for them.
_IN_THE_SHOPS_WORDS = {
    RoleWhy.GONE: ListingWhy.GONE,
    RoleWhy.NOT_FOR_GIVING: ListingWhy.NOT_FOR_GIVING,
    RoleWhy.MODERATES: ListingWhy.MODERATES,
    RoleWhy.BEYOND_THE_ADMIN: ListingWhy.BEYOND_THE_ADMIN,
}


def check_listing(admin: discord.Member, role_id: int, application_id: int) -> None:
    """Refuse to sell a role that is unsafe, or that the admin or the bot cannot give."""
    try:
        champions.check_choice(admin, role_id, application_id)
    except Refusal as refusal:
        if isinstance(refusal.why, RoleWhy) and refusal.why in _IN_THE_SHOPS_WORDS:
            raise Refusal(_IN_THE_SHOPS_WORDS[refusal.why]) from None
        raise


class RoleSeller:
    """Carries out purchases of roles, one at a time in each server."""

    def __init__(self, client: discord.Client, engine: Engine) -> None:
        self._client, self._engine = client, engine
        self._turns = defaultdict[int, asyncio.Lock](asyncio.Lock)

    def can_give(self, guild: discord.Guild, role_id: int) -> bool:
        assert self._client.application_id
        return not champions.obstacle(guild, role_id, self._client.application_id)

    async def sell(self, guild: discord.Guild, order: RoleOrder, agreed: Chips) -> None:
        """Charge for a role and give it. If it cannot be given, refuse and charge nothing."""
        async with self._turns[guild.id]:
            if not self.can_give(guild, order.role_id):
                raise Refusal(RewardsWhy.ROLE_NOT_GIVEN)
            await self._engine.write(shop.order_role, order, agreed)
            try:
                is_given = await self._finish(order)
            except Exception as error:
                self.finish_open_orders(PASSING_WAITS[0])
                if not isinstance(error, Undelivered):
                    raise
                # Getting a role back opens no order, so nothing would try that again.
                if order in await self._engine.database.read(store.open_orders):
                    raise Refusal(RewardsWhy.ROLE_DELAYED) from None
                is_given = False
        if not is_given:
            raise Refusal(RewardsWhy.ROLE_NOT_GIVEN)

    def finish_open_orders(self, delay: float = 0) -> None:
        self._engine.scheduler.schedule("giving roles that were bought", self._finish_all, delay)

    async def _finish_all(self) -> None:
        """Try every open order, so that one server's trouble holds up no other's."""
        failure = None
        for order in await self._engine.database.read(store.open_orders):
            async with self._turns[order.server_id]:
                # Its buyer may have tapped again meanwhile, and been refunded.
                if order in await self._engine.database.read(store.open_orders):
                    try:
                        await self._finish(order)
                    except Undelivered as error:
                        failure = error
        if failure:
            raise failure

    async def _finish(self, order: RoleOrder) -> bool:
        """Give the role or refund it, and return which. Raises if Discord's answer is unknown."""
        try:
            is_given = await self._give(order)
        except Undelivered as error:
            if error.trouble is Trouble.PASSING:
                raise
            log.warning("server=%d: could not give a role: %s", order.server_id, error)
            is_given = False
        if is_given:
            await self._engine.write(lambda tx: store.close_order(tx.db, order))
        else:
            await self._engine.write(shop.refund, order)
        return is_given

    async def _give(self, order: RoleOrder) -> bool:
        server_id, player, role_id = order
        if not (guild := self._client.get_guild(server_id)):
            return False
        if guild.unavailable:
            raise Undelivered(Trouble.PASSING, "the server is unavailable")
        member = await deliver(guild.fetch_member(player))
        if member.get_role(role_id):  # An earlier try worked, but its answer was lost.
            return True
        in_use = await self._engine.read(shop.roles_in_use, server_id)
        if role_id in in_use or not self.can_give(guild, role_id):
            return False
        reason = _("Bought in the blackjack shop")
        await deliver(member.add_roles(discord.Object(role_id), reason=reason))
        return True
