"""The leaderboard, and the winners of past seasons and weeks."""

from collections.abc import Callable

from bot.engine.reports import Board
from bot.engine.transaction import Transaction
from bot.features.seasons.winners import PastSeason
from bot.game.chips import PlayerId
from bot.store import servers
from bot.store.displays import Place
from bot.store.podiums import Podium, PodiumKind
from bot.store.scores import DECISIONS_TO_RANK, Order, Ranked
from bot.ui.layout.components import GOLD, Layout, button, layout, pager, row, separator
from bot.ui.layout.routes import Route
from bot.ui.table.menu import MenuButton
from bot.ui.table.style import PLAIN, Style
from bot.ui.words.currency import marked
from bot.ui.words.language import Phrase, _, ngettext, pgettext
from bot.ui.words.text import chips, lines, listed, medal, number, percent, signed

# Each starts with the member who asked for the message.
BOARD = Route[PlayerId, Order, bool, int]("board")
SEASON = Route[PlayerId, int, Order | None]("season")

ON_THE_PODIUM = 3
_LEADERBOARD = Phrase("Leaderboard", "button")
_SCORES: dict[Order, Callable[[int], str]] = {
    Order.BALANCE: lambda score: marked(chips(score)),
    Order.NET: lambda score: marked(signed(score)),
    Order.ACCURACY: lambda score: percent(score / 10_000, 1),
}
_HEADINGS = {
    Order.BALANCE: Phrase("Richest players"),
    Order.NET: Phrase("Biggest winnings"),
    # Translators: How often a player chose the best move.
    Order.ACCURACY: Phrase("Best accuracy"),
}


def menu_entry(tx: Transaction, place: Place, player: PlayerId) -> MenuButton | None:
    """The button that opens the leaderboard from a player's menu, unless it is switched off."""
    if not servers.economy(tx.db, place.server_id).leaderboard:
        return None
    return MenuButton(_LEADERBOARD, BOARD(player, Order.BALANCE, False, 0))


def leaderboard(board: Board, caller_id: int) -> Layout:
    names = PLAIN.among(each.person for each in (*board.rows, *filter(None, [board.own])))

    def page(index: int) -> str:
        return BOARD(caller_id, board.order, board.weekly, index)

    past = board.last_season and button(
        _("Past seasons"), SEASON(caller_id, board.last_season, None)
    )
    own_place = (
        _("Your place: {place}").format(place=_line(board.own, board.order, names))
        if board.own
        else _("-# You aren't on this board yet.")
    )
    return layout(
        _title(board),
        lines(*(_line(each, board.order, names) for each in board.rows))
        or _("Nobody is on this board yet. Be the first: `/bj 100`"),
        _accuracy_note() if board.order is Order.ACCURACY else None,
        *((separator(), own_place) if board.rows or board.own else ()),
        pager(
            page(board.page - 1) if board.page else None,
            page(board.page + 1) if board.more else None,
            (pgettext("page", "Previous"), pgettext("page", "Next")),
        ),
        row(past) if past else None,
    )


def announcement(podium: Podium) -> Layout:
    """The post that announces the winners of a season or a week."""
    more = _("-# A new season has started, and everyone starts from scratch: `/bj`")
    is_season = podium.kind is PodiumKind.SEASON
    title, *places = _podium(podium, None)
    return layout(title, _cheer(podium), *places, more if is_season else None, colour=GOLD)


def past_season(past: PastSeason, order: Order | None, caller_id: int) -> Layout:
    """A past season's winners by one order, or with no order, the first few by each."""

    def season(which: int | None) -> str | None:
        return SEASON(caller_id, which, order) if which else None

    labels = (pgettext("season", "Earlier"), pgettext("season", "Later"))
    this_season = button(_("This season"), BOARD(caller_id, order or Order.BALANCE, False, 0))
    return layout(
        *_podium(past.podium, order),
        None if order else _("-# For the top ten, add `season` and `by` to the command."),
        pager(season(past.earlier), season(past.later), labels),
        row(this_season),
        colour=GOLD,
    )


def _cheer(podium: Podium) -> str | None:
    """Congratulate a season's champions, or those who won the most in a week."""
    is_season, names = podium.kind is PodiumKind.SEASON, _names_on(podium)
    ranked = podium.places.get(Order.BALANCE if is_season else Order.NET, [])
    # In a week that everyone lost, the smallest loss comes first.
    winners = [names.name(each.person) for each in ranked if each.rank == 1 and each.score > 0]
    if not winners:
        return None
    if is_season:
        return ngettext(
            "### 🎉 {names} is the champion!", "### 🎉 {names} are the champions!", len(winners)
        ).format(names=listed(winners))
    return ngettext(
        "### 🎉 {names} wins the week!", "### 🎉 {names} win the week!", len(winners)
    ).format(names=listed(winners))


def _names_on(podium: Podium) -> Style:
    return PLAIN.among(each.person for ranked in podium.places.values() for each in ranked)


def _podium(podium: Podium, only: Order | None) -> list[str]:
    names = _names_on(podium)
    if podium.kind is PodiumKind.SEASON:
        title = _("## 🏆 Winners of season {number}").format(number=podium.number)
    else:
        title = _("## 🏆 Winners of the week")
    parts = [lines(title, _("-# Ended {date}").format(date=f"<t:{podium.ended_at}:D>"))]
    for order in [only] if only else filter(podium.places.get, Order):
        ranked = podium.places.get(order, [])
        shown = (r for i, r in enumerate(ranked) if only or i < ON_THE_PODIUM or r.rank == 1)
        places = lines(*(_line(each, order, names) for each in shown)) or _("Nobody was ranked.")
        parts.append(f"**{_HEADINGS[order]}**\n{places}")
    if podium.kind is PodiumKind.SEASON:
        parts.append(
            _("-# Only members who played in the season are ranked. Tournaments count too.")
        )
    return parts


def _line(ranked: Ranked, order: Order, names: Style) -> str:
    return f"{medal(ranked.rank)} {names.name(ranked.person)} · **{_SCORES[order](ranked.score)}**"


def _title(board: Board) -> str:
    match board.order:
        case Order.BALANCE:
            return _("## Richest players right now")
        case Order.NET if board.weekly:
            return _("## Biggest winnings this week")
        case Order.NET if board.has_seasons:
            return _("## Biggest winnings this season")
        case Order.NET:
            return _("## Biggest winnings of all time")
        case Order.ACCURACY if board.weekly:
            return _("## Best accuracy this week")
        case Order.ACCURACY if board.has_seasons:
            return _("## Best accuracy this season")
        case Order.ACCURACY:
            return _("## Best accuracy of all time")


def _accuracy_note() -> str:
    return _(
        "-# How often each player chose the best move. To be ranked, make {decisions} moves "
        "without a hint. More moves rank higher, so 59 of 60 beats 20 of 20."
    ).format(decisions=number(DECISIONS_TO_RANK))
