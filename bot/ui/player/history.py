"""A player's past rounds, and any one of them move by move."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from discord import SelectOption

from bot.engine.reports import PAGE
from bot.game.chips import PlayerId
from bot.game.hand import INSURANCE_MOVES, Move
from bot.game.records.replay import positions
from bot.game.round import Action, Round
from bot.game.rules import CLASSIC, differences
from bot.game.table.view import DealtView
from bot.game.view import view_round
from bot.odds.results import Decision, SeatGrade
from bot.store.history import PastRound
from bot.store.journal import NEWEST
from bot.ui.layout.components import (
    Layout,
    layout,
    menu,
    pager,
)
from bot.ui.layout.routes import Route
from bot.ui.table import hands
from bot.ui.table.style import TERSE, Style
from bot.ui.words.options import headline, option_line
from bot.ui.words.text import chips, count, dotted, fitting, lines, relative_time, signed
from bot.ui.words.vocabulary import vocabulary_of

HISTORY = Route[int]("history")
OPEN = Route[()]("history-open")
STORY = Route[str, int]("round")
_IN_THE_HEADLINE = ("variant", "decks", "hit_soft_17", "blackjack_pays")


def seat_in(past: PastRound, player: PlayerId) -> int | None:
    return next((seat for seat, person in enumerate(past.people) if person.id == player), None)


def history_layout(rounds: Sequence[PastRound], player: PlayerId, before: int) -> Layout:
    if not rounds:
        return layout("## Your rounds", "None yet. Start with `/blackjack play`.")

    def result(past: PastRound) -> str:
        seat = seat_in(past, player) or 0
        net = "voided" if past.archive.void else signed(past.archive.nets[seat])
        return f"{net} on {chips(past.archive.bets[seat])}{' (home game)' * bool(past.game)}"

    shown = rounds[:PAGE]
    choices = [
        SelectOption(label=f"Round {past.id}", value=str(past.id), description=result(past))
        for past in shown
    ]
    return layout(
        "## Your rounds",
        lines(*(f"`{p.id}` **{result(p)}** · {relative_time(p.ended_at)}" for p in shown)),
        menu(OPEN(), "Open a round…", choices),
        pager(
            HISTORY(NEWEST) if before != NEWEST else None,
            HISTORY(shown[-1].position) if len(rounds) > PAGE else None,
            ("Newest", "Older"),
        ),
    )


def story_layout(past: PastRound, grade: SeatGrade | None, style: Style, start: int = 0) -> Layout:
    """`grade` is the reader's own. A long round goes on from paragraph `start`."""
    paragraphs = list(_story(past, grade, style))
    shown = fitting(paragraphs[start:])
    end = start + len(shown)
    return layout(
        f"## Round {past.id}\n-# <t:{past.ended_at}:f>{' · home game' * bool(past.game)}",
        lines(*shown),
        pager(
            STORY(str(past.id), 0) if start else None,
            STORY(str(past.id), end) if end < len(paragraphs) else None,
            ("Start", "More"),
        ),
    )


def _story(past: PastRound, grade: SeatGrade | None, style: Style) -> Iterator[str]:
    archive, rules = past.archive, past.archive.rules
    others = (key for key in differences(CLASSIC, rules) if key not in _IN_THE_HEADLINE)
    yield f"-# {dotted(headline(rules), *(option_line(rules, key) for key in others))}"
    if archive.void:
        yield "This round was voided, and every stake went back."
        yield f"Cards drawn: {TERSE.cards(archive.cards)}"
        return
    states = list(positions(archive.script))
    decisions = {decision.index: decision for decision in grade.decisions} if grade else {}
    if archive.actions:
        yield from _snapshot("The deal", past, states[0], style)
        yield "### The play"
    for index, (before, after) in enumerate(pairwise(states)):
        action, decision = archive.actions[index], decisions.get(index)
        yield lines(
            _move(past, action, before, after, style),
            _judgement(past, decision) if decision else None,
        )
    yield from _snapshot("The result", past, states[-1], style)
    if grade:
        yield f"### Your review\n{_summary(grade)}"


def _snapshot(title: str, past: PastRound, round: Round, style: Style) -> Iterator[str]:
    dealt = DealtView(past.id.number, view_round(round), past.people, None, (), ())
    yield f"### {title}\n{hands.dealer_line(dealt, style)}"
    for seat in range(len(past.people)):
        yield hands.seat_lines(dealt, seat, style, pointing=False)


def _move(past: PastRound, action: Action, before: Round, after: Round, style: Style) -> str:
    words, seat = vocabulary_of(before.rules), view_round(before).seats[action.seat]
    move = f"**{words.moves[action.move]}**"
    if action.amount:
        move += f" for {chips(action.amount)}"
    elif action.move not in INSURANCE_MOVES:
        move += f" on {hands.worth(seat.hands[seat.open_hand or 0], words)}"
    dealer_drew = len(after.dealer.cards) - len(before.dealer.cards)
    drawn = after.shoe.drawn[len(before.shoe.drawn) : len(after.shoe.drawn) - dealer_drew]
    # When a split hand closes, the next one takes its second card in the same move.
    own = len(drawn) if action.move is Move.SPLIT else int(action.move in (Move.HIT, Move.DOUBLE))
    return (
        f"{style.name(past.people[action.seat])}: {move}"
        + (f" → {style.cards(drawn[:own])}" if own else "")
        + (f" · next hand gets {style.cards(drawn[own:])}" if drawn[own:] else "")
        + (" ⏰ timed out or left" if action.timeout else "")
    )


def _judgement(past: PastRound, decision: Decision) -> str:
    hinted = " (hinted)" * past.archive.actions[decision.index].hinted
    if decision.cost == 0:
        return f"-# ✓ The best move{hinted}"
    best = vocabulary_of(past.archive.rules).moves[decision.best]
    more = " for the most" if decision.move is decision.best else ""
    return f"-# ✗ **{best}**{more} was best. This cost {_about(decision.cost)} on average{hinted}"


def _summary(grade: SeatGrade) -> str:
    own = [decision.cost for decision in grade.decisions if not decision.timeout]
    missed = sum(decision.cost for decision in grade.decisions if decision.timeout)
    verdict = "Every move you made was the best." if own else "You made no decisions."
    if slips := sum(map(bool, own)):
        verdict = f"{count(slips, 'slip')} cost you {_about(sum(own))} on average."
    return lines(verdict, f"Moves made for you cost {_about(missed)}." if missed else None)


def _about(hundredths: float) -> str:
    return f"{chips(round(hundredths))} chips" if hundredths >= 1 else "under 0.01 chips"
