"""Logistic regression: separation against a linear program, and extreme data that has a fit."""

from itertools import product

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from support.regression import design_matrix

from estimation import LogLoss
from estimation._exact.design import Design
from estimation._exact.errors import NoMinimum, Separated
from estimation._exact.solve import solve
from estimation.loss import as_loss

pytestmark = pytest.mark.filterwarnings("error")

BY_HAND = as_loss(lambda y, z: np.logaddexp(0, z) - y * z)


def fit(X, y, loss=None, **options):
    X = np.array(X, dtype=float).reshape(len(y), -1)
    return solve(Design(X), np.array(y, dtype=float), loss or LogLoss(), **options)


def separates(A, y, completely=False):
    signed = A * (2 * np.array(y) - 1)[:, None]
    rows = signed if completely else np.vstack([signed, signed.sum(axis=0)])
    least = np.ones(len(y)) if completely else np.r_[np.zeros(len(y)), 1]
    return linprog(np.zeros(A.shape[1]), -rows, -least, bounds=(None, None)).success


def check(X, y, scale=1.0):
    A = design_matrix(X)
    if not separates(A, y):
        found = fit(X * scale, y)
        assert np.abs(A.T @ found.residuals).max() < 1e-10
        assert_allclose(fit(X * scale, y, BY_HAND).fitted, found.fitted, rtol=1e-5, atol=1e-6)
        return
    with pytest.raises(Separated) as caught:
        fit(X * scale, y)
    blamed = A[:, sorted({0, *caught.value.columns})]
    assert separates(blamed, y)
    assert caught.value.complete == separates(blamed, y, completely=True)
    with pytest.raises(NoMinimum):
        fit(X * scale, y, BY_HAND)


def test_every_outcome_on_a_small_design():
    for y in product([0, 1], repeat=5):
        check(np.array([[0, 0], [1, 0], [0, 1], [1, 1], [1, 1]]), y)


@pytest.mark.parametrize("seed", range(20))
def test_data_near_separation_in_any_units(seed):
    random = np.random.default_rng(seed)
    X = np.round(2 * random.normal(size=(25, 3)))
    y = X @ random.normal(size=3) + random.logistic(size=25) > 0
    check(X, 1.0 * y, scale=random.choice([1, 0.1, 1e6, 1e-7], 3))


def noisy(n, k=5):
    random = np.random.default_rng(0)
    X = random.normal(size=(n, k))
    return X, 1.0 * (X[:, 0] + random.logistic(size=n) > 0)


@pytest.mark.parametrize("n", [600, 20_000])
def test_only_the_columns_to_blame_are_named(n):
    X, y = noisy(n)
    rare = X.copy()
    rare[:, 3] = np.arange(n) == y.argmax()
    grid = np.round(3 * X) / 10  # On paper some sums tie at 0.3. In float64 not all of them do.
    total = np.round(10 * (grid[:, 1] + grid[:, 4]))
    for table, outcomes, columns, complete in [
        (X, X[:, 2] > 1, [3], True),
        (X, X[:, 1] > X[:, 4], [2, 5], True),
        (rare, y, [4], False),
        (grid, np.where(total == 3, y, total > 3), [2, 5], False),
        (X, np.ones(n), [0], True),
    ]:
        with pytest.raises(Separated) as caught:
            fit(table, outcomes)
        assert (caught.value.columns, caught.value.complete) == (columns, complete)


def test_a_light_row_can_still_be_separated_or_prevent_it():
    x, light = [0, 0, 0, 0, 1, 1], np.array([1, 1, 1, 1, 1, 1e-12])
    with pytest.raises(Separated):
        fit(x, [0, 1, 0, 1, 1, 1], weights=light[[0, 0, 0, 0, 5, 5]])
    assert_allclose(fit(x, [0, 1, 0, 1, 1, 0], weights=light).theta, [0, np.log(1e12)], atol=1e-9)


@pytest.mark.parametrize("far", [1e3, 1e12, 1e30])
def test_a_far_row_on_its_own_side_changes_nothing(far):
    X, y = noisy(60, 1)
    assert_allclose(fit(np.r_[X[:, 0], far], np.r_[y, 1]).theta, fit(X, y).theta, rtol=1e-9)


@pytest.mark.parametrize("overlap", [1e-3, 1e-11])
def test_the_slightest_overlap_has_a_minimum(overlap):
    x, y = np.array([-3, -2, -1, overlap, -overlap, 1, 2, 3]), [0, 0, 0, 0, 1, 1, 1, 1]
    assert abs(x @ fit(x, y).residuals) < 1e-9 * overlap


@pytest.mark.parametrize("ridge", [1, 1e-30])
def test_a_ridge_gives_separated_data_a_minimum(ridge):
    x = np.array([-2, -1, 1, 2])
    found = fit(x, x > 0, ridge=ridge)
    assert x @ found.residuals / 4 == pytest.approx(2 * ridge * found.theta[1], rel=1e-8, abs=0)


def test_many_unscaled_rows_agree_with_statsmodels():
    X, y = noisy(20_000, 3)
    scale, shift = np.array([1e6, 1e-4, 60]), np.array([0, 0, 1.75e9])
    peer = sm.Logit(y, design_matrix(X)).fit(disp=0, tol=1e-13)
    found = fit(X * scale + shift, y)
    assert_allclose(found.theta[1:] * scale, peer.params[1:], rtol=1e-7)
    assert_allclose(found.residuals, peer.resid_response, atol=1e-9)
