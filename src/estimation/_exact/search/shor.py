"""Shor's r-algorithm: gradient descent that does not stall at a kink.

Descent zigzags across a kink, because the gradient jumps there. Each time the method has
crossed the bottom of a valley, it shrinks space along the jump in the gradient. Later steps then
run along the valley instead of across it. The method never compares values of the objective.
"""

from collections.abc import Callable
from itertools import count
from math import hypot, ulp

import numpy as np

from estimation._exact.arrays import Array

SHRINK = 1 / 3
TURNS_PER_COEFFICIENT = 200


def descend(
    gradient: Callable[[Array], Array], start: Array, step: float, tolerance: float
) -> Array:
    """Return the point at which the moves become shorter than the tolerance.

    Rounding can keep it drifting along a level valley, so it also stops after many turns.
    The gradient must raise at a point that is not finite, which ends an endless descent.
    """
    theta, old = start, gradient(start)
    space = np.eye(len(start))
    for _ in range(TURNS_PER_COEFFICIENT * len(start)):
        shrunk = space.T @ old
        if hypot(*shrunk) <= 1e-14 * hypot(*old):  # Only level directions are left.
            return theta
        downhill = -space @ _unit(shrunk)
        before = theta
        for steps in count(1):
            theta = theta + step * downhill
            new = gradient(theta)
            if new @ downhill >= 0:
                break
            if steps >= 3:
                step *= 1.1 if steps < 12 else 2
        if hypot(*(theta - before)) <= max(tolerance, 4 * ulp(hypot(*theta))):
            return theta
        if steps == 1:
            step *= 0.9
        jump = _unit(space.T @ (new - old))
        space -= (1 - SHRINK) * np.outer(space @ jump, jump)
        size = float(np.abs(space).max())  # Move the size into the step, lest it underflow.
        space, step, old = space / size, step * size, new
    return theta


def _unit(vector: Array) -> Array:
    return vector / (hypot(*vector) or 1)
