"""Players' seeds, which last as long as the table's chain."""

from bot.game.chips import PlayerId
from bot.game.fairness import SEED, Chain
from bot.game.refusals import Refusal, TooManySeeds, Why
from bot.game.table.draft import Draft
from bot.game.table.notices import News

MOST_SEEDS = 200


def set_seed(draft: Draft, player_id: PlayerId, seed: str) -> None:
    """Set a player's seed, unless it is malformed or the table holds too many."""
    if not SEED.fullmatch(seed):
        raise Refusal(Why.BAD_SEED)
    seeds = draft.table.seeds | {player_id: seed}
    if len(seeds) > MOST_SEEDS:
        raise Refusal(TooManySeeds(MOST_SEEDS))
    lapsed = tuple(each for each in draft.table.lapsed_seeds if each != player_id)
    draft.change(seeds=seeds, lapsed_seeds=lapsed)


def start_new_chain(draft: Draft) -> None:
    """Start a new chain of server seeds, and clear the players' seeds.

    They are cleared because a host who knew them could choose a chain to suit.
    """
    lapsed = (*draft.table.lapsed_seeds, *draft.table.seeds)[-MOST_SEEDS:]
    draft.change(chain=Chain.start(draft.entropy), seeds={}, lapsed_seeds=lapsed)


def tell_of_lapses(draft: Draft) -> None:
    """Tell seated players that their seeds were cleared. Others hear when they next sit down."""
    table = draft.table
    if owners := [player.person for player in table.players if player.id in table.lapsed_seeds]:
        untold = tuple(each for each in table.lapsed_seeds if not table.player(each))
        draft.change(lapsed_seeds=untold)
        draft.announce(News.SEED_LAPSED, *table.told(News.SEED_LAPSED), *owners)
