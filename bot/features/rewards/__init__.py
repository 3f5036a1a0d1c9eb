"""Reasons to come back: daily quests, levels, achievements, the profile and the shop.

Rewards are for taking part, playing well and playing with friends. Nothing here looks at the size
of a bet. `deeds` says what a player has just done, `quests` and `achievements` list what deeds add
up to, and `progress` does the adding. `items` lists what the shop sells.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.engine.hooks import Hooks


def subscribe(hooks: "Hooks") -> None:
    from bot.features.rewards import notes, service, shop, store

    hooks.round_ended.add(service.count_round)
    hooks.rounds_graded.add(service.count_grades)
    hooks.drill_answered.add(service.count_answer)
    hooks.tournament_won.add(service.count_tournament_win)
    hooks.daily_bonus.add(service.daily_bonus)
    hooks.daily_claimed.add(service.pay_quests)
    hooks.unclaimed.add(service.unclaimed)
    hooks.went_broke.add(service.offer_quest_chips)
    hooks.balance_replaced.add(store.clear_chips_owed)
    hooks.erasure.add(service.erase)
    hooks.decor.add(shop.decor)
    hooks.result_note.add(notes.on_result)
    hooks.menu_entry.add(notes.daily_entry)
    hooks.menu_entry.add(notes.profile_entry)
    hooks.menu_entry.add(notes.shop_entry)
