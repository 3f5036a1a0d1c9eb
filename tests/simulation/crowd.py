"""Players and admins, who act on what Discord shows them, or showed them a while ago."""

from collections import deque
from contextlib import suppress
from dataclasses import replace

from bot.engine import admin, channels, membership, solo, tables, upkeep
from bot.features.admin import actions, settings
from bot.features.coaching import service
from bot.features.economy import service as handouts
from bot.features.history import service as history
from bot.features.imports import service as imports
from bot.features.imports.parsing.rows import ImportedBalance
from bot.features.imports.store import pack
from bot.features.tournaments import endings, entrants, entry, organising, seats, store
from bot.features.tournaments.common import fingerprint
from bot.features.training.practice import service as practice
from bot.game import people
from bot.game.chips import PRACTICE_POOL
from bot.game.hand import Move
from bot.game.parsing.amounts import parse_amount
from bot.game.parsing.options import RULE_OPTIONS
from bot.game.people import Person
from bot.game.refusals import HandUnfinished, Refusal, TableFull
from bot.game.rules import Rules
from bot.game.side_bets import SIDE_BETS
from bot.game.table import commands
from bot.game.table.modes.home import HOME_RULES, Terms
from bot.game.tournament import TournamentTerms
from bot.game.variants import PRESETS, VARIANTS
from bot.store.displays import Place
from bot.ui.layout.routes import for_pool
from bot.ui.table.buttons import BET_FORM, MOVE, SEAT, SeatAction
from bot.ui.table.tournament import ARRIVE
from tests.simulation import rewards
from tests.simulation.unruly_discord import Answer
from tests.support.pure_table import PEOPLE

PLACES = [Place(1, 11), Place(1, 12), Place(1, 13, parent_id=11), Place(2, 21)]
PRIVATE_THREAD = Place(2, 22, parent_id=21)
AMOUNTS = ["5", "5", "7", "25", "100", "min", "10%", "half", "all", "3"]
REFEREE = Person(99, "Referee")  # An admin who never plays, and so is nobody's rival.


def _end_season(tx, boss, channel_id):
    """As an admin who agrees to cancel whatever the form names."""
    agreed = fingerprint(endings.holding_fees(tx, boss.server_id))
    actions.new_season(tx, boss, channel_id, agreed)


def _shut_out_for_a_moment(tx, boss):
    """Allow only a channel that nobody uses, and then all of them again."""
    agreed = fingerprint(settings.tournaments_outside(tx, boss.server_id, [1]))
    settings.allow_channel(tx, boss, 1, agreed)
    settings.allow_all_channels(tx, boss)


def _put_out_the_leader(tx, boss, tournament_id, how):
    for leader in entrants.leaders(tx.db, tournament_id, 1):
        if how == "kick":
            actions.kick(tx, boss, leader.person)
        else:
            actions.ban(tx, boss, leader.person)
            actions.unban(tx, boss, leader.person)


SEAT_ACTIONS = {
    commands.Bet: SeatAction.AGAIN,
    commands.DealNow: SeatAction.DEAL,
    commands.ClearBet: SeatAction.CLEAR_BET,
    commands.Leave: SeatAction.LEAVE,
}


def _button_for(command, view):
    """Its id, and the version at which its question was asked."""
    if isinstance(command, commands.Arrive):
        return ARRIVE(), None
    if isinstance(command, commands.Play):
        return MOVE(command.move, view.asked_since), view.asked_since
    if isinstance(command, commands.Bet) and command.amount:
        return BET_FORM(view.terms_since), view.terms_since
    action = SEAT_ACTIONS.get(type(command))
    return action and SEAT(action, view.terms_since), view.terms_since


