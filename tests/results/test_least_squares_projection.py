"""The fitted values are the orthogonal projection Hy, and H is symmetric, idempotent, of trace m.

Gram–Schmidt in exact fractions gives the fitted values with no inverse, and SymPy gives H by the
book's formula. The claim about distances is checked at other points of the column space.
"""

import numpy as np
import sympy
from hypothesis import given
from hypothesis import strategies as st
from results.chance import designs
from results.exact import close_to, exact, floats, least_squares, vectors

from estimation import fit_linear


@given(X=designs(), data=st.data())
def test_least_squares_projection(X, data):
    n, m = X.shape
    y, other = data.draw(vectors(n)), X @ data.draw(vectors(m))
    H = X @ exact(sympy.Matrix(X.T @ X).inv().tolist()) @ X.T
    fitted = X @ least_squares(X, y)

    assert list(H @ y) == list(fitted)
    assert (y - fitted) @ other == 0
    assert any((y - other) @ X) or list(other) == list(fitted)
    assert sum((y - other) ** 2) == sum((y - fitted) ** 2) + sum((fitted - other) ** 2)

    assert (H.T == H).all()
    assert (H @ H == H).all()
    assert (H @ X == X).all()
    assert np.trace(H) == m
    assert all(0 <= h <= 1 for h in np.diag(H))


@given(X=designs(), data=st.data())
def test_package_agrees(X, data):
    y = data.draw(vectors(len(X)))
    fit = fit_linear(floats(X), floats(y), intercept=False)
    assert floats(fit.fitted) == close_to(X @ least_squares(X, y))
