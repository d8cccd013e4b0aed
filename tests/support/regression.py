"""Oracles for regression that share nothing with the package's solvers."""

from fractions import Fraction
from itertools import combinations, product

import numpy as np
from scipy.optimize import linprog

from estimation import Absolute, Huber, Quantile, Squared

from .exact_losses import exact_loss

EVERY_LOSS = [Squared(), Absolute(), Quantile(0.25), Huber(1)]

exactly = np.vectorize(lambda value: Fraction(float(value)), otypes=[object])


def design_matrix(X, intercept=True):
    X = np.asarray(X, dtype=float).reshape(len(X), -1)
    return np.column_stack([np.ones(len(X)), X]) if intercept else X


def solve_exactly(matrix, right):
    """Solve a square system of fractions, or return None if it is singular."""
    rows = np.column_stack([matrix, right])
    for j in range(len(rows)):
        pivot = next((i for i in range(j, len(rows)) if rows[i, j]), None)
        if pivot is None:
            return None
        rows[[j, pivot]] = rows[[pivot, j]]
        unit = rows[j] / rows[j, j]
        rows -= np.outer(rows[:, j], unit)
        rows[j] = unit
    return rows[:, -1]


def candidates(A, y, loss):
    """Yield a finite set of θ, or None, that includes every corner of the set of minimizers."""
    n, k = A.shape
    if isinstance(loss, Squared):
        yield solve_exactly(A.T @ A, A.T @ y)
    elif isinstance(loss, Huber):
        for sides in map(np.array, product([0, 1, -1], repeat=n)):
            if (inside := sides == 0).sum() >= k:
                pull = A[inside].T @ y[inside] + Fraction(loss.alpha) * (A.T @ sides.astype(object))
                yield solve_exactly(A[inside].T @ A[inside], pull)
    else:
        for rows in map(list, combinations(range(n), k)):
            yield solve_exactly(A[rows], y[rows])


def exact_minimum(X, y, loss, intercept=True):
    """Return the least average loss and the corners that tie with it to 15 digits, best first."""
    A, y = exactly(design_matrix(X, intercept)), exactly(y)
    thetas = {tuple(theta) for theta in candidates(A, y, loss) if theta is not None}
    totals = {theta: sum(exact_loss(loss, e) for e in y - A @ theta) for theta in thetas}
    least = min(totals.values())
    tied = [theta for theta, total in totals.items() if total - least <= least / 10**15]
    return least / len(y), sorted(tied, key=totals.get)


def highs_minimum(X, y, q, intercept=True):
    """Return the least average pinball loss of well-scaled data, from the dual program."""
    A = design_matrix(X, intercept)
    result = linprog(-y, A_eq=A.T, b_eq=np.zeros(A.shape[1]), bounds=(q - 1, q))
    assert result.success
    return -result.fun / len(y)


def imbalance(X, residuals, loss, intercept=True):
    """Return how far residuals are from the condition for a minimum, for well-scaled X.

    At a minimum the slopes of the loss are orthogonal to every column. At a corner of the loss,
    any slope between the two one-sided ones may be chosen, and a linear program chooses.
    """
    A = design_matrix(X, intercept)
    slopes = loss.slope(residuals)
    if isinstance(loss, Squared | Huber):
        return np.abs(A.T @ slopes).max() / (np.abs(A).T @ np.abs(slopes)).max()
    at_corner = np.abs(residuals) <= 1e-12
    rows, counts = np.unique(A[at_corner], axis=0, return_counts=True)
    bounds = np.outer(counts, loss.slope(np.array([-1.0, 1.0]))).tolist()
    slack = np.eye(A.shape[1])
    result = linprog(
        np.r_[np.zeros(len(rows)), np.ones(2 * len(slack))],
        A_eq=np.c_[rows.T, slack, -slack],
        b_eq=-A[~at_corner].T @ slopes[~at_corner],
        bounds=bounds + [(0, None)] * (2 * len(slack)),
    )
    return result.fun / len(A)
