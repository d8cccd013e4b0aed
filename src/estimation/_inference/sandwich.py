"""The sandwich standard error of each coefficient, under any loss.

To first order an estimate's error is a sum of independent terms, one for each row or group: the
row's pull, passed through the inverse of the total loss's curvature. Its variance is estimated
by the sum of their squares, with no assumption that the rows vary equally.
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from estimation._inference.hat import ALONE, Coordinates, Hat
from estimation._inference.model import Model
from estimation._inference.pulls import derivatives_over, exact_derivatives, pull_at
from estimation._tables import Array

WINDOW = 1.2  # standard errors of a row's prediction, before the factor that grows with n
ROUNDS = 6


class Sandwich:
    """The sandwich for a fitted model."""

    def __init__(self, model: Model) -> None:
        level = model.loss.quantile_level
        self.model, self.q = model, None if level is None else float(level)
        self.coordinates = Coordinates.of(model)
        self.exact = exact_derivatives(model)
        if self.exact:
            self.pulls, self.curvature = self.exact
            self.hat = Hat(self.coordinates, np.maximum(self.curvature, 1e-300))
            return
        self.hat = Hat(self.coordinates)
        self.pulls, self.curvature = self._smoothed()
        # A row with more curvature has more leverage. At a corner that means nothing, and only
        # the average counts, to be weighed against any penalty.
        average = float(np.abs(self.curvature).mean()) or 2.0
        if self.curvature.min() > 0.01 * average:
            self.hat = Hat(self.coordinates, self.curvature)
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
        misses = np.abs(e[e != 0]) if e.any() else np.ones(1)
        unit = 2 * float(np.median(misses))
        # Data on a lattice are spread over its spacing, or the window would close on the ties.
        least = 0 if self.q is None else misses.min() / 2
        window = np.full(len(e), unit)
        for _ in range(ROUNDS):
            pulls, curvature = derivatives_over(self.model, window)
            if curvature.min() < -1e-3 * curvature.max():  # A wide window would skip the valley.
                window = np.minimum(window, unit / 2)
                pulls, curvature = derivatives_over(self.model, window)
            sizes = weights * self.sizes(pulls) / np.sqrt(np.maximum(1 - leverage, 0.25))
            terms = (self.coordinates.inverse(curvature) / unit) @ rows.T * sizes
            variance = np.einsum("ji,ji->i", (terms @ terms.T) @ rows.T, rows.T)
            wanted = widths * unit * np.sqrt(np.abs(variance))
            window = np.clip(np.clip(wanted, window / 30, 8 * window), least, 2 * misses.max())
        return pulls, curvature

    def sizes(self, pulls: Array) -> Array:
        """Return each pull's size. At a quantile, its root mean square is known in advance."""
        if self.q is None or not pulls.any():
            return np.abs(pulls)
        low, high = self.model.loss.slope(np.array([-1.0, 1.0]))
        return np.full(len(pulls), np.sqrt(-low * high))

    @cached_property
    def inverse(self) -> Array:
        """The inverse of the total loss's curvature, in the coordinates."""
        if self.exact:  # The hat matrix has this curvature too.
            return self.hat.whitener @ self.hat.whitener.T
        return self.coordinates.inverse(self.curvature)

    def moves(self) -> tuple[Array, Array]:
        """Return how far a unit of each row's pull moves each coefficient, and in what units."""
        paths = self.coordinates.to_theta @ self.inverse
        units = np.abs(paths).max(axis=1)
        units[units == 0] = 1
        moves = (paths / units[:, np.newaxis]) @ self.coordinates.rows.T
        moves *= self.coordinates.weights
        return moves, units

    def stretch(self, errors: Array) -> Array:
        """Return how much flatter the loss is than at the fit, on each side of each coefficient.

        It is judged two standard errors away, and kept between 1 and 3.
        """
        ratios, coordinates = np.ones((2, len(errors))), self.coordinates
        if self.exact:
            return ratios
        for j in np.flatnonzero(np.isfinite(errors) & (errors > 0)):
            row = coordinates.to_theta[j] / np.abs(coordinates.to_theta[j]).max()
            path = self.inverse @ row  # along which the other coefficients stay at their best
            path /= np.abs(path).max()
            rise, reach = coordinates.rows @ path, 2 * errors[j] / (coordinates.to_theta[j] @ path)
            levers, spring = coordinates.weights * rise, np.dot(path, coordinates.penalty) @ path
            expected = levers @ (self.curvature * rise) + spring
            for k, step in enumerate((-reach, reach)):
                found = levers @ (self.pulls - pull_at(self.model, step * rise)) / step + spring
                if expected > 0 and found < expected:
                    ratios[k, j] = expected / max(found, expected / 3)
        return ratios

    def held_out(self, pulls: Array) -> tuple[Array, NDArray[np.bool_]]:
        """Return the pulls as they would be had the fit not seen them (``leave-one-out``).

        Second, say which coefficients some one row or group is free to set as it likes.
        """
        hat, to_theta = self.hat, self.coordinates.to_theta @ self.hat.whitener
        scale = hat.roots / self.coordinates.weights
        pulls, freedom = pulls / scale, np.zeros(len(to_theta))
        to_theta = to_theta / np.abs(to_theta).max(axis=1, keepdims=True, initial=1e-300)
        for rows, values, vectors in hat.blocks(self.model.data.groups):
            alone = values > 1 - ALONE
            gain = np.where(alone, 0, values / np.maximum(1 - values, ALONE))
            along = np.einsum("gi,gik->gk", pulls[rows], vectors)
            pulls[rows] += np.einsum("gik,gk->gi", vectors, gain * along)
            for group, k in np.argwhere(alone):
                freedom += (to_theta @ (vectors[group, :, k] @ hat.factor[rows[group]])) ** 2
        return pulls * scale, freedom > 1e-12
