"""The constant model's average loss at many θ, at the cost of one sort instead of n × θs steps.

Between its corners, absolute, pinball or Huber loss is a line or a parabola in y − θ. Its sum over
a run of sorted observations therefore needs only their count, their sum and their sum of squares.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from estimation._exact.arrays import Array
from estimation._exact.means import BLOCK, deviations, mean, mean_square, root_mean_square
from estimation.loss import Loss
from estimation.losses import Absolute, Huber, Quantile, Squared

Ranks = NDArray[np.intp]

# Running sums of squares lose about this factor in accuracy at this many α from the median.
FAR = 1000
FEW_THETAS = 3  # Up to here, adding up the losses is quicker than sorting.


def curve(loss: Loss, y: Array, thetas: Array) -> Array | None:
    """Return the average loss at each θ, or None if there is no quick way to it."""
    shortcuts = _SHORTCUTS.get(type(loss))
    return shortcuts[0](loss, y, thetas) if shortcuts else None


def surface(loss: Loss, a: Array, b: Array, x: Array, y: Array) -> Array | None:
    """Return the average loss of each line a + bx, or None if there is no quick way to it."""
    shortcuts = _SHORTCUTS.get(type(loss))
    return shortcuts[1](loss, a, b, x, y) if shortcuts else None


def _sorted_curve(loss: Loss, y: Array, thetas: Array) -> Array | None:
    found = _by_sorting(loss, y[np.newaxis], thetas)
    return None if found is None else found[0]


def _sorted_surface(loss: Loss, a: Array, b: Array, x: Array, y: Array) -> Array | None:
    """With the slope fixed, the intercept is a constant model for y − slope · x."""
    rows, result = max(1, BLOCK // max(len(y), len(a))), np.empty((len(b), len(a)))
    for i in range(0, len(b), rows):
        if (found := _by_sorting(loss, y - b[i : i + rows, np.newaxis] * x, a)) is None:
            return None
        result[i : i + rows] = found
    return result


def _by_sorting(loss: Loss, samples: Array, thetas: Array) -> Array | None:
    if len(thetas) <= FEW_THETAS:
        return None
    with np.errstate(over="ignore", invalid="ignore"):
        curves = _sorted_curves(samples, thetas, loss, getattr(loss, "alpha", 0.0))
    return curves if np.isfinite(curves).all() else None


def _squared_curve(_: Loss, y: Array, thetas: Array) -> Array:
    """Return σ² + (ȳ − θ)² (``mse-decomposition``)."""
    origin = mean(y)
    shifted = y - origin
    remainder = mean(shifted)  # The mean is origin + remainder, to twice the usual precision.
    return mean_square(shifted - remainder) + (origin - thetas + remainder) ** 2


def _squared_surface(_: Loss, a: Array, b: Array, x: Array, y: Array) -> Array:
    """Return the least MSE, plus the costs of the wrong slope and of missing (x̄, ȳ)."""
    b, dx, dy = b[:, np.newaxis], deviations(x), deviations(y)
    sigma = root_mean_square(dx)
    z = dx / (sigma or 1)
    rise = mean(z * dy)  # of the least squares line, over one σ of x
    x0, y0 = mean(x), mean(y)
    miss = (y0 - b * x0) - a + (mean(y - y0) - b * mean(x - x0))
    surface: Array = miss**2 + ((rise - b * sigma) ** 2 + mean_square(dy - rise * z))
    return surface


def _sorted_curves(samples: Array, thetas: Array, loss: Loss, alpha: float) -> Array:
    """Return the average loss of each sample (a row) at each θ (a column).

    An entry is not finite if a running sum overflowed.
    """
    n = samples.shape[1]
    e = np.sort(samples, axis=1)
    median = e[:, [n // 2]]
    e -= median  # Measure from the median, so that an offset costs no digits.
    t = thetas - median
    sums = _running_sums(e)
    low = _ranks(e, t - alpha)
    high = _ranks(e, t + alpha) if alpha else low
    at_low, at_high = _pick(sums, low), _pick(sums, high)
    below = low * (t - alpha / 2) - (at_low - sums[:, :1])
    above = (sums[:, -1:] - at_high) - (n - high) * (t + alpha / 2)
    down, up = np.abs(loss.slope(np.array([-np.inf, np.inf])))
    total: Array = down * below + up * above
    if alpha:
        squares = _running_sums(e**2)
        inside = _pick(squares, high) - _pick(squares, low)
        inside += t * ((high - low) * t - 2 * (at_high - at_low))
        for i, j in zip(*np.nonzero((np.abs(t) > FAR * alpha) & (high > low)), strict=True):
            inside[i, j] = np.sum((e[i, low[i, j] : high[i, j]] - t[i, j]) ** 2)
        total += inside / 2
    total /= n
    return total


def _running_sums(values: Array) -> Array:
    """Return S with S[j] − S[i] = sum(values[i:j]) in each row.

    The sums run outward from the middle, so that an outlier enters only those that need it.
    """
    middle = values.shape[1] // 2
    sums = np.zeros((len(values), values.shape[1] + 1))
    left = sums[:, :middle]
    np.cumsum(values[:, middle:], axis=1, out=sums[:, middle + 1 :])
    np.cumsum(values[:, :middle][:, ::-1], axis=1, out=left[:, ::-1])
    left *= -1
    return sums


def _ranks(ordered: Array, points: Array) -> Ranks:
    return np.array([row.searchsorted(p) for row, p in zip(ordered, points, strict=True)])


def _pick(sums: Array, ranks: Ranks) -> Array:
    return sums.take(ranks + np.arange(0, sums.size, sums.shape[1])[:, np.newaxis])


# A curve and a surface for each loss, by exact type: a subclass may have another formula.
_SHORTCUTS: dict[type[Loss], tuple[Callable[..., Array | None], Callable[..., Array | None]]] = {
    Squared: (_squared_curve, _squared_surface),
    **dict.fromkeys([Absolute, Huber, Quantile], (_sorted_curve, _sorted_surface)),
}
