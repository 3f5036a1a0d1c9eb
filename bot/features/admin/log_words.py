"""The ledger's reasons and admins' actions, in words."""

from collections.abc import Callable
from datetime import UTC, datetime

from bot.engine.time_zones import zone_of
from bot.game.chips import AccountKind, Chips, Reason
from bot.game.parsing.options import Value
from bot.store.audit_log import ActionKind, AdminAction, Details
from bot.ui.words.currency import money, plain_money
from bot.ui.words.language import Phrase, _, ngettext, pgettext
from bot.ui.words.options import option_title, value_in_message, value_in_words
from bot.ui.words.text import chips, dotted, labelled, language_name, number, verbatim

REASONS = {
    Reason.STARTING_CHIPS: Phrase("starting balance", "why chips moved"),
    Reason.DAILY: Phrase("daily", "why chips moved"),
    Reason.RESCUE: Phrase("rescue", "why chips moved"),
    Reason.QUEST: Phrase("quests", "why chips moved"),
    Reason.PURCHASE: Phrase("purchase", "why chips moved"),
    Reason.PURCHASE_REFUNDED: Phrase("purchase refunded", "why chips moved"),
    Reason.GIFT: Phrase("gift", "why chips moved"),
    Reason.GRANT: Phrase("grant", "why chips moved"),
    Reason.TAKE: Phrase("take", "why chips moved"),
    Reason.RESET: Phrase("reset", "why chips moved"),
    Reason.IMPORT: Phrase("import", "why chips moved"),
    Reason.ERASED: Phrase("erased", "why chips moved"),
    Reason.BET: Phrase("bet", "why chips moved"),
    Reason.BET_RETURNED: Phrase("bet refunded", "why chips moved"),
    Reason.DOUBLE: Phrase("double", "why chips moved"),
    Reason.SPLIT: Phrase("split", "why chips moved"),
    Reason.INSURE: Phrase("insurance", "why chips moved"),
    Reason.WIN: Phrase("win", "why chips moved"),
    Reason.LOSS: Phrase("loss", "why chips moved"),
    Reason.STAKE_RETURNED: Phrase("bet paid back", "why chips moved"),
    Reason.REFUND: Phrase("refund", "why chips moved"),
    Reason.STACK: Phrase("stack", "why chips moved"),
    Reason.COVER: Phrase("cover", "why chips moved"),
    Reason.ENTRY_FEE: Phrase("tournament fee", "why chips moved"),
    Reason.FEE_RETURNED: Phrase("tournament fee refunded", "why chips moved"),
    Reason.PRIZE: Phrase("tournament prize", "why chips moved"),
    Reason.UNPLAYED: Phrase("unplayed hand", "why chips moved"),
    Reason.COVER_RETURNED: Phrase("cover returned", "why chips moved"),
}
ACCOUNTS = {
    AccountKind.WALLET: Phrase("wallet", "ledger account"),
    AccountKind.ESCROW: Phrase("escrow", "ledger account"),
    AccountKind.POT: Phrase("pot", "ledger account"),
    AccountKind.HOUSE: Phrase("house", "ledger account"),
    AccountKind.MINT: Phrase("mint", "ledger account"),
}
ACTIONS = {
    ActionKind.GRANT: Phrase("grant", "admin action"),
    ActionKind.TAKE: Phrase("take", "admin action"),
    ActionKind.RESET: Phrase("reset", "admin action"),
    ActionKind.NEW_SEASON: Phrase("new season", "admin action"),
    ActionKind.IMPORT: Phrase("import", "admin action"),
    ActionKind.KICK: Phrase("kick", "admin action"),
    ActionKind.BAN: Phrase("ban", "admin action"),
    ActionKind.UNBAN: Phrase("unban", "admin action"),
    ActionKind.HIDE: Phrase("hide", "admin action"),
    ActionKind.SHOW: Phrase("show", "admin action"),
    ActionKind.CLOSE: Phrase("close", "admin action"),
    ActionKind.TOURNAMENT: Phrase("tournament", "admin action"),
    ActionKind.TOURNAMENT_MOVED: Phrase("tournament moved", "admin action"),
    ActionKind.TOURNAMENT_FINISHED: Phrase("tournament finished", "admin action"),
    ActionKind.TOURNAMENT_CANCELLED: Phrase("tournament cancelled", "admin action"),
    ActionKind.RULES: Phrase("rules", "admin action"),
    ActionKind.ECONOMY: Phrase("economy", "admin action"),
    ActionKind.MANAGER_ROLE: Phrase("manager role", "admin action"),
    ActionKind.MODERATOR_ROLE: Phrase("moderator role", "admin action"),
    ActionKind.REQUIRED_ROLE: Phrase("required role", "admin action"),
    ActionKind.CHAMPION_ROLE: Phrase("champion's role", "admin action"),
    ActionKind.ROLE_PRICE: Phrase("role's price", "admin action"),
    ActionKind.LOG_CHANNEL: Phrase("log channel", "admin action"),
    ActionKind.WINNERS_CHANNEL: Phrase("winners' channel", "admin action"),
    ActionKind.CHANNEL_ADDED: Phrase("channels", "admin action"),
    ActionKind.CHANNEL_REMOVED: Phrase("channels", "admin action"),
    ActionKind.ANY_CHANNEL: Phrase("channels", "admin action"),
    ActionKind.LANGUAGE: Phrase("language", "admin action"),
    ActionKind.TIME_ZONE: Phrase("time zone", "admin action"),
}


