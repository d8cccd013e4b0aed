"""The best constant under any loss, and the stretch of constants that tie with it."""

from collections.abc import Iterator
from math import inf
from typing import TYPE_CHECKING

import numpy as np

from estimation._exact.arrays import Array
from estimation._exact.errors import NoMinimum
from estimation._exact.search.attainment import last_true, refuse_unattained
from estimation._exact.search.bounding import Curve
from estimation._exact.search.convexity import seems_convex
from estimation._exact.search.local import along_kinks, first_point, local_minimum
from estimation._exact.search.newton import newton
from estimation._exact.search.objective import NARROW, WIDE, Objective, is_portable
from estimation._exact.weights import rescaled

if TYPE_CHECKING:
    from estimation.loss import Loss

_BEYOND = np.geomspace(1e-3, 1e6, 46)  # how far outside the data to look, in ranges


def constant_minimizers(
    y: Array, loss: "Loss", weights: Array | None = None
) -> tuple[float, float]:
    """Return the ends of a stretch of constants that all have the least average loss.

    Under a loss that is not convex, separate stretches may tie. This is then one of them.
    """
    with np.errstate(all="ignore"):
        objective = _objective(y, loss, weights)
        if not seems_convex(objective):
            return _among_valleys(objective)
        start = first_point(objective, _starts(objective))
        point = local_minimum(objective, start)
        refuse_unattained(objective, start, point)
        theta = _snapped(objective, float(point[0]))
        return _end_of_flat(objective, theta, -1), _end_of_flat(objective, theta, +1)


def _objective(y: Array, loss: "Loss", weights: Array | None) -> Objective:
    """Return the objective, with each value once if the loss allows it."""
    weights = rescaled(weights)
    weights = np.ones(len(y)) if weights is None else weights
    if portable := is_portable(loss, y):
        y, kinds = np.unique(y, return_inverse=True)
        weights = np.bincount(kinds, weights).astype(np.float64)
    return Objective(loss, y, weights / weights.sum(), np.ones((1, len(y))), portable)


def _starts(objective: Objective) -> Iterator[Array]:
    for theta in objective.center, objective.shares @ objective.y, 0.0:
        yield np.array([theta])


def _among_valleys(objective: Objective) -> tuple[float, float]:
    """Return a lowest stretch of an average loss that may have many."""
    edges, curve = _edges(objective), Curve(objective)
    first, last = edges.searchsorted(curve.ordered[[0, -1]])
    curve.search(edges[first - 1 : last + 2])
    for beyond in edges[:first], edges[last + 1 :]:  # A valley out here must be clearly lower.
        other, ceiling = Curve(objective), curve.value - 1e6 * curve.rounding
        other.search(beyond, ceiling)
        curve = other if other.value < ceiling else curve
    if curve.value == -inf:
        raise NoMinimum
    start = first_point(objective, [*_starts(objective), np.array([curve.theta])])
    point = np.array([curve.theta])
    inside = edges[1] < curve.theta < edges[-2]
    if not (inside and objective.is_defined_around(point @ objective.shapes)):
        point = along_kinks(objective, point)  # It goes on from here, or says why it cannot.
    refuse_unattained(objective, start, point)
    theta = _snapped(objective, float(point[0]))
    low, high = (_end_of_tie(objective, theta, edges, side) for side in (-1, 1))
    if high - low < WIDE * objective.spread:
        # Values alone find the bottom of a smooth valley to only half of their digits.
        found = newton(objective, np.array([theta]))
        if found is not None and not objective.beats(np.array([theta]), found):
            theta = _snapped(objective, float(found[0]))
        return theta, theta
    return low, high


def _edges(objective: Objective) -> Array:
    """Return constants to look at first: at the data, evenly across it, and far beyond it."""
    y, shares = objective.y, objective.shares
    count = max(16, min(200_000 // len(y), 256))
    ordered = np.sort(y)
    low, high = ordered[0], ordered[-1]
    beyond = (
        max(high - low, objective.spread, 1e-11 * abs(low)) * _BEYOND[:: 1 if count > 16 else 5]
    )
    heaviest = y[shares.argsort()[-count // 4 :]]
    parts = [ordered[:: 1 + len(y) // count], heaviest, np.linspace(low, high, count)]
    edges = np.unique(np.concatenate([*parts, low - beyond, high + beyond]))
    return np.asarray(edges[np.isfinite(edges)])


def _end_of_tie(objective: Objective, theta: float, edges: Array, side: int) -> float:
    """Return how far a best constant can move to one side without the loss rising on the way."""
    here = Curve(objective)
    here.look(np.array([theta]))
    ceiling = here.value + 4 * here.rounding

    def first_rise(thetas: Array) -> int:
        rises = objective.values(thetas[:, np.newaxis]) > ceiling
        return int(rises.argmax()) if rises.any() else len(thetas)

    near = theta + side * WIDE * objective.spread / 2
    if not first_rise(np.array([near])):
        return theta
    ahead = np.append(near, edges[side * (edges - near) > 0][::side])
    k = first_rise(ahead)
    if k == len(ahead):
        return side * inf
    end = float(ahead[k])
    while True:
        near = theta
        while np.nextafter(near, end) != end and abs(end - near) > 1e-17 * objective.spread:
            points = np.linspace(near, end, 17)
            k = 1 + first_rise(points[1:-1])
            near, end = float(points[k - 1]), float(points[k])
        # A narrow bump may lie between the points that were tried. Look for the highest.
        bumps = Curve(objective, sign=-1)
        bumps.search(
            np.linspace(min(theta, near), max(theta, near), 9), -ceiling - 50 * here.rounding
        )
        if -bumps.value <= ceiling + 50 * here.rounding:
            return _snapped(objective, near)
        end = bumps.theta


def _snapped(objective: Objective, theta: float) -> float:
    """Return the nearest observation if it is as good as θ, for that is where most kinks lie."""
    nearest = float(objective.y[np.abs(objective.y - theta).argmin()])
    close = abs(nearest - theta) <= 10 * WIDE * _scale(objective, theta)
    return (
        nearest if close and not objective.beats(np.array([theta]), np.array([nearest])) else theta
    )


def _scale(objective: Objective, theta: float) -> float:
    return max(objective.scale(np.array([theta])), objective.spread)


def _end_of_flat(objective: Objective, theta: float, side: int) -> float:
    """Return how far a best constant can move to one side, if the loss is convex.

    The test is on slopes, which a huge outlier does not blur as it does the average loss.
    """
    scale = _scale(objective, theta)

    def is_flat(distance: float) -> bool:
        point = np.array([theta + side * distance])
        slopes = objective.slopes(point @ objective.shapes, scale, NARROW) * objective.shares
        level = abs(slopes.sum()) <= 1e-7 * np.abs(slopes).sum()
        return bool(level) and not objective.beats(np.array([theta]), point)

    near = far = max(WIDE * scale, 2e-15 * abs(theta))
    while is_flat(far):
        near, far = far, 16 * far
        if far > 1e306:
            return side * inf
    return (
        theta if near == far else _snapped(objective, theta + side * last_true(is_flat, near, far))
    )
