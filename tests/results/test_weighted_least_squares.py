"""Weights in proportion to 1/τᵢ² give the best linear unbiased estimate.

The best estimate is found by Lagrange's method from the listed outcomes, with no weights in sight.
It must equal the book's formula in every outcome, and the formula must minimize the weighted loss.
"""

import numpy as np
import sympy
from hypothesis import given
from hypothesis import strategies as st
from results.chance import best_unbiased, covariance, designs, uncorrelated_errors
from results.exact import TINY, close_to, exact, floats, mean, positives, variance, vectors

from estimation import fit_linear


def formula(X, weights):
    """Return (XᵀWX)⁻¹, and the matrix that takes y to the estimate."""
    inverse = exact(sympy.Matrix(X.T @ np.diag(weights) @ X).inv().tolist())
    return inverse, inverse @ X.T @ np.diag(weights)


@given(X=designs(spare_rows=1), factor=positives, data=st.data())
def test_weighted_least_squares(X, factor, data):
    n, m = X.shape
    truth, c, sds = data.draw(vectors(m)), data.draw(vectors(m)), data.draw(vectors(n, positives))
    responses, weights = X @ truth + uncorrelated_errors(sds), factor / sds**2
    inverse, recipe = formula(X, weights)
    thetas = responses @ recipe.T

    def weighted_loss(theta):
        return weights @ (responses[0] - X @ theta) ** 2

    for step in TINY * exact([*np.eye(m), *-np.eye(m)]):
        assert weighted_loss(thetas[0] + step) > weighted_loss(thetas[0])
    assert list(mean(thetas)) == list(truth)
    assert (covariance(thetas) == factor * inverse).all()

    best, directions = best_unbiased(X, c, responses)
    assert list(responses @ best) == list(thetas @ c)
    assert all(variance(responses @ (best + d)) > variance(thetas @ c) for d in directions)


@given(X=designs(), data=st.data())
def test_package_agrees(X, data):
    y, weights = data.draw(vectors(len(X))), data.draw(vectors(len(X), positives))
    fit = fit_linear(floats(X), floats(y), intercept=False, weights=floats(weights))
    assert floats(fit.theta) == close_to(formula(X, weights)[1] @ y)
