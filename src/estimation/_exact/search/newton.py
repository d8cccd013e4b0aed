"""Newton's method for a loss that turns out to be smooth. It gives up quickly on any other."""

import numpy as np

from estimation._exact.arrays import Array
from estimation._exact.gram import gram
from estimation._exact.search.objective import ROUNDING, WIDE, Objective

_STEPS = 60
_HALVINGS = 12
_LONGEST, _NEAR, _SETTLED = 30, 2e-4, 3e-6  # steps, as shares of a typical residual


def newton(objective: Objective, point: Array) -> Array | None:
    """Return the bottom of a smooth valley near the point, or None if it finds none."""
    z = point @ objective.shapes
    losses, stumbles = objective.losses(z), 0
    for _ in range(_STEPS):
        scale = objective.scale(z)
        slopes, bends = _derivatives(objective, z, losses, scale)
        gradient = objective.gradient(point, slopes)
        curvature = gram(objective.shapes, bends * objective.shares)
        if objective.spring is not None:
            curvature += 2 * objective.spring
        if not (np.isfinite(curvature).all() and np.isfinite(gradient).all()):
            return None
        values, axes = np.linalg.eigh(curvature)
        floor = 1e-7 * max(np.abs(values).max(), np.abs(gradient).max() / scale)
        if not floor:
            return None
        # Where the loss bends down, go downhill all the same.
        inverse = (axes / np.maximum(np.abs(values), floor)) @ axes.T
        step = -inverse @ gradient
        length = np.abs(step).max() / scale
        if length <= _NEAR and values[0] > floor:
            if (
                not objective.loss.smooth
                and bends.max() * WIDE * scale > np.abs(slopes).mean() / 100
            ):
                return None  # Some row's slope jumps.
            # Beside a kink, wider differences would not agree that this step reaches the bottom.
            slopes = objective.slopes((point + step) @ objective.shapes, scale, 4 * WIDE)
            rest = -inverse @ objective.gradient(point + step, slopes)
            agreed = np.abs(rest).max() <= 1e-7 * scale
            if length <= _SETTLED:
                return point + step if agreed or objective.loss.smooth else None
            if agreed and not objective.loss.smooth:
                return np.asarray(point + step + rest)
        elif length <= _SETTLED / 1000:
            return None

        step *= min(1, _LONGEST / length)  # Where nothing bends, it could be of any length.
        penalty = objective.penalty(point)
        rounding = 10 * ROUNDING * (np.abs(losses) @ objective.shares + penalty)
        for halvings in range(_HALVINGS):
            z = (point + step) @ objective.shapes
            lower = objective.losses(z)
            gain = (losses - lower) @ objective.shares + penalty - objective.penalty(point + step)
            if gain >= -rounding:
                break
            step /= 2 + halvings
        else:
            return None
        point, losses, stumbles = point + step, lower, stumbles + (halvings > 0)
        if stumbles > 6:
            return None
    return None


def _derivatives(
    objective: Objective, z: Array, losses: Array, scale: float
) -> tuple[Array, Array]:
    """Return the first and second derivatives of each row's loss in its prediction."""
    loss = objective.loss
    if loss.smooth and loss.residual_only:
        e = objective.y - z
        return -loss.slope(e), loss.curvature(e)
    h = objective.widths(z, scale, WIDE)
    up = z + h
    np.subtract(up, z, out=h)  # a width that rounding leaves alone
    above, below = objective.losses(up) - losses, objective.losses(z - h) - losses
    slopes = above - below
    slopes /= 2 * h
    above += below
    above /= h * h
    return slopes, above
