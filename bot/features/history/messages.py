"""A player's past rounds, and any one of them move by move."""

from collections.abc import Iterator, Sequence

from discord import SelectOption
from msgspec.structs import replace

from bot.engine.reports import PAGE
from bot.features.coaching.glossary import glossary_button
from bot.features.history.fairness import PROOF
from bot.game.chips import PlayerId
from bot.game.events import CardDealt, Event, MoveMade
from bot.game.hand import INSURANCE_MOVES, Move
from bot.game.records.replay import replay
from bot.game.round import Round
from bot.game.rules import CLASSIC, differences
from bot.game.spots import Position
from bot.game.table.view import DealtView
from bot.game.variants import variant_of
from bot.game.view import view_round
from bot.odds.results import Decision, SeatGrade
from bot.store.history import PastRound
from bot.store.ledger_reports import NEWEST
from bot.store.pools import PoolKind
from bot.ui.layout.components import (
    Layout,
    button,
    layout,
    menu,
    pager,
    row,
)
from bot.ui.layout.routes import Route
from bot.ui.table import hands, several_hands
from bot.ui.table.home import dealers_result
from bot.ui.table.style import TERSE, Style
from bot.ui.words.advice import cost_in_words
from bot.ui.words.currency import in_chips, money
from bot.ui.words.language import Phrase, _, ngettext, pgettext
from bot.ui.words.options import headline, option_line
from bot.ui.words.reasons import reason_for
from bot.ui.words.text import (
    bold,
    chips,
    dotted,
    fitting,
    labelled,
    lines,
    number,
    relative_time,
    sentences,
    signed,
)
from bot.ui.words.vocabulary import move_at, vocabulary_of

HISTORY = Route[int]("history")
OPEN = Route[()]("history-open")
STORY = Route[str, int]("round")
DOWNLOAD = Route[int]("history-download")  # With the position before which the rounds come.
OCCASIONS = {
    PoolKind.HOME_GAME: Phrase("home game"),
    PoolKind.QUALIFYING: Phrase("tournament"),
    PoolKind.FINAL: Phrase("tournament final"),
}
_IN_THE_HEADLINE = ("variant", "decks", "hit_soft_17", "blackjack_pays", "charlie")


def seat_in(past: PastRound, player: PlayerId) -> int | None:
    """The player's first seat in a round, or None if they had none."""
    return next((seat for seat, person in enumerate(past.people) if person.id == player), None)


def history_layout(rounds: Sequence[PastRound], player: PlayerId, newer: int | None) -> Layout:
    """A page of the player's rounds. `newer` is the `before` of the newer page, if any."""
    if not rounds:
        return layout(_("## Your rounds"), _("You haven't played yet. Try `/bj 100`."))

    def result(past: PastRound) -> str:
        outcome = _outcome(past, seat_in(past, player))
        occasion = OCCASIONS.get(past.pool_kind)
        return f"{outcome} ({occasion})" if occasion else outcome

    shown = rounds[:PAGE]
    choices = [
        SelectOption(
            label=_("Round {id}").format(id=past.id), value=str(past.id), description=result(past)
        )
        for past in shown
    ]
    return layout(
        _("## Your rounds"),
        lines(*(f"`{p.id}` **{result(p)}** · {relative_time(p.ended_at)}" for p in shown)),
        menu(OPEN(), _("Open a round…"), choices),
        pager(
            HISTORY(newer) if newer else None,
            HISTORY(shown[-1].position) if len(rounds) > PAGE else None,
            (pgettext("page", "Newer"), pgettext("page", "Older")),
        ),
        row(button(pgettext("button", "Download"), DOWNLOAD(NEWEST))),
    )


def story_layout(past: PastRound, grade: SeatGrade | None, style: Style, start: int = 0) -> Layout:
    """One round, move by move.

    `grade` is the reader's own. A long round continues from paragraph `start`.
    """
    paragraphs = list(_story(past, grade, style))
    shown = fitting(paragraphs[start:])
    end = start + len(shown)
    occasion = dotted(f"<t:{past.ended_at}:f>", str(OCCASIONS.get(past.pool_kind, "")))
    further = [button(pgettext("button", "Provably fair"), PROOF(str(past.id)))]
    if grade and grade.decisions:
        further.append(glossary_button())
    return layout(
        lines(_("## Round {id}").format(id=past.id), f"-# {occasion}"),
        lines(*shown),
        pager(
            STORY(str(past.id), 0) if start else None,
            STORY(str(past.id), end) if end < len(paragraphs) else None,
            (pgettext("page", "Start"), pgettext("page", "More")),
        ),
        below=[row(*further)],
    )


def _outcome(past: PastRound, seat: int | None) -> str:
    """A seat's result in words, or with no seat, the dealer's."""
    archive = past.archive
    if seat is None:
        net = signed(-sum(archive.nets))
        return _("cancelled") if archive.void else _("{net} as the dealer").format(net=net)
    bet, won = chips(archive.bets[seat]), archive.nets[seat]
    if archive.several_hands:
        bet, won = f"{len(archive.bets)}×{bet}", sum(archive.nets)
    if archive.void:
        return _("cancelled, {bet} refunded").format(bet=bet)
    # Translators: A round's result and its bet, as in "+150 on 100".
    return _("{net} on {bet}").format(net=signed(won), bet=bet)


