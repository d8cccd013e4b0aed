"""The mean and the quantiles of observations that have positive weights."""

from fractions import Fraction
from math import ceil, floor

import numpy as np

from estimation._exact.arrays import Array
from estimation._exact.means import accurate_mean, root_mean_square

# Weights such as 0.1 + 0.2 and 0.3 balance, though they differ by this share of their sum.
_ROUNDING = 4e-16


def weighted_mean(values: Array, weights: Array | None) -> float:
    """Return Σwv / Σw, corrected by what rounding left of it in the deviations."""
    if weights is None:
        return accurate_mean(values)
    shares = weights / weights.sum()
    rough = float(shares @ values)
    return rough + float(shares @ (values - rough)) if np.isfinite(rough) else rough


def weighted_root_mean_square(values: Array, weights: Array | None) -> float:
    """Return √(Σwv² / Σw)."""
    return root_mean_square(
        values if weights is None else values * np.sqrt(weights / weights.mean())
    )


def weighted_quantile(values: Array, weights: Array, q: Fraction) -> tuple[float, float]:
    """Return the first values at which the running weight reaches, and passes, q of the total."""
    order = values.argsort()
    running = weights[order]
    # The coarse parts add up with no rounding at all, and the fine parts are too small to matter.
    large = np.ldexp(1.0, np.frexp(running.sum())[1] + 1)
    coarse = running + large - large
    fine = running - coarse
    running = coarse.cumsum() + fine.cumsum()
    target = q * Fraction(running[-1])
    if running[-1] < 2**50 and (weights == np.rint(weights)).all():  # counts of rows
        reached, passed = float(ceil(target)), float(floor(target))
    else:
        reached, passed = float(target) * (1 - _ROUNDING), float(target) * (1 + _ROUNDING)
    low, high = running.searchsorted(reached), running[:-1].searchsorted(passed, "right")
    return float(values[order[low]]), float(values[order[high]])