class Crowd:
    """Each `next_action` is a coroutine function of the running bot."""

    def __init__(self, chance, discord, auditor):
        self._chance, self._discord, self._auditor = chance, discord, auditor
        self._pick = chance.choice
        self.places = [*PLACES, PRIVATE_THREAD]
        discord.private.add(PRIVATE_THREAD.channel_id)
        self._earlier_clicks = deque(maxlen=30)

    def next_action(self):
        place, roll = self._pick(self.places), self._chance.random()
        if self._chance.random() < 0.05:
            self._discord.chat(place.channel_id)
        if self._chance.random() < 0.12:
            return self._solo(place)
        if self._chance.random() < 0.08:
            return self._tournament(place)
        if self._chance.random() < 0.03:
            return self._practice(place)
        if self._chance.random() < 0.02:
            return rewards.some_action(self._chance, place.server_id)
        shown = self._discord.tables_in(place.channel_id)
        if roll < 0.003 and place.parent_id and place != PRIVATE_THREAD:
            return self._delete_thread(place)
        if roll < 0.03:
            return self._outside_job(place)
        if roll < 0.13 and self._earlier_clicks:
            return self._pick([self._earlier_clicks[-1], self._pick(self._earlier_clicks)])
        if roll < 0.17 or not shown:
            return self._slash_play(place)
        message_id = max(shown) if roll < 0.98 else self._pick(list(shown))
        view = shown[message_id].frame.view
        if roll < 0.27:
            return self._slash(place, self._command(view))
        self._earlier_clicks.append(self._click(place, message_id, view))
        return self._earlier_clicks[-1]

    def _command(self, view):
        pick, anyone = self._pick, self._pick(PEOPLE)
        if self._chance.random() < 0.1:
            return pick(
                [
                    commands.Play(anyone, pick(list(Move)), self._amount()),
                    commands.Bet(anyone, self._amount()),
                    commands.Leave(anyone),
                    commands.ClearBet(anyone),
                    pick([commands.JoinHome, commands.JoinHome, commands.EndHome])(anyone),
                ]
            )
        if view.live:
            seats = zip(view.live.people, view.live.round.seats, strict=True)
            person, legal = pick([(person, seat.legal) for person, seat in seats if seat.legal])
            move = Move.SPLIT if Move.SPLIT in legal else pick(legal)
            return commands.Play(person, move, confirmed=pick([True, False]))
        if view.final:
            person = pick(view.awaited_bettors() or [anyone])
            if view.final.started and pick([True] * 4 + [False]):
                return commands.Bet(person, parse_amount(pick(["10", "10", "100", "all"])))
            return commands.Arrive(pick([person, anyone]))
        if view.home and not view.home.dealer:
            return pick([commands.JoinHome(anyone), commands.BeginHome(view.home.host)])
        if view.may_deal:
            return commands.DealNow(pick(view.players).person)
        person = pick([player.person for player in view.players if not player.bet] or [anyone])
        return pick([commands.Bet(person), self._bet(person)])

    def _solo(self, place):
        """An own table, private or public. The router keeps all but its owner's taps from it."""
        message_id = self._pick([*self._own_tables(), None, None, None, None])
        if message_id and (click := self._tap_own_table(message_id)):
            self._earlier_clicks.append(click)
            return click
        place, person = self._pick(self.places), self._pick(PEOPLE)
        bet = self._pick([None, self._bet(person), commands.Bet(person, parse_amount("min"))])
        is_bj = self._pick([True, False])

        async def open_and_play(bot):
            if self._chance.random() < 0.3:
                await self._options(place, person)(bot)
            with await bot.sessions.open_solo(place, person.id) as session:
                answer = Answer(self._discord, place, public_for=person if is_bj else None)
                if is_bj:
                    answer.for_the_channel = await bot.engine.write(
                        solo.may_play_in_public, place, person.id, answer.roles
                    ) and session.may_post(answer)
                    await session.welcome(answer, person, with_a_bet=bool(bet))
                if bet and not session.view.live:
                    in_public = answer.for_the_channel
                    after = await session.command(bet, answer)
                    self._auditor.check_own_deal(None, after, in_public=in_public)
                else:
                    await session.show(answer)
            for _ in range(self._pick([0, 3, 8])):
                if self._chance.random() < 0.1:
                    await self._options(place, person)(bot)
                tables_shown = self._own_tables().items()
                theirs = [at for at, each in tables_shown if each.frame.view.id == session.view.id]
                if theirs and (click := self._tap_own_table(max(theirs))):
                    await click(bot)

        return open_and_play

    def _own_tables(self):
        """The latest messages of own tables, by id."""
        public = list(self._discord.public_own_tables().items())[-8:]
        return self._discord.private_tables() | dict(public)

    def _tap_own_table(self, message_id):
        message = self._discord.messages[message_id]
        view = message.frame.view
        place = next((each for each in self.places if each.channel_id == message.channel_id), None)
        if not (place and view.on_show):
            return None
        person = view.dealt.people[0]
        legal = view.dealt.seat_of(person.id).legal
        command = commands.Play(person, self._pick(legal), confirmed=True) if legal else None
        return self._click(place, message_id, view, command or commands.Bet(person))

    def _options(self, place, person):
        game, hands = self._pick([None, *VARIANTS]), self._pick([1, 2, 3, 3])
        is_of_game = self._pick([True, False])

        async def choose(bot):
            with await bot.sessions.open_solo(place, person.id) as session:
                table_id = session.where.table_id
                if is_of_game:
                    await bot.engine.write(solo.pick_game, table_id, place, person, game)
                else:
                    await bot.engine.write(
                        tables.tell, [table_id], commands.SetHands(person, hands)
                    )
                await session.update_public_table()

        return choose

    def _practice(self, place):
        """A few turns at a practice table. Most shoes are short, so that their end is reached."""
        person, pick = self._pick(PEOPLE[:2]), self._pick
        game = pick([Rules(decks=1, penetration=50)] * 9 + [pick(list(PRESETS.values()))])

        def next_command(view):
            if pick([False] * 9 + [True]):
                return commands.ShowCount(person, pick([True, False]))
            if view.live:
                return commands.Play(person, pick(view.live.round.seats[0].legal))
            if view.practice.choices:
                return commands.AnswerCount(person, view.dealt.number, pick(view.practice.choices))
            if view.practice.is_shoe_over:
                return commands.NewShoe(person, view.rules)
            return commands.Bet(person, parse_amount(pick(["100", "200", "400", "800"])))

        async def take_turns(bot):
            await bot.engine.write(practice.open_table, place, person, game)
            for _ in range(pick([1, 4, 8])):
                with await bot.sessions.practice(place.server_id, person.id) as session:
                    # A new message for each turn would push the other private tables out of sight.
                    shown = self._discord.private_tables().items()
                    theirs = (
                        at for at, each in shown if each.frame.view.id == session.where.table_id
                    )
                    answer = Answer(self._discord, place, max(theirs, default=None), PRACTICE_POOL)
                    await session.command(next_command(session.view), answer)

        return take_turns

    def _tournament(self, place):
        pick, server_id = self._pick, place.server_id
        boss, who = admin.Admin(server_id, PEOPLE[0]), people.Party(pick(PEOPLE), 0)
        terms = TournamentTerms(
            pick([3, 10]),
            pick([1, 3]),
            pick([0, 7_00]),
            pick([0, 1001_00]),
            pick([0, 2, 2]),
            pick([False] * 9 + [True]),
        )
        delay, bet = pick([0, 0, 30]), parse_amount(pick(["10", "10", "100", "all"]))
        what = pick(
            ["play"] * 50
            + ["join"] * 10
            + ["leave", "finish"] * 5
            + ["move", "finish if done", "kick", "ban"] * 2
            + ["start", "cancel", "reset", pick(["season", "shut out"])]
        )
        moderator = admin.Admin(server_id, pick([REFEREE, REFEREE, PEOPLE[0]]), "why not")

        async def act(bot):
            write = bot.engine.write
            running = await bot.engine.read(lambda tx: store.open_in(tx.db, server_id))
            if what == "start" or not running:
                await write(organising.schedule, boss, place, terms, bot.engine.now() + delay)
            elif what in ("finish", "cancel"):
                await write(getattr(organising, what), boss, running[0].place)
            elif what != "play":
                key = running[0].id
                jobs = {
                    "join": (entry.enter, server_id, key, who, frozenset()),
                    "leave": (entry.leave, server_id, key, who.person.id),
                    "move": (organising.move, boss, key, bot.engine.now() + delay, "Asia/Tokyo"),
                    "finish if done": (organising.finish_if_done, boss, key),
                    "kick": (_put_out_the_leader, moderator, key, "kick"),
                    "ban": (_put_out_the_leader, moderator, key, "ban"),
                    "reset": (actions.reset, boss, who.person.id),
                    "season": (_end_season, boss, place.channel_id),
                    "shut out": (_shut_out_for_a_moment, boss),
                }
                # A final is short and takes no entries, so its moderators use those turns.
                job = "kick" if what == "join" and running[0].state.final_table else what
                await write(*jobs[job])
                return f"tournament: {job}"
            else:
                with suppress(Refusal):
                    await write(entry.enter, server_id, running[0].id, who, frozenset())
                seat = await write(seats.take_seat, server_id, running[0].id, who, frozenset())
                if not seat.public:
                    with await bot.sessions.qualifying(
                        server_id, who.person.id, seat.pool
                    ) as table:
                        await table.command(
                            commands.Bet(who.person, bet), Answer(self._discord, place)
                        )
            return None

        return act

    async def _take_what_is_offered(self, session, place, person, refusal):
        """As the buttons under a refusal would."""
        why = refusal.why
        if isinstance(why, TableFull) and why.offer.line_since is not None:
            command = commands.JoinLine(person, why.offer.bets, asked=why.offer.line_since)
        elif isinstance(why, HandUnfinished):
            command = commands.Leave(person, why.round)
        else:
            raise refusal
        await session.command(command, Answer(self._discord, place))
        return "joined a line" if isinstance(why, TableFull) else "left a hand"

    def _click(self, place, message_id, view, command=None):
        command = command or self._command(view)
        custom_id, asked = _button_for(command, view)
        if not custom_id:
            return self._slash(place, command)
        pool = view.pool if view.standing or view.final or view.practice else 0
        custom_id = for_pool(custom_id, pool)

        async def click(bot):
            message = self._discord.messages.get(message_id)
            if not message or custom_id not in message.ids():
                return "dropped by Discord"
            seen = message.frame.view
            tap = replace(command, asked=asked, seen=seen.version)
            answer = Answer(self._discord, place, message_id, pool, public_for=message.owner)
            with await bot.sessions.tapped(answer, command.person.id) as session:
                after = await session.tap(tap, answer)
            if isinstance(tap, commands.Play):
                self._auditor.check_accepted(after.id, tap)
            elif isinstance(tap, commands.Bet) and seen.solo and not pool:
                self._auditor.check_own_deal(seen, after, in_public=bool(message.owner))
            return None

        return click

    def _slash(self, place, command):
        async def slash(bot):
            with await bot.sessions.open(place, command.person.id) as session:
                try:
                    await session.command(command, Answer(self._discord, place))
                except Refusal as refusal:
                    return await self._take_what_is_offered(session, place, command.person, refusal)

        return slash

    def _slash_play(self, place):
        person, kind = self._pick(PEOPLE), self._pick(["bet", "bet", "move", "home"])
        terms = Terms(
            self._pick([200_00, 1000_00]),
            self._pick([2, 10]),
            None,
            self._pick([None, 2]),
            rules=self._pick([HOME_RULES, *PRESETS.values()]),
        )
        command = commands.OpenHome(person, terms) if kind == "home" else self._bet(person)

        async def play(bot):
            answer = Answer(self._discord, place)
            with await bot.sessions.open(place, command.person.id) as session:
                if kind == "move":
                    await session.bring_down(person.id, answer)
                    return None
                try:
                    await session.open(command, answer, always_move=kind == "home")
                except Refusal as refusal:
                    return await self._take_what_is_offered(session, place, person, refusal)

        return play

    def _delete_thread(self, place):
        self.places[self.places.index(place)] = place._replace(channel_id=place.channel_id + 100)
        self._discord.deleted.add(place.channel_id)
        self._earlier_clicks.clear()  # Nobody can tap again in a thread that has gone.
        self._auditor.stakes.upset(place.channel_id)
        heard = self._pick([True, False])

        async def event(bot):
            if heard:
                await bot.engine.write(upkeep.channel_deleted, place.server_id, place.channel_id)

        return event

    def _outside_job(self, place):
        pick, server_id = self._pick, place.server_id
        boss, person = admin.Admin(server_id, PEOPLE[0], "why not"), pick(PEOPLE)
        scope = pick([0, place.rules_channel])
        option = pick([option for option in RULE_OPTIONS.values() if option.unit != "chips"])
        giver, taker = (people.Party(each, 0) for each in (pick(PEOPLE), person))
        balances = pack(
            [ImportedBalance(each.id, "", pick([0, 750, 2000_00])) for each in PEOPLE[::2]]
        )
        common = [
            (actions.grant, boss, person, parse_amount("500")),
            (actions.unban, boss, person),
            (handouts.claim_daily, server_id, person),
            (handouts.give, server_id, giver, taker, self._amount()),
            (
                lambda tx: service.take_hint_for(
                    tx,
                    table := channels.find_or_create(tx, place),
                    person,
                    service.request_for(tx, table, person),
                ),
            ),
            (history.commitments, place, person, "seed"),
            (settings.set_rules, boss, scope, {option.key: pick(option.values[:20])}),
            (settings.set_rules, boss, scope, {"turns": "together"}),
            (settings.set_rules, boss, scope, {"variant": pick([*VARIANTS, "blackjack"])}),
            (settings.set_rules, boss, scope, {"charlie": 5}),
            (settings.set_rules, boss, scope, {"seats": pick([1, 2, 7]), "solo": True}),
        ]
        rare = [
            (settings.use_preset, boss, scope, pick(list(PRESETS.values()))),
            (actions.take, boss, person, self._amount()),
            (lambda tx: imports.start(tx, boss, imports.plan(tx, server_id, balances)),),
            (actions.kick, boss, person),
            pick(
                [
                    (pick([actions.new_season, _end_season]), boss, place.channel_id),
                    (actions.reset, boss, person.id),
                ]
            ),
            (actions.close_table, boss, place),
            (membership.take_break, person.id, 60),
            (actions.ban, boss, person),
            (lambda tx: membership.forget(tx, person.id, server_id, everywhere=True),),
        ]
        job = pick(common * 3 + rare)

        async def run(bot):
            await bot.engine.write(*job)

        return run

    def _amount(self):
        return parse_amount(self._pick(AMOUNTS))

    def _bet(self, person):
        sides = self._pick([(), (), (), (), SIDE_BETS[:1], SIDE_BETS])
        side_bets = tuple((side, parse_amount(self._pick(["1", "5", "max"]))) for side in sides)
        return commands.Bet(person, self._amount(), side_bets=side_bets)
