"""The ledger's reasons and admins' acts, in words."""

from bot.game.chips import AccountKind, Reason
from bot.store.acts import Act, ActKind
from bot.ui.words.language import Phrase, _, ngettext, pgettext
from bot.ui.words.options import option_title, value_in_words
from bot.ui.words.text import chip_count, chips

REASONS = {
    Reason.STARTING_CHIPS: Phrase("starting chips", "why chips moved"),
    Reason.DAILY: Phrase("daily", "why chips moved"),
    Reason.RESCUE: Phrase("rescue", "why chips moved"),
    Reason.GIFT: Phrase("gift", "why chips moved"),
    Reason.GRANT: Phrase("grant", "why chips moved"),
    Reason.TAKE: Phrase("take", "why chips moved"),
    Reason.RESET: Phrase("reset", "why chips moved"),
    Reason.ERASED: Phrase("erased", "why chips moved"),
    Reason.BET: Phrase("bet", "why chips moved"),
    Reason.BET_RETURNED: Phrase("bet returned", "why chips moved"),
    Reason.DOUBLE: Phrase("double", "why chips moved"),
    Reason.SPLIT: Phrase("split", "why chips moved"),
    Reason.INSURE: Phrase("insure", "why chips moved"),
    Reason.WIN: Phrase("win", "why chips moved"),
    Reason.LOSS: Phrase("loss", "why chips moved"),
    Reason.STAKE_RETURNED: Phrase("stake returned", "why chips moved"),
    Reason.REFUND: Phrase("refund", "why chips moved"),
    Reason.STACK: Phrase("stack", "why chips moved"),
    Reason.COVER: Phrase("cover", "why chips moved"),
    Reason.COVER_RETURNED: Phrase("cover returned", "why chips moved"),
}
ACCOUNTS = {
    AccountKind.WALLET: Phrase("wallet", "ledger account"),
    AccountKind.ESCROW: Phrase("escrow", "ledger account"),
    AccountKind.HOUSE: Phrase("house", "ledger account"),
    AccountKind.MINT: Phrase("mint", "ledger account"),
}
ACTS = {
    ActKind.GRANT: Phrase("grant", "admin act"),
    ActKind.TAKE: Phrase("take", "admin act"),
    ActKind.RESET: Phrase("reset", "admin act"),
    ActKind.NEW_SEASON: Phrase("new season", "admin act"),
    ActKind.KICK: Phrase("kick", "admin act"),
    ActKind.BAN: Phrase("ban", "admin act"),
    ActKind.UNBAN: Phrase("unban", "admin act"),
    ActKind.CLOSE: Phrase("close", "admin act"),
    ActKind.RULES: Phrase("rules", "admin act"),
    ActKind.ECONOMY: Phrase("economy", "admin act"),
    ActKind.MANAGER_ROLE: Phrase("manager role", "admin act"),
    ActKind.CHANNEL_ADDED: Phrase("channels", "admin act"),
    ActKind.CHANNEL_REMOVED: Phrase("channels", "admin act"),
    ActKind.ANY_CHANNEL: Phrase("channels", "admin act"),
}


def details_in_words(act: Act, *, mentions: bool) -> str:
    """Without `mentions`, as in a file, a channel or a role is given by its id."""
    details = act.details
    if mentions:
        channel, role = f"<#{details.channel_id}>", f"<@&{details.role_id}>"
    else:
        channel = _("channel {id}").format(id=details.channel_id)
        role = _("role {id}").format(id=details.role_id)
    changes = ", ".join(
        f"{option_title(key)} → {value_in_words(key, value)}"
        for key, value in details.changes.items()
    )
    match act.kind:
        case ActKind.GRANT | ActKind.TAKE:
            # Translators: What an admin granted or took.
            return ngettext("{amount} chip", "{amount} chips", chip_count(details.chips)).format(
                amount=chips(details.chips)
            )
        case ActKind.CLOSE:
            return channel
        case ActKind.RULES:
            scope = channel if details.channel_id else pgettext("rules apply to", "server")
            changes = changes or _("same values")
            return f"{scope}: {changes}"
        case ActKind.MANAGER_ROLE:
            return role if details.role_id else pgettext("manager role", "none")
        case ActKind.CHANNEL_ADDED:
            return _("added {channel}").format(channel=channel)
        case ActKind.CHANNEL_REMOVED:
            return _("removed {channel}").format(channel=channel)
        case ActKind.ANY_CHANNEL:
            return pgettext("list of channels", "cleared")
    return changes
