"""News that the table shows under its status."""

from bot.game.people import Person
from bot.game.rules import Rules
from bot.game.table.notices import News, Notice
from bot.game.table.view import TableView
from bot.ui.table.style import Style
from bot.ui.words.language import _, ngettext
from bot.ui.words.options import change_lines
from bot.ui.words.text import dotted, lines

_NAME_THE_DEALER = (
    News.FIRST_DEALER,
    News.DEAL_WON,
    News.DEAL_TERM_OVER,
    News.DEALER_SHORT,
    News.DEALER_LEFT,
)


def notices(view: TableView, style: Style) -> str:
    """The table's news, with a line for each item."""
    closing = _("🔒 The table closes after this round.") if view.closed and view.live else None
    return lines(closing, *(_notice(notice, view, style) for notice in view.notices))


def _still_holds(news: News, person: Person, view: TableView) -> bool:
    """Whether a notice is still true of someone whom it names."""
    player = view.player(person.id)
    is_back = (player and not player.leaving) or any(each.id == person.id for each in view.line)
    match news:
        case News.SEAT_LOST | News.TOO_OFTEN_ABSENT:
            return not is_back
        case News.SEAT_PASSED_ON:
            return bool(view.line or view.called()) and not is_back
        case News.BETS_RETURNED:
            return not (player and player.bet)
        case News.SEED_LAPSED:
            return person.id not in view.seeded
        case _ if news in _NAME_THE_DEALER:
            return bool(view.home and view.home.dealer and view.home.dealer.id == person.id)
    return True


def _notice(notice: Notice, view: TableView, style: Style) -> str | None:
    people = [person for person in notice.people if _still_holds(notice.news, person, view)]
    if notice.people and (style.terse or not people):
        return None
    names = style.names(people) if people else ""
    match notice.news:
        case News.RULES_CHANGED:
            assert notice.rules_before
            return _new_rules(notice.rules_before, view, style)
        case News.NEW_SEASON if view.live and view.live.number == notice.after_round:
            return _("🏁 **A new season has started!** This hand still counts for the old season.")
        case News.NEW_SEASON:
            return _("🏁 **A new season has started!**")
        case News.PLAYER_RESET:
            return _("-# Back to the starting balance: {names}").format(names=names)
        case News.VOIDED:
            return _("⚠️ A technical problem cancelled the last round. All bets were refunded.")
        case News.SEAT_LOST:
            return ngettext(
                "-# {names} sat this one out. Bet to join again.",
                "-# {names} sat this one out. Bet to join again.",
                len(people),
            ).format(names=names)
        case News.SEAT_PASSED_ON:
            return ngettext(
                "-# Others are waiting, so {names} gives up their seat after ten rounds.",
                "-# Others are waiting, so {names} give up their seats after ten rounds.",
                len(people),
            ).format(names=names)
        case News.TOO_OFTEN_ABSENT:
            return ngettext(
                "-# {names} ran out of time twice in a row and sits out for a while.",
                "-# {names} ran out of time twice in a row and sit out for a while.",
                len(people),
            ).format(names=names)
        case News.BETS_RETURNED:
            return _("↩️ Bets were refunded to {names}.").format(names=names)
        case News.SEED_LAPSED:
            return ngettext(
                "-# {names}, your seed has expired. Set a new seed with `/blackjack fair seed`.",
                "-# {names}, your seed has expired. Set a new seed with `/blackjack fair seed`.",
                len(people),
            ).format(names=names)
        case News.FIRST_DEALER:
            return _("🃏 {name} deals first.").format(name=names)
        case News.DEAL_WON:
            return _("🃏 {name} was dealt 21 and becomes the dealer!").format(name=names)
        case News.DEAL_NOT_COVERED:
            return _("🃏 {name} was dealt 21, but needs more chips to be the dealer.").format(
                name=names
            )
        case News.DEAL_TERM_OVER:
            return _("🃏 It's time for a new dealer: {name}.").format(name=names)
        case News.DEALER_SHORT:
            return _("🃏 The dealer can't pay the bets, so {name} deals now.").format(name=names)
        case News.DEALER_LEFT:
            return _("🃏 The dealer left, so {name} deals now.").format(name=names)
        case News.MINIMUM_BET:
            return _("-# ⏰ {name} ran out of time and bets the minimum.").format(name=names)
        case News.FEWER_HANDS:
            return _fewer_hands(view)
        case News.NEW_HOST:
            return _("-# The host left. {name} is the new host.").format(name=names)


def _fewer_hands(view: TableView) -> str | None:
    """Why the round in play has fewer hands than its player chose."""
    if not view.live:
        return None
    round = view.live.round
    if (len(round.seats) + 1) * round.rules.min_bet > round.rules.max_bet:
        return _("-# You have fewer hands this round. The table's maximum bet allows no more.")
    return _("-# You have fewer hands this round. Your balance covers no more.")


def _new_rules(before: Rules, view: TableView, style: Style) -> str | None:
    if not (changes := change_lines(before, view.rules)):  # They were changed back.
        return None
    waiting = view.live and view.live.round.rules != view.rules
    return lines(
        _("📝 **New rules from the next round**") if waiting else _("📝 **New rules**"),
        _("-# See `/blackjack rules`.") if style.terse else f"-# {dotted(*changes)}",
    )
