import asyncio

import pytest
from msgspec.structs import replace

from bot.engine.admin import Admin
from bot.features.admin import settings
from bot.features.rewards import store as rewards_store
from bot.features.rewards.progress import Progress
from bot.features.tournaments import endings, entrants, entry, fees, organising, pot, store
from bot.game.table import dealing, line, management, own, step
from bot.game.table.draft import Draft
from bot.game.table.modes.practice import PracticeBanker
from bot.game.table.parts import Dealt, Result
from bot.game.table.state import Table
from bot.game.table.view import TableView
from bot.game.variants import VARIANTS, Variant
from bot.session.clocks import Clocks
from bot.session.ports import Frame
from bot.session.private import PrivateSession
from bot.session.shared import painter
from bot.session.shared.painter import Painter
from bot.session.shared.sender import MessageSender
from bot.store import database
from tests.simulation.auditor import Auditor, Violation
from tests.simulation.crowd import PEOPLE, Crowd
from tests.simulation.rewards import ROLE_PRICE
from tests.simulation.run import simulate
from tests.simulation.unruly_discord import Channel


def test_nothing_is_lost_in_any_mode():
    modes = ("home", "in-order", "together", *VARIANTS, "side bets won", "free stakes", "forfeits")
    unmet = {*modes, "restarts", "failed commits", "stale", "outages"}
    unmet |= {"dropped by Discord", "solo", "joined a line"}
    unmet |= {"own rounds in public", "changes of game"}
    unmet |= {"2 hands", "3 hands", "insurance on several hands"}
    unmet |= {"runs with practice counts", "runs with a whole practice shoe"}
    unmet |= {"transfers: quest", "transfers: purchase", "transfers: purchase_refunded"}
    unmet |= {"finals", "tournament played", "tournament called_off"}
    unmet |= {"no-shows", "forfeits of a prize", "finals that some missed", "payouts worked out"}
    unmet |= {"tournament: leave", "tournament: move", "tournament: kick"}
    # Any change of timing sends a seed down another path, so go on until all have come up.
    for seed in (4, 6, *range(8, 24)):
        if unmet:
            unmet -= (+simulate(seed, steps=2000)).keys()
    assert not unmet


def test_a_seed_always_plays_out_the_same():
    assert simulate(seed=3, steps=800) == simulate(seed=3, steps=800)


def pay_wins_twice(patch):
    pay = Draft.pay

    def twice(draft, *transfer):
        for _ in range(1 + (transfer[3] == "win" and not draft.table.pool)):
            pay(draft, *transfer)

    patch.setattr(Draft, "pay", twice)


def lose_track_of_practice_chips(patch):
    patch.setattr(PracticeBanker, "after_step", lambda banker: None)


def leave_quests_to_claim_again(patch):
    patch.setattr(Progress, "take_unclaimed", lambda progress: progress.unclaimed)


def drop_old_quests(patch):
    move_to = Progress.move_to

    def forgetful(progress, day):
        move_to(progress, day)
        progress.unclaimed = 0

    patch.setattr(Progress, "move_to", forgetful)


def forget_what_was_bought(patch):
    patch.setattr(rewards_store, "add_item", lambda *_: None)


def keep_a_role_that_was_refunded(patch):
    patch.setattr(rewards_store, "delete_order", lambda db, order: ROLE_PRICE)


def show_the_hole_card(patch):
    patch.setattr(Variant, "dealer_cards_shown", 2)


def drop_bets_on_a_rule_change(patch):
    change_rules = management.change_rules

    def forgetful(draft, rules):
        if not draft.table.pool:
            draft.change(players=tuple(replace(p, bet=0) for p in draft.table.players))
        change_rules(draft, rules)

    patch.setattr(management, "change_rules", forgetful)


def take_stale_clicks(patch):
    make_move = dealing.make_move

    def unchecked(draft, command):
        make_move(draft, step.Play(command.person, command.move, command.insurance))

    patch.setattr(dealing, "make_move", unchecked)


def ignore_failed_commits(patch):
    def careless(jobs, db):
        db.execute("BEGIN IMMEDIATE")
        outcomes = [database._attempt(job, db) for job in jobs]
        try:
            db.execute("COMMIT")
        except database.sqlite3.Error:
            db.rollback()
        return outcomes

    patch.setattr(database, "_commit", careless)


def paint_side_by_side(patch):
    def at_once(painter):
        if view := painter.view:
            frame = Frame(view, painter._clocks.deadlines(view.clocks))
            painter._tasks.start(painter._draw(frame, None))

    patch.setattr(Painter, "paint", at_once)


def trust_the_channel_route(patch):
    patch.setattr(Painter, "can_show", lambda *_: asyncio.sleep(0, True))
    patch.setattr(Painter, "_is_free", lambda *_: False)
    patch.setattr(MessageSender, "keep_token", lambda *_: None)


def take_stakes_behind_a_hung_edit(patch):
    patch.setattr(Painter, "can_show", lambda *_: asyncio.sleep(0, True))
    patch.setattr(painter, "GIVE_UP_SECONDS", 1000)


def ignore_outages(patch):
    patch.setattr(Channel, "heard_since", lambda _: 0)


def never_time_out(patch):
    patch.setattr(Clocks, "follow", lambda *_: None)


def never_call_the_line(patch):
    def take_seats_away(_, place):
        async def run(bot):
            boss = Admin(place.server_id, PEOPLE[0])
            await bot.engine.write(settings.set_rules, boss, 0, {"seats": 1})

        return run

    patch.setattr(line, "call", lambda _: None)
    patch.setattr(Crowd, "_outside_job", take_seats_away)  # Or few seeds would see a line.


