"""What admins, and players' rights, can do to a table. None of it cancels a dealt hand."""

from msgspec.structs import replace

from bot.game.chips import PlayerId
from bot.game.rules import Rules
from bot.game.table import seating
from bot.game.table.draft import Draft
from bot.game.table.state import NOBODY, News, Person


def change_rules(draft: Draft, rules: Rules) -> None:
    before = draft.table.rules
    draft.change(configured=rules)
    if draft.table.rules == before:
        return
    seating.call_off_bets(draft)
    draft.change(terms_since=draft.version)
    # Several changes between two deals read as one.
    for notice in draft.table.notices:
        if notice.rules_before and notice.after_round == draft.table.rounds_dealt:
            before = notice.rules_before
    draft.announce(News.RULES_CHANGED, rules_before=before)


def close(draft: Draft, *, at_once: bool) -> None:
    seating.call_off_bets(draft)
    draft.table.bank.on_close(draft)
    for player in draft.table.players:
        seating.release_seat(draft, player.id)
        draft.change_player(player.id, away=at_once or player.away)
    draft.change(closed=True, terms_since=draft.version)


def forget(draft: Draft, player_id: PlayerId) -> None:
    """Take every trace of a player, who has nothing staked here, out of the table."""
    seating.release_seat(draft, player_id)
    table = draft.table

    def unnamed(people: tuple[Person, ...]) -> tuple[Person, ...]:
        return tuple(NOBODY if person.id == player_id else person for person in people)

    draft.change(
        dealt=table.dealt and replace(table.dealt, people=unnamed(table.dealt.people)),
        recap=tuple(result for result in table.recap if result.person.id != player_id),
        notices=tuple(replace(n, people=unnamed(n.people)) for n in table.notices),
        last_bets={who: bet for who, bet in table.last_bets.items() if who != player_id},
        seeds={who: seed for who, seed in table.seeds.items() if who != player_id},
    )
    draft.table.bank.forget(draft, player_id)
