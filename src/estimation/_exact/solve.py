"""Fit a linear model: choose the solver for a loss, and return its answer in the user's units."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from estimation._exact.arrays import Array
from estimation._exact.design import Design, Problem
from estimation._exact.huber import huber
from estimation._exact.least_squares import coordinates, least_squares
from estimation._exact.logistic import logistic
from estimation._exact.piecewise import balanced
from estimation._exact.plane import Plane
from estimation._exact.quantile import quantile
from estimation._exact.refinement import Estimate
from estimation._exact.ridge_quantile import ridge_quantile
from estimation._exact.search.line import merged, search_line
from estimation._exact.weights import rescaled
from estimation.loss import Loss
from estimation.losses import Absolute, Expectile, Huber, LogLoss, Quantile, Squared


@dataclass(frozen=True, eq=False)
class Solution:
    """The coefficients, with the intercept first, their fit to the data, and their function.

    Under log loss ``fitted`` and ``plane`` give log-odds, and a residual is y less the
    probability. ``certain`` is False if a lower point may have escaped the search.
    """

    theta: Array
    fitted: Array
    residuals: Array
    plane: Plane
    certain: bool


def solve(
    design: Design, y: Array, loss: Loss, weights: Array | None = None, ridge: float = 0.0
) -> Solution:
    """Minimize Σ wL / Σ w + ridge · Σ θⱼ², for a finite y. The intercept is not penalized."""
    if weights is not None and not weights.all():
        kept = weights > 0
        part = solve(replace(design, X=design.X[kept]), y[kept], loss, weights[kept], ridge)
        fitted, residuals = np.empty((2, len(y)))
        fitted[kept], residuals[kept] = part.fitted, part.residuals
        fitted[~kept] = part.plane.predict(design.X[~kept])
        residuals[~kept] = y[~kept] - loss.link(fitted[~kept])
        return replace(part, fitted=fitted, residuals=residuals)

    problem = Problem(design, y, weights, ridge)
    if solver := _FAST_PATHS.get(type(loss)):
        return _solution(solver(problem, loss), loss)
    problem, places = merged(problem, loss) or (problem, slice(None))
    found = _solution(search_line(problem, loss), loss)
    return replace(found, fitted=found.fitted[places], residuals=found.residuals[places])


def _solution(estimate: Estimate, loss: Loss) -> Solution:
    plane, units = Plane.of(estimate), estimate.units
    # WebAssembly raises no flag on overflow, so look at the results.
    with np.errstate(over="ignore", invalid="ignore"), suppress(OverflowError):
        theta, fitted = plane.coefficients(), estimate.fitted(settled=not loss.smooth)
        fitted *= units.unit
        fitted += units.origin
        residuals = estimate.residuals * units.unit
        if all(np.isfinite(part).all() for part in (theta, fitted, residuals)):
            return Solution(theta, fitted, residuals, plane, loss.convex)
    raise ValueError("The fit is too large for float64. Rescale y or X.")


def _squared(problem: Problem, loss: Squared) -> Estimate:
    return least_squares(Estimate.start(problem)).cleaned()


def _pinball(problem: Problem, loss: Absolute | Quantile) -> Estimate:
    above, below = loss.slope(np.array([1.0, -1.0])).tolist()
    q = above / (above - below)
    if problem.ridge:
        return _centered(ridge_quantile(problem, q, above - below), problem, loss)
    return quantile(Estimate.start(problem), q).cleaned()


def _huber(problem: Problem, loss: Huber) -> Estimate:
    # The slope of Huber's e²/2 is half that of e², so the penalty counts double.
    estimate = huber(Estimate.start(problem, 2), loss.alpha).cleaned()
    return _centered(estimate, problem, loss) if problem.ridge else estimate


def _expectile(problem: Problem, loss: Expectile) -> Estimate:
    zero = Estimate.start(problem, 2)
    return balanced(zero.moved(coordinates(zero.basis, zero.y)), loss).cleaned()


def _centered(estimate: Estimate, problem: Problem, loss: Loss) -> Estimate:
    """Under a ridge penalty only intercepts can tie. Take the middle one, as for a constant."""
    if not problem.design.intercept:
        return estimate
    unit = float(estimate.units.unit)
    low, high = loss.minimizers(estimate.residuals * unit, rescaled(problem.weights))
    if low == high:
        return estimate
    change = np.zeros(len(estimate.theta))
    change[0] = (low / 2 + high / 2) / unit / estimate.basis.columns[0, 0]
    return estimate.changed(change)


# By exact type: a subclass may have another formula.
_FAST_PATHS: dict[type[Loss], Callable[[Problem, Any], Estimate]] = {
    Squared: _squared,
    Absolute: _pinball,
    Quantile: _pinball,
    Huber: _huber,
    Expectile: _expectile,
    LogLoss: lambda problem, loss: logistic(problem),
}
