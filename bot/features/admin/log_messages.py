"""Pages of a member's ledger and of the admins' log, newest first."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from bot.engine.reports import PAGE, LedgerLine
from bot.features.admin.log_words import REASONS, action_in_words, details_in_words
from bot.game.chips import PlayerId, Reason
from bot.game.refusals import Refusal
from bot.store.audit_log import AdminAction
from bot.store.ledger_reports import NEWEST, LedgerEntry
from bot.ui.layout.components import (
    BLURPLE,
    Layout,
    layout,
    pager,
)
from bot.ui.layout.routes import Route
from bot.ui.words.currency import marked
from bot.ui.words.language import _, pgettext
from bot.ui.words.refusals import explain
from bot.ui.words.text import (
    chips,
    dotted,
    fitting,
    lines,
    sentences,
    signed,
    verbatim,
)

LEDGER = Route[PlayerId, int]("ledger")
LOG = Route[int]("log")

Row = TypeVar("Row", AdminAction, LedgerLine)


def ledger_layout(player: PlayerId, entries: Sequence[LedgerLine], before: int) -> Layout:
    def line(row: LedgerLine) -> str:
        entry, change = row.entry, row.entry.change_for(player)
        detail = dotted(
            f"<t:{entry.at}:f>",
            entry.round and _("round {id}").format(id=entry.round),
            entry.admin_name and _("by {admin}").format(admin=verbatim(entry.admin_name)),
            entry.admin_reason and verbatim(entry.admin_reason),
        )
        what = dotted(
            _reason(entry, gained=change > 0),
            _("balance {chips}").format(chips=marked(chips(row.balance))),
        )
        return f"**{signed(change)}** {what}\n-# {detail}"

    title = _("## Ledger of {member}").format(member=f"<@{player}>")
    return _page(title, entries, line, partial(LEDGER, player), before)


def log_layout(actions: Sequence[AdminAction], before: int, warning: str | None) -> Layout:
    return _page(lines(_("## Admin log"), warning), actions, log_entry, LOG, before)


def log_post(actions: Sequence[AdminAction]) -> tuple[Layout, int]:
    """A post of as many of the actions as fit in a message, and the id of the last of those."""
    shown = fitting(map(log_entry, actions))
    return layout(lines(*shown), colour=BLURPLE), actions[len(shown) - 1].id


def log_is_behind(channel_id: int) -> str:
    """The warning that some actions have not reached the log channel."""
    return _(
        "⚠️ I couldn't post some actions in {channel}. I'll catch up when I can post there, or "
        "when you choose another channel with `/blackjack-admin posts log`."
    ).format(channel=f"<#{channel_id}>")


def role_not_given(refusal: Refusal) -> Layout:
    return layout(role_warning(refusal), colour=BLURPLE)


def role_warning(refusal: Refusal) -> str:
    return sentences(_("⚠️ I can't pass on the champion's role."), explain(refusal))


def log_entry(action: AdminAction) -> str:
    why = dotted(f"<t:{action.at}:f>", action.reason and verbatim(action.reason))
    return lines(action_in_words(action), details_in_words(action, mentions=True), f"-# {why}")


def _reason(entry: LedgerEntry, *, gained: bool) -> str:
    other = entry.source_name if gained else entry.target_name
    if entry.reason is not Reason.GIFT or not other:
        return str(REASONS[entry.reason])
    if gained:
        return _("gift from {name}").format(name=verbatim(other))
    return _("gift to {name}").format(name=verbatim(other))


def _page(
    title: str,
    rows: Sequence[Row],
    line: Callable[[Row], str],
    page_before: Callable[[int], str],
    before: int,
) -> Layout:
    shown = fitting(map(line, rows[:PAGE]))
    older = page_before(rows[len(shown) - 1].id) if len(shown) < len(rows) else None
    newest = page_before(NEWEST) if before != NEWEST else None
    labels = (pgettext("page", "Newest"), pgettext("page", "Older"))
    return layout(title, lines(*shown) or _("Nothing yet."), pager(newest, older, labels))
