"""The figures that recur in the book. Each function draws on the matplotlib axes it is given.

Colors are places in matplotlib's color cycle, so they follow the style in force.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from estimation import Absolute, Huber, Loss, Quantile, Squared, average_loss, fit_constant
from estimation.losses import LossFunction

DATA = "C7"
HIGHLIGHT = "C4"

_STYLES: dict[type, tuple[str, Any, str]] = {
    Squared: ("C0", "-", "squared"),
    Absolute: ("C1", "--", "absolute"),
    Huber: ("C2", "-.", "Huber"),
    Quantile: ("C3", (0, (1.5, 1)), "pinball"),
}


def style(loss: LossFunction, **changes: Any) -> dict[str, Any]:
    """The color, line style and label that a loss keeps in every figure, with any ``changes``.

    Examples
    --------
    >>> style(Absolute(), label="MAE")
    {'color': 'C1', 'linestyle': '--', 'label': 'MAE'}
    """
    color, linestyle, label = _STYLES.get(type(loss), ("black", "-", "your loss"))
    return {"color": color, "linestyle": linestyle, "label": label, **changes}


def guide(ax: Axes, x: float | None = None, y: float | None = None) -> None:
    """Draw a faint vertical line at ``x``, a horizontal one at ``y``, or both."""
    if x is not None:
        ax.axvline(x, color=DATA, linewidth=0.8, linestyle=":", zorder=1)
    if y is not None:
        ax.axhline(y, color=DATA, linewidth=0.8, linestyle=":", zorder=1)


def rug(ax: Axes, values: ArrayLike, height: float = 0.05, **line: Any) -> None:
    """Mark each value with a tick on the horizontal axis, ``height`` of the axes tall."""
    ticks = np.asarray(values, dtype=float).reshape(-1, 1)
    # One line with gaps is far lighter on a page than a line for each tick.
    xs = (ticks * [1, 1, np.nan]).ravel()
    ys = np.tile([0, height, np.nan], len(ticks))
    line = {"color": "black", "linewidth": 0.7, "alpha": 0.7, **line}
    ax.plot(xs, ys, transform=ax.get_xaxis_transform(), scaley=False, **line)


def histogram(ax: Axes, values: ArrayLike, edges: ArrayLike, smooth: bool = False) -> None:
    """Draw a histogram on the density scale; with ``smooth``, add a density curve and a rug."""
    sample = np.asarray(values, dtype=float)
    counts, bins = np.histogram(sample, np.asarray(edges))
    ax.stairs(counts / (sample.size * np.diff(bins)), bins, fill=True, color=DATA, alpha=0.45)
    if smooth:
        from scipy.stats import gaussian_kde

        grid = np.linspace(bins[0], bins[-1], 200)
        ax.plot(grid, gaussian_kde(sample)(grid), color=HIGHLIGHT)
        rug(ax, sample)


def loss_curve(
    ax: Axes, thetas: ArrayLike, y: ArrayLike, loss: LossFunction, divide: float = 1, **line: Any
) -> None:
    """Draw the constant model's average loss over ``thetas``, and mark its minimizers.

    The heights are divided by ``divide``, so that curves of different sizes can share axes.
    """
    fit = fit_constant(y, loss)
    grid = _with_corners(thetas, y)
    line = style(loss, **line)
    ax.plot(grid, average_loss(grid, y, loss) / divide, **line)
    lowest = [fit.average_loss / divide] * 2
    ax.plot(fit.minimizers, lowest, "o-", color=line["color"], linewidth=4, clip_on=False)


def slope_curve(ax: Axes, thetas: ArrayLike, y: ArrayLike, loss: Loss, **line: Any) -> None:
    """Draw the derivative of the constant model's average loss, with a gap at each jump."""
    grid = _with_corners(thetas, y)
    slopes = np.array([np.mean(loss.derivative(y, theta)) for theta in grid])
    if isinstance(loss, Absolute | Quantile):
        slopes[np.isin(grid, np.asarray(y))] = np.nan
    guide(ax, y=0)
    ax.plot(grid, slopes, **style(loss, **line))


def scatter(ax: Axes, x: ArrayLike, y: ArrayLike, **line: Any) -> None:
    """Draw the observations as dots, smaller and fainter when there are many."""
    many = np.size(x) > 60
    line = {"color": DATA, "markersize": 3.5 if many else 5, "alpha": 0.6 if many else 1, **line}
    ax.plot(x, y, "o", markeredgewidth=0, **line)


def residual_plot(ax: Axes, x: ArrayLike, residuals: ArrayLike) -> None:
    """Draw residuals against ``x``, around a line at zero."""
    guide(ax, y=0)
    scatter(ax, x, residuals)


def box_plots(ax: Axes, groups: Mapping[str, ArrayLike]) -> None:
    """Draw one box plot for each named group, at 0, 1, 2 and so on."""
    gray = {"color": DATA}
    ax.boxplot(
        [np.asarray(values) for values in groups.values()],
        positions=range(len(groups)),
        tick_labels=list(groups),
        widths=0.45,
        boxprops=gray,
        whiskerprops=gray,
        capprops=gray,
        medianprops=gray,
        flierprops={"markersize": 3.5, "markerfacecolor": DATA, "markeredgewidth": 0},
    )


def _with_corners(thetas: ArrayLike, y: ArrayLike) -> np.ndarray:
    """Add the observations to a grid, since that is where a curve can have a corner."""
    grid, values = np.asarray(thetas, dtype=float), np.asarray(y, dtype=float)
    if values.size > grid.size:
        return grid
    return np.union1d(grid, values[(grid.min() <= values) & (values <= grid.max())])
