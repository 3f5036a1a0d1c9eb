"""Refusals about free chips, gifts, and features that a server has switched off."""

from enum import Enum

from bot.engine.refusals import BalanceCap, CannotReceive, Feature, SwitchedOff
from bot.game.refusals import Cause
from bot.ui.words.currency import money
from bot.ui.words.language import Phrase, _
from bot.ui.words.text import chips, sentences, verbatim

_SWITCHED_OFF = {
    Feature.DAILY: Phrase("The daily is switched off in this server."),
    Feature.RESCUE: Phrase("Rescues are switched off in this server."),
    Feature.GIFTS: Phrase("Gifts are switched off in this server."),
    Feature.LEADERBOARD: Phrase("Leaderboards are switched off in this server."),
    Feature.HOME_GAMES: Phrase("Home games are switched off in this server."),
}


def explain(why: Enum | Cause) -> str | None:
    """The words for a refusal about the economy, or None for any other."""
    match why:
        case SwitchedOff(feature):
            return sentences(str(_SWITCHED_OFF[feature]), _("An admin can change this setting."))
        case BalanceCap(cap, room):
            return _(
                "That would take the balance over the limit of {cap}. There's room for {room} more."
            ).format(cap=money(cap), room=chips(room))
        case CannotReceive(name):
            return _("**{name}** isn't playing here right now.").format(name=verbatim(name))
    return None
