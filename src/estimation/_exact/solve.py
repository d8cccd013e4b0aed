"""Fit a linear model: choose the solver for a loss, and return its answer in the user's units."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from estimation._exact.arrays import Array
from estimation._exact.design import Design, Problem
from estimation._exact.huber import huber
from estimation._exact.least_squares import coordinates, least_squares
from estimation._exact.logistic import logistic
from estimation._exact.piecewise import balanced
from estimation._exact.quantile import quantile
from estimation._exact.refinement import Estimate
from estimation._exact.ridge_quantile import ridge_quantile
from estimation._exact.search.line import merged, search_line
from estimation._exact.solution import Solution as Solution
from estimation._exact.weights import rescaled
from estimation._exact.wide_ridge import wide_ridge
from estimation.loss import Loss
from estimation.losses import Absolute, Expectile, Huber, LogLoss, Quantile, Squared


def solve(
    design: Design, y: Array, loss: Loss, weights: Array | None = None, ridge: float = 0.0
) -> Solution:
    """Minimize Σ wL / Σ w + ridge · Σ θⱼ², for finite y and positive w. The intercept goes free."""
    problem = Problem(design, y, weights, ridge)
    if solver := _FAST_PATHS.get(type(loss)):
        return solver(problem, loss)
    problem, places = merged(problem, loss) or (problem, slice(None))
    found = Solution.of(search_line(problem, loss), loss)
    return replace(found, fitted=found.fitted[places], residuals=found.residuals[places])


def _squared(problem: Problem, loss: Squared) -> Solution:
    return wide_ridge(problem) or Solution.of(
        least_squares(Estimate.start(problem)).cleaned(), loss
    )


def _pinball(problem: Problem, loss: Absolute | Quantile) -> Solution:
    above, below = loss.slope(np.array([1.0, -1.0])).tolist()
    q = above / (above - below)
    if problem.ridge:
        return Solution.of(
            _centered(ridge_quantile(problem, q, above - below), problem, loss), loss
        )
    return Solution.of(quantile(Estimate.start(problem), q).cleaned(), loss)


def _huber(problem: Problem, loss: Huber) -> Solution:
    # The slope of Huber's e²/2 is half that of e², so the penalty counts double.
    estimate = huber(Estimate.start(problem, 2), loss.alpha).cleaned()
    return Solution.of(_centered(estimate, problem, loss) if problem.ridge else estimate, loss)


def _expectile(problem: Problem, loss: Expectile) -> Solution:
    zero = Estimate.start(problem, 2)
    return Solution.of(balanced(zero.moved(coordinates(zero.basis, zero.y)), loss).cleaned(), loss)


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
_FAST_PATHS: dict[type[Loss], Callable[[Problem, Any], Solution]] = {
    Squared: _squared,
    Absolute: _pinball,
    Quantile: _pinball,
    Huber: _huber,
    Expectile: _expectile,
    LogLoss: lambda problem, loss: Solution.of(logistic(problem), loss),
}
