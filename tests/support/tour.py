"""A tour of the whole bot: every command, and the situations in which the other controls appear.

A new command, and any control that it leads to, is found without a change here. A control that
appears only in some situation needs a scene, and `test_pseudo_language.py` fails until it has one.
"""

from functools import partial
from itertools import count
from unittest.mock import patch

from bot.engine import batch_jobs
from bot.engine.reports import PAGE
from bot.features.admin.full_test_messages import SAMPLE
from bot.features.admin.messages import RESET
from bot.features.admin.panel.pages import SET_UP
from bot.features.history.messages import STORY
from bot.game.rules import MOST_SEATS
from bot.game.training import CountStep
from bot.ui.layout.components import button, layout, row
from cogs.options import OLD_STYLE_BUTTON
from tests.support.admins import allow
from tests.support.casino import is_versioned
from tests.support.walker import Walker, answers_to, commands_in, controls_of, find, untimed

# Cards go to the player, the dealer, the player and the dealer. Spanish 21 has no tens.
WIN, LOSS = "AS 9H KD 7C", "KS QH KD AC"
EIGHTS, TWENTY, INSURABLE = "8S 9H 8D KC", "KS 9H QD 8C", "8S AH 8D 7C"
UNCLEAR_FILES = (
    f"id,α,β\n{10**17 + 1},5,6\n".encode(),  # Which columns hold chips?
    f"{10**17 + 1};1.500\n".encode(),  # Is that thousands?
    f"{10**17 + 1},5\n".encode() + b"1,5\n" * 5,  # There are too many bad rows to show.
)
SETTING_UP = {SET_UP(False), SET_UP(True)}
MOST_ROUNDS_FOR_A_QUEST = 20
_numbers = count(1)


