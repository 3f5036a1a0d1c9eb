"""Commands that change nothing: balances, rules and help."""

from discord import Interaction, Member, app_commands
from discord.app_commands import locale_str
from discord.ext import commands

from bot.client import BlackjackBot
from bot.engine import channels, games, reports, wallets
from bot.engine.games import TableKind
from bot.features.economy import messages
from bot.features.help import guide, rules_card
from bot.features.help.guide import GuidePage
from bot.features.tournaments import seats
from bot.game.chips import SERVER_POOL
from bot.ui.discord.reply import Reply, player_of
from bot.ui.layout.components import Layout
from bot.ui.table import buttons, receipts
from bot.ui.words.text import lines


class HelpCog(commands.Cog):
    """`/blackjack balance`, `rules` and `help`, and the help's buttons."""

    def __init__(self, bot: BlackjackBot) -> None:
        self.bot, self.engine = bot, bot.engine
        bot.router.add(buttons.HELP, self.help_clicked)
        bot.router.add(guide.HELP_PAGE, self.page_clicked)
        bot.router.add(rules_card.ALL_RULES, self.all_rules_clicked)

    @app_commands.command(description=locale_str("See your balance, or a friend's"))
    @app_commands.describe(member=locale_str("Whose balance to show (default: yours)"))
    async def balance(self, interaction: Interaction, member: Member | None = None) -> None:
        async with Reply(interaction) as reply:
            person = player_of(member) if member else reply.person
            held = await self.engine.read(wallets.balance, reply.place.server_id, person.id)
            view = await self.engine.read(channels.look, reply.place)
            home, own = view.home if view else None, person.id == reply.person.id
            server_id = reply.place.server_id
            gifts = (
                await self.engine.read(reports.latest_gifts, server_id, person.id) if own else []
            )
            balance = receipts.balance(person, held, home, own=own)
            await reply.say(lines(balance, *messages.gifts_received(gifts)))

    @app_commands.command(description=locale_str("See the rules of this channel's table"))
    async def rules(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            game = await self.engine.read(games.meant, reply.place, reply.person.id)
            table = await self.engine.read(channels.look, reply.place)
            own = await self.bot.sessions.find_solo(reply.place.server_id, reply.person.id)
            solo = own.view if own else None
            edge = await self.bot.house_edges.of(game.rules)
            contests = await self.engine.read(
                seats.tables_of, reply.place.server_id, reply.person.id
            )
            await reply.say(
                rules_card.rules_layout(game, edge, table, solo, in_a_tournament=bool(contests))
            )

    @app_commands.command(description=locale_str("Learn how to play in a minute"))
    async def help(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await reply.say(await self._help(reply, GuidePage.START, None))

    async def all_rules_clicked(self, reply: Reply, at: TableKind) -> None:
        game = await self.engine.read(games.meant, reply.place, reply.person.id, at)
        table = await self.engine.read(channels.look, reply.place)
        await reply.replace(rules_card.all_rules_layout(game, table))

    async def help_clicked(self, reply: Reply) -> None:
        if reply.pool == SERVER_POOL:
            at = TableKind.SOLO if reply.at_own_table else TableKind.CHANNEL
            await reply.say(await self._help(reply, GuidePage.START, at))
            return
        view = (await self.bot.sessions.tapped(reply, reply.person.id)).view
        assert view
        await reply.say(guide.tournament_help(view.rules))

    async def page_clicked(self, reply: Reply, page: GuidePage, at: TableKind) -> None:
        await reply.replace(await self._help(reply, page, at))

    async def _help(self, reply: Reply, page: GuidePage, at: TableKind | None) -> Layout:
        game = await self.engine.read(games.meant, reply.place, reply.person.id, at)
        if game.at is TableKind.TOURNAMENT:
            return guide.tournament_help(game.rules)
        if game.at is TableKind.PRACTICE:  # The guide offers real bets, so it needs real limits.
            return await self._help(reply, page, TableKind.CHANNEL)
        held = await self.engine.read(wallets.balance, reply.place.server_id, reply.person.id)
        application = self.bot.application
        assert application
        host = guide.HostLinks(application.privacy_policy_url, application.terms_of_service_url)
        return guide.help_layout(page, game, held.free, host)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(HelpCog(bot), bot.player_commands)
