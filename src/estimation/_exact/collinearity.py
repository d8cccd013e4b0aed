"""Tell columns that are collinear, up to rounding, from columns that are only correlated."""

import math

import numpy as np

from estimation._exact.units import Units
from estimation._tables.inputs import Columns
from estimation._tables.numeric import Array

_ARITHMETIC = 1e-13  # what a chain of float64 arithmetic, or a file of 15 digits, may have lost


class Rounding:
    """How far rounding may have moved each column of a design, as a length in its units."""

    def __init__(
        self, X: Array, labels: Columns, units: Units, lengths: Array, constant: int | None
    ) -> None:
        self.names, self.lengths, self.constant = labels.names, lengths, constant
        self.first = len(lengths) - X.shape[1]  # the position of X's first column
        # A stored value is off by a share of its whole size, however little the column varies.
        eps = np.array([0.0] * self.first + list(labels.eps))
        stored = 2 * eps * (lengths + math.sqrt(len(X)) * np.abs(units.origin / units.unit))
        computed = _ARITHMETIC * lengths
        for j in np.flatnonzero(stored > computed):
            if j == constant or _counts_exactly(X[:, j - self.first], eps[j]):
                stored[j] = 0
        self.noise = np.maximum(stored, computed)

    def refuse_collinear(self, combinations: Array, lengths: Array) -> None:
        """Raise if some combination of columns is no longer than the rounding in its terms."""
        noise = np.sqrt(self.noise**2 @ combinations**2)
        vanishes = lengths <= noise
        if vanishes.any():
            last = int(vanishes.argmax())
            terms = np.abs(combinations[:last, last]) * self.lengths[:last]
            raise ValueError(self._explain(last, np.flatnonzero(terms > noise[last]).tolist()))

    def _explain(self, last: int, others: list[int]) -> str:
        name = self._name(last)
        if self.constant is None and not others:
            return f"Column {name} is all zeros, so its coefficient is not determined. Drop it."
        if self.constant is not None and set(others) <= {self.constant}:
            return (
                f"Column {name} is constant, up to rounding, so it is collinear with "
                f"{self._name(self.constant)} and its coefficient is not determined. Drop it"
                + (", or pass intercept=False." if self.first else ".")
            )
        return (
            f"The columns are collinear: up to rounding, {name} is a linear function of "
            f"{', '.join(self._name(j) for j in others)}, so their coefficients are not "
            f"determined. Drop {name} or one of the others. (Beside an intercept, leave out one "
            "indicator of each category. Center a column before taking high powers of it.)"
        )

    def _name(self, j: int) -> str:
        return "the intercept" if j < self.first else repr(self.names[j - self.first])


def _counts_exactly(column: Array, eps: float) -> bool:
    """Say whether a column holds only whole numbers, in a type that had room for fractions."""
    return bool(np.all(column == np.rint(column)) and np.abs(column).max() * eps <= 0.5)
