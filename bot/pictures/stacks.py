"""The finalists' stacks, hand by hand."""

from matplotlib import font_manager
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from bot.game.chips import CHIP
from bot.pictures.canvas import FAINT, as_png, new_figure
from bot.pictures.labels import StackLabels

# Okabe and Ito's colours, which colour-blind readers can tell apart. Each has its own marker too.
_COLOURS = ("#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
_MARKERS = "osD^vPX"
_LONGEST_NAME = 14


def draw(labels: StackLabels) -> bytes:
    figure = new_figure(3.6)
    axes = figure.add_subplot()
    font = font_manager.get_font(font_manager.findfont(font_manager.FontProperties()))
    for line, colour, marker in zip(labels.lines, _COLOURS, _MARKERS, strict=False):
        name = "".join(letter for letter in line.name if font.get_char_index(ord(letter)))
        axes.plot(
            [stack / CHIP for stack in line.stacks],
            color=colour,
            marker=marker,
            markersize=3.5,
            linewidth=2.4 if line.rank == 1 else 1.2,
            zorder=10 - line.rank,
            label=f"{line.rank}. {name[:_LONGEST_NAME]}",
        )
    axes.set_title(labels.title, loc="left", weight="bold")
    axes.set_xlabel(labels.hands, color=FAINT)
    axes.xaxis.set_major_locator(MaxNLocator(10, integer=True))
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:.0f}"))
    axes.spines[["top", "right"]].set_visible(False)
    legend = figure.legend(loc="outside lower center", ncols=2, frameon=False)
    for text in legend.get_texts():
        text.set_parse_math(False)  # A name may have dollar signs.
    return as_png(figure)
