"""The way to an open tournament from a player's menu."""

from typing import NamedTuple

from bot.engine.transaction import Transaction
from bot.features.tournaments import store
from bot.features.tournaments.common import nearest_for
from bot.game.chips import PlayerId
from bot.game.refusals import Refusal
from bot.game.tournament import TournamentId
from bot.session.ports import Link
from bot.store.displays import Place
from bot.ui.table.tournament import STANDINGS
from bot.ui.words.language import _, pgettext
from bot.ui.words.links import address_of
from bot.ui.words.text import listed

MOST_LINKS = 3


class OpenHere(NamedTuple):
    """A tournament that the player can reach from this channel."""

    tournament: TournamentId

    def line(self) -> str:
        return _("🏆 A tournament is open!")

    def button(self) -> tuple[str, str]:
        return pgettext("button", "Tournament"), STANDINGS(self.tournament)


class OpenElsewhere(NamedTuple):
    """Tournaments in other channels. They are only linked, as those may be closed to the player."""

    links: list[str]

    def line(self) -> str:
        # Translators: {links} are links to other channels.
        return _("🏆 Join a tournament in {links}").format(links=listed(self.links))

    def button(self) -> None:
        return None


def entry(tx: Transaction, place: Place, player: PlayerId) -> OpenHere | OpenElsewhere | None:
    """The menu's entry for the server's open tournaments, if it has any."""
    try:
        return OpenHere(nearest_for(tx, place, player))
    except Refusal:
        links = [
            address_of(Link(place.server_id, each.place.channel_id, each.message_id))
            for each in store.open_in(tx.db, place.server_id)
            if each.message_id and each.state.stage.takes_entries
        ]
        return OpenElsewhere(links[:MOST_LINKS]) if links else None
