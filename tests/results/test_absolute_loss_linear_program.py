"""The minimizers of the MAE are the θ that solve a linear program, and the two minimums are equal.

SciPy solves the program as the theorem states it. A brute-force search in exact fractions finds
the least MAE. Then θ is pinned at each candidate of that search in turn, and the program must
still reach its minimum exactly when that θ has the least MAE.
"""

import numpy as np
from hypothesis import assume, example, given
from results.exact import (
    candidate_fits,
    close_to,
    exact,
    floats,
    full_rank,
    least_risk,
    risk,
    tables,
)
from scipy.optimize import linprog

from estimation import Absolute, fit_linear


def solve_program(X, y, theta_bounds):
    n, k = X.shape
    return linprog(
        c=np.r_[np.zeros(k), np.full(2 * n, 1 / n)],
        A_eq=np.c_[floats(X), np.eye(n), -np.eye(n)],
        b_eq=floats(y),
        bounds=theta_bounds + [(0, None)] * (2 * n),
    )


@given(table=tables())
@example(table=(exact([[1]]), exact([3])))
@example(table=(exact([[1], [1]]), exact([-3, 4])))
@example(table=(exact([[1, 0], [1, 1], [1, 2]]), exact([5, 5, 5])))
@example(table=(exact([[1, 0], [1, 0], [1, 1], [1, 1]]), exact([0, 1, 0, 1])))
def test_absolute_loss_linear_program(table):
    X, y = table
    k, least = X.shape[1], least_risk(abs, X, y)
    solution = solve_program(X, y, [(None, None)] * k)
    assert solution.fun == close_to(least)
    assert risk(abs, y, X @ solution.x[:k]) == close_to(least)

    for theta in set(map(tuple, candidate_fits(X, y))):
        pinned = solve_program(X, y, [(value, value) for value in floats(theta)])
        assert (pinned.fun == close_to(solution.fun)) == (risk(abs, y, X @ theta) == least)


@given(table=tables())
def test_package_agrees(table):
    X, y = table
    assume(full_rank(X))
    fit = fit_linear(floats(X), floats(y), Absolute(), intercept=False)
    assert risk(abs, y, X @ fit.theta.to_numpy()) == close_to(least_risk(abs, X, y))
