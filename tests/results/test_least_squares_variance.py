"""With uncorrelated errors of mean zero, θ̂ is unbiased and its covariance is the sandwich.

Every outcome of errors that are uncorrelated but dependent is listed and fitted by Gram–Schmidt.
The mean and covariance of those fits must equal the formulas, which SymPy evaluates.
"""

import numpy as np
import sympy
from hypothesis import given
from hypothesis import strategies as st
from results.chance import covariance, designs, estimates, uncorrelated_errors
from results.exact import exact, mean, positives, vectors


@given(X=designs(), tau=positives, data=st.data())
def test_least_squares_variance(X, tau, data):
    n, m = X.shape
    truth, sds = data.draw(vectors(m)), abs(data.draw(vectors(n)))
    bread = exact(sympy.Matrix(X.T @ X).inv().tolist())

    unequal = estimates(X, X @ truth + uncorrelated_errors(sds))
    assert list(mean(unequal)) == list(truth)
    assert (covariance(unequal) == bread @ X.T @ np.diag(sds**2) @ X @ bread).all()

    equal = estimates(X, X @ truth + uncorrelated_errors([tau] * n))
    assert (covariance(equal) == tau**2 * bread).all()
