"""Small, hard regressions against brute force in exact fractions."""

from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression
from support.regression import EVERY_LOSS, design_matrix, exact_minimum, exactly

from estimation import Absolute, Huber, Quantile, Squared, fit_constant, fit_linear

SECONDS = 1_750_000_000 + 60 * np.array([0, 1, 2, 4, 5, 7, 8, 11, 13])
READINGS = [20.5, 21.25, 21.5, 23.5, 23.75, 40, 26.5, 28.75, 31]
MIXED_UNITS = np.c_[[2, 9, 4, 7, 1, 6, 3], [1, 4, 6, 2, 5, 7, 3]] * [1e7, 1 / 8]
SALES = [5.5, 20, 20.25, 13, 14.25, 24.5, 11.25]
TINY = 1e-9 * np.array([1.5, 2.25, 2.75, 4.5, 5, 6.25, 30, 8.5, 8.75])
TIES = [0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3], [0, 0, 1, 0, 0, 2, 0, 1, 1, 0, 5]
COLUMN = [[2], [4.5], [5.75], [8.25], [19], [12]]


@pytest.mark.parametrize(
    ("X", "y", "loss", "theta", "least"),
    [
        (SECONDS, READINGS, Squared(), [-26736090, 11 / 720], 19.766975308641975),
        (SECONDS, READINGS, Absolute(), [-21874979.5, 0.0125], 16 / 9),
        (
            MIXED_UNITS,
            SALES,
            Squared(),
            [0.8056478405315615, 1.0218023255813954e-07, 20.11794019933555],
            0.020897603227337448,
        ),
        (range(1, 10), TINY, Absolute(), [2.5e-10, 1e-9], 2.75e-9),
        (*TIES, Quantile(0.25), [0, 0], 5 / 22),
        (range(1, 7), COLUMN, Huber(1), [-1 / 74, 621 / 296], 1.3985782657657657),
    ],
)
def test_known_answers(X, y, loss, theta, least):
    fit = fit_linear(X, y, loss)
    assert_allclose(fit.theta, theta, rtol=1e-13)
    assert_allclose(fit.average_loss, least, rtol=1e-13)


@pytest.mark.parametrize("loss", [*EVERY_LOSS, Huber(1e-30)], ids=str)
@pytest.mark.parametrize("theta", [[7, 2, 0], [7, 0, 0], [0, 0, 0], [0, -3, 1]])
@pytest.mark.parametrize("n", [3, 5])
def test_a_perfect_fit_is_exact(loss, theta, n):
    X = np.c_[[12, 40, 95, 160, 230], [3, 1, 4, 1, 5]][:n]
    fit = fit_linear(X, design_matrix(X) @ theta, loss)
    assert fit.theta.tolist() == theta
    assert fit.average_loss == 0


# Scales and shifts: plain, decimal, timestamps, tiny, huge, and a huge offset.
UNITS = st.sampled_from([(1, 0), (0.1, 0), (60, 1.75e9), (1e-9, 0), (1e15, 0), (1, 1e15)])


@st.composite
def problems(draw):
    """Draw small whole numbers, so that ties abound, and give each column its own units."""
    p, intercept = draw(st.integers(1, 2)), draw(st.booleans())
    n = draw(st.integers(p + intercept, 5))
    row = st.lists(st.integers(-3, 3), min_size=p + 1, max_size=p + 1)
    table = np.array(draw(st.lists(row, min_size=n, max_size=n)))
    assume(np.linalg.matrix_rank(design_matrix(table[:, 1:], intercept)) == p + intercept)
    scale, shift = np.transpose([draw(UNITS) for _ in range(p + 1)])
    table = table * scale + shift * intercept
    return table[:, 1:], table[:, 0], intercept, scale[0]


@given(problem=problems())
@pytest.mark.parametrize("loss", [*EVERY_LOSS, Quantile(1e-9), Huber(1e-12), Huber(1e12)], ids=str)
def test_the_minimum_is_exact_in_any_units(loss, problem):
    X, y, intercept, unit = problem
    loss = Huber(loss.alpha * unit) if isinstance(loss, Huber) else loss
    fit = fit_linear(X, y, loss, intercept)
    least, corners = exact_minimum(X, y, loss, intercept)
    assert_allclose(fit.average_loss, float(least), rtol=1e-11, atol=loss(0, 1e-20 * unit))
    if len(corners) == 1:
        A = design_matrix(X, intercept)
        fitted = exactly(A) @ corners[0]
        assert_allclose(fit.residuals, (exactly(y) - fitted).astype(float), atol=1e-11 * unit)
        assert_allclose(fit.predict(X), fitted.astype(float), rtol=1e-15, atol=1e-11 * unit)
        sizes, theta = np.abs(A).max(axis=0), np.array(corners[0], dtype=float)
        assert_allclose(fit.theta * sizes, theta * sizes, rtol=1e-11, atol=1e-11 * unit)


