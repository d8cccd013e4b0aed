"""How two columns move together: standard units, correlation and the direction of a bulge."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from estimation._exact.means import deviations, mean, root_mean_square
from estimation._tables import Array, Column, check_column, check_pair, index_of, labeled

ROUNDING = 1e-10  # A curvature this small, in standard units, is no curvature.


def standard_units(x: Any) -> Column:
    r"""Return how many standard deviations each value lies above the mean (``correlation``).

    .. math:: z_i = \frac{x_i - \bar x}{\sigma_x}

    The standard deviation divides by n. A Series keeps its index and its name.

    Parameters
    ----------
    x
        One column of values, not all equal.

    Examples
    --------
    >>> standard_units([2, 4, 4, 4, 5, 5, 7, 9])
    array([-1.5, -0.5, -0.5, -0.5,  0. ,  0. ,  1. ,  2. ])
    """
    values = check_column(x, "x")
    _check_varies(x=values)
    centered = deviations(values)
    sigma = root_mean_square(centered)
    return labeled(centered / sigma, index_of(x), getattr(x, "name", None))


def correlation(x: Any, y: Any) -> float:
    r"""Return the mean product of x and y in standard units (``correlation``).

    .. math:: r = \frac{1}{n} \sum_{i=1}^n
        \frac{x_i - \bar x}{\sigma_x} \cdot \frac{y_i - \bar y}{\sigma_y}

    Parameters
    ----------
    x, y
        Two columns of the same length, neither of them constant.

    Examples
    --------
    >>> round(correlation([1, 2, 3, 4], [1, 3, 2, 4]), 6)
    0.8
    """
    x, y = check_pair(x, y)
    _check_varies(x=x, y=y)
    r = np.mean(standard_units(x) * standard_units(y))
    return float(np.clip(r, -1, 1))  # rounding can carry it just past 1


@dataclass(frozen=True, repr=False)
class Bulge:
    """The direction of a curve's bulge, as ``bulge`` returns it, and the ways to straighten it.

    Attributes
    ----------
    x
        The way to move x on the ladder of powers, ``"up"`` or ``"down"``.
    y
        The way to move y instead.

    Examples
    --------
    >>> Bulge(x="down", y="up").direction
    'up-left'
    """

    x: str
    y: str

    @property
    def direction(self) -> str:
        """One of ``"up-left"``, ``"up-right"``, ``"down-left"`` and ``"down-right"``."""
        return f"{self.y}-{'right' if self.x == 'up' else 'left'}"

    def __repr__(self) -> str:
        return f"The curve bulges {self.direction}: move x {self.x} the ladder, or y {self.y}."


def bulge(x: Any, y: Any) -> Bulge:
    """Return the direction in which a rising or falling curve bulges.

    The curve bulges down if the least squares parabola opens upward, and up otherwise. With the
    sign of the correlation, that gives the quadrant of Tukey and Mosteller's diagram. Noise
    alone gives a slight bulge, so look at the plot too.

    Parameters
    ----------
    x, y
        Two columns of the same length. Points with no bend, or with no trend, are refused.

    Examples
    --------
    >>> bulge([1, 2, 3, 4], [1, 4, 9, 16])
    The curve bulges down-right: move x up the ladder, or y down.
    """
    x, y = check_pair(x, y)
    r = correlation(x, y)
    if len(np.unique(x)) < 3:
        raise ValueError("x has only two distinct values, and a bend needs three. Add more data.")
    u, v = np.asarray(standard_units(x)), np.asarray(standard_units(y))
    # The parabola's leading coefficient has the sign of the sum of x² times the line's residual.
    curvature = mean(u**2 * (v - r * u))
    blur = np.spacing(np.abs(x).max()) / np.ptp(x) + np.spacing(np.abs(y).max()) / np.ptp(y)
    if abs(curvature) <= ROUNDING + 4 * blur:
        raise ValueError("The points bend neither up nor down, so no power is needed. Fit a line.")
    if abs(r) <= ROUNDING + 4 * blur:
        raise ValueError(
            "The points neither rise nor fall, so no power straightens them. Add x² as a column."
        )
    upward, rising = curvature < 0, r > 0
    return Bulge(x="down" if upward == rising else "up", y="up" if upward else "down")


def _check_varies(**columns: Array) -> None:
    """Refuse a constant column, whose standard deviation of 0 cannot be divided by."""
    for name, values in columns.items():
        if values.min() == values.max():
            raise ValueError(
                f"{name} is constant, at {values[0]:g}, so it has no standard units. "
                "Use a column that varies."
            )
