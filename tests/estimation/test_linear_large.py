"""Larger regressions with awkward structure, against HiGHS and the condition for a minimum."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from support.regression import EVERY_LOSS, design_matrix, highs_minimum, imbalance

from estimation import Absolute, Huber, Quantile, fit_linear

KINDS = ["heavy tails", "grid", "decimal grid", "rare", "plane", "copies", "sorted", "periodic"]


def awkward(kind, n, seed=0):
    random = np.random.default_rng(seed)
    X, noise = random.normal(size=(n, 3)), random.standard_cauchy(n)
    match kind:
        case "grid" | "decimal grid":
            X, noise = random.integers(0, 3, (n, 3)), random.poisson(0.5, n)
            X = X * 0.1 if kind == "decimal grid" else X
        case "rare":
            X[:, 1:] = 0
            X[[n // 3, n // 2], 1] = X[n - 1, 2] = 1
        case "plane":
            X, noise = np.round(3 * X), noise * (random.random(n) < 0.2)
        case "copies":
            X, noise = np.resize(X[:12], X.shape), np.resize(noise[:12], n)
        case "periodic":
            X[:, 0] = np.arange(n) % 7
            noise += 50 * (np.arange(n) % 2)
    y = 1 + X @ [2, -1, 0] + noise
    order = y.argsort() if kind == "sorted" else slice(None)
    return X[order], y[order]


@pytest.mark.parametrize("q", [0.001, 0.25, 0.5, 0.9])
@pytest.mark.parametrize("kind", KINDS)
def test_quantile_regression_agrees_with_highs(kind, q):
    for seed, intercept in enumerate([True, True, False]):
        X, y = awkward(kind, 200, seed)
        fit = fit_linear(X, y, Quantile(q), intercept)
        assert_allclose(fit.average_loss, highs_minimum(X, y, q, intercept), rtol=1e-9)


@pytest.mark.parametrize("loss", [*EVERY_LOSS, Quantile(0.9999), Huber(1e-4)], ids=str)
@pytest.mark.parametrize("kind", KINDS)
def test_many_rows_end_at_a_minimum_and_always_the_same_one(kind, loss):
    X, y = awkward(kind, 25_000)
    fit = fit_linear(X, y, loss)
    assert_allclose(fit.residuals, y - design_matrix(X) @ fit.theta, rtol=1e-14, atol=1e-11)
    assert imbalance(X, fit.residuals, loss) < 1e-11
    assert_array_equal(fit.theta, fit_linear(np.asfortranarray(X), y, loss).theta)


@pytest.mark.parametrize("loss", EVERY_LOSS, ids=str)
def test_timestamps_and_offsets_change_nothing_but_the_algebra(loss):
    X, y = (np.round(100 * part) for part in awkward("heavy tails", 25_000))
    plain = fit_linear(X, y, loss)
    scale, shift = np.array([60, 2.0**-30, 1]), np.array([1.75e9, 0, 1e15])
    moved = fit_linear(X * scale + shift, y + 1e15, loss)
    assert_allclose(moved.average_loss, plain.average_loss, rtol=1e-13)
    assert_allclose(moved.residuals, plain.residuals, atol=1e-9)
    assert_allclose(moved.theta[1:] * scale, plain.theta[1:], atol=1e-12)


@pytest.mark.parametrize("loss", [Absolute(), Quantile(0.25), Huber(1)], ids=str)
@pytest.mark.parametrize("n", [50, 25_000])
@pytest.mark.parametrize("outlier", [1e15, 1e300])
def test_a_robust_fit_ignores_how_far_an_outlier_is(loss, n, outlier):
    X, y = awkward("heavy tails", n)
    near, far = (fit_linear(X, np.r_[first, y[1:]], loss) for first in (1e3, outlier))
    assert_allclose(far.theta, near.theta, atol=1e-12)
    assert_allclose(far.fitted, near.fitted, atol=1e-11)


@pytest.mark.parametrize("alpha", [1e-8, 1e-16, 1e-24, 1e-300])
@pytest.mark.parametrize("kind", KINDS)
def test_huber_with_a_tiny_alpha_minimizes_absolute_loss(kind, alpha):
    X, y = awkward(kind, 200)
    error = np.abs(fit_linear(X, y, Huber(alpha)).residuals).mean()
    assert_allclose(error, 2 * highs_minimum(X, y, 0.5), rtol=1e-9, atol=alpha)


@pytest.mark.parametrize("loss", EVERY_LOSS, ids=str)
def test_memory_stays_under_four_times_the_input(loss):
    random = np.random.default_rng(0)
    X, y = random.normal(size=(100_000, 9)), random.standard_t(2, 100_000)
    tracemalloc.start()
    try:
        fit_linear(X, y, loss)
        assert tracemalloc.get_traced_memory()[1] < 4 * (X.nbytes + y.nbytes)
    finally:
        tracemalloc.stop()
