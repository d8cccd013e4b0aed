"""The ridge penalty under every loss, against the condition for a minimum."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import lsq_linear
from sklearn.linear_model import Ridge
from support.regression import design_matrix, exactly, solve_exactly

from estimation import Absolute, Expectile, Huber, LogLoss, Quantile, Squared, fit_linear

pytestmark = pytest.mark.filterwarnings("error")

KINDS = ["plain", "ties", "collinear", "wide", "very wide"]


def problem(kind):
    random = np.random.default_rng(0)
    X = random.normal(size=(12, {"wide": 20, "very wide": 60}.get(kind, 3)))
    y = X[:, 0] + random.standard_t(2, 12)
    if kind == "collinear":
        X = np.c_[X, X[:, 0] - X[:, 1], np.full(12, 3), np.zeros(12)]
    return *((X.round(), y.round()) if kind == "ties" else (X, y)), random.integers(1, 4, 12)


@pytest.mark.parametrize(
    "loss", [Squared(), Absolute(), Quantile(0.1), Huber(0.1), Expectile(0.9), LogLoss()], ids=str
)
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("ridge", [1e-6, 0.1, 1e4])
@pytest.mark.parametrize("intercept", [True, False])
def test_the_slopes_balance_the_penalty(loss, kind, ridge, intercept):
    X, y, w = problem(kind)
    y = 1.0 * (y > 0) if loss == LogLoss() else y
    fit = fit_linear(X, y, loss, intercept, weights=w, ridge=ridge)
    A, e = design_matrix(X, intercept) * (w / w.sum())[:, None], fit.residuals
    slopes = e if loss == LogLoss() else loss.slope(e)
    tension = 2 * ridge * fit.theta.to_numpy() * (fit.theta.index != "intercept")
    rest = tension - A.T @ slopes
    if not loss.smooth and (e == 0).any():  # At a corner, any slope between the two will do.
        bounds = loss.slope(np.array([-1.0, 1.0]))
        rest = lsq_linear(A[e == 0].T, rest, tuple(bounds), method="bvls", tol=1e-15).fun
    assert np.abs(rest).max() < 1e-11


@pytest.mark.parametrize("kind", KINDS)
def test_squared_loss_agrees_with_scikit_learn(kind):
    X, y, w = problem(kind)
    model = Ridge(alpha=0.3 * w.sum()).fit(X, y, sample_weight=w)
    theta = fit_linear(X, y, weights=w, ridge=0.3).theta
    assert_allclose(theta, [model.intercept_, *model.coef_], atol=1e-12)


@pytest.mark.parametrize("k", [3, 14])
@pytest.mark.parametrize("ridge", [1e-9, 1, 1e30])
def test_the_penalty_is_in_the_users_units_however_they_differ(k, ridge):
    random = np.random.default_rng(0)
    X = random.normal(size=(6, k)) * np.geomspace(1e-6, 1e6, k)
    X[:, -1] += 1.75e9
    A, y = exactly(design_matrix(X)), random.normal(size=6)
    penalty = exactly(np.diag(np.r_[0, np.full(k, ridge)])) * 6
    exact = solve_exactly(A.T @ A + penalty, A.T @ exactly(y)).astype(float)
    assert_allclose(fit_linear(X, y, ridge=ridge).theta, exact, rtol=1e-8)


@pytest.mark.parametrize("loss", [Squared(), Absolute(), Huber(0.5)], ids=str)
@pytest.mark.parametrize("kind", ["plain", "collinear", "wide"])
@pytest.mark.parametrize("size", [1, 1e-12])
def test_a_plain_function_meets_the_same_penalty(loss, kind, size):
    X, y, w = problem(kind)
    found = fit_linear(X, y, lambda y, t: size * loss(y, t), weights=w, ridge=0.1 * size)
    assert_allclose(found.theta, fit_linear(X, y, loss, weights=w, ridge=0.1).theta, atol=1e-6)


@pytest.mark.parametrize("loss", [Absolute(), Huber(0.5)], ids=str)
def test_a_robust_fit_still_ignores_how_far_an_outlier_is(loss):
    X, y, _ = problem("plain")
    near, far = (fit_linear(X, np.r_[first, y[1:]], loss, ridge=0.1) for first in (1e3, 1e100))
    assert_allclose(far.theta, near.theta, atol=1e-12)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("ridge", [1e-12, 0.1, 1e12])
@pytest.mark.parametrize("change", ["none", "timestamps", "scales", "twins", "weights"])
def test_a_wide_fit_keeps_its_digits(change, ridge, intercept):
    random = np.random.default_rng(1)
    X, y, w = random.lognormal(size=(6, 9)), random.normal(size=6), np.arange(1, 7)
    X[:, 0] += 1.75e9 * (change == "timestamps")
    X *= np.geomspace(1, 1000, 9) ** (change == "scales")
    X[1] = X[int(change != "twins")]
    w = w ** (7 * (change == "weights"))
    A = exactly(design_matrix(X, intercept))
    penalty = exactly(np.diag([0] * intercept + [ridge] * 9)) * int(w.sum())
    weighted = A.T * exactly(w)
    exact = solve_exactly(weighted @ A + penalty, weighted @ exactly(y))
    fit = fit_linear(X, y, intercept=intercept, weights=w, ridge=ridge)
    assert_allclose(fit.theta, exact.astype(float), rtol=1e-8)
    assert_allclose(fit.residuals, (exactly(y) - A @ exact).astype(float), rtol=1e-8, atol=1e-15)
    for fitted in fit.fitted, fit.predict(X):
        assert_allclose(fitted, (A @ exact).astype(float), atol=1e-11)
