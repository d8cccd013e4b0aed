"""A linear model under any loss: one descent if it is convex, and otherwise the best of many."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from estimation._exact.arrays import Array
from estimation._exact.basis import Basis
from estimation._exact.design import Problem
from estimation._exact.quantile import quantile
from estimation._exact.refinement import Estimate
from estimation._exact.search import starts
from estimation._exact.search.attainment import refuse_unattained
from estimation._exact.search.convexity import seems_convex
from estimation._exact.search.local import along_kinks, first_point, local_minimum
from estimation._exact.search.newton import newton
from estimation._exact.search.objective import Objective, middling
from estimation._exact.units import UNCHANGED, Units

if TYPE_CHECKING:
    from estimation.loss import Loss


def search_line(problem: Problem, loss: "Loss") -> Estimate:
    """Return the lowest estimate that a search finds. The loss sees the user's own units."""
    with np.errstate(all="ignore"):
        stiffness = _reciprocal_bend(problem.y, loss) if problem.ridge else 1.0
        basis, y, units = (
            Basis(problem.design, problem.weights, problem.ridge * stiffness),
            problem.y,
            UNCHANGED,
        )
        if loss.residual_only:  # It cannot tell that the origin has moved.
            units = replace(
                units, origin=Units.spanning(y.min(), y.max(), basis.constant is not None).origin
            )
            y = y - units.origin
        root = math.sqrt(basis.weight)
        shapes = basis.combine(root * basis.transform.T)
        shares = basis.weighted(np.full(len(y), 1 / basis.weight))
        spring = None if basis.penalty is None else basis.stiffness / stiffness
        objective = Objective(loss, y, shares, shapes, spring)

        start = first_point(objective, _plain_starts(objective))
        if seems_convex(objective):
            point = local_minimum(objective, start)
        else:
            point = _lowest(objective, start, basis)
        refuse_unattained(objective, start, point)
        estimate = _estimate(Estimate.zero(basis, y, units), root * point, point @ shapes)
        return (
            replace(estimate, residuals=y - loss.link(estimate.fitted()))
            if loss.for_probabilities
            else estimate
        )


def _reciprocal_bend(y: Array, loss: "Loss") -> float:
    """Return about how many times larger squared loss is, so that a penalty can be to scale."""
    spread = middling(np.abs(y - middling(y))) or float(np.ptp(y)) or 1.0
    rise = middling(np.abs(loss.evaluate_linear(y, y + spread) - loss.evaluate_linear(y, y)))
    return spread / rise * spread if 0 < rise < math.inf else 1.0


def _plain_starts(objective: Objective) -> Iterator[Array]:
    """Yield the least squares fit, a level one and zero."""
    yield objective.shapes @ (objective.shares * objective.y)
    yield objective.shapes @ objective.shares * (objective.shares @ objective.y)
    yield np.zeros(len(objective.shapes))


def _lowest(objective: Objective, start: Array, basis: Basis) -> Array:
    """Return the lowest point reached from many starts. With many rows, a sample ranks them."""
    (m, n), random = objective.shapes.shape, np.random.default_rng(0)
    sample, size = objective, max(600, 40 * m)
    if n > 2 * size and objective.portable:
        rows = objective.shares.cumsum().searchsorted(
            (np.arange(size) + random.random(size)) / size
        )
        sample = objective.only(np.minimum(rows, n - 1), np.ones(size))
    anchors = [start, *_plain_starts(sample)]
    if basis.penalty is None and sample is objective:
        median = quantile(Estimate.zero(basis, objective.y), 0.5).fitted()
        anchors.append(objective.shapes @ (objective.shares * median))
    anchors = starts.finalists(sample, np.array(anchors))
    count = min(max(300_000 // (len(sample.y) + 10 * m * m), 30), 1000)
    points = starts.through_rows(sample, anchors[0], count, random)
    points = np.vstack([anchors, starts.finalists(sample, points)])
    points = _distinct(objective, points)

    bottoms = [newton(objective, point) for point in points[:1]]
    if bottoms[0] is None and not objective.loss.smooth:
        points = starts.shaken(sample, points, random)
        points = np.array([along_kinks(objective, _distinct(objective, points)[0])])
    else:
        points = np.array([local_minimum(objective, point) for point in points[:4]])
    return points[objective.values(points).argmin()]


def _distinct(objective: Objective, points: Array) -> Array:
    """Return the points from lowest to highest, without any that lies close to a lower one."""
    points = points[objective.values(points).argsort(kind="stable")]
    near = 0.02 * objective.scale(points[0] @ objective.shapes)
    close = np.abs(points - points[:, np.newaxis]).max(axis=2) <= near
    return points[~np.tril(close, -1).any(axis=1)]


def _estimate(zero: Estimate, step: Array, z: Array) -> Estimate:
    """Return the estimate after a step that leads to the predictions z."""
    basis = zero.basis
    found = Estimate.zero(basis, z).moved(step)
    found = found.moved(basis.vectors @ basis.rooted(found.residuals))
    return zero.at(found.theta, found.correction, zero.y - z + found.residuals)
