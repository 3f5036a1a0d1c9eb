"""What admins, and players' rights, can do to a table. None of it cancels a dealt hand."""

from bot.game.chips import PlayerId
from bot.game.people import unnamed
from bot.game.rules import Rules
from bot.game.table import seating
from bot.game.table.draft import Draft
from bot.game.table.notices import News


def change_rules(draft: Draft, rules: Rules) -> None:
    before = draft.table.rules
    draft.change(configured=rules)
    if draft.table.rules == before:
        return
    draft.call_off_bets()
    draft.change(terms_since=draft.version)
    # Several changes between two deals read as one.
    for notice in draft.table.notices:
        if notice.rules_before and notice.after_round == draft.table.rounds_dealt:
            before = notice.rules_before
    draft.announce(News.RULES_CHANGED, rules_before=before)


def close(draft: Draft, *, at_once: bool) -> None:
    draft.call_off_bets()
    draft.table.bank.on_close(draft)
    for player in draft.table.players:
        seating.release_seat(draft, player.id)
        draft.change_player(player.id, away=at_once or player.away)
    draft.change(closed=True, terms_since=draft.version)


def forget(draft: Draft, player_id: PlayerId) -> None:
    """Take every trace of a player, who has nothing staked here, out of the table."""
    seating.release_seat(draft, player_id)
    table = draft.table

    draft.change(
        dealt=unnamed(table.dealt, player_id),
        standings=unnamed(table.standings, player_id),
        recap=unnamed(table.recap, player_id),
        notices=unnamed(table.notices, player_id),
        last_bets={who: bet for who, bet in table.last_bets.items() if who != player_id},
        lapsed_seeds=tuple(who for who in table.lapsed_seeds if who != player_id),
        seeds={who: seed for who, seed in table.seeds.items() if who != player_id},
    )
    draft.table.bank.forget(draft, player_id)
