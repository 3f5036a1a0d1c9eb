"""A player's statistics."""

from bot.game.people import Person
from bot.game.stats import Stats
from bot.ui.layout.components import Layout, layout, picture
from bot.ui.player.coaching import PICTURE
from bot.ui.words.language import _, ngettext
from bot.ui.words.text import chips, dotted, lines, number, percent, signed, verbatim


def stats_layout(person: Person, stats: Stats, ungraded: int, *, with_picture: bool) -> Layout:
    title = _("## {name}'s statistics").format(name=verbatim(person.name))
    pending = _pending(ungraded) if ungraded else None
    if not stats.rounds:
        return layout(title, pending or _("No rounds yet. Start with `/blackjack play`."))
    losses = stats.rounds - stats.wins - stats.pushes
    streaks = dotted(_won(stats.best_streak), _lost(stats.worst_streak), _running(stats.streak))
    naturals = ngettext("{count} blackjack", "{count} blackjacks", stats.naturals).format(
        count=number(stats.naturals)
    )
    chart = picture(PICTURE, _("Actual and expected winnings, round by round"))
    return layout(
        lines(
            title,
            ngettext(
                "**{net}** in {rounds} round", "**{net}** in {rounds} rounds", stats.rounds
            ).format(net=signed(stats.net), rounds=number(stats.rounds)),
            dotted(_won(stats.wins), _tied(stats.pushes), _lost(losses)),
            dotted(naturals, _("biggest win {chips}").format(chips=chips(stats.biggest_win))),
            _("Streaks: {streaks}").format(streaks=streaks),
            _accuracy(stats),
            _("Expected from that play: {net}").format(net=signed(round(stats.expected))),
            _("Luck: **{net}**").format(net=signed(round(stats.luck))),
        ),
        chart if with_picture else None,
        pending,
    )


def _pending(rounds: int) -> str:
    return ngettext(
        "-# {rounds} more round still to be graded.",
        "-# {rounds} more rounds still to be graded.",
        rounds,
    ).format(rounds=number(rounds))


def _won(rounds: int) -> str:
    return ngettext("{rounds} won", "{rounds} won", rounds).format(rounds=number(rounds))


def _tied(rounds: int) -> str:
    return ngettext("{rounds} tied", "{rounds} tied", rounds).format(rounds=number(rounds))


def _lost(rounds: int) -> str:
    return ngettext("{rounds} lost", "{rounds} lost", rounds).format(rounds=number(rounds))


def _running(streak: int) -> str | None:
    rounds = abs(streak)
    if streak > 0:
        return ngettext("{rounds} won now", "{rounds} won now", rounds).format(rounds=rounds)
    if streak < 0:
        return ngettext("{rounds} lost now", "{rounds} lost now", rounds).format(rounds=rounds)
    return None


def _accuracy(stats: Stats) -> str:
    if not stats.decisions:
        return _("No unhinted decisions yet.")
    return ngettext(
        "Best move in **{share}** of {decisions} decision",
        "Best move in **{share}** of {decisions} decisions",
        stats.decisions,
    ).format(
        share=percent(stats.best_moves / stats.decisions, 1), decisions=number(stats.decisions)
    )
