"""Matrix products with about seven more digits than float64 gives.

Write each factor as a short head plus a small tail. Two heads multiply with no rounding at
all, so only the small products with a tail are rounded. This matters wherever a sum cancels:
in a residual, and in the gradient at a minimum.

In every function, ``columns`` holds one column of the design in each row, and no entry of it
is larger than 1. A ``correction`` is a small addition to the weights.
"""

import math
from collections.abc import Iterator

import numpy as np

from estimation._exact.arrays import Array

EPS = float(np.finfo(np.float64).eps)
_HEAD_BITS = 24
GAIN = 2.0**-_HEAD_BITS  # the rounding error of these products, relative to a plain one's
_BLOCK = 2**16  # numbers to work on at once: few enough to stay in the processor's cache
_RUN = 256


def blocks(columns: Array) -> list[slice]:
    """Divide the observations into runs short enough to stay in the processor's cache."""
    m, n = columns.shape
    run = min(max(_BLOCK // m, 512), 8192)
    return [slice(start, start + run) for start in range(0, n, run)]


def power_of_two(size: Array | float) -> Array:
    """Return a power of two just above each size. Dividing by it rounds nothing."""
    exponent = np.minimum(np.maximum(np.frexp(size)[1], -1022), 1023)
    return np.asarray(np.ldexp(1.0, exponent))


def shortened(values: Array) -> Array:
    """Return heads so short that their inner product with the columns' heads is exact."""
    bits = 53 - _HEAD_BITS - values.shape[-1].bit_length()
    return _rounded(values, power_of_two(np.abs(values).max(axis=-1, keepdims=True)) / 2**bits)


def product(weights: Array, columns: Array, correction: Array | float = 0.0) -> Array:
    """Return ``(weights + correction) @ columns``, for one vector of weights or several."""
    result = np.empty((*weights.shape[:-1], columns.shape[1]))
    for block, exact, rest in _combine(weights, columns, correction):
        np.add(exact, rest, out=result[..., block])
    return result


def difference(y: Array, weights: Array, columns: Array, correction: Array) -> Array:
    """Return ``y - (weights + correction) @ columns``."""
    result = np.empty_like(y)
    for block, exact, rest in _combine(weights, columns, correction):
        np.subtract(y[block] - exact, rest, out=result[block])
    return result


def inner_products(columns: Array, values: Array) -> Array:
    """Return ``columns @ values``."""
    parts = []
    for block, heads, tails in _split(columns):
        whole = values[block]
        head = shortened(whole)
        parts += [heads @ head, heads @ (whole - head) + tails @ whole]
    if len(parts) == 2:
        return parts[0] + parts[1]
    return np.array([math.fsum(terms) for terms in np.transpose(parts).tolist()])


def plain_inner_products(columns: Array, values: Array) -> tuple[Array, Array]:
    """Return ``columns @ values`` in float64, added in short runs, and about how far off it is."""
    end = len(values) - len(values) % _RUN
    runs = columns[:, :end].reshape(len(columns), -1, _RUN)
    sums = np.vecdot(runs, values[:end].reshape(-1, _RUN))
    totals = sums.sum(axis=1) + columns[:, end:] @ values[end:]
    return totals, EPS * np.sqrt(np.vecdot(sums, sums))


def _combine(
    weights: Array, columns: Array, correction: Array | float
) -> Iterator[tuple[slice, Array, Array]]:
    """Yield the product block by block, as an exact part and a small rest."""
    head = shortened(weights)
    tail, whole = weights - head + correction, weights + correction
    for block, heads, tails in _split(columns):
        yield block, head @ heads, tail @ heads + whole @ tails


def _split(columns: Array) -> Iterator[tuple[slice, Array, Array]]:
    """Yield each block's heads and tails, in two arrays that the next block overwrites."""
    runs = blocks(columns)
    room = np.empty((2, *columns[:, runs[0]].shape))
    for block in runs:
        whole = columns[:, block]
        heads, tails = room[:, :, : whole.shape[1]]
        yield block, _rounded(whole, GAIN, out=heads), np.subtract(whole, heads, out=tails)


def _rounded(values: Array, grid: Array | float, out: Array | None = None) -> Array:
    """Round to a multiple of a power of two, by adding a number whose last digit is that large."""
    large = 1.5 * 2.0**52 * grid
    result: Array = np.add(values, large, out=out)
    result -= large
    return result
