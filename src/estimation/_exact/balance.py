"""Solve the balance equation of a convex loss whose slope is made of straight pieces.

On the right piece, one step of Newton's method lands on the solution. Where a step would leave
the interval that is known to hold the solution, that interval is halved instead.
"""

from typing import Protocol

import numpy as np

from estimation._exact.arrays import Array

_LARGEST = np.finfo(np.float64).max
_ROUNDS = 400  # Halving alone reaches neighboring floats in 128.


class Curved(Protocol):
    """A loss with its first two derivatives in the residual."""

    def slope(self, e: Array) -> Array: ...

    def curvature(self, e: Array) -> Array: ...


def balance_point(
    loss: Curved,
    y: Array,
    weights: Array | None = None,
    direction: Array | None = None,
    spring: tuple[float, float] = (0.0, 0.0),
) -> Array:
    """Return the t at which Σ w·d·slope(y − t·d) + pull − t·stiffness is 0 (``huber-balance``).

    The sum runs along the last axis, d is the direction or 1, and the spring is (pull, stiffness).
    The search starts from 0, so y is best measured from a good guess.
    """
    pull, stiffness = spring
    lever = weights if direction is None else direction * (1 if weights is None else weights)
    inertia = lever if direction is None or lever is None else lever * direction
    t = np.zeros(y.shape[:-1])[()]  # For one row this is a scalar, which is quicker.
    low, high = t - _LARGEST, t + _LARGEST
    with np.errstate(all="ignore"):
        for turn in range(_ROUNDS):
            e = y - (t[..., np.newaxis] if direction is None else t[..., np.newaxis] * direction)
            pulls = loss.slope(e) if lever is None else loss.slope(e) * lever
            balance = pulls.sum(axis=-1) + (pull - t * stiffness)
            done = abs(balance) <= 4e-16 * (np.abs(pulls).sum(axis=-1) + abs(pull))
            if done.all():
                break
            bends = loss.curvature(e) if inertia is None else loss.curvature(e) * inertia
            newton = t + balance / (bends.sum(axis=-1) + stiffness)
            low, high = np.where(balance > 0, t, low)[()], np.where(balance < 0, t, high)[()]
            done |= (newton == t) | (np.nextafter(low, high) >= high)
            if done.all():
                break
            astray = ~(done | (low < newton) & (newton < high))
            if astray.any():
                if direction is None and not stiffness:
                    low, high = np.maximum(low, y.min(axis=-1)), np.minimum(high, y.max(axis=-1))
                middle = _middle_float(low, high) if turn % 2 else low / 2 + high / 2
                newton = np.where(astray, middle, newton)
            t = np.where(done, t, newton)[()]
    return np.asarray(t)


def _middle_float(low: Array, high: Array) -> Array:
    """Return the float that has as many floats on each side, between two of one sign."""
    a, b = np.abs(low).view(np.int64), np.abs(high).view(np.int64)
    return np.copysign((a + (b - a) // 2).view(np.float64), low + high)
