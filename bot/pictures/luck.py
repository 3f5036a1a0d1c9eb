"""A player's winnings beside what their play was worth on average."""

from matplotlib.ticker import EngFormatter, MaxNLocator

from bot.game.chips import CHIP
from bot.game.stats import Stats
from bot.pictures.canvas import FAINT, INK, as_png, new_figure
from bot.pictures.labels import LuckLabels


def draw(stats: Stats, labels: LuckLabels) -> bytes:
    points = stats.points()
    rounds = [point.rounds for point in points]
    actual = [point.net / CHIP for point in points]
    expected = [point.expected / CHIP for point in points]

    figure = new_figure(3.0)
    axes = figure.add_subplot()
    axes.axhline(0, color="#c4c8ce", linewidth=0.8)
    axes.fill_between(
        rounds, actual, expected, color="#0b5fa5", alpha=0.12, lw=0, label=labels.luck
    )
    axes.plot(rounds, actual, color="#0b5fa5", linewidth=2, label=labels.actual)
    axes.plot(rounds, expected, color=INK, linewidth=1.5, linestyle="--", label=labels.expected)
    axes.set_title(labels.title, loc="left", weight="bold")
    axes.set_xlabel(labels.rounds, color=FAINT)
    axes.margins(x=0)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    if max(map(abs, actual + expected)) >= 10_000:
        axes.yaxis.set_major_formatter(EngFormatter(sep=""))
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    return as_png(figure)
