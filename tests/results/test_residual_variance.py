"""With one variance τ², the squared residuals have expectations (1 − hᵢᵢ)τ², and sum (n − m)τ².

Every outcome is listed and fitted in exact fractions. The leverage is found from its meaning, as
the rise in a fitted value when its own response is raised by 1.
"""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from results.chance import designs, estimates, uncorrelated_errors
from results.exact import exact, mean, positives, vectors


@given(X=designs(spare_rows=1), tau=positives, data=st.data())
def test_residual_variance(X, tau, data):
    n, m = X.shape
    responses = X @ data.draw(vectors(m)) + uncorrelated_errors([tau] * n)
    expected_squares = mean((responses - estimates(X, responses) @ X.T) ** 2)
    leverages = np.diag(estimates(X, exact(np.eye(n))) @ X.T)

    assert list(expected_squares) == list((1 - leverages) * tau**2)
    assert sum(expected_squares) == (n - m) * tau**2