def action_in_words(action: AdminAction) -> str:
    """Who did what, for a message."""
    admin = f"**{verbatim(action.admin_name)}**"
    member = f"<@{action.subject_id}>" if action.subject_id else _("a former player")
    match action.kind:
        case ActionKind.GRANT:
            return _("{admin} added to the balance of {member}").format(admin=admin, member=member)
        case ActionKind.TAKE:
            return _("{admin} took from the balance of {member}").format(admin=admin, member=member)
        case ActionKind.RESET:
            return _("{admin} reset {member}").format(admin=admin, member=member)
        case ActionKind.NEW_SEASON:
            return _("{admin} started a new season").format(admin=admin)
        case ActionKind.IMPORT:
            return _("{admin} imported balances").format(admin=admin)
        case ActionKind.KICK:
            return _("{admin} kicked {member} from the tables").format(admin=admin, member=member)
        case ActionKind.BAN:
            return _("{admin} banned {member}").format(admin=admin, member=member)
        case ActionKind.UNBAN:
            return _("{admin} unbanned {member}").format(admin=admin, member=member)
        case ActionKind.HIDE:
            return _("{admin} hid {member} from the leaderboards").format(
                admin=admin, member=member
            )
        case ActionKind.SHOW:
            return _("{admin} put {member} back on the leaderboards").format(
                admin=admin, member=member
            )
        case ActionKind.CLOSE:
            return _("{admin} closed a table").format(admin=admin)
        case ActionKind.TOURNAMENT:
            return _("{admin} created a tournament").format(admin=admin)
        case ActionKind.TOURNAMENT_MOVED:
            return _("{admin} moved a tournament's start").format(admin=admin)
        case ActionKind.TOURNAMENT_FINISHED:
            return _("{admin} ended a tournament's qualifying").format(admin=admin)
        case ActionKind.TOURNAMENT_CANCELLED:
            return _("{admin} cancelled a tournament").format(admin=admin)
        case ActionKind.RULES:
            return _("{admin} changed the rules").format(admin=admin)
        case ActionKind.ECONOMY:
            return _("{admin} changed the economy").format(admin=admin)
        case ActionKind.MANAGER_ROLE:
            return _("{admin} changed the manager role").format(admin=admin)
        case ActionKind.MODERATOR_ROLE:
            return _("{admin} changed the moderator role").format(admin=admin)
        case ActionKind.REQUIRED_ROLE:
            return _("{admin} changed the role needed to play").format(admin=admin)
        case ActionKind.CHAMPION_ROLE:
            return _("{admin} changed the champion's role").format(admin=admin)
        case ActionKind.LOG_CHANNEL:
            return _("{admin} changed the log channel").format(admin=admin)
        case ActionKind.WINNERS_CHANNEL:
            return _("{admin} changed the channel for weekly winners").format(admin=admin)
        case ActionKind.LANGUAGE:
            return _("{admin} changed the language").format(admin=admin)
        case ActionKind.ROLE_PRICE:
            return _("{admin} changed a role's price in the shop").format(admin=admin)
        case ActionKind.TIME_ZONE:
            return _("{admin} changed the time zone").format(admin=admin)
        case ActionKind.CHANNEL_ADDED | ActionKind.CHANNEL_REMOVED | ActionKind.ANY_CHANNEL:
            return _("{admin} changed the allowed channels").format(admin=admin)