class Tour(Walker):
    """One walk through everything, by `regular`, who has a long history, and by newcomers."""

    def __init__(self, casino, stack, regular, language="auto", watch=untimed):
        super().__init__(casino, language, watch)
        self._stack, self.regular, self._channels = stack, regular, []
        self.admin = self.newcomer(roles=[casino.guild.roles["Staff"]])
        self.typed["member"] = self.newcomer()
        self.left_out = {RESET(0)}  # `end_the_season` has a scene of its own.
        self.tried |= SETTING_UP  # It changes the bet limits, so its scene comes last.

    async def walk(self):
        """Play every scene but `end_the_season`, which is a long job in a large server."""
        await self.manage("economy", "(a change)", setting="gift_account_days", value="0")
        await allow(self.casino, self.typed["role"], manage_roles=True)
        for scene in (
            self.regulars_table,
            self.daily_puzzle,
            self.players_commands,
            self.own_tables,
            self.several_hands,
            self.rare_buttons,
            self.shared_table,
            self.full_table,
            self.typed_moves,
            self.home_game,
            self.practice_table,
            self.count_drill,
            self.free_chips,
            self.quests,
            self.shop,
            self.tournament,
            self.imports,
            self.settings,
            self.closing_a_channel,
            self.admins_commands,
            self.setting_up,
        ):
            self.move_to_a_new_channel()
            await scene()
            # Otherwise a change of rules would redraw the tables of all the scenes before it.
            while self._channels:
                self.casino.env.backend.delete_channel(self._channels.pop().id)
                await self.casino.env.settle()
            await self.let_the_clocks_run_out()

    async def regulars_table(self):
        """The regular fills a page of history, makes a mistake to be taught, and opens the menu."""
        who = self.regular
        for _ in range(PAGE):
            await self.deal(who, "blackjack solo", LOSS)
        await self.explore(self.admin, await self.manage("ledger", "(long)", member=who))
        table = await self.deal(who, "blackjack solo", EIGHTS)
        await self.tap(who, table, "move:stand")
        await self.let_the_clocks_run_out()  # Until it has been graded.
        table = await self.deal(who, "blackjack solo", TWENTY)
        await self.explore(who, await self.play("hint", "(in a hand)"))
        await self.tap(who, table, "move:stand")
        await self.explore(who, await self.tap(who, await self.deal(who, "bj", None), "more"))

    async def own_tables(self):
        async def set_up(command, cards):
            who = self.newcomer()
            return who, await self.deal(who, command, cards)

        for command, cards in (
            ("bj", None),
            ("bj", INSURABLE),
            ("bj", EIGHTS),
            ("bj", WIN),
            ("blackjack solo", WIN),
        ):
            await self.explore_table(partial(set_up, command, cards))
        who, table = await set_up("bj", TWENTY)
        await self.tap(self.regular, table, "move:stand")
        for answer in ("move-dropped", "move-confirmed"):
            question = answers_to(await self.tap(who, table, "move:hit", "(on 20)"))[-1]
            await self.tap(who, question, answer)

    async def several_hands(self):
        who = self.newcomer()
        table = await self.deal(who, "blackjack solo", None)
        await self.tap(who, table, "options")
        await self.use(who, table, find(table, "options-hands"), "3")
        table = await self.deal(who, "blackjack solo", "KS KH KD 9H QS QH QD 8C")
        for _ in range(3):
            await self.tap(who, table, "quick-stand")

    async def rare_buttons(self):
        """Those of release 0.2.0's tables, of a very long round and of the full test's samples."""
        table = await self.deal(self.regular, "blackjack play", WIN)
        await self.tap(self.regular, table, "seat:deal")
        round_id = find(table, "review")["custom_id"].partition(":")[2]
        for custom_id in (OLD_STYLE_BUTTON("cards"), STORY(round_id, 0), SAMPLE(1)):
            channel = self.casino.bot.get_partial_messageable(self.channel.id)
            await channel.send(view=layout(row(button("1", custom_id))))
            message = self.channel.history()[-1]
            await self.use(self.admin, message, controls_of(message)[0])

    async def shared_table(self):
        async def set_up(*kinds):
            self.move_to_a_new_channel()
            who = self.newcomer()
            table = await self.deal(who, "blackjack play", TWENTY)
            for kind in kinds:
                await self.tap(who, table, kind)
            return who, table

        await self.explore_table(set_up)
        await self.explore_table(partial(set_up, "seat:deal", "move:stand"))
        # A bet during a hand is held, and leaving then is asked about.
        who, _ = await set_up("seat:deal")
        await self.run(who, "blackjack play", "(held)", bet="10")
        await self.explore(who, await self.run(who, "blackjack leave", "(in a hand)"))
        await self.explore(who, await self.run(who, "blackjack home start", "(in a hand)"))

    async def full_table(self):
        for _ in range(MOST_SEATS):
            await self.run(self.newcomer(), "blackjack play", "(with a bet)", bet="10")
        who = self.newcomer()
        await self.explore(who, await self.run(who, "blackjack play", "(full)", bet="10"))

    async def typed_moves(self):
        for move in ("hit", "stand", "double", "split", "surrender", "insurance"):
            who = self.newcomer()
            await self.deal(who, "bj", INSURABLE if move == "insurance" else EIGHTS)
            await self.run(who, f"blackjack {move}", "(in a hand)")

    async def home_game(self):
        host, guest = self.newcomer(), self.newcomer()
        await self.run(host, "blackjack home start")
        await self.tap(self.newcomer(), self.table(), "home:join")
        await self.run(guest, "blackjack home join", "(in a lobby)")
        await self.run(host, "blackjack home begin", "(in a lobby)")
        await self.run(host, "blackjack home end", "(in a game)")

    async def practice_table(self):
        who = self.regular
        table = (await self.play("train", "drill:table", drill="table")).response
        await self.tap(who, table, "practice-count")
        while not find(table, "practice-answer"):
            self.deal_next(WIN)
            await self.tap(who, table, "first-bet", "(practice)")
        await self.tap(who, table, "practice-answer")
        await self.explore(who, await self.tap(who, table, "practice-report"))

    async def count_drill(self):
        who = self.newcomer()
        drill = (await self.run(who, "blackjack train", "drill:count", drill="count")).response
        for step in CountStep:
            await self.use(who, drill, find(drill, "drill-step"), step.value)
            while not find(drill, "drill"):
                await self.tap(who, drill, "drill-next")
            await self.tap(who, drill, "drill", f"({step})")

    async def daily_puzzle(self):
        who = self.regular
        puzzle = (await self.play("train", "drill:daily", drill="daily")).response
        while find(puzzle, "drill"):
            await self.tap(who, puzzle, "drill")
        await self.explore_message(who, puzzle)

    async def free_chips(self):
        """A member who is broke is offered the daily, and after that the rescue."""
        who = self.newcomer()
        table = await self.deal(who, "blackjack play", LOSS)
        await self.tap(who, table, "seat:deal")
        for _ in range(2):
            self.deal_next(LOSS)
            await self.manage("take", member=who, amount="all", reason="1")
            await self.run(who, "blackjack leaderboard", "(in last place)")
            refused = await self.run(who, "blackjack play", "(when broke)", bet="10")
            await self.explore(who, refused)

        who = self.newcomer()
        self.deal_next(TWENTY)
        await self.run(who, "blackjack solo", "(with a bet)", bet="1000")
        await self.explore(who, await self.run(who, "blackjack play", "(when broke)", bet="10"))

    async def quests(self):
        """A quest is claimed at a shared table, at an own table and on the profile."""

        async def win_until_offered(claim, command):
            who = self.newcomer()
            for _ in range(MOST_ROUNDS_FOR_A_QUEST):
                table = await self.deal(who, command, WIN)
                if find(table, "seat:deal"):
                    await self.tap(who, table, "seat:deal")
                if not find(table, claim) and find(table, "more"):  # As in a wordy language.
                    table = answers_to(await self.tap(who, table, "more"))[-1]
                if find(table, claim):
                    break
            return who, table

        for claim, command in (("claim-quests", "blackjack play"), ("claim-at-table", "bj")):
            await self.tap(*await win_until_offered(claim, command), claim)
        who, _ = await win_until_offered("claim-at-table", "bj")
        await self.explore(who, await self.run(who, "blackjack profile"))

    async def shop(self):
        who, role = self.regular, self.casino.guild.create_role("1")
        await self.manage("grant", member=who, amount="20k", reason="1")
        await self.explore(self.admin, await self.manage("roles sell", role=role, price="10"))
        for _ in range(2):  # The second time, they own items that they are not using.
            self.tried -= {kind for kind in self.tried if "shop" in kind}
            await self.explore(who, await self.play("profile"))
        await self.manage("roles sell", role=role, price="0")

    async def tournament(self):
        terms = {"hands": 1, "final": 1, "entry": "10"}
        planned = await self.manage("tournament start", "(later)", starts="2h", **terms)
        await self.explore(self.admin, planned)
        await self.explore(self.admin, await self.manage("tournament move", starts="3h"))
        await self.manage("tournament cancel", "(planned)")

        await self.manage("tournament start", "(now)", **terms)
        card, rival, quitter = self.latest("tournament-join"), self.newcomer(), self.newcomer()
        await self.run(quitter, "blackjack tournament join", "(open)")
        await self.run(quitter, "blackjack tournament leave", "(entered)")
        for who in (self.regular, rival):
            await self.tap(who, card, "tournament-join")
            await self.tap(who, card, "tournament-play")
            await self.deal(who, "blackjack tournament play", WIN)
        await self.play("tournament standings", "(open)")
        await self.explore(self.regular, await self.tap(self.regular, card, "standings"))
        await self.casino.env.advance_time(1)  # The card is redrawn after a pause.
        await self.tap(self.admin, self.latest("tournament-finish"), "tournament-finish")
        for who in (self.regular, rival):
            await self.tap(who, self.latest("arrive"), "arrive")
        await self.manage("tournament cancel", "(in its final)")

    async def players_commands(self):
        for command in commands_in(self.casino.bot.tree):
            if command.root_parent is not self.casino.bot.admin_commands:
                # A break would stop the regular, and erasing a long history is a long job.
                is_final = command.parent and command.parent.name == "account"
                self.move_to_a_new_channel()
                await self.run_every_way(self.newcomer() if is_final else self.regular, command)

    async def imports(self):
        for content in UNCLEAR_FILES:
            await self.explore(self.admin, await self.manage("import", file=("1", content)))

    async def settings(self):
        """The questions that some changes raise."""
        await self.manage("manager", role=self.typed["role"])
        await self.explore(self.admin, await self.manage("manager"))
        await self.manage("set", rule="decks", value="2", channel=self.channel)
        await self.explore(self.admin, await self.manage("rules", channel=self.channel))

        await self.casino.deny("view_channel", channel=self.casino.guild.create_text_channel("hid"))
        for command, price in (("roles champion", {}), ("roles sell", {"price": "10"})):
            role = self.casino.guild.create_role("2")
            await self.explore(self.admin, await self.manage(command, role=role, **price))

    async def closing_a_channel(self):
        """The list of allowed channels shuts a tournament out, in each of two ways."""
        elsewhere = self.casino.channel
        await self.start_a_tournament_with_a_fee()
        await self.explore(self.admin, await self.manage("channels add", channel=elsewhere))
        await self.manage("channels add")
        await self.start_a_tournament_with_a_fee()
        await self.explore(self.admin, await self.manage("channels remove"))
        await self.manage("channels clear")

    async def admins_commands(self):
        await self.deal(self.typed["member"], "blackjack play", TWENTY)
        for command in commands_in(self.casino.bot.admin_commands):
            await self.run_every_way(self.admin, command)

    async def setting_up(self):
        """Set up has more to ask when there is a role for sale, and a tournament to shut out."""
        role = self.casino.guild.create_role("3")
        offer = (await self.manage("roles sell", role=role, price="10")).response
        await self.tap(self.admin, offer, "sell-role-anyway")
        await self.start_a_tournament_with_a_fee()
        self.tried -= SETTING_UP
        await self.explore(self.admin, await self.manage("rules"))

    async def end_the_season(self):
        self.left_out.clear()
        self.move_to_a_new_channel()
        await self.manage("channels clear")
        await self.start_a_tournament_with_a_fee()
        for _ in range(2):  # The first time, that tournament is cancelled.
            # SimCord cannot settle while one job waits for its turn behind another that is asleep.
            with patch.multiple(batch_jobs, PAUSE_SECONDS=0, REST_TO_WORK=0):
                await self.explore(self.admin, await self.manage("reset season"))
        await self.explore(self.regular, await self.play("leaderboard"))

    async def start_a_tournament_with_a_fee(self):
        await self.manage("tournament start", "(now)", entry="10")
        await self.run(self.newcomer(), "blackjack tournament join", "(open)")

    async def let_the_clocks_run_out(self):
        """Otherwise SimCord would wait for them in real time, during some later action."""
        await self.casino.wait(120)

    def newcomer(self, **options):
        return self.casino.member(str(next(_numbers)), **options)

    def move_to_a_new_channel(self):
        self.channel = self.casino.guild.create_text_channel(str(next(_numbers)))
        self._channels.append(self.channel)

    def deal_next(self, cards):
        self._stack.waiting.clear()
        self._stack(cards)

    async def deal(self, who, command, cards):
        """Open a table with a command, and bet on these cards if there are any."""
        if not cards:
            return (await self.run(who, command)).response
        self.deal_next(cards)
        answer = (await self.run(who, command, "(with a bet)", bet="10")).response
        return answer if is_versioned(answer) else self.table()

    async def play(self, command, note="", /, **options):
        return await self.run(self.regular, f"blackjack {command}", note, **options)

    async def manage(self, command, note="", /, **options):
        return await self.run(self.admin, f"blackjack-admin {command}", note, **options)

    def table(self):
        return [each for each in self.channel.history() if is_versioned(each)][-1]

    def latest(self, kind):
        """The channel's latest message that has a control of this kind."""
        return [each for each in self.channel.history() if find(each, kind)][-1]
