"""The sandwich standard error of each coefficient, under any loss.

To first order an estimate's error is a sum of independent terms, one for each row or group: the
row's pull, passed through the inverse of the total loss's curvature. Its variance is estimated
by the sum of their squares, with no assumption that the rows vary equally.
"""

from dataclasses import dataclass
from functools import cached_property
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from estimation._exact.means import root_mean_square
from estimation._inference.hat import ALONE, Coordinates, Hat
from estimation._inference.model import Model
from estimation._inference.pulls import derivatives_over, exact_derivatives
from estimation._inference.refit import Rows
from estimation._tables import Array

WINDOW = 1.5  # standard errors of a row's prediction, before the factor that grows with n
ROUNDS = 6


@dataclass(frozen=True, eq=False)
class Shape:
    """For each coefficient, what is known of the sum that makes its error."""

    standard_error: Array
    degrees: Array  # of freedom, in that standard error
    skewness: Array


class Sandwich:
    """The sandwich for a fitted model."""

    def __init__(self, model: Model) -> None:
        level = model.loss.quantile_level
        self.model, self.q = model, None if level is None else float(level)
        self.coordinates = Coordinates.of(model)
        self.hat = Hat(self.coordinates)
        if exact := exact_derivatives(model):
            self.pulls, self.curvature = exact
            if model.loss.for_probabilities and model.X.size:
                self.hat = Hat(self.coordinates, np.maximum(self.curvature, 1e-300))
        else:
            self.pulls, self.curvature = self._smoothed()
            if model.ridge:  # The penalty's share of the fit depends on the loss's scale.
                self.hat = Hat(self.coordinates, float(np.abs(self.curvature).mean()) or 2.0)

    def _smoothed(self) -> tuple[Array, Array]:
        """Average the curvature over a window as wide as each row's prediction is uncertain.

        That uncertainty depends on the curvature in turn, so go round a few times. The window
        shrinks as the cube root of the sample size, which suits an interval.
        """
        rows, weights, e = self.coordinates.rows, self.coordinates.weights, self.model.residuals
        leverage = np.maximum(self.hat.leverage, 1e-12)
        tail = 1 if self.q is None else 2 * min(self.q, 1 - self.q)
        widths = WINDOW * (tail / leverage) ** (1 / 6)
        unit = 2 * float(np.abs(e).mean()) or 1.0
        # Data on a lattice are spread over its spacing, or the window would close on the ties.
        least = 0 if self.q is None else np.abs(e[e != 0]).min(initial=unit) / 2
        window = np.full(len(e), unit)
        for _ in range(ROUNDS):
            pulls, curvature = derivatives_over(self.model, window)
            sizes = weights * self._sizes(pulls) / np.sqrt(np.maximum(1 - leverage, 0.25))
            terms = (sizes[:, np.newaxis] * rows) @ self.coordinates.inverse(curvature) / unit
            variance = np.einsum("ij,ij->i", rows @ (terms.T @ terms), rows)
            wanted = widths * unit * np.sqrt(np.abs(variance))
            window = np.maximum(np.clip(wanted, window / 30, 2 * window), least)
        return pulls, curvature

    def _sizes(self, pulls: Array) -> Array:
        """Return each pull's size. At a quantile, its root mean square is known in advance."""
        if self.q is None:
            return np.abs(pulls)
        low, high = self.model.loss.slope(np.array([-1.0, 1.0]))
        return np.full(len(pulls), np.sqrt(-low * high))

    @cached_property
    def inverse(self) -> Array:
        """The inverse of the total loss's curvature, in the coordinates."""
        return self.coordinates.inverse(self.curvature)

    def shape(self) -> Shape:
        """Return each coefficient's standard error, which is infinite if nothing can check it."""
        model, coordinates, groups = self.model, self.coordinates, self.model.data.groups
        # How far a unit of each row's pull moves each coefficient, in units of the farthest.
        moves = coordinates.weights[:, np.newaxis] * coordinates.rows @ self.inverse
        moves = moves @ coordinates.to_theta.T
        units = np.abs(moves).max(axis=0)
        moves /= np.where(units, units, 1)
        size = float(np.abs(self.pulls).max()) or 1.0
        pulls, unchecked = self._held_out(self.pulls / size)

        terms = _totals(moves * pulls[:, np.newaxis], groups)
        variance = np.square(terms).sum(axis=0)
        if groups is not None or not model.X.size:
            variance *= (model.units - 1) / model.units  # as in the jackknife: s²/n for a mean
        squares = moves**2 / np.maximum(1 - self.hat.leverage, ALONE)[:, np.newaxis]
        if self.q is not None:
            known = (self._sizes(pulls) / size) ** 2 @ squares
            variance = known if groups is None else np.maximum(variance, known)
        error = np.where(unchecked, np.inf, np.sqrt(variance) * (units * size))

        # Satterthwaite's count of the rows or groups that a coefficient mostly rests on. Rows in
        # a group are taken to share half of their variance.
        shares = _totals(squares, groups) + (0 if groups is None else _totals(moves, groups) ** 2)
        count = shares.sum(axis=0) ** 2 / np.maximum(np.square(shares).sum(axis=0), 1e-300)
        most = min(model.units - 1, model.n - self.hat.leverage.sum())
        degrees = np.maximum(np.minimum(count - 0.5, most), 1)
        skewness = self._skewness(moves) if groups is None else _skewness_of_sum(terms)
        return Shape(error, degrees, skewness)

    def _held_out(self, pulls: Array) -> tuple[Array, NDArray[np.bool_]]:
        """Return the pulls as they would be had the fit not seen them (``leave-one-out``).

        Second, say which coefficients some one row or group is free to set as it likes.
        """
        hat, to_theta = self.hat, self.coordinates.to_theta @ self.hat.whitener
        scale = hat.roots / self.coordinates.weights
        pulls, freedom = pulls / scale, np.zeros(len(to_theta))
        to_theta = to_theta / np.abs(to_theta).max(axis=1, keepdims=True)
        for rows, values, vectors in hat.blocks(self.model.data.groups):
            alone = values > 1 - ALONE
            gain = np.where(alone, 0, values / np.maximum(1 - values, ALONE))
            along = np.einsum("gi,gik->gk", pulls[rows], vectors)
            pulls[rows] += np.einsum("gik,gk->gi", vectors, gain * along)
            for group, k in np.argwhere(alone):
                freedom += (to_theta @ (vectors[group, :, k] @ hat.factor[rows[group]])) ** 2
        return pulls * scale, freedom > 1e-12

    def _skewness(self, moves: Array) -> Array:
        """Return the skewness of each coefficient's error, from rows that are independent.

        The few rows that matter most to a slope seldom show their own skew. So it is measured
        over all the rows, each in units of its modeled spread.
        """
        if self.q is not None:
            return (2 * self.q - 1) / sqrt(self.q * (1 - self.q)) * _skewness_of_sum(moves)
        if self.model.loss.for_probabilities and self.model.X.size:
            return np.zeros(moves.shape[1])  # The log-odds scale has already taken it out.
        spread, _ = self.hat.spread(self.pulls)
        standard = self.pulls / spread / (root_mean_square(self.pulls) or 1)
        each = np.sqrt(len(spread)) * _skewness_of_sum(standard - standard.mean())
        return np.asarray(each * _skewness_of_sum(moves * spread[:, np.newaxis]))


def _totals(values: Array, groups: Rows | None) -> Array:
    if groups is None:
        return values
    return np.column_stack([np.bincount(groups, column) for column in values.T])


def _skewness_of_sum(terms: Array) -> Array:
    squares = np.square(terms)
    variance = np.maximum(squares.sum(axis=0), 1e-200)
    return np.asarray((squares * terms).sum(axis=0) / variance**1.5)
