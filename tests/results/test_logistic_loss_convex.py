"""In the log-odds, log loss has slope g − y and curvature g(1 − g), and its average is convex."""

import numpy as np
import pytest
import sympy as sp


@pytest.mark.parametrize("y", [0, 1])
def test_logistic_loss_convex(y):
    z, odds = sp.Symbol("z", real=True), sp.Symbol("odds", positive=True)
    g = 1 / (1 + sp.exp(-z))
    loss = -y * sp.log(g) - (1 - y) * sp.log(1 - g)
    assert sp.simplify(loss.diff(z) - (g - y)) == 0
    curvature = sp.factor(loss.diff(z, 2).subs(z, sp.log(odds)))
    assert sp.simplify(curvature - (g * (1 - g)).subs(z, sp.log(odds))) == 0
    assert curvature.is_positive
    assert sp.maximum(curvature, odds, sp.Interval(0, sp.oo)) == sp.Rational(1, 4)


def test_the_average_lies_below_its_chords():
    rng = np.random.default_rng(0)
    for _ in range(200):
        X, y = rng.normal(size=(5, 3)), rng.integers(0, 2, 5)
        a, b, t = rng.normal(size=3), rng.normal(size=3), rng.random()
        p = 1 / (1 + np.exp(-np.array([a, b, (1 - t) * a + t * b]) @ X.T))
        left, right, between = -np.log(np.where(y, p, 1 - p)).mean(axis=1)
        assert between <= (1 - t) * left + t * right
