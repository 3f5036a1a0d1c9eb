"""News that the table shows under its status."""

from bot.game.rules import Rules
from bot.game.table.notices import News, Notice
from bot.game.table.view import TableView
from bot.ui.table.style import Style
from bot.ui.words.language import _, ngettext
from bot.ui.words.options import change_lines
from bot.ui.words.text import dotted, lines


def notices(view: TableView, style: Style) -> str:
    """The table's news, with a line for each item."""
    closing = _("🔒 The table closes after this round.") if view.closed and view.live else None
    return lines(closing, *(_notice(notice, view, style) for notice in view.notices))


def _notice(notice: Notice, view: TableView, style: Style) -> str | None:
    if style.terse and notice.people:
        return None
    names = style.names(notice.people) if notice.people else ""
    match notice.news:
        case News.RULES_CHANGED:
            assert notice.rules_before
            return _new_rules(notice.rules_before, view, style)
        case News.NEW_SEASON if view.live and view.live.number == notice.after_round:
            return _("🏁 **A new season has begun.** This hand is the last of the old one.")
        case News.NEW_SEASON:
            return _("🏁 **A new season has begun.**")
        case News.STARTED_AFRESH:
            return _("-# Back to the starting chips: {names}").format(names=names)
        case News.VOIDED:
            return _("⚠️ A technical problem cancelled the last round. Its bets were refunded.")
        case News.SEAT_LOST:
            return ngettext(
                "-# No bet from {names}, so no seat. Bet to sit back down.",
                "-# No bet from {names}, so no seat. Bet to sit back down.",
                len(notice.people),
            ).format(names=names)
        case News.SEAT_PASSED_ON:
            return ngettext(
                "-# Others are waiting, so the seat of {names} passes on after ten rounds.",
                "-# Others are waiting, so the seats of {names} pass on after ten rounds.",
                len(notice.people),
            ).format(names=names)
        case News.TOO_OFTEN_ABSENT:
            return ngettext(
                "-# {names} ran out of time twice running, and sits out for a while.",
                "-# {names} ran out of time twice running, and sit out for a while.",
                len(notice.people),
            ).format(names=names)
        case News.BETS_RETURNED:
            have_bet = {player.id for player in view.players if player.bet}
            if not (yet_to_bet := [each for each in notice.people if each.id not in have_bet]):
                return None
            return _("↩️ Bets went back to {names}.").format(names=style.names(yet_to_bet))
        case News.SEED_LAPSED:
            return ngettext(
                "-# New chain of secrets: {names}, your seed has lapsed. Set another with "
                "`/blackjack fair seed`.",
                "-# New chain of secrets: {names}, your seed has lapsed. Set another with "
                "`/blackjack fair seed`.",
                len(notice.people),
            ).format(names=names)
        case News.FIRST_DEALER:
            return _("🃏 {name} deals first.").format(name=names)
        case News.DEAL_WON:
            return _("🃏 {name} was dealt 21, and takes the deal!").format(name=names)
        case News.DEAL_NOT_COVERED:
            return _("🃏 {name} was dealt 21, but has too few chips to take the deal.").format(
                name=names
            )
        case News.DEAL_TERM_OVER:
            return _("🃏 The dealer's term is up, so {name} deals.").format(name=names)
        case News.DEALER_SHORT:
            return _("🃏 The dealer can't cover the bets, so {name} deals.").format(name=names)
        case News.DEALER_LEFT:
            return _("🃏 The dealer has left, so {name} deals.").format(name=names)
        case News.MINIMUM_BET:
            return _("-# ⏰ {name} ran out of time, and was bet the minimum.").format(name=names)
        case News.NEW_HOST:
            return _("-# The host has left. {name} hosts now.").format(name=names)


def _new_rules(before: Rules, view: TableView, style: Style) -> str | None:
    if not (changes := change_lines(before, view.rules)):  # They were changed back.
        return None
    waiting = view.live and view.live.round.rules != view.rules
    return lines(
        _("📝 **New rules from the next round**") if waiting else _("📝 **New rules**"),
        _("-# See `/blackjack rules`.") if style.terse else f"-# {dotted(*changes)}",
    )