@pytest.mark.parametrize("loss", EVERY_LOSS, ids=str)
@pytest.mark.parametrize(
    "X",
    [
        np.c_[SECONDS[:6], [0.1] * 6],
        np.c_[SECONDS[:6] * 1000, [1, 0] * 3, [0, 1] * 3],
        np.c_[[1] * 6, [3, 1, 4, 1e12, 5, 9]],
        np.vander([2001, 2004, 2005, 2011, 2017, 2020], 4),
    ],
    ids=["own constant", "indicators", "outlier", "powers of years"],
)
def test_hard_designs_without_an_intercept(X, loss):
    least, _ = exact_minimum(X, READINGS[:6], loss, intercept=False)
    fit = fit_linear(X, READINGS[:6], loss, intercept=False)
    assert_allclose(fit.average_loss, float(least), rtol=1e-11)
    assert_allclose(loss(READINGS[:6], fit.predict(X)).mean(), float(least), rtol=1e-11)


def digits(theta, exact):
    errors = [abs(Fraction(ours) / right - 1) for ours, right in zip(theta, exact, strict=True)]
    return -np.log10(max(float(max(errors)), 1e-16))


def test_a_polynomial_of_degree_ten_in_raw_powers():
    random = np.random.default_rng(0)
    x = random.uniform(-9, -3, 60)
    X, y = np.vander(x, 11, increasing=True)[:, 1:], np.tanh(x + 6) + random.normal(0, 0.01, 60)
    _, (exact,) = exact_minimum(X, y, Squared())
    assert digits(fit_linear(X, y).theta, exact) > 11


@pytest.mark.filterwarnings("ignore:.*rank")
@pytest.mark.parametrize("seed", range(30))
def test_least_squares_is_never_a_digit_behind_a_peer(seed):
    random = np.random.default_rng(seed)
    apart, offset, noise = random.choice([1, 1e-2, 1e-6], 3)
    X = random.normal(size=(20, 1)) + apart * random.normal(size=(20, 3)) + 1 / offset
    X *= 10.0 ** random.integers(-4, 5, 3)
    y = X @ random.normal(size=3) + noise * random.normal(size=20)
    A, model = design_matrix(X), LinearRegression().fit(X, y)
    peers = np.linalg.lstsq(A, y)[0], sm.OLS(y, A).fit().params, [model.intercept_, *model.coef_]
    _, (exact,) = exact_minimum(X, y, Squared())
    assert digits(fit_linear(X, y).theta, exact) > max(digits(p, exact) for p in peers) - 1


@pytest.mark.parametrize("noise", [1, 10**5])
def test_least_squares_keeps_its_digits_on_many_sorted_rows(noise):
    random = np.random.default_rng(0)
    X = random.integers(0, 1000, (30_000, 1)) + random.integers(0, 300, (30_000, 2))
    y = X @ [2, -1] + random.integers(-noise, noise + 1, 30_000)
    X, y = X[y.argsort()], np.sort(y)
    A = design_matrix(X).astype(np.int64)  # Whole numbers make the normal equations exact.
    _, (exact,) = exact_minimum(A.T @ A, A.T @ y, Squared(), intercept=False)
    assert digits(fit_linear(X, y).theta, exact) > 13


@pytest.mark.parametrize("q", [0.4999, 0.5001])
def test_a_nearly_level_edge_is_followed_to_its_end(q):
    """Each group's median is an interval, and q chooses one end of it by a slope of 0.0004."""
    X = np.repeat(np.eye(6), 4, axis=0)[:, 1:]
    for seed in range(40):
        groups = np.random.default_rng(seed).normal(size=(6, 4))
        fit = fit_linear(X, groups.ravel(), Quantile(q))
        assert_allclose(fit.fitted[::4], np.sort(groups)[:, int(4 * q)], rtol=0, atol=1e-12)


def test_huber_keeps_its_digits_after_a_long_first_step():
    """Least squares fits the first group well, so Newton starts there, far from the second."""
    first, second = [0.1, 0.2, 0.4, 0.7], [1.1, 1.2, 1.4, 1.7, 1e8]
    fit = fit_linear([0] * 4 + [1] * 5, first + second, Huber(1))
    best = [fit_constant(group, Huber(1)).theta for group in (first, second)]
    assert_allclose(fit.predict([0, 1]), best, rtol=1e-13)
