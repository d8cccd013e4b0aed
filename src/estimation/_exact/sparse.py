"""Columns that are mostly zeros, as the indicators of many categories are."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from estimation._exact.arrays import Array, Mask, Positions

_FEW_COLUMNS = 32


@dataclass(frozen=True, eq=False)
class Sparse:
    """An m × n matrix that keeps only the few entries of each observation that are not zero.

    Observation i has ``values[:, i]`` in the columns ``places[:, i]``. The matrix multiplies
    vectors on either side with ``@``, as an array does.
    """

    m: int
    places: Positions
    values: Array

    __array_ufunc__ = None  # so that NumPy leaves ``vector @ sparse`` to this class

    @classmethod
    def of(cls, columns: Array) -> "Sparse | None":
        """Return the columns in this form, or None if that would save no time."""
        m, n = columns.shape
        if m < _FEW_COLUMNS or np.count_nonzero(columns[:, 0]) ** 2 > 2 * m:
            return None
        column, row = np.divmod(np.flatnonzero(columns != 0), n)
        counts = np.bincount(row, minlength=n)
        if counts.max() ** 2 > 2 * m:
            return None
        order = row.argsort(kind="stable")
        column, row = column[order], row[order]
        slot = np.arange(len(row)) - (counts.cumsum() - counts)[row]
        places, values = np.zeros((counts.max(), n), np.intp), np.zeros((counts.max(), n))
        places[slot, row], values[slot, row] = column, columns[column, row]
        return cls(m, places, values)

    def __len__(self) -> int:
        return self.m

    def __matmul__(self, vector: Array) -> Array:
        return _sums(self.places, self.values * vector, self.m)

    def __rmatmul__(self, vectors: Array) -> Array:
        total = np.zeros((*vectors.shape[:-1], self.values.shape[1]))
        for places, values in zip(self.places, self.values, strict=True):
            total += vectors.take(places, axis=-1) * values
        return total

    def scaled(self, by_column: Array, by_observation: Array | float) -> "Sparse":
        """Return the matrix with each entry multiplied by two factors."""
        return Sparse(self.m, self.places, self.values * by_column[self.places] * by_observation)

    def take(self, observations: Positions, axis: int) -> Array:
        """Return some observations as an array. As in NumPy, they lie along axis 1."""
        count = len(observations)
        cells = self.places.take(observations, axis) * count + np.arange(count)
        return _sums(cells, self.values.take(observations, axis), self.m * count).reshape(-1, count)

    def gram(self, weights: Array | None) -> Array:
        """Return the weighted inner products of the columns."""
        weighted = self.values if weights is None else self.values * weights
        return _sums(self._pairs, weighted * self.values[:, None], self.m**2).reshape(
            self.m, self.m
        )

    @cached_property
    def disjoint(self) -> Mask:
        """Mark many columns of which no two share an observation, such as one feature's levels."""
        meet = np.zeros((self.m, self.m), dtype=bool)
        present = self.values != 0
        meet.flat[self._pairs[present & present[:, None]]] = True
        chosen, barred = np.zeros((2, self.m), dtype=bool)
        for j in meet.sum(axis=1).argsort().tolist():
            if not barred[j]:
                chosen[j] = True
                barred |= meet[j]
        return np.asarray(chosen)

    @cached_property
    def _pairs(self) -> Positions:
        return self.places * self.m + self.places[:, None]


def _sums(cells: Positions, terms: Array, size: int) -> Array:
    return np.asarray(np.bincount(cells.ravel(), terms.ravel(), size), dtype=np.float64)
