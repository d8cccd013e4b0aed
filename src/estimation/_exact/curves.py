"""The constant model's average loss at many θ, at the cost of one sort instead of n × θs steps.

Between its corners, each of the package's losses is a line or a parabola in y − θ. Its sum over
a run of sorted observations therefore needs only their count, their sum and their sum of squares.
"""

import numpy as np
from numpy.typing import NDArray

from estimation._tables.numeric import Array
from estimation.losses import Absolute, Huber, Quantile

Ranks = NDArray[np.intp]

# Running sums of squares lose about this factor in accuracy at this many α from the median.
FAR = 1000


def sorted_curves(samples: Array, thetas: Array, loss: Absolute | Huber | Quantile) -> Array:
    """Return the average loss of each sample (a row) at each θ (a column).

    An entry is not finite if a running sum overflowed.
    """
    n = samples.shape[1]
    e = np.sort(samples, axis=1)
    median = e[:, [n // 2]]
    e -= median  # Measure from the median, so that an offset costs no digits.
    t = thetas - median
    sums = _running_sums(e)
    alpha = loss.alpha if isinstance(loss, Huber) else 0.0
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
