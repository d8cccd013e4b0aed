"""Tell columns that are collinear, up to rounding, from columns that are only correlated."""

import math

import numpy as np

from estimation._exact.arrays import Array
from estimation._exact.design import Design
from estimation._exact.errors import Collinear
from estimation._exact.products import EPS
from estimation._exact.units import Units

_ARITHMETIC = 1e-13  # what a chain of float64 arithmetic, or a file of 15 digits, may have lost


class Rounding:
    """How far rounding may have moved each column of a design, as a length in its units."""

    def __init__(
        self, design: Design, units: Units, lengths: Array, weight: float, constant: int | None
    ) -> None:
        self.lengths, self.constant = lengths, constant
        first = int(design.intercept)  # the position of X's first column
        eps = np.zeros(len(lengths))
        eps[first:] = EPS if design.eps is None else design.eps
        # A stored value is off by a share of its whole size, however little the column varies.
        stored = 2 * eps * (lengths + math.sqrt(weight) * np.abs(units.origin / units.unit))
        computed = _ARITHMETIC * lengths
        for j in (stored > computed).nonzero()[0]:
            if j == constant or _counts_exactly(design.X[:, j - first], eps[j]):
                stored[j] = 0
        self.noise = np.maximum(stored, computed)

    def refuse_collinear(self, combinations: Array, lengths: Array | float) -> None:
        """Raise if some combination of columns is no longer than the rounding in its terms."""
        noise = np.sqrt(self.noise**2 @ combinations**2)
        vanishes = lengths <= noise
        if vanishes.any():
            last = int(vanishes.argmax())
            terms = np.abs(combinations[:last, last]) * self.lengths[:last]
            raise Collinear(last, np.flatnonzero(terms > noise[last]).tolist(), self.constant)


def _counts_exactly(column: Array, eps: float) -> bool:
    """Say whether a column holds only whole numbers, in a type that had room for fractions."""
    return bool(np.all(column == np.rint(column)) and np.abs(column).max() * eps <= 0.5)
