"""The average loss as a function of a few coordinates, for a loss that may be only a formula.

The loss acts on each observation separately, so two calls give its slope at every prediction,
and the chain rule gives the gradient. Every length is measured against the residuals, so the
offset and the scale of the data do not matter.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from estimation._exact.arrays import Array, Positions
from estimation._exact.means import BLOCK

if TYPE_CHECKING:
    from estimation.loss import Loss

# Widths of a finite difference, as shares of the residual. A wide one suffers least from
# rounding, and suits a smooth loss. A narrow one blurs a kink least.
WIDE, NARROW, NARROWEST = 1e-5, 1e-8, 1e-11
HAIR = 1e-9  # a residual that may be no more than rounding, as a share of the spread
ROUNDING = 4e-16  # of a sum of losses, as a share of their sizes


@dataclass(frozen=True, eq=False)
class Objective:
    """Σ shares · loss(y, point @ shapes) + point · spring · point, as a function of the point.

    The shares add up to 1, and under them the rows of ``shapes`` are about orthonormal. Most
    methods take one point, or several in the rows of an array.
    """

    loss: "Loss"
    y: Array
    shares: Array
    shapes: Array
    portable: bool  # as ``is_portable`` says
    spring: Array | None = None
    hair: float = 0.0  # A prediction this near to its observation counts as equal to it.

    @cached_property
    def center(self) -> float:
        """A middling observation."""
        return middling(self.y)

    @cached_property
    def spread(self) -> float:
        """The distance between typical observations, which is never zero."""
        gaps = np.abs(_thinned(self.y) - self.center)
        if not gaps.any():
            gaps = np.abs(self.y - self.center)
        return middling(gaps[gaps > 0]) if gaps.any() else abs(self.center) or 1.0

    def only(self, rows: Positions, shares: Array) -> "Objective":
        """Return the objective for some rows, if the loss is portable."""
        shapes = self.shapes.take(rows, axis=1)
        return replace(self, y=self.y[rows], shares=shares / shares.sum(), shapes=shapes)

    def losses(self, z: Array) -> Array:
        """Return each row's loss, for one prediction of every row or for several."""
        if self.hair:
            z = np.where(np.abs(z - self.y) <= self.hair, self.y, z)
        if z.ndim == 1:
            return self.loss.evaluate_linear(self.y, z)
        if len(self.y) > BLOCK // 4 or not self.portable:
            return np.array([self.loss.evaluate_linear(self.y, each) for each in z])
        y = np.empty(z.shape)
        y[:] = self.y
        return self.loss.evaluate_linear(y.ravel(), z.ravel()).reshape(z.shape)

    def penalty(self, points: Array) -> Array | float:
        """Return the ridge penalty."""
        return 0.0 if self.spring is None else (points @ self.spring * points).sum(axis=-1)

    def values(self, points: Array) -> Array:
        """Return the objective at several points, and infinity wherever it is undefined."""
        count = max(1, BLOCK // len(self.y))
        blocks = (points[i : i + count] @ self.shapes for i in range(0, len(points), count))
        values = np.concatenate([self.losses(z) @ self.shares for z in blocks])
        values += self.penalty(points)
        return np.where(np.isnan(values), np.inf, values)

    def beats(self, point: Array, other: Array) -> bool:
        """Say whether a point is lower than another, by more than rounding."""
        ours, theirs = self.losses(point @ self.shapes), self.losses(other @ self.shapes)
        if not np.isfinite(theirs).all():
            return bool(np.isfinite(ours).all())
        penalty = self.penalty(other)
        gain = (theirs - ours) @ self.shares + (penalty - self.penalty(point))
        return bool(gain > ROUNDING * (np.abs(theirs) @ self.shares + penalty))

    def scale(self, z: Array) -> float:
        """Return the size of a typical residual, which is never zero."""
        return max(middling(np.abs(_thinned(self.y) - _thinned(z))), 1e-9 * self.spread)

    def widths(self, z: Array, scale: float, width: float) -> Array:
        """Return how far to look to each side of each prediction."""
        h = np.abs(self.y - z)
        h += scale
        h *= width
        return np.maximum(h, 3e-16 * np.abs(z), out=h)

    def is_defined_around(self, z: Array) -> bool:
        """Say whether the loss is finite a little to each side of some predictions."""
        h = np.minimum(self.widths(z, self.scale(z), 4 * WIDE), self.spread / 100)
        return bool(np.isfinite(self.losses(z + h)).all() and np.isfinite(self.losses(z - h)).all())

    def slopes(self, z: Array, scale: float, width: float) -> Array:
        """Return the slope of each row's loss in its prediction, by central differences."""
        h = self.widths(z, scale, width)
        up, down = z + h, z - h
        rise = self.losses(up) - self.losses(down)
        up -= down
        rise /= up
        return rise

    def gradient(self, point: Array, slopes: Array) -> Array:
        """Return the gradient at a point, given the slopes there."""
        gradient: Array = (slopes * self.shares) @ self.shapes.T
        return gradient if self.spring is None else gradient + 2 * point @ self.spring


@np.errstate(all="ignore")
def is_portable(loss: "Loss", y: Array) -> bool:
    """Say whether a loss gives the same values for rows that are taken out of their places.

    A function that holds an array of its own, with an entry for each row, does not.
    """
    z = 0.6 * y + 0.3 * y[0] + 0.37
    whole = loss.evaluate_linear(y, z)
    rows = np.append(np.arange(len(z) - 1, -1, -1 - len(z) // 100), np.zeros(2, np.intp))
    try:
        part = loss.evaluate_linear(y[rows], z[rows])
    except (ValueError, IndexError, AssertionError):
        return False
    return not (np.abs(part - whole[rows]) > 1e-12 * np.abs(part)).any()


def middling(values: Array) -> float:
    """Return the lower median, of a sample if there are many values."""
    sample = np.sort(_thinned(values))
    return float(sample[(len(sample) - 1) // 2])


def _thinned(values: Array) -> Array:
    return values[:: 1 + 2 * (len(values) // 1000)]
