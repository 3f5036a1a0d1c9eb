"""What is kept of a finished round: enough to replay it and to prove its deal."""

import re
from typing import NamedTuple

from msgspec import Struct

from bot.game.chips import Chips
from bot.game.records.record import Script, SideBets
from bot.game.round import Action, Phase
from bot.game.rules import Rules
from bot.game.shoe import Shoe
from bot.game.table.parts import Dealt


class RoundId(NamedTuple):
    """A round's table and number, written like `12-34`."""

    table: int
    number: int

    def __str__(self) -> str:
        return f"{self.table}-{self.number}"

    @classmethod
    def parse(cls, text: str) -> "RoundId | None":
        """Read an id as people type or paste it. Returns None if the text is not an id."""
        match = re.fullmatch(
            r"(?i)\s*(?:round)?[\s#`]*(\d{1,15}) ?[-–/ ] ?(\d{1,15})[\s`]*", text[:60]
        )
        return cls(int(match[1]), int(match[2])) if match else None


class Archive(Struct, frozen=True, array_like=True, omit_defaults=True):
    """The stored form of a finished round."""

    rules: Rules
    bets: tuple[Chips, ...]
    cards: bytes
    actions: tuple[Action, ...]
    nets: tuple[Chips, ...]
    secret: bytes
    link: int
    seeds: tuple[str, ...]
    seen: bytes
    void: bool
    side_bets: SideBets = ()
    several_hands: bool = False  # Whether there were several seats, and all were one player's.

    @property
    def script(self) -> Script:
        return Script(self.rules, self.bets, self.cards, self.actions, self.side_bets)


def archive_of(dealt: Dealt) -> Archive:
    """The archive of a round that has been settled or voided."""
    round, shoe = dealt.round, dealt.round.shoe
    assert isinstance(shoe, Shoe)
    assert not round.phase.live
    side_bets = tuple(seat.side_bets for seat in round.seats)
    return Archive(
        rules=round.rules,
        bets=tuple(seat.bet for seat in round.seats),
        cards=shoe.drawn,
        actions=round.actions,
        nets=dealt.nets,
        secret=shoe.secret,
        link=dealt.link,
        seeds=shoe.seeds,
        seen=shoe.seen,
        void=round.phase is Phase.VOID,
        side_bets=side_bets if any(side_bets) else (),
        several_hands=dealt.several_hands,
    )
