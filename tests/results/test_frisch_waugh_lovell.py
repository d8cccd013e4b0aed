"""Residuals fitted on residuals give the full fit's coefficients and its residuals.

The full fit is solved by SymPy in one piece. The partial fits are by Gram–Schmidt, in fractions.
"""

import numpy as np
import sympy
from hypothesis import given
from hypothesis import strategies as st
from results.chance import designs
from results.exact import exact, least_squares, vectors


@given(X=designs(min_columns=2), data=st.data())
def test_frisch_waugh_lovell(X, data):
    y, cut = data.draw(vectors(len(X))), data.draw(st.integers(1, X.shape[1] - 1))
    Z, W = X[:, :cut], X[:, cut:]
    theta = exact(list(sympy.Matrix(X).solve_least_squares(sympy.Matrix(y))))

    def left_over(column):
        return column - Z @ least_squares(Z, column)

    W_left, y_left = np.column_stack([left_over(column) for column in W.T]), left_over(y)
    assert sympy.Matrix(W_left).rank() == W.shape[1]
    partial = least_squares(W_left, y_left)
    assert list(partial) == list(theta[cut:])
    assert list(y_left - W_left @ partial) == list(y - X @ theta)
