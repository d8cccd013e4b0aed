"""Ridge regression with more columns than rows, by way of the rows' inner products.

At the minimum θ = Xᵀa, where (XXᵀ + nλI) a = y, and the residuals are nλa. That is n equations
in place of m. With an intercept, X and y are first centered.
"""

import numpy as np

from estimation._exact.arrays import Array
from estimation._exact.design import Problem
from estimation._exact.gram import WELL_CONDITIONED, gram_schmidt
from estimation._exact.plane import Plane
from estimation._exact.solution import Solution
from estimation._exact.units import Units

_SETTLED = 1e-8  # the most that the second round may move the fit, as a share of the first


@np.errstate(all="ignore")
def wide_ridge(problem: Problem) -> Solution | None:
    """Return the fit under squared loss, or None if the data needs the general solver."""
    X, y, intercept = problem.design.X, problem.y, problem.design.intercept
    (n, k), weights = X.shape, problem.weights
    if not (problem.ridge and 1 < n <= k):
        return None
    shares = np.full(n, 1 / n) if weights is None else weights / weights.sum()
    if not shares.min() > 1e-6 * shares.max():
        return None
    origin, level = (shares @ X, shares @ y) if intercept else (np.zeros(k), 0.0)
    X, y, roots = X - origin, y - level, np.sqrt(shares)

    inner = X @ X.T * roots * roots[:, np.newaxis]
    if intercept:  # The centered rows add up to 0. Stiffen that direction, which a never takes.
        inner += inner.trace() / n * np.outer(roots, roots)
    inner.flat[:: n + 1] += problem.ridge
    lengths = np.sqrt(inner.diagonal())
    if not all(1e-50 < size < 1e50 for size in (lengths.min(), lengths.max(), np.abs(y).max())):
        return None
    root = gram_schmidt(inner / lengths / lengths[:, np.newaxis])
    if not np.linalg.norm(root) < WELL_CONDITIONED:
        return None
    root *= (roots / lengths)[:, np.newaxis]

    def fit(values: Array) -> tuple[Array, Array]:
        a = root @ ((values - intercept * (shares @ values)) @ root)
        a -= intercept * a.sum() * shares
        return a @ X, problem.ridge * a / shares

    theta, residuals = fit(y)
    step, change = fit(y - X @ theta - residuals)  # what rounding left
    if not np.abs(step).max() <= _SETTLED * np.abs(theta).max():
        return None
    theta, residuals = theta + step, residuals + change
    fitted = X @ theta
    height = intercept * (shares @ (y - fitted))

    def after(first: float, rest: Array) -> Array:
        return np.append([first] * intercept, rest)

    units = Units(after(0, origin), after(1, np.ones(k))), Units(np.array(level), np.array(1.0))
    plane = Plane(
        *units, 0 if intercept else None, 1, after(height, theta), np.zeros(k + intercept)
    )
    theta = after(level + height - origin @ theta, theta)
    return Solution(theta, level + (height + fitted), residuals, plane, certain=True)
