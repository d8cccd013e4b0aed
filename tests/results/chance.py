"""Small worlds in which every outcome can be listed, for the theorems about random errors.

A world is a matrix with one row for each equally likely outcome, so an expectation is an exact
average of its rows. Nothing here uses the package.
"""

import numpy as np
import sympy
from hypothesis import strategies as st
from results.exact import exact, full_rank, least_squares, mean, small, vectors


@st.composite
def designs(draw, spare_rows=0, min_columns=1):
    """Draw a matrix X of full column rank, with at least this many more rows than columns."""
    m = draw(st.integers(min_columns, 3))
    n = draw(st.integers(m + spare_rows, 5))
    return draw(vectors(n * m, small).map(lambda v: v.reshape(n, m)).filter(full_rank))


def uncorrelated_errors(sds):
    """Return a world of errors with mean zero and these SDs, that are not independent.

    They are columns of a Hadamard matrix. Eight outcomes serve for up to seven errors, since the
    third error's sign is the product of the first two signs, and so on.
    """
    signs = [[(-1) ** (row & column).bit_count() for column in range(1, 8)] for row in range(8)]
    return exact(signs)[:, : len(sds)] * sds


def covariance(world):
    deviations = world - mean(world)
    return deviations.T @ deviations / len(world)


def estimates(X, responses):
    """Return the least squares θ in each outcome."""
    return np.array([least_squares(X, y) for y in responses])


def best_unbiased(X, c, responses):
    """Return the a of least Var(a·y) with Xᵀa = c, and the directions that keep that constraint.

    It solves Lagrange's conditions, with the covariance measured from the outcomes.
    """
    n, m = X.shape
    conditions = np.block([[covariance(responses), X], [X.T, np.zeros((m, m), dtype=int)]])
    solution = sympy.Matrix(conditions).LUsolve(sympy.Matrix([0] * n + list(c)))
    return exact(solution[:n]), [exact(list(d)) for d in sympy.Matrix(X.T).nullspace()]
