"""Many columns, dense or made of indicators, against HiGHS and the condition for a minimum."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from support.regression import design_matrix, highs_minimum, imbalance

from estimation import Absolute, Huber, LogLoss, Quantile, Squared, fit_linear

pytestmark = pytest.mark.filterwarnings("error")

KINDS = ["dense", "dense ties", "categories", "two features", "decimals", "outliers"]


def wide(kind, n=400):
    random = np.random.default_rng(0)
    first, second = (np.eye(k)[random.permutation(n) % k, 1:] for k in (50, 12))
    X = {
        "dense": random.normal(size=(n, 40)),
        "dense ties": random.integers(0, 3, (n, 40)),
        "categories": first,
    }.get(kind, np.c_[first, second, random.normal(size=n).round(1)])
    y = X @ random.normal(size=X.shape[1]) + random.standard_t(2, n)
    y[:3] *= 1e5 if kind == "outliers" else 1
    return X, y.round({"dense ties": 0, "two features": 0, "decimals": 1}.get(kind, 12))


@pytest.mark.parametrize("q", [0.5, 0.9, 1e-6])
@pytest.mark.parametrize("kind", KINDS)
def test_quantile_regression_agrees_with_highs(kind, q):
    X, y = wide(kind)
    least = highs_minimum(X, y, q)
    assert_allclose(fit_linear(X, y, Quantile(q)).average_loss, least, rtol=1e-9, atol=1e-9)


@pytest.mark.parametrize("loss", [Squared(), Huber(0.5)], ids=str)
@pytest.mark.parametrize("kind", KINDS)
def test_smooth_losses_balance(kind, loss):
    X, y = wide(kind)
    assert imbalance(X, fit_linear(X, y, loss).residuals, loss) < 1e-11


def test_each_category_gets_its_lower_median_or_its_share():
    X, y = wide("categories")
    groups = X @ np.arange(1, 50)
    medians = [np.quantile(y[groups == g], 0.5, method="lower") for g in groups]
    assert_allclose(fit_linear(X, y, Absolute()).fitted, medians, atol=1e-12)
    outcomes = y > medians
    residuals = fit_linear(X, outcomes, LogLoss()).residuals
    assert_allclose(design_matrix(X).T @ residuals, 0, atol=1e-11)
