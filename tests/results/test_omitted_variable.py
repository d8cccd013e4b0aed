"""Leaving out w adds its coefficient, times its own fit on the other columns, to theirs.

SymPy solves the three fits separately, with the responses left as symbols.
"""

import sympy
from hypothesis import given
from results.chance import designs


@given(X=designs(min_columns=2))
def test_omitted_variable(X):
    X = sympy.Matrix(X)
    Z, w = X[:, :-1], X[:, -1]
    y = sympy.Matrix(sympy.symbols(f"y:{X.rows}"))
    short, long, link = Z.solve_least_squares(y), X.solve_least_squares(y), Z.solve_least_squares(w)
    assert (short - long[:-1, :] - long[-1] * link).expand().is_zero_matrix
