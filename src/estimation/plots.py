"""The figures that recur in the book. Each function draws on the matplotlib axes it is given.

Colors are places in matplotlib's color cycle, so they follow the style in force.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from estimation._tables import Array, as_array, as_count, check_column, check_points
from estimation.average_losses import average_loss
from estimation.constant import fit_constant
from estimation.loss import LossFunction, as_loss
from estimation.losses import Absolute, Biweight, Expectile, Huber, LogLoss, Quantile, Squared

DATA = "C7"
HIGHLIGHT = "C4"

_STYLES: dict[type, tuple[str, Any, str]] = {
    Squared: ("C0", "-", "squared"),
    Absolute: ("C1", "--", "absolute"),
    Huber: ("C2", "-.", "Huber"),
    Quantile: ("C3", (0, (1.5, 1)), "pinball"),
    Expectile: ("C5", (0, (5, 1, 1, 1, 1, 1)), "expectile"),
    Biweight: ("C6", (0, (7, 2)), "biweight"),
    LogLoss: ("C4", (0, (3, 1)), "log"),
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


def new_axes() -> Axes:
    """Return the axes of a new figure, which a notebook shows and ``plt.show()`` opens."""
    from matplotlib import pyplot

    return pyplot.subplots(layout="constrained")[1]


def guide(ax: Axes, x: float | None = None, y: float | None = None) -> None:
    """Draw a faint vertical line at ``x``, a horizontal one at ``y``, or both."""
    if x is not None:
        ax.axvline(x, color=DATA, linewidth=0.8, linestyle=":", zorder=1)
    if y is not None:
        ax.axhline(y, color=DATA, linewidth=0.8, linestyle=":", zorder=1)


def rug(ax: Axes, values: ArrayLike, height: float = 0.05, **line: Any) -> None:
    """Mark each value with a tick on the horizontal axis, ``height`` of the axes tall."""
    check_points(values=values)
    ticks = np.asarray(values, dtype=float).reshape(-1, 1)
    # One line with gaps is far lighter on a page than a line for each tick.
    xs = (ticks * [1, 1, np.nan]).ravel()
    ys = np.tile([0, height, np.nan], len(ticks))
    line = {"color": "black", "linewidth": 0.7, "alpha": 0.7, **line}
    ax.plot(xs, ys, transform=ax.get_xaxis_transform(), scaley=False, **line)


def histogram(ax: Axes, values: ArrayLike, edges: ArrayLike, smooth: bool = False) -> None:
    """Draw a histogram on the density scale; with ``smooth``, add a density curve and a rug."""
    sample = check_column(values, "values")
    counts, bins = np.histogram(
        sample, as_array(edges, "edges") if np.ndim(edges) else as_count(edges, "edges", 1)
    )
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


def slope_curve(ax: Axes, thetas: ArrayLike, y: ArrayLike, loss: LossFunction, **line: Any) -> None:
    """Draw the derivative of the constant model's average loss, with a gap at each jump."""
    known, grid, y = as_loss(loss), _with_corners(thetas, y), check_column(y)
    slopes = np.array([np.mean(known.derivative(y, theta)) for theta in grid])
    if not known.smooth:
        slopes[np.isin(grid, y)] = np.nan
    guide(ax, y=0)
    ax.plot(grid, slopes, **style(loss, **line))


def scatter(ax: Axes, x: ArrayLike, y: ArrayLike, **line: Any) -> None:
    """Draw the observations as dots, smaller and fainter when there are many."""
    check_points(x=x, y=y)
    many = np.size(x) > 60
    line = {"color": DATA, "markersize": 3.5 if many else 5, "alpha": 0.6 if many else 1, **line}
    ax.plot(x, y, "o", markeredgewidth=0, **line)


def residual_plot(ax: Axes, x: ArrayLike, residuals: ArrayLike) -> None:
    """Draw residuals against ``x``, around a line at zero."""
    check_points(x=x, residuals=residuals)
    guide(ax, y=0)
    scatter(ax, x, residuals)


def box_plots(ax: Axes, groups: Mapping[str, ArrayLike]) -> None:
    """Draw one box plot for each named group, at 0, 1, 2 and so on."""
    gray = {"color": DATA}
    ax.boxplot(
        [check_column(values, f"The group {name!r}") for name, values in groups.items()],
        positions=range(len(groups)),
        tick_labels=list(groups),
        widths=0.45,
        boxprops=gray,
        whiskerprops=gray,
        capprops=gray,
        medianprops=gray,
        flierprops={"markersize": 3.5, "markerfacecolor": DATA, "markeredgewidth": 0},
    )


def _with_corners(thetas: ArrayLike, y: ArrayLike) -> Array:
    """Add the observations to a grid, since that is where a curve can have a corner."""
    grid, values = check_column(thetas, "thetas"), check_column(y)
    if values.size > grid.size:
        return grid
    return np.union1d(grid, values[(grid.min() <= values) & (values <= grid.max())])
