"""A convex loss gives a convex average loss, when predictions are linear in the parameters.

The inequality that defines convexity is checked in exact fractions, on random matrices and on the
constant model. The losses are the book's four, and one that is not a function of the residual.
"""

from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st
from results.exact import (
    below_chord,
    exact,
    huber,
    mean,
    pinball,
    positives,
    shares,
    squared,
    tables,
    vectors,
)


@given(table=tables(), alpha=positives, q=shares, t=shares, data=st.data())
def test_average_loss_convex(table, alpha, q, t, data):
    features, y = table
    losses = [
        lambda y, y_hat: squared(y - y_hat),
        lambda y, y_hat: abs(y - y_hat),
        lambda y, y_hat: huber(alpha)(y - y_hat),
        lambda y, y_hat: pinball(q)(y - y_hat),
        lambda y, y_hat: max(Fraction(0), 1 - y * y_hat),
    ]
    for X in features, exact([[1]] * len(y)):
        a, b = (data.draw(vectors(X.shape[1])) for _ in range(2))
        for loss in losses:

            def R(theta, X=X, loss=loss):
                return mean(list(map(loss, y, X @ theta)))

            assert below_chord(R, a, b, t)
