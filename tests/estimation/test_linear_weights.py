"""Weights in the solvers, against repeated rows and exact fractions."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from support.regression import (
    EVERY_LOSS,
    candidates,
    design_matrix,
    exactly,
    highs_minimum,
    solve_exactly,
)

from estimation import Absolute, Biweight, Expectile, Huber, LogLoss, Quantile, Squared, fit_linear
from estimation._exact.basis import Basis
from estimation._exact.design import Design

pytestmark = pytest.mark.filterwarnings("error")

LOSSES = [*EVERY_LOSS, Huber(0.01), Expectile(0.9), Biweight(3)]


def tied(seed, n=12, k=2):
    """Return indicators and whole numbers, among whose fits ties are the rule."""
    random = np.random.default_rng(seed)
    X = np.vstack([np.eye(k + 1, k), random.integers(0, 2, (n, k))])
    counts = np.r_[np.ones(k + 1), random.integers(0, 4, n)].astype(int)
    return X, 1.0 * random.integers(0, 9, len(X)), counts


@pytest.mark.parametrize("loss", LOSSES, ids=str)
@pytest.mark.parametrize("ridge", [0, 0.1])
def test_counts_give_the_same_line_as_repeated_rows_in_any_order(loss, ridge):
    for seed in range(12):
        X, y, counts = tied(seed)
        rows = np.random.default_rng(seed).permutation(np.repeat(np.arange(len(y)), counts))
        weighted = fit_linear(X, y, loss, weights=counts / 3, ridge=ridge)
        repeated = fit_linear(X[rows], y[rows], loss, ridge=ridge)
        assert_allclose(weighted.theta, repeated.theta, atol=1e-9)
        assert_allclose(weighted.residuals, y - design_matrix(X) @ repeated.theta, atol=1e-9)


@pytest.mark.parametrize(("n", "k"), [(150, 20), (9000, 2)], ids=["wide", "long"])
@pytest.mark.parametrize("loss", [*EVERY_LOSS, Expectile(0.2), LogLoss()], ids=str)
def test_counts_give_repeated_rows_on_the_paths_for_large_problems(loss, n, k):
    X, y, counts = tied(0, n, k)
    y = y % 2 if loss == LogLoss() else y
    repeated = fit_linear(X.repeat(counts, axis=0), y.repeat(counts), loss)
    assert_allclose(fit_linear(X, y, loss, weights=counts).theta, repeated.theta, atol=1e-9)


def test_weighted_quantile_regression_agrees_with_highs():
    random = np.random.default_rng(0)
    X, y, w = random.normal(size=(300, 4)), random.normal(size=300), random.lognormal(0, 2, 300)
    least = highs_minimum(design_matrix(X) * w[:, None], y * w, 0.8, intercept=False) / w.mean()
    assert fit_linear(X, y, Quantile(0.8), weights=w).average_loss == pytest.approx(least)


@pytest.mark.parametrize("seed", range(10))
def test_weights_across_twenty_orders_of_magnitude_lose_no_digits(seed):
    random = np.random.default_rng(seed)
    X, y, w = random.normal(size=(6, 2)), random.normal(size=6), 10 ** random.uniform(-10, 10, 6)
    A, b, exact = exactly(design_matrix(X)), exactly(y), exactly(w)
    best = {
        Squared(): solve_exactly((A.T * exact) @ A, A.T @ (exact * b)),
        Absolute(): min(candidates(A, b, Absolute()), key=lambda t: exact @ abs(b - A @ t)),
    }
    for loss, theta in best.items():
        assert_allclose(fit_linear(X, y, loss, weights=w).theta, theta.astype(float), rtol=1e-11)


@pytest.mark.parametrize("loss", [*EVERY_LOSS, Expectile(0.9)], ids=str)
@pytest.mark.parametrize("heavy", [1e15, 1e40, 1e300])
def test_one_huge_weight_pins_the_line_to_its_row(loss, heavy):
    x, y = np.random.default_rng(0).normal(size=(2, 20))
    fit = fit_linear(x, y, loss, weights=np.r_[heavy, np.ones(19)])
    pinned = fit_linear(x[1:] - x[0], y[1:] - y[0], loss, intercept=False)
    assert_allclose(fit.residuals, np.r_[0, pinned.residuals], atol=1e-11)


def test_weights_that_float64_cannot_resolve_are_refused():
    X = np.random.default_rng(0).normal(size=(5, 3))
    with pytest.raises(ValueError, match=r"orders of magnitude.*weights"):
        fit_linear(X, np.arange(5), weights=1e-17 ** np.arange(5))


def test_only_rows_with_weight_count_toward_rank():
    X, y = np.c_[[1, 2, 3, 4], [2, 4, 6, 9]], [1, 3, 2, 5]
    assert fit_linear(X, y, weights=[1, 1, 1, 1e-20]).residuals[3] == pytest.approx(0, abs=1e-9)
    with pytest.raises(ValueError, match="collinear"):
        fit_linear(X, y, weights=[1, 1, 1, 0])


def test_the_basis_gives_the_inverse_of_the_weighted_gram_matrix():
    random = np.random.default_rng(0)
    X, w = random.normal(size=(30, 2)) + np.array([50, 0]), random.random(30)
    basis, A = Basis(Design(X), w), design_matrix(X)
    inverse = np.linalg.inv((A.T * basis.weights) @ A)
    assert_allclose(basis.to_theta @ basis.to_theta.T, inverse, rtol=1e-9)
