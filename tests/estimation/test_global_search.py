"""Plain functions that are not convex, against brute force."""

from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize
from scipy.special import expit, ndtr

from estimation import Biweight, datasets, fit_constant, fit_linear

pytestmark = pytest.mark.filterwarnings("error")


def cost(y, y_hat):
    e = y - np.round(y_hat)
    return np.where(e >= 0, 3 * e, -e)


def biweight(y, y_hat, c=1):
    return 1 - (1 - np.minimum(((y - y_hat) / c) ** 2, 1)) ** 3


LOSSES = {
    "biweight": biweight,
    "Cauchy": lambda y, t: np.log1p((3 * (y - t)) ** 2),
    "capped": lambda y, t: np.minimum(abs(y - t), 1),
    "root": lambda y, t: np.sqrt(abs(y - t)),
    "zero-one": lambda y, t: y != t,
    "window": lambda y, t: abs(y - t) > 1,
    "stairs": lambda y, t: np.ceil(abs(y - t)),
    "rounded": cost,
    "fee": lambda y, t: 3 * (t < y) + np.maximum(t - y, 0),
    "two wells": lambda y, t: ((y - t) ** 2 - 4) ** 2,
    "ripples": lambda y, t: (y - t) ** 2 / 10 - np.cos(5 * (y - t)),
    "off center": lambda y, t: -np.exp(-((y - t - 7) ** 2)),
}


@pytest.mark.parametrize("name", LOSSES)
@pytest.mark.parametrize("n", [1, 2, 9, 40, 150])
def test_a_constant_is_the_true_minimum_and_so_is_its_whole_stretch(name, n):
    random, loss = np.random.default_rng(n), LOSSES[name]
    y = np.round(2 * random.normal(size=n) + 9 * random.integers(0, 3, n), n % 3)
    weights = random.integers(1, 4, n)
    corners = np.unique([y - 1, y, y + 1])
    grid = np.r_[np.linspace(-20, 30, 4001), corners, (corners[1:] + corners[:-1]) / 2]

    def curve(thetas):
        return loss(y, thetas[:, None]) @ weights / weights.sum()

    fit = fit_constant(y, loss, weights=weights)
    assert fit.average_loss <= curve(grid).min() + 1e-11
    assert curve(np.linspace(*fit.minimizers, 201)).max() <= fit.average_loss + 1e-11
    assert not fit.certain


def test_zero_one_loss_finds_the_mode():
    assert fit_constant(datasets.tips()["tip"], LOSSES["zero-one"]).minimizers == (2, 2)
    y = np.r_[np.random.default_rng(0).normal(size=3000), 0.123, 0.123]
    assert fit_constant(y, LOSSES["zero-one"]).theta == 0.123


@pytest.mark.parametrize(
    ("y", "loss", "ends"),
    [
        ([20, 21, 22, 29, 33], cost, (28.5, 29.5)),
        ([20, 22, 29, 33], lambda y, t: abs(y - np.round(t)), (21.5, 29.5)),
        ([0, 1.999, 7], LOSSES["window"], (0.999, 1)),
        ([0, 2, 7], LOSSES["window"], (1, 1)),
        ([0, 2.001], LOSSES["window"], (-1, 1)),
        ([1, 1, 5, 5], LOSSES["zero-one"], (1, 1)),
    ],
    ids=["rounded", "across steps", "narrow", "one point", "narrow bump", "two modes"],
)
def test_the_minimizers_are_one_whole_stretch(y, loss, ends):
    assert fit_constant(y, loss).minimizers == pytest.approx(ends, abs=1e-12)


def test_a_loss_that_repeats_has_its_minimum_among_the_data():
    angles = np.array([0.1, 0.5, 0.9])
    assert fit_constant(angles, lambda y, t: 1 - np.cos(y - t)).theta == pytest.approx(0.5)


