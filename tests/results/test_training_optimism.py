"""Least squares' training MSE falls short of its MSE on fresh responses by 2mτ²/n, on average.

Every training outcome is fitted in exact fractions, and scored on itself and on every fresh
outcome. The expected responses are arbitrary, so the model is usually wrong.
"""

from hypothesis import given
from hypothesis import strategies as st
from results.chance import designs, estimates, uncorrelated_errors
from results.exact import mean, positives, risk, squared, vectors


@given(X=designs(), tau=positives, data=st.data())
def test_training_optimism(X, tau, data):
    n, m = X.shape
    responses = data.draw(vectors(n)) + uncorrelated_errors([tau] * n)
    fitted = estimates(X, responses) @ X.T
    training = mean([risk(squared, y, y_hat) for y, y_hat in zip(responses, fitted, strict=True)])
    fresh = mean([risk(squared, y, y_hat) for y in responses for y_hat in fitted])
    assert fresh - training == 2 * m * tau**2 / n