def _story(past: PastRound, grade: SeatGrade | None, style: Style) -> Iterator[str]:
    archive, rules = past.archive, past.archive.rules
    changed = differences(CLASSIC, rules).keys() - _IN_THE_HEADLINE
    others = (key for key in variant_of(rules).options if key in changed)
    yield f"-# {dotted(headline(rules), *(option_line(rules, key) for key in others))}"
    if archive.void:
        yield _("This round was cancelled, and all bets were refunded.")
        yield _("Cards drawn: {cards}").format(cards=TERSE.cards(archive.cards))
        return
    played = replay(archive.script)
    decisions = {decision.index: decision for decision in grade.decisions} if grade else {}
    if archive.actions:
        yield from _snapshot(_("### The deal"), past, played.steps[0].round, style)
        yield _("### The play")
    for index, (before, made, following) in enumerate(played.moves()):
        if archive.several_hands and made.action.move in INSURANCE_MOVES:
            if index:  # The player answered once, for all of their hands.
                continue
            insured = sum(action.amount for action in archive.actions)
            made = replace(made, action=replace(made.action, amount=insured))
        decision = decisions.get(index)
        yield lines(
            _move(past, before, made, following, style),
            _judgement(past, decision) if decision else None,
        )
    yield from _snapshot(_("### The result"), past, played.steps[-1].round, style)
    if past.dealer:
        yield dealers_result(past.dealer, sum(archive.nets), style)
    if grade:
        yield lines(_("### Your review"), _summary(past, grade))


def _snapshot(title: str, past: PastRound, round: Round, style: Style) -> Iterator[str]:
    dealt = DealtView(past.id.number, view_round(round), past.people, None, (), ())
    yield lines(title, hands.dealer_line(dealt, style))
    if past.archive.several_hands:
        yield several_hands.listing(dealt, style, pointing=False)
        return
    for seat in range(len(past.people)):
        yield hands.seat_lines(dealt, seat, style, pointing=False)


def _move(
    past: PastRound, before: Round, made: MoveMade, following: list[Event], style: Style
) -> str:
    action = made.action
    words, view = vocabulary_of(before.rules), view_round(before)
    seat, move = view.seats[action.seat], bold(move_at(Position.at(view, action.seat), action.move))
    if action.amount:
        # Translators: As in "Insure for 50".
        move = _("{move} for {stake}").format(move=move, stake=chips(action.amount))
    elif action.move not in INSURANCE_MOVES:
        total = hands.worth(seat.hands[made.hand], words)
        # Translators: As in "Hit on soft 17".
        move = _("{move} on {total}").format(move=move, total=total)
    dealt = [event for event in following if isinstance(event, CardDealt)]
    # When a split hand closes, the next one takes its second card in the same move.
    own = [each.card for each in dealt if each.hand == made.hand or action.move is Move.SPLIT]
    for_next_hand = [each.card for each in dealt[len(own) :]]
    who = style.name(past.people[action.seat])
    if past.archive.several_hands and action.move not in INSURANCE_MOVES:
        who = several_hands.title(several_hands.number_of(view, action.seat, made.hand))
    line = labelled(who, move)
    if own:
        line += f" → {style.cards(own)}"
    if for_next_hand:
        line = dotted(line, _("next hand gets {cards}").format(cards=style.cards(for_next_hand)))
    return sentences(line, _("⏰ played automatically") if action.timeout else None)


def _judgement(past: PastRound, decision: Decision) -> str:
    """Small print on one of the reader's moves, with the reason if another was better."""
    hinted = _("(with a hint)") if past.archive.actions[decision.index].hinted else None
    if decision.cost == 0:
        return sentences(_("-# ✅ Best move"), hinted)
    best = move_at(decision.position, decision.best)
    if not decision.is_mistake:
        if decision.counting:
            finer = _(
                "-# ✅ That's basic strategy. With the cards left, **{move}** is better."
            ).format(move=best)
        else:
            finer = _(
                "-# ✅ That's basic strategy. With these exact cards, **{move}** is slightly "
                "better."
            ).format(move=best)
        return sentences(finer, hinted)
    if decision.move is decision.best:
        better = _("-# ❌ Full insurance was the best move.")
    else:
        better = _("-# ❌ **{move}** was the best move.").format(move=best)
    return lines(sentences(better, hinted), f"-# {reason_for(decision)}")


def _summary(past: PastRound, grade: SeatGrade) -> str:
    unit = money if past.pool_kind is PoolKind.SERVER else in_chips
    made = [decision for decision in grade.decisions if not decision.timeout]
    own = [decision.cost for decision in made if decision.is_mistake]
    missed = sum(
        decision.cost for decision in grade.decisions if decision.timeout and decision.is_mistake
    )
    verdict = _("🎯 No mistakes. Well played!") if made else _("You made no moves this round.")
    if made and not any(decision.cost for decision in made):
        verdict = _("🎯 Perfect! Every move you made was the best.")
    if mistakes := len(own):
        # Translators: The cost reads "12 chips" or "less than 0.01 chips".
        verdict = ngettext(
            "{count} mistake, which costs {cost} on average.",
            "{count} mistakes, which cost {cost} on average.",
            mistakes,
        ).format(count=number(mistakes), cost=cost_in_words(sum(own), unit))
    if not missed:
        return verdict
    automatic = _("The moves that were made for you cost {cost} on average.").format(
        cost=cost_in_words(missed, unit)
    )
    return lines(verdict, automatic)
