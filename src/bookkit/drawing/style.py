"""The look of a panel."""

import textwrap

from cycler import cycler
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogFormatter, NullFormatter, ScalarFormatter

from bookkit.palette import CYCLE

# In points, and a figure has one pixel to the point.
WIDTH = 288
HEIGHT = 216
LEFT, RIGHT = 44, 10
ABOVE_AND_BELOW = 48
LETTER_WIDTH = 6.2

# Matplotlib reads these when a chapter draws on a panel, long after the panel was made.
style.use(
    {
        "axes.prop_cycle": cycler(color=[light for light, _ in CYCLE.values()]),
        "axes.edgecolor": "C7",
        "axes.facecolor": "none",
        "axes.formatter.limits": (-7, 10),
        "axes.formatter.useoffset": False,
        "axes.linewidth": 0.7,
        "axes.spines.right": False,
        "axes.spines.top": False,
        "axes.titlesize": 11,
        "boxplot.medianprops.color": "black",
        "font.size": 11,
        "grid.alpha": 0.25,
        "grid.color": "C7",
        "legend.borderaxespad": 0.3,
        "legend.borderpad": 0.2,
        "legend.columnspacing": 1.0,
        "legend.fontsize": 10,
        "legend.frameon": False,
        "legend.handlelength": 1.8,
        "legend.handletextpad": 0.5,
        "legend.labelspacing": 0.25,
        "lines.linewidth": 1.7,
        "lines.markersize": 5,
        "text.parse_math": False,
        **{f"{axis}tick.color": "C7" for axis in "xy"},
        **{f"{axis}tick.labelcolor": "black" for axis in "xy"},
        **{f"{axis}tick.labelsize": 10 for axis in "xy"},
        **{f"{axis}tick.major.size": 3 for axis in "xy"},
        **{f"{axis}tick.major.width": 0.7 for axis in "xy"},
    }
)


def blank_axes(height: float) -> Axes:
    """Return axes on a figure of their own. Their labels may hang above and below the figure."""
    inner_height = max(height * HEIGHT - ABOVE_AND_BELOW, height * HEIGHT / 3)
    canvas = Figure(figsize=(WIDTH / 72, inner_height / 72), dpi=72, frameon=False)
    return canvas.add_axes((LEFT / WIDTH, 0, 1 - (LEFT + RIGHT) / WIDTH, 1))


def tidy(ax: Axes) -> None:
    """Wrap long labels, and write ticks as the book writes numbers."""
    across = WIDTH - LEFT
    upward = ax.figure.bbox.height + ABOVE_AND_BELOW
    for label, room in (ax.title, across), (ax.xaxis.label, across), (ax.yaxis.label, upward):
        if "\n" not in label.get_text():
            label.set_text(textwrap.fill(label.get_text(), max(int(room / LETTER_WIDTH), 12)))
    for axis in ax.xaxis, ax.yaxis:
        formatter = axis.get_major_formatter()
        large = max(map(abs, axis.get_view_interval())) >= 10_000
        if isinstance(formatter, LogFormatter) or (type(formatter) is ScalarFormatter and large):
            axis.set_major_formatter(FuncFormatter(_plain_tick))
        if isinstance(axis.get_minor_formatter(), LogFormatter):
            axis.set_minor_formatter(NullFormatter())


def _plain_tick(value: float, _position: int) -> str:
    return f"{value:,.12g}".replace("-", "−")
