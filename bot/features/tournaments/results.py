"""The messages that show a tournament's result, its chart and past winners."""

from collections.abc import Sequence
from itertools import zip_longest

from bot.pictures.labels import StackLabels, StackLine
from bot.store.podiums import Podium
from bot.store.scores import Order, Ranked
from bot.ui.layout.components import (
    GOLD,
    Layout,
    Picture,
    layout,
)
from bot.ui.table.style import PLAIN
from bot.ui.words.currency import money
from bot.ui.words.language import _, ngettext, pgettext
from bot.ui.words.text import (
    chips,
    dotted,
    lines,
    listed,
    medal,
)


def result(podium: Podium, picture: Picture | None) -> Layout:
    """The message that announces a tournament's winners."""
    past = _("Past winners: `/blackjack tournament standings`")
    return layout(
        f"## 🏆 {winners_line(podium)}",
        places(podium, len(podium.places[Order.NET])),
        picture.component() if picture else None,
        f"-# {dotted(_title(podium), past)}",
        colour=GOLD,
        picture=picture,
    )


def winners_line(podium: Podium) -> str:
    """The sentence that names the winner, or everyone who tied for first place."""
    placed = podium.places[Order.NET]
    names = PLAIN.among(each.person for each in placed)
    winners = [names.name(each.person) for each in placed if each.rank == 1]
    return ngettext(
        "{names} wins the tournament!", "{names} win the tournament!", len(winners)
    ).format(names=listed(winners))


def stack_chart(podium: Podium, stacks: Sequence[Sequence[int]]) -> tuple[StackLabels, str]:
    """The labels for a chart of the finalists' stacks, and the chart's description."""
    finalists = podium.places[Order.BALANCE]
    names = PLAIN.among(each.person for each in finalists)
    drawn = tuple(
        StackLine(each.rank, names.unescaped_name(each.person), tuple(course))
        for each, course in zip(finalists, stacks, strict=False)
    )
    title = _("Stacks during the final")
    ends = ", ".join(f"{line.name} {chips(line.stacks[-1])}" for line in drawn)
    description = _("A chart of the stacks during the final. At the end: {stacks}").format(
        stacks=ends
    )
    return StackLabels(title=title, hands=pgettext("chart", "Hands"), lines=drawn), description


def past_winners(results: Sequence[Podium]) -> Layout:
    def entry(podium: Podium) -> str:
        when = dotted(_title(podium), f"<t:{podium.ended_at}:D>")
        return lines(places(podium, 1), f"-# {when}")

    return layout(
        _("## Past winners"),
        lines(*map(entry, results)) or _("No tournament has been played here yet."),
        colour=GOLD,
    )


def places(podium: Podium, down_to: int) -> str:
    """List the places down to rank `down_to`. Anyone who did not play the final shows no stack."""
    prizes, stacks = podium.places[Order.NET], podium.places[Order.BALANCE]
    names = PLAIN.among(each.person for each in prizes)

    def line(won: Ranked, stack: Ranked | None) -> str:
        who = f"{medal(won.rank)} {names.name(won.person)}"
        if stack:
            # Translators: The tournament chips that a player finished with.
            finish = _("stack {amount}").format(amount=chips(stack.score))
        else:
            finish = _("didn't play the final")
        if not won.score:
            return dotted(who, finish)
        prize = _("{name} wins **{prize}**").format(name=who, prize=money(won.score))
        return lines(prize, f"-# {finish}")  # A phone's line cannot hold both.

    return lines(
        *(line(won, stack) for won, stack in zip_longest(prizes, stacks) if won.rank <= down_to)
    )


def _title(podium: Podium) -> str:
    return _("Tournament {number}").format(number=podium.number)
