"""Summaries of a float64 array that stay right at any offset and at any scale."""

import math
from collections.abc import Callable

import numpy as np

from estimation._exact.arrays import Array

BLOCK = 2**15  # numbers to work on at once: few enough to stay in the processor's cache


def mean(values: Array) -> float:
    """Return the mean, even if the sum of the values is too large for float64."""
    with np.errstate(over="ignore", invalid="ignore"):
        result = float(values.sum()) / values.size
    return result if math.isfinite(result) else float((values / values.size).sum())


def mean_of(function: Callable[[Array], Array], values: Array) -> float:
    """Return the mean of an elementwise function of the values, a block at a time."""
    n = len(values)
    blocks = (values[i : i + BLOCK] for i in range(0, n, BLOCK))
    return sum(mean(function(block)) * (len(block) / n) for block in blocks)


def accurate_mean(values: Array) -> float:
    """Return the mean, corrected by what rounding left of it in the deviations."""
    rough = mean(values)
    return rough + mean_of(lambda block: block - rough, values)


def deviations(values: Array) -> Array:
    """Return the values less their mean, even if float64 cannot hold that mean exactly."""
    rough = values - mean(values)
    rough -= mean(rough)
    return rough


def mean_square(values: Array) -> float:
    """Return the mean of the squares, even if their sum is too large for float64."""
    with np.errstate(over="ignore"):
        result = float(values @ values) / values.size
    if math.isfinite(result):
        return result
    root = root_mean_square(values)
    return root * root


def root_mean_square(values: Array) -> float:
    """Return √(mean of squares), even if the squares overflow or underflow."""
    with np.errstate(over="ignore"):
        result = math.sqrt(values @ values / values.size)
    if 1e-140 < result < math.inf:
        return result
    scale = float(np.abs(values).max()) or 1.0
    return scale * math.sqrt(np.mean((values / scale) ** 2))


def midpoint(low: float, high: float) -> float:
    """Return the middle of an interval, even if the sum of its ends overflows."""
    middle = (low + high) / 2
    return middle if math.isfinite(middle) else low / 2 + high / 2


def order_statistics(values: Array, low: int, high: int) -> tuple[float, float]:
    """Return the values of two equal or adjacent ranks, counting from 1, without a full sort."""
    smallest = np.partition(values, high - 1)[:high]
    return float(smallest[:low].max()), float(smallest[-1])
