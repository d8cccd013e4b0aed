"""θ minimizes the MSE exactly when it solves the normal equations, uniquely with full column rank.

Gram–Schmidt finds a minimizer in exact fractions, for matrices of any rank. That θ, its neighbors
and its shifts along each d with Xd = 0 must solve the equations exactly when they are as good.
"""

import numpy as np
import pytest
import sympy
from hypothesis import example, given
from results.exact import (
    TINY,
    close_to,
    exact,
    floats,
    full_rank,
    least_squares,
    risk,
    squared,
    tables,
)

from estimation import fit_linear


@given(table=tables())
@example(table=(exact([[1]]), exact([3])))
@example(table=(exact([[0], [0]]), exact([3, 4])))
@example(table=(exact([[1, 0], [1, 1]]), exact([3, 3])))
@example(table=(exact([[1, 1, 0], [1, 1, 0], [1, 0, 1], [1, 0, 1]]), exact([1, 2, 4, 9])))
def test_normal_equations(table):
    X, y = table
    best = least_squares(X, y)
    least = risk(squared, y, X @ best)
    null = [exact(list(d)) for d in sympy.Matrix(X).nullspace()]
    units = exact(np.eye(len(best)))

    for theta in best, *(best + d for d in [*units, *(-TINY * units), *null]):
        mse, e = risk(squared, y, X @ theta), y - X @ theta
        assert mse >= least
        assert (mse == least) == all(sum(column * e) == 0 for column in X.T)
        assert (mse == least) == all(X.T @ X @ theta == X.T @ y)

    gram = sympy.Matrix(X.T @ X)
    if null:
        assert risk(squared, y, X @ (best + null[0])) == least
    else:
        assert gram.det() != 0
        assert list(gram.inv() * sympy.Matrix(X.T @ y)) == list(best)


@given(table=tables())
def test_package_agrees(table):
    X, y = table
    if full_rank(X):
        fit = fit_linear(floats(X), floats(y), intercept=False)
        assert fit.theta.to_numpy() == close_to(least_squares(X, y))
    else:
        with pytest.raises(ValueError, match=r"collinear|row|zero"):
            fit_linear(floats(X), floats(y), intercept=False)
