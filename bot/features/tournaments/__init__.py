"""Tournaments: qualifying at a table of one's own, a final, and prizes from a pot of entry fees.

A tournament's tables are ordinary ones, with modes and pools of their own. `entry`, `course` and
`endings` cover its life in that order, and `scheduler` keeps its clock and its card (its public
message). Work that grows with the number of entrants is done in the steps of a batch job.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.engine.hooks import Hooks


def subscribe(hooks: "Hooks") -> None:
    from bot.features.tournaments import (
        common,
        course,
        endings,
        entry,
        fees,
        menu,
        pot,
        qualifying,
        standings,
    )
    from bot.store.batch_jobs import BatchJobKind

    hooks.before_command.add(qualifying.check_bet)
    hooks.round_ended.add(qualifying.record_hand)
    hooks.table_changed.add(course.follow_final)
    hooks.table_lost.add(common.advance_later)
    hooks.menu_entry.add(menu.entry)
    hooks.standing.add(standings.at_table)
    hooks.staked_elsewhere.add(fees.staked)
    hooks.before_reset.add(fees.take_all_back)
    hooks.after_reset.add(pot.pay_some)
    hooks.break_started.add(entry.sit_out)
    hooks.barred.add(entry.strike_off)
    hooks.visibility_changed.add(standings.post_again)
    hooks.before_erasure.add(entry.erase, tables=["entrants"])
    hooks.channel_deleted.add(endings.lose_all)
    hooks.server_removed.add(endings.lose_all)
    hooks.job_steps[BatchJobKind.TOURNAMENTS] = course.advance_some