def contaminated(n, k, seed):
    """Return rows of which a third lie far out in x and in y."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(n, k))
    y = 1 + X.sum(axis=1) + 0.3 * random.normal(size=n)
    X[::3] += 5
    y[::3] = random.normal(size=len(y[::3])) - 10
    return X, y


@pytest.mark.parametrize("name", ["biweight", "Cauchy", "capped", "root"])
@pytest.mark.parametrize("seed", range(4))
def test_a_line_is_as_low_as_any_through_two_rows_or_near_one(name, seed):
    (X, y), loss = contaminated(24, 1, seed), LOSSES[name]
    A = np.c_[np.ones(24), X]

    def average(theta):
        return loss(y, A @ theta).mean()

    lines = [np.linalg.solve(A[[*pair]], y[[*pair]]) for pair in combinations(range(24), 2)]
    least = min(minimize(average, theta).fun for theta in sorted(lines, key=average)[:3])
    assert fit_linear(X, y, loss).average_loss <= least + 1e-9


@pytest.mark.parametrize(("n", "k"), [(300, 8), (6000, 3), (3000, 20)])
def test_a_third_of_the_rows_at_high_leverage_do_not_capture_the_fit(n, k):
    assert_allclose(fit_linear(*contaminated(n, k, 0), Biweight(1.4)).theta, 1, atol=0.1)


@pytest.mark.parametrize("loss", [Biweight(1), biweight], ids=["built in", "function"])
def test_the_stars(loss):
    stars = datasets.stars()
    fit = fit_linear(stars["log_temperature"], stars["log_light"], loss)
    assert_allclose([*fit.theta, fit.average_loss], [-8.818853, 3.121285, 0.354811], atol=1e-6)


@pytest.mark.parametrize("loss", [lambda y, t: biweight(y, t, 4.685), LOSSES["zero-one"]])
@pytest.mark.parametrize("slope", [2, 0.1])
def test_a_line_through_all_but_one_row_is_found_exactly(loss, slope):
    x = np.arange(20)
    fit = fit_linear(x, np.r_[1 + slope * x[:-1], 1000], loss)
    assert fit.theta.tolist() == pytest.approx([1, slope], rel=1e-15)
    assert fit.average_loss == pytest.approx(1 / 20)


def test_a_function_with_an_array_of_its_own_sees_every_row_in_its_place():
    (X, y), w = contaminated(30, 1, 0), np.linspace(0.1, 3, 30)
    own = fit_linear(X, y, lambda y, t: w * biweight(y, t))
    assert_allclose(own.theta, fit_linear(X, y, biweight, weights=w).theta, rtol=1e-6)
    own = fit_constant(y, lambda y, t: w * biweight(y, t))
    assert own.theta == pytest.approx(fit_constant(y, biweight, weights=w).theta)


@pytest.mark.parametrize(
    "loss",
    [
        lambda y, z: np.logaddexp(0, z) - y * z,
        lambda y, z: 1000 + np.logaddexp(0, z) - y * z,
        lambda y, z: np.exp((1 - 2 * y) * z),
        lambda y, z: np.exp(z) - (1 - y) * z,
        lambda y, z: (y - 1 / (1 + np.exp(-z))) ** 2,
        lambda y, z: np.log(1 + np.exp(z)) - y * z,
        lambda y, z: -y * np.log(expit(z)) - (1 - y) * np.log(1 - expit(z)),
        lambda y, z: -np.log(ndtr((2 * y - 1) * z)),
    ],
    ids=["log loss", "raised", "exponential", "Poisson", "Brier", "overflows", "0 log 0", "probit"],
)
def test_a_minimum_that_is_never_reached_is_an_error(loss):
    x = [0, 0, 0, 0, 1, 1]
    with pytest.raises(ValueError, match="no minimum"):
        fit_linear(x, [0, 1, 0, 1, 1, 1], loss)
    with pytest.raises(ValueError, match="no minimum"):
        fit_constant([1, 1], loss)
    assert fit_linear(x, [0, 1, 0, 1, 1, 0], loss).theta["x1"] == pytest.approx(0, abs=1e-6)
    assert 0 < abs(fit_linear(x, [0, 1, 0, 1, 1, 1], loss, ridge=0.01).theta["x1"]) < 5


@pytest.mark.parametrize("power", [1, 2, 4])
def test_a_hinge_reaches_its_minimum_on_separated_data(power):
    def hinge(y, z):
        return np.maximum(1 - y * z, 0) ** power

    assert fit_linear([0, 1, 2, 3], [-1, -1, 1, 1], hinge).average_loss == pytest.approx(0)
    partly = fit_linear([0, 0, 0, 0, 1, 1], [-1, 1, -1, 1, -1, -1], hinge)
    assert partly.average_loss == pytest.approx(2 / 3)
    assert abs(partly.theta["x1"]) < 1000


def test_a_loss_that_fades_slowly_has_no_minimum_either():
    with pytest.raises(ValueError, match="no minimum"):
        fit_linear([0, 0, 0, 1, 1], [-1, 1, 1, 1, 1], lambda y, z: np.sqrt(1 + z**2) - y * z)


@pytest.mark.parametrize("size", [3, 60, 400])
def test_counts_have_a_best_log_unless_a_category_has_only_zeros(size):
    def poisson(y, z):
        return np.exp(z) - y * z

    X, y = {"shop": list("aaabbb")}, size * np.array([0.5, 1, 1.5, 0, 0, 0])
    with pytest.raises(ValueError, match="no minimum"):
        fit_linear(X, y, poisson)
    y[-1] = 3
    assert_allclose(fit_linear(X, y, poisson).fitted, np.log([size] * 3 + [1] * 3), atol=1e-6)


def test_a_search_that_is_stopped_by_an_overflow_returns_no_fit():
    X = 1000 * np.c_[[3, 0, 3, 0, 3, 1, 1, 2, 0, 3], [3, 0, 3, 1, 1, 3, 1, 2, 0, 3]]
    with pytest.raises(ValueError, match="no minimum"):
        fit_linear(X, [1, 1, 0, 0, 1, 0, 0, 0, 0, 1], lambda y, z: np.log(1 + np.exp(z)) - y * z)
