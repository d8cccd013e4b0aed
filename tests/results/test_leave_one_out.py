"""If hᵢᵢ < 1, the fit without row i is unique, and its residual there is eᵢ/(1 − hᵢᵢ).

Each row is really left out, and the rest are fitted by Gram–Schmidt in exact fractions. SymPy
gives H from its formula, and the rank of the remaining rows, which falls exactly when hᵢᵢ = 1.
"""

import numpy as np
import pytest
import sympy
from hypothesis import example, given
from results.exact import close_to, exact, floats, full_rank, least_squares, tables

from estimation import leave_one_out, leverage

designs = tables().filter(lambda table: full_rank(table[0]))


def leverages(X):
    X = sympy.Matrix(X)
    return list((X * (X.T * X).inv() * X.T).diagonal())


def held_out_residual(X, y, i):
    return y[i] - X[i] @ least_squares(np.delete(X, i, axis=0), np.delete(y, i))


@given(table=designs)
@example(table=(exact([[1]]), exact([3])))
@example(table=(exact([[1], [1]]), exact([3, 4])))
@example(table=(exact([[0], [1], [2]]), exact([5, 5, 5])))
@example(table=(exact([[1, 8], [1, 8], [1, 8], [1, 19]]), exact([5, 7, 7, 12])))
def test_leave_one_out(table):
    X, y = table
    e = y - X @ least_squares(X, y)
    for i, h in enumerate(leverages(X)):
        unique = sympy.Matrix(np.delete(X, i, axis=0)).rank() == X.shape[1]
        assert unique == (h < 1)
        if h < 1:
            assert held_out_residual(X, y, i) == e[i] / (1 - h)


@given(table=designs)
def test_package_agrees(table):
    X, y = table
    h = leverages(X)
    assert leverage(floats(X), intercept=False) == close_to(h)
    if max(h) < 1:
        slow = [held_out_residual(X, y, i) for i in range(len(y))]
        assert leave_one_out(floats(X), floats(y), intercept=False).residuals == close_to(slow)
    else:
        with pytest.raises(ValueError, match=r"row|observation"):
            leave_one_out(floats(X), floats(y), intercept=False)
