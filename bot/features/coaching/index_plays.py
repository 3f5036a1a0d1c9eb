"""The page of `/blackjack strategy` that lists a game's Hi-Lo index plays."""

from collections.abc import Callable, Sequence

from bot.features.coaching.chart_words import chart_key
from bot.features.coaching.glossary import glossary_button
from bot.game.rules import Rules
from bot.game.spots import INSURANCE
from bot.odds.results import IndexPlay
from bot.odds.rules import has_index_plays, indices_fit_longer_hands
from bot.ui.layout.components import Component, Layout, button, layout, pager, row, separator
from bot.ui.layout.routes import Route
from bot.ui.words.advice import (
    capitalized,
    index_rule,
    no_index_plays,
    short_deck_note,
    spot_in_words,
)
from bot.ui.words.language import _, pgettext
from bot.ui.words.options import headline
from bot.ui.words.text import dotted, lines, percent, sentences
from bot.ui.words.vocabulary import vocabulary_of

# With `chart_key`, and whether the table's shoe lasts from one round to the next.
INDEX_PLAYS = Route[str, bool]("index-plays")
INDEX_PAGE = Route[str, int]("index-page")  # With `chart_key`, and how many plays to skip.

PLAYS_A_PAGE = 9
_SMALLEST_SHARE_SHOWN = 0.001


def index_plays_button(rules: Rules) -> Component:
    # Translators: A card counter's term: the moves that change with the count.
    label = pgettext("button", "Index plays")
    return button(label, INDEX_PLAYS(chart_key(rules), rules.penetration > 0))


def why_no_index_plays(rules: Rules, *, shoe_lasts: bool) -> Layout | None:
    """The page for a table at which index plays are of no use, or None if they are."""
    if not has_index_plays(rules):
        return layout(_title(), no_index_plays(rules))
    if shoe_lasts:
        return None
    return layout(
        _title(),
        _(
            "This table shuffles before every round, so there is nothing to count. Basic strategy "
            "is all you need here."
        ),
        _("-# To learn card counting, try `/blackjack train drill:count`."),
    )


def index_page(
    plays: Sequence[IndexPlay], rules: Rules, start: int, page_from: Callable[[int], str]
) -> Layout:
    """The plays from position `start`. `page_from` gives the id of a button to another page."""
    end, whole = start + PLAYS_A_PAGE, sum(play.worth for play in plays)
    introduction = _(
        "These moves change with the Hi-Lo **true count**. The most valuable come first. For every "
        "other hand, follow basic strategy."
    )
    entries = (
        _entry(place, play, play.worth / whole, rules)
        for place, play in enumerate(plays[start:end], start + 1)
    )
    return layout(
        lines(_title(), None if start else introduction),
        separator(),
        "\n\n".join(entries),
        separator(),
        lines(f"-# {_method(rules)}", short_deck_note(rules), f"-# {headline(rules)}"),
        pager(
            page_from(max(0, start - PLAYS_A_PAGE)) if start else None,
            page_from(end) if end < len(plays) else None,
            (pgettext("page", "Back"), pgettext("page", "More")),
        ),
        row(glossary_button()),
    )


def _title() -> str:
    return _("## Index plays")


def _entry(place: int, play: IndexPlay, share: float, rules: Rules) -> str:
    hand = _("insurance") if play.spot == INSURANCE else spot_in_words(play.spot, rules)
    # Translators: The move to make when the true count is lower.
    below = _("Lower: {move}").format(move=vocabulary_of(rules).move(play.below))
    # Translators: One play's share of what all the index plays gain together.
    worth = _("worth {share}").format(share=percent(share, 0 if share >= 0.01 else 1))
    return lines(
        f"**{place} · {capitalized(hand)}**",
        index_rule(play, rules),
        f"-# {dotted(below, worth if share >= _SMALLEST_SHARE_SHOWN else None)}",
    )


def _method(rules: Rules) -> str:
    return sentences(
        _("Worth is a play's share of what all the plays gain together."),
        _("Count your own cards and the upcard too."),
        None
        if indices_fit_longer_hands(rules)
        else _("With three cards or more, follow basic strategy."),
    )
