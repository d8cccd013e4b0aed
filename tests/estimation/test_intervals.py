"""Summaries: their standard errors against statsmodels', and their coverage by simulation."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats

import estimation as es
from estimation._inference.student import t_multiple

pytestmark = pytest.mark.filterwarnings("error")

TIPS = es.datasets.tips()
X, Y = TIPS[["total_bill", "size"]], TIPS["tip"]
DESIGN = sm.add_constant(X)
LOSSES = [es.Squared(), es.Absolute(), es.Quantile(0.8), es.Huber(1), es.Expectile(0.8)]


def errors(fit):
    return fit.summary()["standard_error"].to_numpy()


@pytest.mark.parametrize("level", [0.01, 0.5, 0.95, 0.9999])
def test_students_multiple(level):
    degrees = np.array([1, 1.5, 2, 4, 26.3, 1e3, 1e7])
    expected = stats.t.ppf((1 + level) / 2, degrees)
    assert t_multiple(level, degrees) == pytest.approx(expected, rel=1e-5)


def test_a_mean_has_the_usual_standard_error_and_with_no_skew_the_t_interval():
    assert errors(es.fit_constant(TIPS["pct_tip"])) == pytest.approx([0.390975], abs=5e-7)
    y = [1, 4, 5, 6, 9]
    summary = es.fit_constant(y).summary(0.9)
    assert list(summary) == ["estimate", "standard_error", "low", "high"]
    expected = stats.ttest_1samp(y, 0).confidence_interval(0.9)
    assert summary.loc["theta", ["low", "high"]].tolist() == pytest.approx(expected)


@pytest.mark.parametrize("w", [np.ones(len(Y)), TIPS["total_bill"] ** -2.0], ids=["plain", "wls"])
def test_least_squares_has_hc3_whatever_the_scale_of_the_weights(w):
    expected = sm.WLS(Y, DESIGN, w).fit(cov_type="HC3").bse.to_numpy()
    for scale in 1, 1e-7, 300:
        assert errors(es.fit_linear(X, Y, weights=w * scale)) == pytest.approx(expected)
    function = es.fit_linear(X, Y, lambda y, t: 3 * (y - t) ** 2, weights=w)
    assert errors(function) == pytest.approx(expected, rel=1e-5)


def test_groups_get_the_jackknife_that_leaves_out_each_one():
    groups = np.arange(len(Y)) ** 2 % 23
    fit = es.fit_linear(X, Y, groups=groups)
    moves = [es.fit_linear(X[groups != g], Y[groups != g]).theta - fit.theta for g in set(groups)]
    assert errors(fit) == pytest.approx(np.sqrt(np.square(moves).mean(axis=0) * (len(moves) - 1)))


def test_ridge_has_the_jackknife_of_its_own_equations():
    fit, D, y = es.fit_linear(X, Y, ridge=2), DESIGN.to_numpy(), Y.to_numpy()
    A = D.T @ D + len(y) * np.diag([0, 2, 2])
    moves = [
        np.linalg.solve(A - np.outer(row, row), D.T @ y - row * value) - fit.theta.to_numpy()
        for row, value in zip(D, y, strict=True)
    ]
    assert errors(fit) == pytest.approx(np.linalg.norm(moves, axis=0))


def test_a_logistic_fit_has_hc3_of_its_last_weighted_least_squares():
    y = Y > 3
    glm = sm.GLM(y, DESIGN, sm.families.Binomial()).fit(tol=1e-12)
    v = glm.mu * (1 - glm.mu)
    expected = sm.WLS((y - glm.mu) / v, DESIGN, v).fit(cov_type="HC3").bse.to_numpy()
    assert errors(es.fit_logistic(X, y)) == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize(
    ("loss", "variance"),
    [
        (es.Absolute(), np.pi / 2),
        (es.Quantile(0.9), 0.09 / stats.norm.pdf(stats.norm.ppf(0.9)) ** 2),
        (es.Huber(1.345), 1 / 0.95),
        (es.Biweight(4.685), 1 / 0.95),
    ],
    ids=repr,
)
def test_in_a_large_normal_sample_the_errors_are_those_of_theory(loss, variance):
    x, noise = np.random.default_rng(0).normal(size=(2, 5000))
    for fit in es.fit_constant(noise, loss), es.fit_linear(x, x + noise, loss):
        assert errors(fit) == pytest.approx(np.sqrt(variance / 5000), rel=0.15)


def test_a_far_cluster_does_not_blur_the_valley_of_the_biweight():
    stars = es.datasets.stars()
    fit = es.fit_linear(stars["log_temperature"], stars["log_light"], es.Biweight(1))
    D, e = sm.add_constant(stars["log_temperature"].to_numpy()), fit.residuals.to_numpy()
    moves = np.linalg.solve(D.T * fit.loss.curvature(e) @ D, D.T * fit.loss.slope(e))
    assert errors(fit) == pytest.approx(np.linalg.norm(moves, axis=1), rel=0.5)


def test_weights_that_are_inverse_variances_do_not_widen_the_interval():
    rng = np.random.default_rng(0)
    x, sd = rng.normal(size=200), rng.lognormal(size=200)
    low, high, error = (
        es.fit_linear(x, sd * rng.normal(size=200), weights=sd**-2)
        .summary()
        .iloc[1][["low", "high", "standard_error"]]
    )
    assert high - low < 8 * error  # With one degree of freedom it would be 25.


@pytest.mark.parametrize("loss", [es.Absolute(), es.Huber(1)], ids=repr)
def test_one_wild_value_does_not_widen_a_robust_fits_intervals(loss):
    clean, wild = (es.fit_linear(X, np.r_[first, Y[1:]], loss) for first in (9, 1e9))
    pd.testing.assert_frame_equal(wild.summary(), clean.summary(), rtol=1e-6)
    new = X[:3]
    pd.testing.assert_frame_equal(
        wild.prediction_interval(new), clean.prediction_interval(new), rtol=0.01
    )


def test_a_perfect_fit_has_no_error():
    for loss in LOSSES:
        assert not errors(es.fit_linear(X, 1 + 2 * X["size"], loss)).any()


def test_a_function_with_a_link_of_its_own():
    counts = np.random.default_rng(0).poisson(np.exp(4 + 0.3 * X["size"]))
    fit = es.fit_linear(X, counts, lambda y, z: np.exp(z) - y * z)
    expected = sm.GLM(counts, DESIGN, sm.families.Poisson()).fit(cov_type="HC0").bse.to_numpy()
    assert errors(fit) == pytest.approx(expected, rel=0.08)


def test_a_constant_quantile_has_order_statistics_however_its_loss_is_written():
    ends = es.fit_constant(TIPS["pct_tip"], es.Absolute()).summary().iloc[0][["low", "high"]]
    assert ends.tolist() == pytest.approx([14.958863, 16.166505], abs=5e-7)
    assert es.bootstrap(TIPS["pct_tip"], es.Absolute()).interval() == tuple(ends)
    cost = es.fit_constant(Y, lambda y, t: np.where(y > t, 3 * (y - t), t - y))
    pd.testing.assert_frame_equal(cost.summary(), es.fit_constant(Y, es.Quantile(0.75)).summary())


@pytest.mark.parametrize("loss", LOSSES, ids=repr)
def test_units_and_origins_do_not_matter(loss):
    summary = es.fit_linear(X, Y, loss).summary()[1:]
    moved = es.fit_linear(X * 1e6 + 1.75e9, Y + 1e6, loss).summary()[1:] * 1e6
    pd.testing.assert_frame_equal(moved, summary, rtol=1e-3)


@pytest.mark.parametrize(
    ("fit", "infinite", "note"),
    [
        (lambda: es.fit_constant(Y[:50], es.Quantile(0.99)), [False, True], "too few rows above"),
        (lambda: es.fit_constant(Y[:50], es.Quantile(0.01)), [True, False], "too few rows below"),
        (lambda: es.fit_constant(Y[:5], es.Absolute()), [True, True], "too few rows"),
        (lambda: es.fit_linear(X[:50], Y[:50], es.Quantile(0.99)), [True, True], "too few rows"),
        (lambda: es.fit_constant(Y, es.Absolute(), groups=Y // 4), [True, True], "too few groups"),
        (lambda: es.fit_constant([3]), [True, True], "rests on one row"),
        (lambda: es.fit_linear([1, 2], [3, 7]), [True, True], "rests on one row"),
        (lambda: es.fit_linear(X.assign(z=Y > 9.5), Y), [True, True], "rests on one row"),
        (lambda: es.fit_linear(Y > 3, Y, groups=(Y > 3) * 9), [True, True], "rests on one group"),
        (lambda: es.fit_constant(Y, lambda y, t: abs(y - t) > 1), [True, True], "use bootstrap"),
    ],
)
def test_an_end_that_the_data_cannot_bound_is_infinite_and_explained(fit, infinite, note):
    last = fit().summary().iloc[-1]
    assert [last["low"] == -np.inf, last["high"] == np.inf] == infinite
    assert last["note"].endswith(note)


def test_a_probability_stays_between_zero_and_one_and_is_never_certain():
    low, high = es.fit_constant([0] * 20, es.LogLoss()).summary().iloc[0][["low", "high"]]
    assert (low, high) == pytest.approx(stats.binomtest(0, 20).proportion_ci())
    assert es.fit_constant([0] * 19 + [1], es.LogLoss()).summary()["low"].item() == 0


def coverage(fit, truth, samples):
    rng = np.random.default_rng(0)
    rows = [fit(rng).summary().iloc[-1] for _ in range(samples)]
    return np.mean([row["low"] <= truth <= row["high"] for row in rows])


@pytest.mark.parametrize(
    ("population", "n"), [(stats.norm(), 5), (stats.expon(), 25), (stats.lognorm(1), 25)]
)
def test_the_interval_for_a_mean_covers(population, n):
    def fit(rng):
        return es.fit_constant(population.rvs(n, random_state=rng))

    assert 0.92 <= coverage(fit, population.mean(), 600) <= 0.98


@pytest.mark.parametrize(
    ("loss", "slope"),
    [(es.Squared(), 0), (es.Huber(1), 0), (es.Absolute(), 0), (es.Quantile(0.8), 0.841621)],
    ids=repr,
)
def test_the_interval_for_a_slope_covers_when_the_errors_grow_with_x(loss, slope):
    def fit(rng):
        x = rng.exponential(size=27)
        return es.fit_linear(x, x * rng.normal(size=27), loss)

    assert coverage(fit, slope, 150) >= 0.92


def test_the_interval_covers_with_five_unequal_groups():
    groups = np.repeat(np.arange(5), [3, 5, 10, 20, 40])

    def fit(rng):
        return es.fit_constant(rng.normal(size=5)[groups] + rng.normal(size=78), groups=groups)

    assert coverage(fit, 0, 300) >= 0.92
