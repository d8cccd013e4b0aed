"""Absolute loss is convex in the prediction, and the MAE is convex in linear parameters.

The inequality that defines convexity is checked in exact fractions: for one observation, on both
sides of its corner and at it, then for the constant model, and for a random linear model.
"""

from itertools import product

from hypothesis import given
from hypothesis import strategies as st
from results.exact import below_chord, numbers, risk, shares, tables, vectors


@given(table=tables(), c=numbers, t=shares, data=st.data())
def test_absolute_loss_convex(table, c, t, data):
    X, y = table
    for a, b in product([y[0] - 1, y[0], y[0] + 2, c], repeat=2):
        assert below_chord(lambda y_hat: abs(y[0] - y_hat), a, b, t)
        assert below_chord(lambda theta: risk(abs, y, theta), a, b, t)

    a, b = (data.draw(vectors(X.shape[1])) for _ in range(2))
    assert below_chord(lambda theta: risk(abs, y, X @ theta), a, b, t)
