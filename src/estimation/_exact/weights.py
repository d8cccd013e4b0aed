"""Bring positive weights of any size to a form that the solvers can rely on."""

import numpy as np

from estimation._exact.arrays import Array
from estimation._exact.products import power_of_two

_GAP = 60  # Rows that are lighter by this many powers of two cannot reach a heavier row's digits.


def rescaled(weights: Array | None) -> Array | None:
    """Return the weights divided by a power of two, so that none is above 1, or None if equal.

    Rows far lighter than others matter only for what those leave undetermined, and how much
    lighter makes no difference. Such gaps are narrowed to what the solvers can resolve.
    """
    if weights is None:
        return None
    low, high = weights.min(), weights.max()
    if low == high:
        return None
    if low >= high * 2.0**-_GAP:
        return weights / power_of_two(high)
    fractions, exponents = np.frexp(weights)
    levels, level_of = np.unique(exponents, return_inverse=True)
    narrowed = np.minimum(np.diff(levels, prepend=levels[0]), _GAP).cumsum()
    exponents = np.maximum(narrowed - narrowed[-1], -900).astype(np.intc)
    return np.asarray(np.ldexp(fractions, exponents[level_of]))
