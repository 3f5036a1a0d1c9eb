"""The report on a practice shoe: the player's counting, their bets and their play."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.features.training.practice.grading import GradedBet, GradedMove, ShoeGrades
from bot.features.training.routes import training_button
from bot.game.rules import Rules
from bot.game.table.modes.practice import Practice
from bot.game.table.view import TableView
from bot.odds.rules import has_index_plays
from bot.ui.layout.components import BLURPLE, Component, Layout, button, layout, row
from bot.ui.layout.routes import Route
from bot.ui.table.practice import bet_ramp, new_shoe_button
from bot.ui.words.advice import index_rule, spot_in_words, with_sign
from bot.ui.words.language import _, ngettext
from bot.ui.words.text import dotted, lines, number, sentences, signed
from bot.ui.words.vocabulary import move_at

KEEP_PLAYING = Route[()]("practice-show")

MOST_MISSES = 4  # How many are spelled out in each part of the report.


def report_layout(view: TableView, practice: Practice, grades: ShoeGrades) -> Layout:
    """The report on the table's current shoe, whether or not it is over."""
    if not practice.rounds:
        nothing_yet = _("Play a round first. Then I can report on your counting, bets and play.")
        return layout(nothing_yet, _buttons(view, practice), colour=BLURPLE)
    wrong_bets = [bet for bet in grades.bets if bet.units != bet.right_units]
    wrong_moves = [move for move in grades.moves if move.move is not move.right_move]
    miscounts = [check for check in practice.checks if check.answer != check.count]
    is_perfect = practice.is_shoe_over and not (wrong_bets or wrong_moves or miscounts)
    rounds = ngettext("{count} round", "{count} rounds", len(practice.rounds)).format(
        count=number(len(practice.rounds))
    )
    # Translators: What the player won or lost, as in "+350 practice chips".
    net = _("{net} practice chips").format(net=signed(sum(each.net for each in practice.rounds)))
    return layout(
        lines(
            _("## Shoe report") if practice.is_shoe_over else _("## This shoe so far"),
            _("🏆 **A perfect shoe!**") if is_perfect else None,
            f"-# {dotted(rounds, net)}",
        ),
        _counting(practice),
        _bets(view.rules, grades.bets, wrong_bets),
        _play(view.rules, practice, grades.moves, wrong_moves),
        _buttons(view, practice),
        colour=BLURPLE,
    )


def _counting(practice: Practice) -> str:
    misses = [
        _("After round {round}, you said {answer}. It was **{count}**.").format(
            round=check.after_round, answer=with_sign(check.answer), count=with_sign(check.count)
        )
        for check in practice.checks
        if check.answer != check.count
    ]
    was_shown = any(each.count_was_shown for each in practice.rounds)
    return lines(
        # Translators: A heading for how well the player kept the count.
        _heading(_("Counting"), len(practice.checks), len(misses)),
        None if practice.checks else _("-# I haven't asked for the count yet."),
        _("-# The count was showing. Hide it for a real test.") if was_shown else None,
        _first_few(misses),
    )


def _bets(rules: Rules, bets: Sequence[GradedBet], wrong: Sequence[GradedBet]) -> str:
    worst_first = sorted(wrong, key=lambda bet: -abs(bet.units - bet.right_units))
    misses = [
        # Translators: The bets are in units, from 1 to 8.
        _("Round {round}, true count {count}: you bet {units}×, not **{right}×**.").format(
            round=bet.round,
            count=with_sign(bet.true_count, 1),
            units=bet.units,
            right=bet.right_units,
        )
        for bet in worst_first
    ]
    standard = _("Checked against this plan:")
    return lines(
        _heading(_("Bets"), len(bets), len(wrong)),
        f"-# {sentences(standard, bet_ramp(rules))}",
        _first_few(misses),
    )


def _play(
    rules: Rules, practice: Practice, moves: Sequence[GradedMove], wrong: Sequence[GradedMove]
) -> str:
    if has_index_plays(rules):
        standard = _("Checked against basic strategy and the index plays for these rules.")
    else:
        standard = _("Checked against basic strategy, because this game has no index plays.")
    departures = [move for move in moves if move.departs]
    found = _("When the count changed the best move, you got {right} of {total}.").format(
        right=sum(move.move is move.right_move for move in departures), total=len(departures)
    )
    had_hints = any(action.hinted for each in practice.rounds for action in each.actions)
    left_out = _("Moves with a hint are left out.") if had_hints else None
    return lines(
        # Translators: A heading for how well the player chose their moves. It is not a verb.
        _heading(_("Your play"), len(moves), len(wrong)),
        f"-# {sentences(standard, left_out)}",
        found if departures else None,
        _first_few([_wrong_move(move, rules) for move in wrong]),
    )


def _wrong_move(graded: GradedMove, rules: Rules) -> str:
    position = graded.position
    # Translators: As in "Round 9, hard 16 against 10: you chose Hit. The best move was Stand."
    miss = _("Round {round}, {spot}: you chose {move}. The best move was **{best}**.").format(
        round=graded.round,
        spot=spot_in_words(graded.spot, position.rules),
        move=move_at(position, graded.move),
        best=move_at(position, graded.right_move),
    )
    if not graded.play:
        return miss
    # Translators: The rule reads "Stand at +2 or more".
    index = _("The true count was {count}. Index: {rule}.").format(
        count=with_sign(graded.true_count, 1), rule=index_rule(graded.play, rules)
    )
    return sentences(miss, index)


def _heading(title: str, total: int, misses: int) -> str:
    if not total:
        return f"### {title}"
    # Translators: A score, as in "Bets: 38 of 40".
    score = _("{title}: {right} of {total}").format(title=title, right=total - misses, total=total)
    return f"### {score}" if misses else f"### {score} ✅"


def _first_few(misses: Sequence[str]) -> str:
    rest = len(misses[MOST_MISSES:])
    more = ngettext("-# And {count} more.", "-# And {count} more.", rest).format(count=rest)
    return lines(*(f"- {miss}" for miss in misses[:MOST_MISSES]), more if rest else None)


def _buttons(view: TableView, practice: Practice) -> Component:
    if practice.is_shoe_over:
        return row(new_shoe_button(view, ButtonStyle.success), training_button())
    # Translators: A short button that goes back to the table.
    back = button(_("Play on"), KEEP_PLAYING(), ButtonStyle.success)
    return row(
        back, new_shoe_button(view, ButtonStyle.secondary) if practice.rounds else training_button()
    )