def forget_solo_hands(patch):
    patch.setattr(PrivateSession, "_changed", lambda session, *_: session._clocks.follow(()))


def hide_solo_deals(patch):
    patch.setattr(PrivateSession, "_draw", lambda *_: asyncio.sleep(0))


def show_any_round_in_public(patch):
    patch.setattr(TableView, "is_fit_for_public", True)
    patch.setattr(Auditor, "check_own_deal", lambda *_, **__: None)  # It asks that property too.


def change_the_game_under_old_buttons(patch):
    def unmarked(draft, game, rules):
        draft.change(own_game=game, configured=rules)

    patch.setattr(own, "set_game", unmarked)


def count_only_the_first_hand(patch):
    results = Dealt.results

    def first_only(dealt):
        return (Result(dealt.people[0], dealt.nets[0]),) if dealt.several_hands else results(dealt)

    patch.setattr(Dealt, "results", first_only)


def deal_a_hand_too_many(patch):
    patch.setattr(Table, "hands_to_deal", lambda table, *_: 4 if table.hands == 3 else 1)


def pay_the_wrong_way_round(patch):
    prizes = endings.prizes
    patch.setattr(endings, "prizes", lambda *terms: prizes(*terms)[::-1])


def drop_the_odd_hundredths(patch):
    prizes = endings.prizes
    patch.setattr(endings, "prizes", lambda *terms: [each // 100 * 100 for each in prizes(*terms)])


def return_the_fees_for_prizes(patch):
    award = entrants.award

    def confused(db, tournament, prizes):
        entrants.refund_everyone(db, tournament)
        award(db, tournament, dict.fromkeys(prizes, 0))

    patch.setattr(entrants, "award", confused)


def keep_the_fees(patch):
    patch.setattr(entrants, "refund_everyone", lambda *_: None)


def place_the_no_shows(patch):
    def place(db, tournament):
        query = (
            "UPDATE entrants SET status = 'placed' WHERE (tournament_id, status) = (?, 'entered')"
        )
        db.execute(query, (tournament,))

    patch.setattr(entrants, "refund_no_shows", place)


def let_the_kicked_win(patch):
    patch.setattr(entry, "forfeit_finals", lambda *_: False)


def rank_the_absent_by_their_stacks(patch):
    patch.setattr(endings, "_result", lambda finalist: (True, finalist.stacks[-1]))


def hide_fees_from_a_reset(patch):
    patch.setattr(fees, "take_all_back", lambda *_: None)
    patch.setattr(endings, "holding_fees", lambda *_: [])


def top_up_a_paid_pot(patch):
    schedule = organising.schedule

    def twice(tx, admin, place, *terms):
        tournament = schedule(tx, admin, place, *terms)
        if last := store.numbered(tx.db, place.server_id, tournament.number - 1):
            pot.add_prize(tx, last)
        return tournament

    patch.setattr(organising, "schedule", twice)


def index_only_the_seated(patch):
    patch.setattr(Table, "people", lambda table: {each.id: True for each in table.players})


# The seed that shows a rare fault is tried first. The others still follow, because any change of
# timing sends a seed down another path.
FIRST_SEEDS = {
    let_the_kicked_win: 22,
    rank_the_absent_by_their_stacks: 8,
    hide_fees_from_a_reset: 14,
}


@pytest.mark.parametrize(
    ("plant", "finding"),
    [
        (pay_wins_twice, "paid twice"),
        (lose_track_of_practice_chips, "practice chips went astray"),
        (leave_quests_to_claim_again, "quest was paid twice"),
        (drop_old_quests, "quest's pay was lost"),
        (forget_what_was_bought, "not paid for exactly once"),
        (keep_a_role_that_was_refunded, "not paid for exactly once"),
        (show_the_hole_card, "hidden card"),
        (drop_bets_on_a_rule_change, "escrow is not what is staked"),
        (take_stale_clicks, "two moves"),
        (ignore_failed_commits, "before it was committed"),
        (paint_side_by_side, "painted backwards"),
        (trust_the_channel_route, "table that was not shown"),
        (take_stakes_behind_a_hung_edit, "table that was not shown"),
        (ignore_outages, "no tap could arrive"),
        (never_time_out, "frozen with chips"),
        (never_call_the_line, "seat is empty while someone waits|line was never served"),
        (forget_solo_hands, "frozen with chips"),
        (hide_solo_deals, "table that was not shown"),
        (show_any_round_in_public, "private round was shown|recapped in public"),
        (change_the_game_under_old_buttons, "game that its message did not show"),
        (count_only_the_first_hand, "not that of all their hands"),
        (deal_a_hand_too_many, "too many hands"),
        (pay_the_wrong_way_round, "prize went to the wrong player"),
        (drop_the_odd_hundredths, "prizes are not the pool"),
        (return_the_fees_for_prizes, "prizes are not the pool|wrong player|returned to a player"),
        (keep_the_fees, "fee was lost"),
        (place_the_no_shows, "played no hand|too few played|kept from a no-show"),
        (let_the_kicked_win, "had forfeited"),
        (rank_the_absent_by_their_stacks, "wrong player"),
        (hide_fees_from_a_reset, "outlived a reset"),
        (top_up_a_paid_pot, "tournament was paid twice"),
        (index_only_the_seated, "not indexed"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_planted_fault_is_caught(monkeypatch, plant, finding):
    plant(monkeypatch)
    with pytest.raises(Violation, match=finding):
        first = FIRST_SEEDS.get(plant, 13)
        for seed in (first, *(each for each in range(13, 33) if each != first)):
            simulate(seed, steps=1500)
