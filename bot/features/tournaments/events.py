"""What a transaction tells the tournaments' scheduler, once it is committed."""

from dataclasses import dataclass

from bot.game.tournament import TournamentId


@dataclass(frozen=True)
class TournamentChanged:
    """The tournament's message is out of date."""

    id: TournamentId


@dataclass(frozen=True)
class StartMoved:
    """The tournament has a new start time, so its clock must be set again."""

    id: TournamentId
