"""How much each row, or group of rows, has to say in a least squares fit."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from estimation._exact.basis import Basis
from estimation._inference.model import Model
from estimation._inference.refit import Rows
from estimation._tables import Array

ALONE = 1e-9  # A leverage this close to 1 is 1.
LEAST_SPREAD = 0.25  # No row's errors are taken to be smaller than this share of the average.


@dataclass(frozen=True, eq=False)
class Coordinates:
    """A model's design in well-scaled columns, in which sums of products keep their digits.

    Attributes
    ----------
    rows
        The design, n × m.
    weights
        The rows' weights, or ones.
    to_theta
        Turns coefficients of these columns into θ.
    penalty
        The ridge penalty's second derivatives, on the scale of the total loss.
    """

    rows: Array
    weights: Array
    to_theta: Array
    penalty: Array | float

    @classmethod
    def of(cls, model: Model) -> "Coordinates":
        basis = Basis(model.data.design, model.data.weights, model.ridge)
        weights = np.ones(model.n) if basis.weights is None else basis.weights
        penalty = 2 * basis.stiffness if model.ridge else 0.0
        return cls((basis.vectors / basis.roots).T, weights, basis.to_theta, penalty)

    def locate(self, X: Array, first_row: Array) -> Array:
        """Return the coordinates of new rows. Measuring from the data's first keeps the digits."""
        slopes = self.to_theta[len(self.to_theta) - X.shape[1] :]
        return np.asarray(self.rows[0] + (X - first_row) @ slopes)

    def inverse(self, curvature: Array | float) -> Array:
        """Invert the total loss's second derivatives. A flat direction gets a huge entry."""
        total = self.rows.T @ (self.rows * (self.weights * curvature)[:, np.newaxis])
        total += self.penalty
        size = np.sqrt(np.abs(total.diagonal()))
        size[size == 0] = size.max() or 1
        values, axes = np.linalg.eigh(total / size / size[:, np.newaxis])
        axes /= size[:, np.newaxis]
        return np.asarray(axes / np.maximum(np.abs(values), 1e-14) @ axes.T)


class Hat:
    """The hat matrix H, kept as F with H = FFᵀ, for a loss with the given curvature."""

    def __init__(self, coordinates: Coordinates, curvature: Array | float = 2.0) -> None:
        self.roots = np.sqrt(coordinates.weights * curvature)
        self.whitener = np.linalg.cholesky(coordinates.inverse(curvature))
        self.factor = (self.whitener.T @ coordinates.rows.T * self.roots).T

    @cached_property
    def leverage(self) -> Array:
        return np.asarray(np.minimum(np.einsum("ij,ij->i", self.factor, self.factor), 1))

    def blocks(self, groups: Rows | None) -> Iterator[tuple[Rows, Array, Array]]:
        """Yield the groups' rows, and the eigenvalues and eigenvectors of their blocks of H.

        Groups of one size come together, along the first axis.
        """
        n = len(self.factor)
        if groups is None:
            yield np.arange(n)[:, np.newaxis], self.leverage[:, np.newaxis], np.ones((n, 1, 1))
            return
        sizes = np.bincount(groups)[groups]
        order = np.lexsort((groups, sizes))
        for size in np.unique(sizes):
            rows = order[sizes[order] == size].reshape(-1, size)
            vectors, values, _ = np.linalg.svd(self.factor[rows], full_matrices=False)
            yield rows, values**2, vectors

    def spread(self, errors: Array) -> tuple[Array, Array]:
        """Model the size of the errors, relative to their average size, as linear in the features.

        Return each row's spread as judged from the other rows, and the coefficients that
        ``spread_at`` needs. The trend is shrunk to nothing unless it stands out from chance, with
        three rows or more for each coefficient.
        """
        sizes = np.abs(errors)
        large = 3 * np.partition(sizes, rank := 9 * (len(sizes) - 1) // 10)[rank] or np.inf
        sizes = np.minimum(sizes / large, 1)  # An outlier counts as no more than large.
        excess = self.roots * (sizes / (np.average(sizes, weights=self.roots**2) or 1) - 1)
        trend = excess @ self.factor
        fitted, used = self.factor @ trend, self.leverage.sum()
        left = excess - fitted
        chance = used * (left @ left) / max(len(sizes) - used, 1)
        if fitted @ fitted <= chance or 3 * used > len(sizes):
            return np.ones(len(sizes)), 0 * trend
        kept = 1 - chance / (fitted @ fitted)
        others = fitted - left * self.leverage / np.maximum(1 - self.leverage, LEAST_SPREAD)
        return spread_at(kept * others / self.roots), kept * self.whitener @ trend


def spread_at(trend: Array) -> Array:
    """Return the relative spread where the trend of ``Hat.spread`` has these values."""
    return np.maximum(1 + trend, LEAST_SPREAD)
