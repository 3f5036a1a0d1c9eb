"""The commands and buttons for the daily page, quests, profiles and the shop."""

from collections.abc import Callable
from typing import TypeVarTuple

from discord import Interaction, Member, Role, app_commands
from discord.app_commands import locale_str
from discord.ext import commands

from bot.client import BlackjackBot
from bot.engine import channels, gate, solo, wallets
from bot.engine.admin import Admin
from bot.features.rewards import daily_page, jobs, profile, roles, routes, service, shop, shop_pages
from bot.features.rewards.daily_page import Payment
from bot.features.rewards.items import ITEMS, Slot
from bot.features.rewards.refusals import RewardsWhy
from bot.features.rewards.routes import ProfilePage
from bot.features.rewards.service import Profile, Today
from bot.features.rewards.shop import Shop
from bot.features.rewards.store import RoleOrder
from bot.features.seasons.champions import count_hidden_channels
from bot.game.chips import CHIP, Chips, PlayerId
from bot.game.parsing.amounts import resolve_number
from bot.game.parsing.options import means_no
from bot.game.records.archive import RoundId
from bot.game.refusals import Refusal
from bot.session.ports import Undelivered
from bot.session.refusals import SessionWhy
from bot.session.sharing import SharedRound, ShareLimit
from bot.store import stats
from bot.ui.discord.reply import Reply, player_of
from bot.ui.layout.components import Layout, Picture, chosen
from bot.ui.words.typed import in_english, read_number
from cogs.admin.base import WHY, AdminCog, Reason, guild_of, member_of
from cogs.free_chips import back_to_the_table

Arguments = TypeVarTuple("Arguments")

HIGHEST_PRICE: Chips = 1_000_000_000 * CHIP


