"""Newton's method for a convex loss made of parabolas and lines, as Huber's and expectile loss are.

While every residual stays on its piece the loss is exactly quadratic, so once the method has
found the pieces, its next step lands on the minimum.
"""

import math
from dataclasses import dataclass

import numpy as np

from estimation._exact.arrays import Array
from estimation._exact.balance import Curved, balance_point
from estimation._exact.basis import Basis
from estimation._exact.errors import Unresolved
from estimation._exact.gram import gram
from estimation._exact.means import root_mean_square
from estimation._exact.products import EPS, blocks
from estimation._exact.refinement import Estimate

_ROUNDS = 10
_FLAT = 1e-12  # a smaller curvature than this is rounding


@dataclass(frozen=True)
class Clipped:
    """The loss whose slope is the residual, clipped to an interval around 0."""

    low: float
    high: float

    def slope(self, e: Array) -> Array:
        return e.clip(self.low, self.high)

    def curvature(self, e: Array) -> Array:
        return ((e >= self.low) & (e <= self.high)).astype(np.float64)


def balanced(estimate: Estimate, loss: Curved) -> Estimate:
    """Return the estimate at which the loss's slopes balance (``huber-balance``)."""
    basis = estimate.basis
    for _ in range(_ROUNDS):
        step = balancing_step(basis, estimate.residuals, loss, estimate.tension())
        estimate = estimate.moved(step)
        error = EPS * basis.condition * np.abs(step).max()
        if error <= 1e-13 * _length(basis.rooted(loss.slope(estimate.residuals))):
            break
    return estimate


def balancing_step(
    basis: Basis, residuals: Array, loss: Curved, tension: Array | float, firmness: float = 1.0
) -> Array:
    """Return the step after which the slopes balance ``firmness`` times the ridge's tension."""
    vectors = basis.vectors
    m, n = vectors.shape
    spring = np.zeros((m, m)) if basis.penalty is None else firmness * basis.stiffness
    tension = firmness * tension + np.zeros(m)
    step, record = np.zeros(m), math.inf
    slopes = basis.rooted(loss.slope(residuals))
    pull = vectors @ slopes - tension
    noise = 4 * basis.noise * (_length(slopes) + _length(tension))
    del slopes
    # If every row bent alike, the curvature would be known. Correct it for those that do not.
    sample = np.sort(loss.curvature(residuals[:: 1 + n // 100]))
    bends: Array | float = float(sample[len(sample) // 2])
    curvature = bends * (np.eye(m) - spring / firmness)
    for _ in range(100 * (m + 2)):
        size = float(np.abs(pull).max())
        if size <= noise:
            return step
        record = min(record, size)

        before, bends = bends, loss.curvature(residuals)
        curvature += _curvature(vectors, bends - before)
        del before
        direction, flat = _direction(curvature, spring, pull, noise)
        rise = direction @ vectors
        if basis.weights is not None:
            rise /= basis.roots

        moved, stretch, distance = residuals - rise, spring @ direction, 1.0
        pull = vectors @ basis.rooted(loss.slope(moved)) - tension - stretch
        if flat or np.abs(pull).max() > record / 2:  # The full step is no good.
            del moved
            scale = np.abs(rise).max() or 1.0
            rise /= scale
            unit = direction / scale
            along = -float(tension @ unit), abs(float(unit @ spring @ unit))
            distance = float(balance_point(loss, residuals, basis.weights, rise, along))
            moved = residuals - distance * rise
            if not distance and size <= 100 * noise:
                return step
            distance /= scale
            pull = vectors @ basis.rooted(loss.slope(moved)) - tension - distance * stretch
        step, residuals = step + distance * direction, moved
        tension = tension + distance * stretch
    raise Unresolved


def _curvature(vectors: Array, bends: Array) -> Array:
    """Return the curvature that some bends make. Most of them are 0."""
    total = np.zeros((len(vectors), len(vectors)))
    for block in blocks(vectors):
        rows = (bends[block] != 0).nonzero()[0] + block.start
        total += gram(vectors.take(rows, axis=1), bends[rows])
    return total


def _direction(curvature: Array, spring: Array, pull: Array, noise: float) -> tuple[Array, bool]:
    """Return Newton's step, and whether it runs along an axis on which the loss has no curve."""
    values, axes = np.linalg.eigh(curvature)
    flat, sprung = values < _FLAT, bool(spring.any())
    if sprung and flat.any():
        # A weak spring would be lost in the rounding of the curvature, so clear that away. Then
        # choose the flat axes so that one on which the spring is slack too stands by itself.
        axes[:, flat] = axes[:, flat] @ np.linalg.eigh(axes[:, flat].T @ spring @ axes[:, flat])[1]
    values[flat] = _FLAT * min(spring.max(), 1) if sprung else _FLAT
    along = pull @ axes
    along[np.abs(along) <= noise / (2 * len(pull) ** 0.5)] = 0
    if sprung:
        return axes @ np.linalg.solve(np.diag(values) + axes.T @ spring @ axes, along), flat[0]
    return axes @ (along / values), flat[0]


def _length(values: Array) -> float:
    return math.sqrt(len(values)) * root_mean_square(values)