def details_in_words(action: AdminAction, *, mentions: bool) -> str:
    """The facts of an admin action, in words.

    Without `mentions`, as in a file, a channel or a role is given by its id.
    """
    details = action.details
    amount = money if mentions else plain_money
    write_value = value_in_message if mentions else value_in_words

    def channel(channel_id: int) -> str:
        if not channel_id:
            return pgettext("channel", "none")
        return f"<#{channel_id}>" if mentions else _("channel {id}").format(id=channel_id)

    def role(role_id: int) -> str:
        if not role_id:
            return pgettext("role", "none")
        return f"<@&{role_id}>" if mentions else _("role {id}").format(id=role_id)

    def moment(at: int) -> str:
        return f"<t:{at}:F>" if mentions else datetime.fromtimestamp(at, UTC).isoformat(" ")

    def replaced(name: Callable[[int], str], new_id: int) -> str:
        earlier = details.earlier_id
        return name(new_id) if earlier is None else f"{name(earlier)} → {name(new_id)}"

    match action.kind:
        case ActionKind.GRANT:
            return dotted(amount(details.chips), _balances(details, details.chips))
        case ActionKind.TAKE:
            return dotted(amount(details.chips), _balances(details, -details.chips))
        case ActionKind.RESET:
            return _balances(details, details.chips - (details.balance or 0))
        case ActionKind.IMPORT:
            count = details.members
            members = ngettext("{members} member", "{members} members", count).format(
                members=number(count)
            )
            return dotted(members, amount(details.chips))
        case ActionKind.TOURNAMENT if terms := details.terms:
            amounts = _("fee {fee}, added prize {prize}").format(
                fee=amount(terms.entry), prize=amount(terms.prize)
            )
            return dotted(
                channel(details.channel_id), amounts, _("every week") if terms.weekly else None
            )
        case ActionKind.TOURNAMENT_MOVED:
            return dotted(channel(details.channel_id), moment(details.starts_at))
        case ActionKind.BAN if details.until:
            return _("until {date}").format(date=moment(details.until))
        case ActionKind.TIME_ZONE if details.time_zone:
            return str(zone_of(details.time_zone))
        case ActionKind.TIME_ZONE:
            return pgettext("time zone", "none")
        case ActionKind.CLOSE | ActionKind.TOURNAMENT_FINISHED | ActionKind.TOURNAMENT_CANCELLED:
            return channel(details.channel_id)
        case ActionKind.RULES:
            whole_server = pgettext("rules apply to", "server")
            scope = channel(details.channel_id) if details.channel_id else whole_server
            changes = _changes(details, write_value) or _("no change")
            return labelled(scope, changes)
        case ActionKind.ROLE_PRICE:
            price = chips(details.chips) if details.chips else _("not for sale")
            return labelled(role(details.role_id), price)
        case ActionKind.MANAGER_ROLE | ActionKind.MODERATOR_ROLE | ActionKind.CHAMPION_ROLE:
            return replaced(role, details.role_id)
        case ActionKind.REQUIRED_ROLE:
            return labelled(channel(details.channel_id), replaced(role, details.role_id))
        case ActionKind.LOG_CHANNEL | ActionKind.WINNERS_CHANNEL:
            return replaced(channel, details.channel_id)
        case ActionKind.CHANNEL_ADDED:
            return _("added {channel}").format(channel=channel(details.channel_id))
        case ActionKind.CHANNEL_REMOVED:
            return _("removed {channel}").format(channel=channel(details.channel_id))
        case ActionKind.ANY_CHANNEL:
            return _("every channel is allowed")
        case ActionKind.LANGUAGE:
            return language_name(details.locale) if details.locale else _("as set in Discord")
    return _changes(details, write_value)


def _balances(details: Details, change: Chips) -> str:
    if details.balance is None:
        return ""
    return _("balance {before} → {after}").format(
        before=chips(details.balance), after=chips(details.balance + change)
    )


def _changes(details: Details, write: Callable[[str, Value], str]) -> str:
    def change(key: str, value: Value) -> str:
        was = option_title(key)
        if key in details.before:
            was = labelled(was, write(key, details.before[key]))
        return f"{was} → {write(key, value)}"

    return ", ".join(change(key, value) for key, value in details.changes.items())
