"""What players have chosen to dress a table with. None of it changes the game."""

from collections.abc import Mapping

from msgspec import Struct

from bot.game.chips import PlayerId


class Decor(Struct, frozen=True):
    """The titles of a round's players, and the designs that an own table's player has chosen."""

    titles: Mapping[PlayerId, object] = {}  # `str` puts each in the reader's language.
    # The keys of designs in `bot/pictures`. An empty one is the usual design.
    card_back: str = ""
    felt: str = ""

    def title_of(self, player: PlayerId) -> str:
        return str(self.titles.get(player, ""))


PLAIN_DECOR = Decor()
