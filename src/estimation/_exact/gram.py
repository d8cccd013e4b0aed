"""Gram matrices, which hold the columns' inner products, and Gram–Schmidt by way of them."""

import math
from collections.abc import Callable

import numpy as np

from estimation._exact import products
from estimation._exact.arrays import Array
from estimation._exact.errors import Unresolved
from estimation._exact.means import BLOCK
from estimation._exact.sparse import Sparse

WELL_CONDITIONED = 1e4
_PASSES = 12  # each gains five digits or more, so this is ample
_THIN = 16


def gram(columns: Array | Sparse, weights: Array | None = None) -> Array:
    """Return the inner products of the columns, under weights of either sign."""
    if isinstance(columns, Sparse):
        return columns.gram(weights)
    m, n = columns.shape
    if m > _THIN and (weights is None or weights.min(initial=0) >= 0):
        scaled = columns if weights is None else columns * np.sqrt(weights)
        return scaled @ scaled.T  # NumPy sees that this is symmetric, and does half of the work.
    if m > _THIN or n < 3000:
        return (columns if weights is None else columns * weights) @ columns.T
    # For a long, thin matrix, a product with each column in turn is quicker.
    upper = np.zeros((m, m))
    for start in range(0, n, BLOCK):
        part = columns[:, start : start + BLOCK]
        for j, column in enumerate(part):
            scaled = column if weights is None else column * weights[start : start + BLOCK]
            upper[j, j:] += part[j:] @ scaled
    return upper + upper.T - np.diag(upper.diagonal())


def gram_schmidt(inner: Array) -> Array:
    """Return the triangular matrix that makes unit vectors orthonormal, from their products."""
    try:
        lower = np.linalg.cholesky(inner)
    except np.linalg.LinAlgError:  # Rounding made it singular: go only part of the way.
        lower = np.linalg.cholesky(inner + 1e-10 * np.eye(len(inner)))
    return _inverse(np.asarray(lower.T))


def orthonormalize(
    columns: Array,
    weights: Array | None,
    penalty: Array | None,
    start: Array,
    inner: Array,
    check: Callable[[Array, Array | float], None] = lambda combinations, lengths: None,
) -> Array:
    """Return the combinations of the columns that are orthonormal, one in each column.

    Gram–Schmidt is applied to the combinations in ``start``, whose Gram matrix is ``inner``,
    and again to the result until it is accurate. ``penalty`` adds to each column's squared
    length, as a row of its own would. ``check`` sees each set of combinations and their lengths.
    """
    transform = start
    for _ in range(_PASSES):
        if penalty is not None:
            inner = inner + (transform.T * penalty) @ transform
        lengths = np.sqrt(inner.diagonal())
        check(transform, lengths)
        if not lengths.all():
            break
        step = gram_schmidt(inner / lengths / lengths[:, None])
        transform = (transform / lengths) @ step
        if math.sqrt(np.vdot(step, step)) < WELL_CONDITIONED:
            check(transform, 1.0)
            return transform
        inner = gram(products.product(transform.T, columns), weights)
    raise Unresolved


def magnification(transform: Array, lengths: Array) -> float:
    """Return how much larger than its result the terms of a transform can be."""
    terms = lengths[:, None] * transform
    return max(math.sqrt(np.vdot(terms, terms)), 1.0)


def _inverse(upper: Array) -> Array:
    """Invert a triangular matrix by halves, since NumPy's inverse takes no note of the zeros."""
    if len(upper) <= 3 * _THIN:
        return np.asarray(np.linalg.inv(upper), dtype=np.float64)
    h, inverse = len(upper) // 2, np.zeros(upper.shape)
    inverse[:h, :h], inverse[h:, h:] = _inverse(upper[:h, :h]), _inverse(upper[h:, h:])
    inverse[:h, h:] = -inverse[:h, :h] @ upper[:h, h:] @ inverse[h:, h:]
    return inverse
