"""Pages of a member's ledger and of the admins' log, newest first."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from bot.engine.reports import PAGE
from bot.game.chips import PlayerId
from bot.store.acts import Act
from bot.store.journal import NEWEST, Entry
from bot.ui.layout.components import (
    Layout,
    layout,
    pager,
)
from bot.ui.layout.routes import Route
from bot.ui.words.journal import act_in_words, details_in_words, reason_in_words
from bot.ui.words.text import dotted, fitting, lines, signed, verbatim

LEDGER = Route[PlayerId, int]("ledger")
LOG = Route[int]("log")

Row = TypeVar("Row", Act, Entry)


def ledger_layout(player: PlayerId, entries: Sequence[Entry], before: int) -> Layout:
    def line(entry: Entry) -> str:
        gained = (entry.target_kind, entry.target_owner) == ("wallet", player)
        other = entry.source_name if gained else entry.target_name
        detail = dotted(
            f"<t:{entry.at}:f>",
            entry.round and f"round {entry.round}",
            entry.admin_name and f"by {verbatim(entry.admin_name)}",
            entry.admin_reason and verbatim(entry.admin_reason),
        )
        what = reason_in_words(entry.reason)
        if entry.source_owner != entry.target_owner and other:
            what += f" {'from' if gained else 'to'} {verbatim(other)}"
        return f"**{signed(entry.amount if gained else -entry.amount)}** {what}\n-# {detail}"

    return _page(f"## Ledger of <@{player}>", entries, line, partial(LEDGER, player), before)


def log_layout(acts: Sequence[Act], before: int) -> Layout:
    def line(act: Act) -> str:
        subject = f"<@{act.subject_id}>" if act.subject_id else None
        what = dotted(
            act_in_words(act),
            "a former player" if act.subject_id == 0 else subject,
            _with_mentions(verbatim(details)) if (details := details_in_words(act)) else None,
        )
        why = dotted(f"<t:{act.at}:f>", act.reason and verbatim(act.reason))
        return f"**{verbatim(act.admin_name)}** {what}\n-# {why}"

    return _page("## Admin log", acts, line, LOG, before)


def _with_mentions(detail: str) -> str:
    return re.sub(r"role (\d+)", r"<@&\1>", re.sub(r"channel (\d+)", r"<#\1>", detail))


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
    return layout(title, lines(*shown) or "Nothing yet.", pager(newest, older, ("Newest", "Older")))
