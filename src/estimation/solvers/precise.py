"""Matrix products with about seven more digits than float64 gives.

Write each factor as a short head plus a small tail. Two heads multiply with no rounding at
all, so only the small products with a tail are rounded. This matters wherever a sum cancels:
in a residual, and in the gradient at a minimum.

In every function, ``columns`` holds one column of the design in each row, and no entry of it
is larger than 1.
"""

import math
from collections.abc import Iterator

import numpy as np

from estimation.numeric import Array

EPS = float(np.finfo(np.float64).eps)
HEAD_BITS = 24
GAIN = 2.0**-HEAD_BITS  # the rounding error of these products, relative to a plain one's
_BLOCK = 4096  # observations at a time, so that the pieces stay in the processor's cache


def power_of_two(size: Array | float) -> Array:
    """Return a power of two just above each size. Dividing by it rounds nothing."""
    exponent = np.minimum(np.frexp(size)[1], 1023)
    return np.asarray(np.ldexp(1.0, exponent))


def combine(weights: Array, columns: Array) -> Iterator[tuple[slice, Array, Array]]:
    """Yield ``weights @ columns`` block by block, as an exact part and a small rest."""
    unit = power_of_two(np.abs(weights).max(axis=-1, keepdims=True))
    head = _head(weights / unit, _spare_bits(len(columns))) * unit
    tail = weights - head
    for block, heads, tails in _pieces(columns):
        yield block, head @ heads, tail @ heads + weights @ tails


def product(weights: Array, columns: Array) -> Array:
    """Return ``weights @ columns``, for one vector of weights or several."""
    result = np.empty((*weights.shape[:-1], columns.shape[1]))
    for block, exact, rest in combine(weights, columns):
        np.add(exact, rest, out=result[..., block])
    return result


def predictions(theta: Array, correction: Array, columns: Array) -> Array:
    """Return ``(theta + correction) @ columns``, for a small correction."""
    return product(theta, columns) + correction @ columns


def difference(y: Array, weights: Array, columns: Array) -> Array:
    """Return ``y - weights @ columns``."""
    result = np.empty_like(y)
    for block, exact, rest in combine(weights, columns):
        np.subtract(y[block] - exact, rest, out=result[block])
    return result


def inner_products(columns: Array, values: Array) -> Array:
    """Return ``columns @ values``."""
    unit = power_of_two(max(values.max(), -values.min()))
    values = values / unit
    head = _head(values, _spare_bits(min(len(values), _BLOCK)))
    tail = values - head
    parts = []
    for block, heads, tails in _pieces(columns):
        parts += [heads @ head[block], heads @ tail[block] + tails @ values[block]]
    return unit * np.array([math.fsum(terms) for terms in np.transpose(parts).tolist()])


def _spare_bits(terms: int) -> int:
    """Return how long the other head may be, if a sum of so many products is to be exact."""
    return 53 - HEAD_BITS - terms.bit_length()


def _head(values: Array, bits: int) -> Array:
    """Round to a multiple of 2 ** -bits, by adding a number whose last digit is that large."""
    large = 1.5 * 2.0 ** (52 - bits)
    head = values + large
    head -= large
    return head


def _pieces(columns: Array) -> Iterator[tuple[slice, Array, Array]]:
    for start in range(0, columns.shape[1], _BLOCK):
        block = slice(start, start + _BLOCK)
        heads = _head(columns[:, block], HEAD_BITS)
        yield block, heads, columns[:, block] - heads
