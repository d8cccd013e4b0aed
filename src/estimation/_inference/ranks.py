"""Ranks among rows that count unequally, or that are not independent."""

import numpy as np

from estimation._inference.refit import Rows
from estimation._tables import Array


def effective_rows(values: Array, weights: Array | None, groups: Rows | None) -> float:
    """Return the number of independent, equally weighted rows that would rank values as well.

    This is Kish's count, divided by the design effect of lying above or below the median.
    """
    weights = np.ones(len(values)) if weights is None else weights
    n = float(weights.sum() ** 2 / (weights @ weights))
    if groups is None:
        return n
    signs = np.sign(values - np.median(values))
    signs = weights * (signs - np.average(signs, weights=weights))
    totals = np.bincount(groups, signs)
    likeness = (totals @ totals) / (signs @ signs or 1) * len(totals) / max(len(totals) - 1, 1)
    return n / max(float(likeness), 1)


def at_ranks(
    values: Array, weights: Array | None, n: int, low: int, high: int
) -> tuple[float, float]:
    """Return the values of two ranks out of n. Ranks 0 and n + 1 are infinite."""
    order = values.argsort()
    weights = np.ones(len(values)) if weights is None else weights[order]
    passed = np.append(0, n * weights.cumsum() / weights.sum())
    ends = np.r_[-np.inf, values[order], np.inf][passed.searchsorted([low - 0.5, high - 0.5])]
    return float(ends[0]), float(ends[1])
