"""The ledger's reasons and admins' acts, in words."""

from bot.game.chips import Reason, as_decimal
from bot.store.acts import Act, ActKind


def reason_in_words(reason: Reason) -> str:
    return reason.replace("_", " ")


def act_in_words(act: Act) -> str:
    on_channels = act.kind in (ActKind.CHANNEL_ADDED, ActKind.CHANNEL_REMOVED, ActKind.ANY_CHANNEL)
    return "channels" if on_channels else act.kind.replace("_", " ")


def details_in_words(act: Act) -> str:
    details = act.details
    channel = f"channel {details.channel_id}"
    changes = ", ".join(f"{key} = {value}" for key, value in details.changes.items())
    match act.kind:
        case ActKind.GRANT | ActKind.TAKE:
            return f"{as_decimal(details.chips)} chips"
        case ActKind.CLOSE:
            return channel
        case ActKind.RULES:
            return f"{channel if details.channel_id else 'server'}: {changes or 'same values'}"
        case ActKind.MANAGER_ROLE:
            return f"role {details.role_id}" if details.role_id else "none"
        case ActKind.CHANNEL_ADDED:
            return f"added {channel}"
        case ActKind.CHANNEL_REMOVED:
            return f"removed {channel}"
        case ActKind.ANY_CHANNEL:
            return "cleared"
    return changes
