"""The mean and the quantiles of observations that have positive weights."""

from fractions import Fraction
from math import ceil, floor, fsum, inf

import numpy as np

from estimation._exact.arrays import Array
from estimation._exact.means import BLOCK, accurate_mean, root_mean_square

# Weights such as 0.1 + 0.2 and 0.3 balance, though they differ by this share of their sum.
_ROUNDING = 6e-16
_SAMPLE = 4000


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
    if len(values) > 8 * _SAMPLE:
        # Only the values near a sample's quantile need sorting. Each side becomes one heavy row.
        sample = np.random.default_rng(0).integers(len(values), size=_SAMPLE)
        levels = np.clip([float(q) - 0.04, float(q) + 0.04], 0, 1)
        low, high = np.quantile(
            values[sample], levels, weights=weights[sample], method="inverted_cdf"
        )
        near = np.flatnonzero((low <= values) & (values <= high))
        sides = _sum(weights * (values < low)), _sum(weights * (values > high))
        ends = _sorted_quantile(np.r_[-inf, inf, values[near]], np.r_[sides, weights[near]], q)
        if np.isfinite(ends).all():
            return ends
    return _sorted_quantile(values, weights, q)


def _sorted_quantile(values: Array, weights: Array, q: Fraction) -> tuple[float, float]:
    order = values.argsort()
    coarse, fine = _split(weights[order])
    running = coarse.cumsum() + fine.cumsum()
    target = q * Fraction(running[-1])
    if running[-1] < 2**50 and (weights == np.rint(weights)).all():  # counts of rows
        reached, passed = float(ceil(target)), float(floor(target))
    else:
        reached, passed = float(target) * (1 - _ROUNDING), float(target) * (1 + _ROUNDING)
    low, high = running.searchsorted(reached), running[:-1].searchsorted(passed, "right")
    return float(values[order[low]]), float(values[order[high]])


def _sum(weights: Array) -> float:
    """Return the sum, rounded only once. It is taken a block at a time, to stay in the cache."""
    blocks = (weights[i : i + BLOCK] for i in range(0, len(weights), BLOCK))
    return fsum(part.sum() for block in blocks for part in _split(block))


def _split(weights: Array) -> tuple[Array, Array]:
    """Return coarse parts, which add up with no rounding, and the tiny remainders."""
    large = np.ldexp(1.0, np.frexp(weights.sum())[1] + 1)
    coarse = weights + large - large
    return coarse, weights - coarse
