"""Go down to the bottom of one valley, whether the loss is smooth or has kinks."""

from collections.abc import Iterable
from math import inf

import numpy as np

from estimation._exact.arrays import Array
from estimation._exact.errors import NoMinimum, Undefined
from estimation._exact.search import shor
from estimation._exact.search.newton import newton
from estimation._exact.search.objective import NARROW, NARROWEST, WIDE, Objective

_SEARCHES = 100


def first_point(objective: Objective, starts: Iterable[Array]) -> Array:
    """Return the first of some points at which the loss is finite."""
    for point in starts:
        z = point @ objective.shapes
        if np.isfinite(losses := objective.losses(z)).all():
            if np.abs(losses).max() < np.finfo(float).tiny:
                _refuse_underflow(objective, z + objective.scale(z))
            return point
    raise Undefined("wherever the search tried to start")


def local_minimum(objective: Objective, start: Array) -> Array:
    """Return the bottom of the valley that a point lies in."""
    found = newton(objective, start)
    return along_kinks(objective, start) if found is None else found


def along_kinks(objective: Objective, point: Array) -> Array:
    """Return the bottom of a valley by a method that is slower than Newton's, and stops at less."""
    step = 1.0
    for _ in range(_SEARCHES):
        scale = objective.scale(point @ objective.shapes)
        found = _descend(objective, point, step, WIDE)
        moved = np.abs(found - point).max() > 100 * WIDE * scale
        if objective.beats(point, found):
            if moved and step > WIDE:
                step /= 10  # The search leapt out of the valley of a loss that is not convex.
                continue
        elif moved and objective.beats(found, point):
            point, step = found, 100 * WIDE  # Confirm it, at the new size of the residuals.
            continue
        else:
            point = found
        z = _inside(objective, point) @ objective.shapes
        # The gradient is also zero at a peak or on a ledge, so look near and far.
        distances = objective.scale(z) * np.array([1e-3, -1e-3, 1, -1, 1e6, -1e6])
        probes = point + np.kron(distances[:, np.newaxis], np.eye(len(point)))
        better = probes[objective.values(probes).argmin()]
        if not objective.beats(better, point):
            return _inside(objective, _sharpened(objective, point))
        point = better
    raise NoMinimum


def _inside(objective: Objective, point: Array) -> Array:
    """Return the point, unless it was the edge of the loss's domain that stopped the search."""
    if not objective.is_defined_around(point @ objective.shapes):
        raise Undefined("right beside the lowest point found")
    return point


def _descend(objective: Objective, start: Array, step: float, width: float) -> Array:
    shapes, home = objective.shapes, start @ objective.shapes
    scale = objective.scale(home)

    def gradient(point: Array) -> Array:
        z = point.dot(shapes)
        slopes = objective.slopes(z, scale, width)
        result = objective.gradient(point, slopes)
        if np.isfinite(result).all():
            return result
        if not np.abs(z).max() < 1e307 or (objective.losses(z) == -inf).any():
            raise NoMinimum
        # Where the loss is undefined, downhill is back toward the start.
        away: Array = shapes @ (np.sign(z - home) * ~np.isfinite(slopes))
        return away * steepness

    steepness = float(np.nansum(np.abs(objective.slopes(home, scale, width)) * objective.shares))
    return shor.descend(gradient, start, step * scale, max(width / 1e5, 1e-13) * scale)


def _sharpened(objective: Objective, point: Array) -> Array:
    """Move onto a kink that the wide differences blurred."""
    for blur, width in (WIDE, NARROW), (NARROW, NARROWEST):
        found = _descend(objective, point, blur, width)
        if objective.beats(found, point):
            point = found
    return point


def _refuse_underflow(objective: Objective, z: Array) -> None:
    if np.abs(objective.losses(z)).max() < np.finfo(float).tiny:
        try:
            with np.errstate(under="raise"):
                objective.losses(z)
        except FloatingPointError:
            raise ValueError("The loss is too small for float64. Rescale y.") from None
