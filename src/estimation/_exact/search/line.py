"""A linear model under any loss: one descent if it is convex, and otherwise the best of many."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from estimation._exact.arrays import Array, Positions
from estimation._exact.basis import Basis
from estimation._exact.design import Problem
from estimation._exact.refinement import Estimate
from estimation._exact.search.attainment import refuse_unattained
from estimation._exact.search.convexity import seems_convex
from estimation._exact.search.local import first_point, local_minimum
from estimation._exact.search.objective import HAIR, Objective, is_portable, middling
from estimation._exact.search.starts import lowest_valley
from estimation._exact.units import UNCHANGED, Units
from estimation._exact.weights import rescaled
from estimation.loss import Loss

_MERGED_ROWS = 5000  # With more, sorting would take as long as fitting a smooth loss.


@np.errstate(all="ignore")
def search_line(problem: Problem, loss: Loss) -> Estimate:
    """Return the lowest estimate that a search finds. The loss sees the user's own units."""
    y, units = problem.y, UNCHANGED
    scale = _ridge_scale(y, loss) if problem.ridge else 1.0
    basis = Basis(problem.design, problem.weights, scale * problem.ridge)
    if loss.residual_only:  # It cannot tell that the origin has moved.
        origin = Units.spanning(y.min(), y.max(), basis.constant is not None).origin
        y, units = y - origin, Units(origin, units.unit)
    root = math.sqrt(basis.weight)
    objective = Objective(
        loss,
        y,
        shares=basis.weighted(np.full(len(y), 1 / basis.weight)),
        shapes=basis.combine(root * basis.transform.T),
        portable=is_portable(loss, y),
        spring=None if basis.penalty is None else basis.stiffness / scale,
    )
    start = first_point(objective, _plain_starts(objective))
    if seems_convex(objective):
        point = local_minimum(objective, start)
    else:
        point = lowest_valley(objective, start, basis.columns)
    refuse_unattained(objective, start, point)

    z = point @ objective.shapes
    estimate = _reaching(Estimate.zero(basis, y, units), root * point, z)
    if loss.for_probabilities:
        return replace(estimate, residuals=y - loss.link(z))
    return _through_near_misses(estimate, objective)


def merged(problem: Problem, loss: Loss) -> tuple[Problem, Positions] | None:
    """Return a small problem with its rows sorted and its copies merged, and where each row went.

    Where lines tie, a search's end depends on its path. Now the path depends neither on the
    order of the rows, nor on whether a row is repeated or weighted.
    """
    X, y = problem.design.X, problem.y
    if len(y) > _MERGED_ROWS or not is_portable(loss, y):
        return None
    table = np.column_stack([X, y]) + 0.0
    rows = np.ascontiguousarray(table).view(f"V{table[0].nbytes}").ravel()
    _, first, places = np.unique(rows, return_index=True, return_inverse=True)
    if len(first) <= X.shape[1]:
        return None  # It would be refused for too few rows, which is not the user's count.
    weights = np.bincount(places, rescaled(problem.weights)).astype(np.float64)
    return Problem(replace(problem.design, X=X[first]), y[first], weights, problem.ridge), places


def _ridge_scale(y: Array, loss: Loss) -> float:
    """Return about how many times larger squared loss is, for which the basis is made."""
    spread = middling(np.abs(y - middling(y))) or float(np.ptp(y)) or 1.0
    rise = middling(np.abs(loss.evaluate_linear(y, y + spread) - loss.evaluate_linear(y, y)))
    return spread / rise * spread if 0 < rise < math.inf else 1.0


def _plain_starts(objective: Objective) -> Iterator[Array]:
    """Yield the least squares fit, a level one and zero."""
    yield objective.shapes @ (objective.shares * objective.y)
    yield objective.shapes @ objective.shares * (objective.shares @ objective.y)
    yield np.zeros(len(objective.shapes))


def _reaching(zero: Estimate, step: Array, z: Array) -> Estimate:
    """Return the estimate after a step that leads to the predictions z."""
    basis = zero.basis
    if basis.well_conditioned:
        return zero.at(basis.transform @ step, zero.correction, zero.y - z)
    found = Estimate.zero(basis, z).moved(step)
    found = found.moved(basis.vectors @ basis.rooted(found.residuals))
    return zero.at(found.theta, found.correction, zero.y - z + found.residuals)


def _through_near_misses(estimate: Estimate, objective: Objective) -> Estimate:
    """Move the fit onto the rows that it misses by a hair, unless that raises the loss."""
    hair, basis = 10 * HAIR * objective.spread, estimate.basis
    rows = np.flatnonzero(np.abs(estimate.residuals) <= hair)
    if not len(rows):
        return estimate
    inverse = np.linalg.pinv(objective.shapes[:, rows], rcond=1e-10) * math.sqrt(basis.weight)
    exact = Estimate.zero(basis, estimate.y, estimate.units).changed(estimate.theta)
    for _ in range(3):
        exact = exact.moved(exact.residuals[rows] @ inverse)
    exact = exact.cleaned()
    exact.residuals[rows] *= np.abs(exact.residuals[rows]) > 1e-15 * exact.size
    before, after = (objective.losses(each.fitted(settled=True)) for each in (estimate, exact))
    return exact if (after - before) @ objective.shares <= 0 else estimate
