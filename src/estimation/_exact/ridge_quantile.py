"""Pinball loss under a ridge penalty, by the method of multipliers.

Round off the loss's corner over a width α, and Newton's method finds the minimum. Shifting each
residual by α times its slope in that fit then cancels the effect of the rounding, more exactly
with each round.
"""

import numpy as np

from estimation._exact.design import Problem
from estimation._exact.errors import Unresolved
from estimation._exact.piecewise import Clipped, balancing_step
from estimation._exact.refinement import Estimate, typical

_ROUNDS = 60
_NARROWING = 8


def ridge_quantile(problem: Problem, q: float, factor: float) -> Estimate:
    """Return the estimate that minimizes ``factor`` times the pinball loss, plus the penalty."""
    y = problem.y
    spread = typical(y - np.sort(y)[len(y) // 2]) or typical(y) or 1.0
    estimate = Estimate.start(problem, 2 * spread / factor)
    basis, spread = estimate.basis, spread / float(estimate.units.unit)
    slopes, firmness = np.zeros(len(y)), 1.0
    for _ in range(_ROUNDS):
        alpha = firmness * spread
        rounded = Clipped((q - 1) * alpha, q * alpha)
        shifted = estimate.residuals + alpha * slopes
        step = balancing_step(basis, shifted, rounded, estimate.tension(), firmness)
        estimate = estimate.moved(step)
        before, slopes = slopes, rounded.slope(estimate.residuals + alpha * slopes) / alpha
        # The fit is exact for data that differs from y by the change in the shifts.
        settled = np.abs(step).max() <= 1e-6 * spread  # A longer step is less exact itself.
        if settled and firmness * np.abs(slopes - before).max() <= 1e-17:
            return _without_traces(estimate, 1e-16 * spread)
        firmness /= _NARROWING
    raise Unresolved


def _without_traces(estimate: Estimate, trace: float) -> Estimate:
    """Return the estimate with 0 for what is too small to move a prediction or strain the ridge."""
    basis, terms = estimate.basis, np.abs(estimate.theta + estimate.correction)
    assert basis.penalty is not None
    # Only a penalty at least as stiff as its column can make a coefficient truly that small.
    kept = (terms > trace) | (terms * basis.penalty > trace * basis.lengths**2)
    residuals = estimate.residuals * (np.abs(estimate.residuals) > trace)
    return estimate.at(estimate.theta * kept, estimate.correction * kept, residuals).cleaned()
