"""An orthonormal basis for the predictions that a design can make.

The solvers work in that basis, where neither the columns' units, nor their correlations, nor
the weights can disturb them. Matrices here are transposed, with one column in each row.
"""

import math
from functools import cached_property

import numpy as np

from estimation._exact import products
from estimation._exact.arrays import Array
from estimation._exact.collinearity import Rounding
from estimation._exact.design import Design, stack
from estimation._exact.errors import Collinear, TooFewRows, Unresolved
from estimation._exact.gram import (
    WELL_CONDITIONED,
    gram,
    gram_schmidt,
    magnification,
    orthonormalize,
)
from estimation._exact.products import EPS, power_of_two
from estimation._exact.sparse import Sparse
from estimation._exact.units import Units
from estimation._exact.weights import rescaled

_RESOLVABLE = 5e13


class Basis:
    """A design of full column rank (``normal-equations``), or of any rank under a ridge penalty.

    Attributes
    ----------
    columns
        The columns in ``units``, after the intercept's column of ones if there is one.
    matrix
        The same columns, in sparse form if they are mostly zeros.
    constant
        The position of a constant column, or None. Only with one may origins move.
    weights, roots, weight
        The weights, rescaled, or None; their square roots, or 1; and their sum.
    penalty
        The factor of each squared coefficient in the total loss, or None with no ridge.
    transform
        Turns coordinates in the basis into coefficients of ``columns``.
    condition
        The factor by which ``transform`` can magnify a rounding error.
    """

    def __init__(self, design: Design, weights: Array | None = None, ridge: float = 0.0) -> None:
        n, m = len(design.X), design.intercept + design.X.shape[1]
        if n < m and not ridge:
            raise TooFewRows(n, m)
        self.weights = rescaled(weights)
        self.roots: Array | float = 1.0 if self.weights is None else np.sqrt(self.weights)
        self.weight = float(n if self.weights is None else self.weights.sum())
        self._measure(design, ridge)
        self.matrix = Sparse.of(self.columns) or self.columns
        if m > 2 * n:
            self.lengths = np.sqrt(np.vecdot(self.weighted(self.columns), self.columns))
            start = self._span_of_rows(design.intercept)
            inner = gram(products.product(start.T, self.columns), self.weights)
        else:
            start, inner = np.eye(m), gram(self.matrix, self.weights)
            self.lengths = np.sqrt(inner.diagonal())
        self.transform = self._orthonormalize(design, start, inner)
        self.condition = magnification(self.transform, self.lengths)
        if self.condition > _RESOLVABLE:  # Only tiny weights or a tiny ridge can get this far.
            raise Unresolved
        self.well_conditioned = self.condition < WELL_CONDITIONED

    @cached_property
    def vectors(self) -> Array:
        """Rows that span the columns times ``roots``. With no ridge they are orthonormal."""
        vectors = self.combine(self.transform.T)
        if self.weights is not None:
            vectors *= self.roots
        return vectors

    @cached_property
    def stiffness(self) -> Array:
        """The penalty as a matrix in the basis: the identity less the vectors' Gram matrix."""
        assert self.penalty is not None
        return (self.transform.T * self.penalty) @ self.transform

    @cached_property
    def to_theta(self) -> Array:
        """The matrix that turns coordinates into θ in the user's units."""
        matrix, j = self.transform / self.units.unit[:, None], self.constant
        if j is not None:
            matrix[j] -= self.units.origin @ matrix / (self.columns[j, 0] * self.units.unit[j])
        return matrix

    @property
    def noise(self) -> float:
        """The relative rounding error in ``vectors``, and in a sum over its observations."""
        lost = self.condition if self.well_conditioned else self.condition * products.GAIN
        return EPS * (lost + math.sqrt(self.columns.shape[1]))

    def combine(self, coefficients: Array) -> Array:
        """Return the combination of the columns, or several, with care if their terms cancel."""
        if self.well_conditioned:
            return coefficients @ self.matrix
        return products.product(coefficients, self.columns)

    def weighted(self, values: Array) -> Array:
        """Return the values times the weights."""
        return values if self.weights is None else values * self.weights

    def rooted(self, values: Array) -> Array:
        """Return the values times the roots of the weights, as ``vectors`` has them."""
        return values if self.weights is None else values * self.roots

    def leverage(self) -> Array:
        """Return each observation's squared length in the basis, which is its leverage."""
        vectors = gram_schmidt(gram(self.vectors)).T @ self.vectors  # to the last digit
        return np.asarray(np.minimum(np.einsum("ij,ij->j", vectors, vectors), 1))

    def _measure(self, design: Design, ridge: float) -> None:
        """Set the columns, in units that bring every entry between −1 and 1."""
        X, m = design.X, design.intercept + design.X.shape[1]
        self.columns = np.empty((m, len(X)))
        low, high = np.full(m, np.inf), np.full(m, -np.inf)
        for block in products.blocks(self.columns):
            part = stack(X[block], out=self.columns[:, block])
            low, high = np.minimum(low, part.min(axis=1)), np.maximum(high, part.max(axis=1))
        constant = (low == high) & (low != 0)
        if ridge:  # Any other constant column is penalized, so it cannot take up a moved origin.
            constant[int(design.intercept) :] = False
        self.constant = int(constant.argmax()) if constant.any() else None
        self.units = Units.spanning(low, high, ~constant & (self.constant is not None))
        self.penalty: Array | None = None
        if ridge:
            roots = np.where(constant, 0.0, math.sqrt(ridge))
            unit = np.maximum(self.units.unit, power_of_two(roots) * ~constant)
            self.units = Units(self.units.origin, unit)
            self.penalty = self.weight * (roots / unit) ** 2
        self.units.convert(self.columns)

    def _span_of_rows(self, intercept: bool) -> Array:
        """Return few combinations of many columns that are enough for a ridge fit.

        Any part of θ at right angles to every row adds to the penalty and changes no prediction.
        """
        first = int(intercept)
        unit = self.units.unit[first:, None]
        rows = self.columns[first:] * unit
        order = (
            np.abs(rows).max(axis=1).argsort()[::-1]
        )  # In this order QR keeps small ones' digits.
        span = np.eye(len(self.columns), first + rows.shape[1])
        span[first + order, first:] = np.linalg.qr(rows[order])[0] * unit[order]
        return span

    def _orthonormalize(self, design: Design, start: Array, inner: Array) -> Array:
        given = self.columns, self.weights, self.penalty, start, inner
        if self.penalty is not None:
            return orthonormalize(*given)
        rounding = Rounding(design, self.units, self.lengths, self.weight, self.constant)
        try:
            return orthonormalize(*given, rounding.refuse_collinear)
        except Collinear:
            if self.weights is None:
                raise
        Basis(design)  # Light rows may be all that tells two columns apart. Count them in full.
        return orthonormalize(*given)
