"""A loss written as a plain function: the global minimum if it is convex, and else an error."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog
from support.exact_losses import every_loss, exact_minimizers

from estimation import Absolute, Huber, average_loss, datasets, fit_constant, fit_linear

pytestmark = pytest.mark.filterwarnings("error")

BILL, TIP = datasets.tips()[["total_bill", "pct_tip"]].to_numpy().T


def by_hand(loss):
    return lambda y, y_hat: loss.of_residual(y - y_hat)


@every_loss
@settings(max_examples=20)
@given(y=st.lists(st.integers(-12, 12).map(lambda k: k / 4), min_size=1, max_size=8))
def test_constant_has_the_exact_minimizers(loss, y):
    exact = exact_minimizers(loss, y)
    assert fit_constant(y, by_hand(loss)).minimizers == pytest.approx(exact, abs=1e-6)


@every_loss
@pytest.mark.parametrize(("offset", "scale"), [(1e9, 1), (-1e12, 1), (0, 1e-100), (0, 1e100)])
def test_offset_and_scale_do_not_matter(loss, offset, scale):
    y, loss = offset + scale * TIP, Huber(loss.alpha * scale) if isinstance(loss, Huber) else loss
    close = 1e-6 * scale + 2e-15 * abs(offset)
    found, exact = fit_constant(y, by_hand(loss)), fit_constant(y, loss)
    assert found.theta == pytest.approx(exact.theta, rel=0, abs=close)
    found, exact = fit_linear(BILL, y, by_hand(loss)), fit_linear(BILL, y, loss)
    assert found.average_loss == pytest.approx(exact.average_loss, rel=close / scale, abs=0)


@every_loss
@pytest.mark.parametrize("outlier", [1e9, -1e20])
def test_a_huge_outlier_does_not_blur_the_fit(loss, outlier):
    x, y = np.append(BILL, 20), np.append(TIP, outlier)
    assert fit_constant(y, by_hand(loss)).theta == pytest.approx(fit_constant(y, loss).theta)
    exact = fit_linear(x, y, loss).theta.to_numpy()
    assert fit_linear(x, y, by_hand(loss)).theta.to_numpy() == pytest.approx(exact, rel=1e-3)


@pytest.mark.parametrize(
    ("loss", "theta"),
    [
        (lambda y, t: (y - t - 1e9) ** 2, TIP.mean() - 1e9),
        (lambda y, t: abs(y - t + 1000), np.median(TIP) + 1000),
        (lambda y, t: np.exp(y - t) - (y - t), np.log(np.exp(TIP).mean())),
        (lambda y, t: t - y * np.log(t), TIP.mean()),
        (lambda y, t: np.exp(50 * t) - y * 50 * t, np.log(TIP.mean()) / 50),
        (lambda y, t: (np.log(y) - np.log(t)) ** 2, np.exp(np.log(TIP).mean())),
        (lambda y, t: np.maximum(y - t, 0), TIP.max()),
        (lambda y, t: np.maximum(abs(y - t) - 200, 0), (TIP.min() + TIP.max()) / 2),
        (np.vectorize(lambda y, t: max(y - t, t - y), otypes=[float]), np.median(TIP)),
    ],
    ids=["far", "far kink", "linex", "Poisson", "overflow", "logs", "hinge", "tube", "scalar"],
)
def test_losses_with_known_minima(loss, theta):
    assert fit_constant(TIP, loss).theta == pytest.approx(theta, rel=1e-7)


@pytest.mark.parametrize("seed", range(24))
def test_kinked_losses_reach_the_optimum_of_the_linear_program(seed):
    rng = np.random.default_rng(seed)
    p, q, tube = rng.choice([1, 2, 4, 11]), rng.choice([0.5, 0.1, 0.98]), rng.choice([0, 0.5])
    n = p + rng.choice([4, 12, 80])
    X = rng.normal(size=(n, p))
    y = X @ rng.normal(size=p) + rng.standard_t(1.5, n) * (rng.random(n) < rng.choice([0.3, 1]))
    if seed % 2:
        X, y = np.round(2 * X), np.round(y)
    design, slack = np.column_stack([np.ones(n), X]), -np.eye(n)
    program = linprog(
        np.r_[np.zeros(p + 1), np.full(n, 1 / n)],
        A_ub=np.block([[-q * design, slack], [(1 - q) * design, slack]]),
        b_ub=np.r_[-q * (y - tube), (1 - q) * (y + tube)],
        bounds=[(None, None)] * (p + 1) + [(0, None)] * n,
    )

    def loss(y, t):
        return np.maximum(np.maximum(q * (y - t - tube), (q - 1) * (y - t + tube)), 0)

    assert fit_linear(X, y, loss).average_loss == pytest.approx(program.fun, rel=1e-8, abs=1e-11)


@pytest.mark.parametrize(
    "loss",
    [
        lambda y, t: np.log1p((y - t) ** 2),
        lambda y, t: 1 - np.maximum(1 - (2 * (y - t)) ** 2, 0) ** 3,
        lambda y, t: np.sqrt(abs(y - t)),
        lambda y, t: y != t,
    ],
    ids=["Cauchy", "biweight", "root", "zero-one"],
)
def test_a_loss_that_is_not_convex_gets_a_local_minimum(loss):
    fit = fit_constant(TIP, loss)
    assert fit.average_loss < average_loss(fit.theta + np.array([-1e-5, 1e-5]), TIP, loss).min()


def test_the_search_does_not_stay_on_a_peak():
    assert abs(fit_constant([0], lambda y, t: ((y - t) ** 2 - 4) ** 2).theta) == pytest.approx(2)


@pytest.mark.parametrize("fit", [fit_constant, lambda *a: fit_linear(BILL, *a)])
@pytest.mark.parametrize(
    ("loss", "message"),
    [
        (lambda y, t: y - t, "no minimum"),
        (lambda y, t: (y - t) ** 3, "no minimum"),
        (lambda y, t: -((y - t) ** 2), "no minimum"),
        (lambda y, t: -abs(y - t), "no minimum"),
        (lambda y, t: -np.log1p(abs(y - t)), "no minimum"),
        (lambda y, t: np.exp(y - t), "no minimum"),
        (lambda y, t: 1 / (1 + (y - t) ** 2), "no minimum"),
        (lambda y, t: y * np.nan, "NaN or infinite"),
        (lambda y, t: np.where(t > 15.6, np.nan, (y - t) ** 2), "NaN or infinite"),
        (lambda y, t: (1e-200 * (y - t)) ** 2, "too small for float64"),
        (lambda y, t: np.mean(abs(y - t)), "not their sum or mean"),
        (lambda y, t: max(y - t, 0), "must work elementwise"),
        (lambda e: e**2, r"called as loss\(y, y_hat\)"),
    ],
)
def test_a_failed_search_raises(fit, loss, message):
    with pytest.raises(ValueError, match=message):
        fit(TIP, loss)


def test_a_loss_that_ignores_the_prediction_is_refused():
    with pytest.raises(ValueError, match="same average loss"):
        fit_constant(TIP, lambda y, t: y**2)


def test_a_loss_that_writes_to_its_arguments_cannot_change_the_data():
    def loss(y, y_hat):
        y -= y_hat
        return y**2

    y = np.array([1.0, 2.0, 6.0])
    assert fit_constant(y, loss).theta == pytest.approx(3)
    assert y.tolist() == [1, 2, 6]


@pytest.mark.parametrize("seed", range(3))
def test_the_search_goes_on_until_the_coefficients_settle(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(60, 11))
    y = X.sum(axis=1) + rng.standard_t(2, 60)
    found = fit_linear(X, y, lambda y, y_hat: abs(y - y_hat)).theta.to_numpy()
    assert found == pytest.approx(fit_linear(X, y, Absolute()).theta.to_numpy(), rel=0, abs=1e-9)
