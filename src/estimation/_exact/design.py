"""The design matrix, and an orthonormal basis for the predictions that it can make.

The solvers work in that basis, where neither the columns' units nor their correlations can
disturb them. Matrices here are transposed, with one column of the design in each row.
"""

import reprlib
from functools import cached_property

import numpy as np

from estimation._exact import precise
from estimation._exact.collinearity import Rounding
from estimation._exact.precise import EPS
from estimation._exact.units import Units
from estimation._tables.inputs import Columns
from estimation._tables.numeric import Array

_WELL_CONDITIONED = 1e4
_PASSES = 12  # each gains five digits or more, so this is ample


class Design:
    """A checked design matrix of full column rank (``normal-equations``).

    Attributes
    ----------
    columns
        The columns in ``units``, after the intercept's column of ones if there is one.
    constant
        The position of a constant column, or None. Only with one may origins move.
    transform
        Turns coordinates in ``basis`` into coefficients of ``columns``.
    condition
        The factor by which ``transform`` can magnify a rounding error.
    """

    def __init__(self, X: Array, intercept: bool, labels: Columns) -> None:
        n, k = len(X), intercept + X.shape[1]
        if n < k:
            raise ValueError(
                f"There are fewer rows ({n}) than coefficients ({k}) for the columns "
                f"{reprlib.repr(list(labels.names))}{' and the intercept' * intercept}, "
                "so the fit is not determined. Add rows or drop columns."
            )
        self.columns = np.empty((k, n))
        low, high = np.full(k, np.inf), np.full(k, -np.inf)
        for block in precise.blocks(n):
            part = stack(X[block], out=self.columns[:, block])
            low, high = np.minimum(low, part.min(axis=1)), np.maximum(high, part.max(axis=1))
        constant = (low == high) & (low != 0)
        self.constant = int(constant.argmax()) if constant.any() else None
        self.units = Units.spanning(low, high, ~constant & constant.any())
        gram = np.zeros((k, k))
        for block in precise.blocks(n):
            part = self.units.convert(self.columns[:, block])
            # In one piece, NumPy would pick a symmetric routine that is slow on thin matrices.
            gram[:1] += part[:1] @ part.T
            gram[1:] += part[1:] @ part.T

        lengths = np.sqrt(gram.diagonal())
        rounding = Rounding(X, labels, self.units, lengths, self.constant)
        self.transform = self._orthonormalize(gram, rounding)
        self.condition = float(np.linalg.norm(lengths[:, None] * self.transform))
        self.well_conditioned = self.condition < _WELL_CONDITIONED

    @cached_property
    def basis(self) -> Array:
        """Orthonormal rows that span the same predictions as ``columns``."""
        if self.well_conditioned:
            return self.transform.T @ self.columns
        return precise.product(self.transform.T, self.columns)

    @property
    def noise(self) -> float:
        """The relative rounding error in ``basis``, and in a sum over its observations."""
        lost = self.condition if self.well_conditioned else self.condition * precise.GAIN
        return float(EPS * (lost + np.sqrt(self.columns.shape[1])))

    def leverage(self) -> Array:
        """Return each observation's squared length in the basis, which is its leverage."""
        basis = gram_schmidt(self.basis @ self.basis.T).T @ self.basis  # to the last digit
        return np.asarray(np.minimum(np.einsum("ij,ij->j", basis, basis), 1))

    def _orthonormalize(self, gram: Array, rounding: Rounding) -> Array:
        """Apply Gram–Schmidt to the columns, and again to the result until it is accurate."""
        transform = np.eye(len(gram))
        for _ in range(_PASSES):
            lengths = np.sqrt(gram.diagonal())
            rounding.refuse_collinear(transform, lengths)
            step = gram_schmidt(gram / lengths / lengths[:, None])
            transform = (transform / lengths) @ step
            if np.linalg.norm(step) < _WELL_CONDITIONED:
                rounding.refuse_collinear(transform, np.ones(len(gram)))
                return transform
            basis = precise.product(transform.T, self.columns)
            gram = basis @ basis.T
            del basis
        raise ValueError("The columns of X are too nearly collinear to separate. Drop one.")


def stack(X: Array, out: Array) -> Array:
    """Fill ``out`` with the columns of X, below a row of ones if it has room for an intercept."""
    first = len(out) - X.shape[1]
    out[:first], out[first:] = 1, X.T
    return out


def gram_schmidt(gram: Array) -> Array:
    """Return the triangular matrix that makes unit vectors orthonormal, from their products."""
    try:
        lower = np.linalg.cholesky(gram)
    except np.linalg.LinAlgError:  # Rounding made it singular: go only part of the way.
        lower = np.linalg.cholesky(gram + 1e-10 * np.eye(len(gram)))
    return np.asarray(np.linalg.inv(lower.T), dtype=np.float64)
