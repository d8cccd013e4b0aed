"""The look of a panel."""

import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from inspect import getmembers_static, isfunction
from typing import Any

from cycler import cycler
from matplotlib import RcParams, rcParams
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogFormatter, NullFormatter, ScalarFormatter

from bookkit.palette import CYCLE, PAPER

# In points, and a figure has one pixel to the point.
WIDTH = 288
HEIGHT = 216
LEFT, RIGHT = 44, 10
ABOVE_AND_BELOW = 48
LETTER_WIDTH = 6.2

SETTINGS: dict[Any, Any] = {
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
_CHECKED = dict(RcParams(SETTINGS))


@contextmanager
def book_style() -> Iterator[None]:
    """Put the book's settings in force for a while, as ``rc_context`` would far more slowly."""
    before = {name: dict.__getitem__(rcParams, name) for name in _CHECKED}
    dict.update(rcParams, _CHECKED)
    try:
        yield
    finally:
        dict.update(rcParams, before)


def _styled(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def call(*args: Any, **kwargs: Any) -> Any:
        if dict.__getitem__(rcParams, "axes.prop_cycle") is _CHECKED["axes.prop_cycle"]:
            return method(*args, **kwargs)
        with book_style():
            return method(*args, **kwargs)

    return call


class Panel(Axes):
    """Axes that keep the book's style to themselves.

    Matplotlib reads its settings whenever something is drawn on axes, and has one set of them for
    the whole program. So the book's are in force during each call of a panel, and at no other time.
    """

    def _update_title_position(self, renderer: Any) -> None:
        # This measures every tick, which is slow, and needless with nothing above the axes.
        if self.child_axes or len(self.figure.axes) > 1 or self.xaxis.get_tick_params()["labeltop"]:
            super()._update_title_position(renderer)  # type: ignore[misc]


for _name, _method in getmembers_static(Axes, isfunction):
    if not _name.startswith("_"):
        setattr(Panel, _name, _styled(_method))


@book_style()
def blank_axes(height: float) -> Axes:
    """Return axes on a figure of their own. Their labels may hang above and below the figure."""
    inner_height = max(height * HEIGHT - ABOVE_AND_BELOW, height * HEIGHT / 3)
    canvas = Figure(figsize=(WIDTH / 72, inner_height / 72), dpi=72, frameon=False)
    return canvas.add_axes(Panel(canvas, (LEFT / WIDTH, 0, 1 - (LEFT + RIGHT) / WIDTH, 1)))


def stand_ins() -> dict[str, str]:
    """Map the colors that "C0" to "C7" mean outside the book's style to the book's own.

    A patch that is made first, and added to a panel later, has those.
    """
    found = {to_hex(name.upper()): PAPER[name] for name in reversed(CYCLE)}
    return {color: ours for color, ours in found.items() if color not in PAPER.values()}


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