class ProgressCog(commands.Cog):
    """`/blackjack daily`, `/blackjack profile`, and the buttons that claim, share and dress up."""

    def __init__(self, bot: BlackjackBot) -> None:
        self.bot, self.engine = bot, bot.engine
        self._shares = ShareLimit()
        bot.router.add(routes.DAILY, self.open_daily)
        bot.router.add(routes.CLAIM, self.claim_clicked)
        bot.router.add(routes.CLAIM_AT_OWN_TABLE, self.claim_clicked_at_own_table)
        bot.router.add(routes.CLAIM_ON_A_PAGE, self.claim_clicked_on_a_page)
        bot.router.add(routes.PROFILE, self.profile_clicked)
        bot.router.add(routes.PROFILE_PAGE, self.profile_paged)
        bot.router.add(routes.ACHIEVEMENTS, self.achievements_clicked)
        bot.router.add(routes.ACHIEVEMENT_GROUP, self.group_chosen)
        bot.router.add(routes.SHARE, self.share_clicked)
        bot.router.add(routes.WARDROBE, self.wardrobe_clicked)
        bot.router.add(routes.WEAR, self.item_chosen)

    @app_commands.command(
        description=locale_str("Claim your free daily chips, and see your quests")
    )
    async def daily(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await self.open_daily(reply)

    @app_commands.command(
        name="profile", description=locale_str("See your level, achievements and the shop")
    )
    @app_commands.describe(member=locale_str("Whose profile (default: yours)"))
    async def show_profile(self, interaction: Interaction, member: Member | None = None) -> None:
        async with Reply(interaction) as reply:
            player = (player_of(member) if member else reply.person).id
            await reply.say(await self._profile_page(reply, ProfilePage.USUAL, player))

    async def open_daily(self, reply: Reply) -> None:
        await self._grade(reply, reply.person.id)
        day = await self.engine.write(service.start_day, reply.place.server_id, reply.person)
        await reply.say(await self._daily_page(reply, *day))

    async def claim_clicked(self, reply: Reply) -> None:
        paid = await self.engine.write(service.claim, reply.place.server_id, reply.person.id)
        await back_to_the_table(self.bot, reply, daily_page.payment_in_words(paid))

    async def claim_clicked_at_own_table(self, reply: Reply) -> None:
        """Pay for finished quests, and redraw the table with the payment under its result."""
        server_id, player = reply.place.server_id, reply.person.id
        with await self.bot.sessions.solo_of(server_id, player) as session:
            dealt = session.view.dealt if session.view else None
            shown = RoundId(session.where.table_id, dealt.number if dealt else 0)
        paid = await self.engine.write(service.claim_at_own_table, server_id, player, shown)
        await back_to_the_table(self.bot, reply, daily_page.payment_in_words(paid))

    async def claim_clicked_on_a_page(self, reply: Reply) -> None:
        server_id, player = reply.place.server_id, reply.person.id
        paid = await self.engine.write(service.claim, server_id, player)
        today = await self.engine.read(service.today, server_id, player)
        await reply.replace(await self._daily_page(reply, paid, today))

    async def profile_clicked(self, reply: Reply) -> None:
        await reply.say(await self._profile_page(reply, ProfilePage.USUAL, reply.person.id))

    async def profile_paged(self, reply: Reply, which: ProfilePage, player: PlayerId) -> None:
        await reply.replace(await self._profile_page(reply, which, player))

    async def achievements_clicked(self, reply: Reply, player: PlayerId, group: int = 0) -> None:
        theirs = await self._profile_of(reply, player)
        await reply.replace(profile.achievements_page(theirs, group))

    async def group_chosen(self, reply: Reply, player: PlayerId) -> None:
        await self.achievements_clicked(reply, player, int(chosen(reply.interaction) or 0))

    async def share_clicked(self, reply: Reply) -> None:
        """Post the member's profile in the channel, just as they see it themselves."""
        reply.require_permissions()
        place, player = reply.place, reply.person.id
        await self.engine.read(gate.check_channel, place)
        await self.engine.write(gate.check_member, place.server_id, player)
        theirs = await self._profile_of(reply, player)
        share = SharedRound(reply.sent_at, place.channel_id, player)
        self._shares.take(share)
        with reply.in_public():
            message = profile.shared(theirs, await self._picture_of(reply, theirs))
        try:
            await reply.publish(message)
        except Undelivered:
            self._shares.give_back(share)
            raise Refusal(SessionWhy.NOT_POSTED) from None

    async def wardrobe_clicked(self, reply: Reply) -> None:
        owned = await self.engine.read(shop.wardrobe_of, reply.place.server_id, reply.person.id)
        await reply.replace(profile.wardrobe_page(owned, reply.person.id))

    async def item_chosen(self, reply: Reply, slot: Slot, menu_number: int) -> None:
        """Wear the item that was picked. `menu_number` only keeps the menus' ids apart."""
        player, picked = reply.person.id, chosen(reply.interaction) or ""
        key = "" if picked == profile.USUAL_LOOK else picked
        owned = await self.engine.write(shop.wear, reply.place.server_id, player, slot, key)
        await reply.replace(profile.wardrobe_page(owned, player, is_saved=True))

    async def _daily_page(self, reply: Reply, payment: Payment, today: Today) -> Layout:
        rules = await self.engine.read(channels.configured_rules, reply.place)
        return daily_page.page(payment, today, has_own_tables=rules.solo)

    async def _profile_page(self, reply: Reply, which: ProfilePage, player: PlayerId) -> Layout:
        server_id, reader = reply.place.server_id, reply.person.id
        await self._grade(reply, player)
        theirs = await self._profile_of(reply, player)
        if which is ProfilePage.USUAL:
            look = await self.engine.read(solo.look_for, reply.place, reader)
            which = ProfilePage.WORDS if look == "words" else ProfilePage.PICTURE
        picture = await self._picture_of(reply, theirs) if which is ProfilePage.PICTURE else None
        today = (
            await self.engine.read(service.today, server_id, player) if player == reader else None
        )
        return profile.page(theirs, picture, today, can_draw=reply.may_upload)

    async def _profile_of(self, reply: Reply, player: PlayerId) -> Profile:
        server_id, reader = reply.place.server_id, reply.person.id
        return await self.engine.read(service.profile, server_id, player, reader)

    async def _picture_of(self, reply: Reply, theirs: Profile) -> Picture | None:
        jpeg = await _drawn(self.bot, reply, jobs.profile_picture, profile.card_of(theirs))
        return profile.picture_of(theirs, jpeg) if jpeg else None

    async def _grade(self, reply: Reply, player: PlayerId) -> None:
        """Grade the player's latest rounds now, so that their quests are up to date."""
        server_id = reply.place.server_id
        if await self.engine.read(lambda tx: stats.count_ungraded(tx.db, server_id, player)):
            await self.bot.grader.freshen()


class ShopCog(AdminCog):
    """The shop's buttons and menus, and `/blackjack-admin roles sell`."""

    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        self._seller = roles.RoleSeller(bot, bot.engine)
        bot.router.add(routes.SHOP, self.shop_clicked)
        bot.router.add(routes.SHOP_FRONT, self.back_clicked)
        bot.router.add(routes.SHOW_ITEM, self.item_chosen)
        bot.router.add(routes.BUY_ITEM, self.buy_item_clicked)
        bot.router.add(routes.USE_ITEM, self.use_item_clicked)
        bot.router.add(routes.SHOW_ROLE, self.role_chosen)
        bot.router.add(routes.BUY_ROLE, self.buy_role_clicked)
        self.add_route(routes.SELL_ROLE_ANYWAY, self.sell_anyway_clicked)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._seller.finish_open_orders()

    @app_commands.command(description=locale_str("Sell a role in the shop, for chips"))
    @app_commands.describe(
        role=locale_str("A role with no moderating powers"),
        price=locale_str("Its price in chips, or 0 to stop selling it"),
        reason=WHY,
    )
    async def sell(
        self, interaction: Interaction, role: Role, price: str, reason: Reason | None = None
    ) -> None:
        async with Reply(interaction) as reply:
            admin, amount = await self.admin(reply, reason), _read_price(price)
            self._check_listing(reply, role.id, amount)
            if amount and (hidden := count_hidden_channels(guild_of(reply))):
                await reply.say(shop_pages.cannot_check(role.id, amount, hidden))
            else:
                await reply.say(await self._set_price(reply, admin, role.id, amount))

    async def sell_anyway_clicked(
        self, reply: Reply, admin: Admin, role_id: int, price: Chips
    ) -> None:
        self._check_listing(reply, role_id, price)
        await reply.replace(await self._set_price(reply, admin, role_id, price))

    async def shop_clicked(self, reply: Reply) -> None:
        await reply.say(await self._front(reply))

    async def back_clicked(self, reply: Reply) -> None:
        await reply.replace(await self._front(reply))

    async def item_chosen(self, reply: Reply, slot: Slot) -> None:
        await self._show_item(reply, chosen(reply.interaction) or "", await self._visit(reply))

    async def buy_item_clicked(self, reply: Reply, key: str, price: Chips) -> None:
        after = await self.engine.write(
            shop.buy, reply.place.server_id, reply.person.id, key, price
        )
        await self._show_item(reply, key, after, is_new=True)

    async def use_item_clicked(self, reply: Reply, key: str) -> None:
        server_id, player = reply.place.server_id, reply.person.id
        await self.engine.write(shop.wear, server_id, player, ITEMS[key].slot, key)
        await self._show_item(reply, key, await self._visit(reply))

    async def role_chosen(self, reply: Reply) -> None:
        role_id, visited = int(chosen(reply.interaction) or 0), await self._visit(reply)
        if role_id not in visited.role_prices:
            raise Refusal(RewardsWhy.NOT_FOR_SALE)
        await reply.replace(shop_pages.role_page(role_id, visited, has_it=role_id in reply.roles))

    async def buy_role_clicked(self, reply: Reply, role_id: int, price: Chips) -> None:
        if role_id in reply.roles:
            raise Refusal(RewardsWhy.HAS_THE_ROLE)
        server_id, player = reply.place.server_id, reply.person.id
        with reply.in_public():  # Discord's audit log gets a reason.
            await self._seller.sell(guild_of(reply), RoleOrder(server_id, player, role_id), price)
        balance = await self.engine.read(wallets.balance, server_id, player)
        await reply.replace(shop_pages.role_bought(role_id, balance.free))

    async def _visit(self, reply: Reply) -> Shop:
        return await self.engine.read(shop.visit, reply.place.server_id, reply.person.id)

    async def _front(self, reply: Reply) -> Layout:
        guild, visited = guild_of(reply), await self._visit(reply)
        role_names = {
            role_id: role.name
            for role_id in visited.role_prices
            if (role := guild.get_role(role_id)) and self._seller.can_give(guild, role_id)
        }
        backs, felts = shop_pages.exhibits(Slot.CARD_BACK), shop_pages.exhibits(Slot.FELT)
        jpeg = await _drawn(self.bot, reply, jobs.shop_window, backs, felts)
        picture = shop_pages.window_picture(jpeg) if jpeg else None
        return shop_pages.front(visited, role_names, picture)

    async def _show_item(
        self, reply: Reply, key: str, visited: Shop, *, is_new: bool = False
    ) -> None:
        item = ITEMS[key]
        scene = shop_pages.scene_with(item, visited, reply.person)
        jpeg = await _drawn(self.bot, reply, jobs.preview, scene)
        picture = shop_pages.preview_picture(item, jpeg) if jpeg else None
        await reply.replace(shop_pages.item_page(item, visited, picture, is_new=is_new))

    def _check_listing(self, reply: Reply, role_id: int, price: Chips) -> None:
        """Refuse a role that may not be sold. Any role may be taken out of the shop."""
        reply.require_bot()
        if price:
            roles.check_listing(member_of(reply), role_id, reply.interaction.application_id)

    async def _set_price(self, reply: Reply, admin: Admin, role_id: int, price: Chips) -> Layout:
        existing = [role.id for role in guild_of(reply).roles]
        is_open = await self.engine.write(shop.set_role_price, admin, role_id, price, existing)
        return shop_pages.role_listed(role_id, price, is_shop_open=is_open)


async def _drawn(
    bot: BlackjackBot, reply: Reply, job: Callable[[*Arguments], bytes], *arguments: *Arguments
) -> bytes | None:
    """Have the worker draw a picture.

    It returns None if the bot may not upload here or the worker is too busy, as every page also
    works without its picture.
    """
    if not reply.may_upload:
        return None
    try:
        return await bot.worker.run(job, *arguments, asker=reply.person.id)
    except Refusal:
        return None


def _read_price(typed: str) -> Chips:
    if means_no(in_english(typed)):
        return 0
    return resolve_number(read_number(typed), minimum=0, maximum=HIGHEST_PRICE)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(ProgressCog(bot), bot.player_commands)
    roles_group = bot.admin_commands.get_command("roles")
    assert isinstance(roles_group, app_commands.Group)
    await bot.add_subcommands(ShopCog(bot), roles_group)
