"""What is kept of a finished round: enough to replay it and to prove its deal."""

from msgspec import Struct

from bot.game.chips import Chips
from bot.game.records import Script
from bot.game.round import Action, Phase, Round
from bot.game.rules import Rules
from bot.game.shoe import Shoe


class Archive(Struct, frozen=True, array_like=True):
    rules: Rules
    bets: tuple[Chips, ...]
    cards: bytes
    actions: tuple[Action, ...]
    nets: tuple[Chips, ...]
    secret: bytes
    seeds: tuple[str, ...]
    seen: bytes
    void: bool

    @property
    def script(self) -> Script:
        return Script(self.rules, self.bets, self.cards, self.actions)


def archive_of(round: Round) -> Archive:
    shoe = round.shoe
    assert isinstance(shoe, Shoe)
    assert not round.phase.live
    return Archive(
        rules=round.rules,
        bets=tuple(seat.bet for seat in round.seats),
        cards=shoe.drawn,
        actions=round.actions,
        nets=round.nets(),
        secret=shoe.secret,
        seeds=shoe.seeds,
        seen=shoe.seen,
        void=round.phase is Phase.VOID,
    )
