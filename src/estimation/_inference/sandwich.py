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
from estimation._inference.pulls import derivatives_over, exact_derivatives, pull_at
from estimation._inference.refit import Rows
from estimation._tables import Array

WINDOW = 1.2  # standard errors of a row's prediction, before the factor that grows with n
ROUNDS = 6
SMALL = 30  # rows or groups, up to which the skewness found is doubled
FEWEST_FOR_TAILS = 3  # degrees of freedom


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
        self.exact = exact_derivatives(model)
        self.pulls, self.curvature = self.exact or self._smoothed()
        # A row with more curvature has more leverage. At a corner that means nothing, and only
        # the average counts, to be weighed against any penalty.
        average = float(np.abs(self.curvature).mean()) or 2.0
        if np.ptp(self.curvature) and (self.exact or self.curvature.min() > 0.01 * average):
            self.hat = Hat(self.coordinates, np.maximum(self.curvature, 1e-300))
        elif model.ridge:
            self.hat = Hat(self.coordinates, average)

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
            if curvature.min() < -1e-3 * curvature.max():  # A wide window would skip the valley.
                window = np.minimum(window, float(np.median(np.abs(e))) or unit / 10)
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
            known = (self._sizes(pulls) / size) ** 2 @ moves**2
            variance = known if groups is None else np.maximum(variance, known)
        error = np.where(unchecked, np.inf, np.sqrt(variance) * (units * size))

        # Satterthwaite's count of the rows or groups that a coefficient mostly rests on. Rows in
        # a group are taken to share half of their variance.
        typical = self._typical_sizes()[:, np.newaxis]
        shares = _totals(squares * typical**2, groups)
        if groups is not None:
            shares += _totals(moves * typical, groups) ** 2
        count = shares.sum(axis=0) ** 2 / np.maximum(np.square(shares).sum(axis=0), 1e-300)
        if self.q is not None and groups is None:
            count *= 2  # Only the curvature is estimated, and not the size of the pulls.
        most = min(model.units - 1, model.n - self.hat.leverage.sum())
        degrees = np.maximum(np.minimum(count - 0.5, most), 1)
        if groups is None:
            skewness, kurtosis = self._tails(moves * typical, self.pulls / typical[:, 0])
            # Long tails make a variance less certain than the count says.
            fewer = np.maximum(degrees * 2 / np.maximum(kurtosis - 1, 2), FEWEST_FOR_TAILS)
            degrees = np.minimum(degrees, fewer)
        else:
            skewness = _skewness_of_sum(terms)
        # A small sample shows too little of its population's skewness.
        return Shape(error, degrees, skewness * (1 + min(SMALL / model.units, 1)))

    def stretch(self, errors: Array) -> Array:
        """Return how much flatter the loss is than at the fit, on each side of each coefficient.

        It is judged two standard errors away, and kept between 1 and 3.
        """
        ratios, coordinates = np.ones((2, len(errors))), self.coordinates
        if self.exact:
            return ratios
        for j in np.flatnonzero(np.isfinite(errors) & (errors > 0)):
            path = self.inverse @ coordinates.to_theta[j]
            shift = coordinates.rows @ path / (coordinates.to_theta[j] @ path) * 2 * errors[j]
            levers = coordinates.weights * shift / np.abs(shift).max()
            expected = levers @ (self.curvature * shift)
            for k, side in enumerate((-1, 1)):
                found = side * levers @ (self.pulls - pull_at(self.model, side * shift))
                if expected > 0 and found < expected:
                    ratios[k, j] = expected / max(found, expected / 3)
        return ratios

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

    def _typical_sizes(self) -> Array:
        """Return 1/√w if the weights look like inverse variances, and otherwise ones.

        The likelier of the two is taken. It affects the interval, and never the standard error.
        """
        roots = np.sqrt(self.coordinates.weights)
        roots /= np.exp(np.log(roots).mean())
        inverse = root_mean_square(self.pulls * roots) < root_mean_square(self.pulls)
        return 1 / roots if inverse else np.ones(len(roots))

    def _tails(self, moves: Array, pulls: Array) -> tuple[Array, Array | float]:
        """Return the skewness of each coefficient's error, and the kurtosis of its terms.

        The few rows that matter most to a slope seldom show their own tails. So the tails are
        measured over all the rows, each in units of its modeled spread, and each counting in
        proportion to its say in the coefficient.
        """
        if self.q is not None:
            variance = self.q * (1 - self.q)
            return (2 * self.q - 1) / sqrt(variance) * _skewness_of_sum(moves), 1 / variance - 3
        if self.model.loss.for_probabilities and self.model.X.size:
            return np.zeros(moves.shape[1]), 3  # The log-odds scale has already seen to this.
        spread, _ = self.hat.spread(pulls)
        standard = pulls / (root_mean_square(pulls) or 1) / spread
        moves = moves * spread[:, np.newaxis]
        squares, says = standard**2, np.abs(moves)
        moments = np.array([squares, squares * standard, squares**2]) @ says
        second, third, fourth = moments / np.maximum(says.sum(axis=0), 1e-100)
        second = np.maximum(second, 1e-100)
        return third / second**1.5 * _skewness_of_sum(moves), fourth / second**2


def _totals(values: Array, groups: Rows | None) -> Array:
    if groups is None:
        return values
    return np.column_stack([np.bincount(groups, column) for column in values.T])


def _skewness_of_sum(terms: Array) -> Array:
    squares = np.square(terms)
    variance = np.maximum(squares.sum(axis=0), 1e-200)
    return np.asarray((squares * terms).sum(axis=0) / variance**1.5)
