"""The bootstrap, against SciPy's and against fitting afresh to each resample."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support.exact_losses import every_loss

import estimation as es

pytestmark = pytest.mark.filterwarnings("error")

TIPS = es.datasets.tips()
Y = TIPS["pct_tip"].to_numpy()


def draws(n, resamples):
    return np.random.default_rng(0).integers(n, size=(resamples, n))


@pytest.mark.parametrize(
    ("loss", "statistic"), [(es.Squared(), np.mean), (es.Absolute(), np.median)]
)
def test_it_agrees_with_scipy(loss, statistic):
    ours = es.bootstrap(Y, loss, seed=4)
    theirs = stats.bootstrap(
        (Y,), statistic, n_resamples=2000, confidence_level=0.9, method="percentile", rng=4
    )
    assert ours.estimates == pytest.approx(theirs.bootstrap_distribution, rel=1e-13)
    assert ours.standard_error == pytest.approx(theirs.standard_error, rel=1e-12)
    percentile = ours.interval(0.9, method="percentile")
    assert percentile == pytest.approx(tuple(theirs.confidence_interval), rel=1e-12)


@every_loss
@pytest.mark.parametrize(
    "y",
    [Y, Y + 1e12, np.append(Y[:20], 1e18), [1, 2, 3, 20, 21, 25], [0, 0.5, 0.5, 2.5], [3, 9]],
    ids=["tips", "offset", "outlier", "two clusters", "ties", "two"],
)
def test_each_estimate_is_the_constant_fit_to_a_resample(loss, y):
    expected = [es.fit_constant(np.take(y, rows), loss).theta for rows in draws(len(y), 150)]
    assert es.bootstrap(y, loss, resamples=150).estimates == pytest.approx(expected, rel=1e-13)


@every_loss
@pytest.mark.parametrize(("offset", "first"), [(0, 6), (1_750_000_000, 6), (0, 1e18)])
def test_each_estimate_is_the_linear_fit_to_a_resample(loss, offset, first):
    X, y = TIPS[["total_bill", "size"]] + offset, np.append(first, Y[1:])
    fits = [es.fit_linear(X.iloc[rows], y[rows], loss).theta for rows in draws(len(y), 8)]
    found = es.bootstrap(y, loss, X, resamples=8)
    pd.testing.assert_frame_equal(found.estimates, pd.DataFrame(fits), rtol=1e-9)
    pd.testing.assert_series_equal(found.standard_error, found.estimates.std(), rtol=1e-9)
    low, high = found.interval(0.5, "percentile")
    assert (high - low).to_numpy() == pytest.approx(stats.iqr(found.estimates, axis=0))


def test_a_plain_function_is_a_loss():
    ours = es.bootstrap(Y, lambda y, t: (y - t) ** 2, resamples=4)
    assert ours.estimates == pytest.approx(es.bootstrap(Y, resamples=4).estimates)


@pytest.mark.parametrize("scale", [1e-300, 1, 1e306])
def test_the_standard_error_of_the_mean_is_near_its_formula(scale):
    found = es.bootstrap(Y * scale, resamples=20_000)
    assert found.standard_error / scale == pytest.approx(0.390975, rel=0.02)
    assert np.divide(found.interval(), scale) == pytest.approx((15.3, 17.0), abs=0.1)


@pytest.mark.parametrize("loss", [es.Squared(), es.Absolute(), es.Expectile(0.8)], ids=repr)
@pytest.mark.parametrize("X", [None, TIPS[["total_bill", "sex"]]], ids=["constant", "line"])
@pytest.mark.parametrize("weighted", [False, True])
def test_whole_groups_are_drawn_and_weights_go_with_their_rows(loss, X, weighted):
    groups, w = np.arange(len(Y)) // 30, TIPS["size"].to_numpy() ** int(weighted)
    expected = []
    for drawn in draws(9, 6):
        rows = np.concatenate([np.flatnonzero(groups == group) for group in drawn])
        fit = es.fit_constant if X is None else partial(es.fit_linear, X.iloc[rows])
        expected.append(fit(Y[rows], loss, weights=w[rows]).theta)
    found = es.bootstrap(Y, loss, X, resamples=6, weights=w, groups=groups)
    assert np.asarray(found.estimates) == pytest.approx(np.array(expected), rel=1e-9)


@pytest.mark.parametrize(("loss", "ridge"), [(es.LogLoss(), 0), (es.Squared(), 0.5)])
def test_logistic_and_ridge_fits_are_resampled(loss, ridge):
    x, y = TIPS["total_bill"].to_numpy(), Y > 16
    fits = [es.fit_linear(x[rows], y[rows], loss, ridge=ridge).theta for rows in draws(len(y), 5)]
    found = es.bootstrap(y, loss, x, resamples=5, ridge=ridge)
    assert found.estimates.to_numpy() == pytest.approx(np.array(fits))


@every_loss
def test_equal_weights_change_nothing_and_a_zero_weight_removes_the_row(loss):
    plain = es.bootstrap(Y[5:], loss, resamples=50)
    found = es.bootstrap(Y, loss, resamples=50, weights=[0] * 5 + [0.1] * (len(Y) - 5))
    assert found.estimates.tolist() == plain.estimates.tolist()
    assert found.interval() == plain.interval()


def test_a_resample_that_misses_a_category_keeps_what_it_determines():
    size = TIPS["size"].to_numpy()
    X = pd.get_dummies(size, drop_first=True).assign(bill=TIPS["total_bill"])
    found = es.bootstrap(TIPS["tip"], X=X, resamples=300)
    seen = np.array([np.isin([1, 5], size[rows]) for rows in draws(len(Y), 300)])
    assert not seen.all(axis=0).any()
    assert found.estimates[5].notna().tolist() == seen.all(axis=1).tolist()
    assert found.estimates["intercept"].notna().tolist() == seen[:, 0].tolist()
    assert found.estimates["bill"].notna().all()
    assert np.isfinite([found.standard_error, *found.interval()]).all()
    assert f"not determined in {(~seen[:, 0]).sum()} resamples" in repr(found)


@pytest.mark.parametrize("loss", [es.Squared(), es.Absolute(), es.Huber(2)], ids=repr)
def test_a_category_of_one_row_is_not_given_a_small_error(loss):
    found = es.bootstrap(Y, loss, pd.Series(Y > 70, name="rare"), resamples=30)
    low, high = found.interval()
    assert (found.standard_error["rare"], low["rare"], high["rare"]) == (np.inf, -np.inf, np.inf)
    assert np.isfinite([found.standard_error["intercept"], low["intercept"]]).all()
    assert "rests on one row" in repr(found)


def test_a_category_with_one_outcome_in_a_resample_spoils_only_its_own_coefficient():
    y, kind = Y > 16, np.array(["a", "b"] * 120 + ["rare"] * 4)
    y[-4:] = True, False, True, False
    found = es.bootstrap(y, es.LogLoss(), {"bill": TIPS["total_bill"], "kind": kind}, resamples=40)
    both = [len(set(y[rows[rows >= 240]])) == 2 for rows in draws(len(Y), 40)]
    assert found.estimates["kind_rare"].notna().tolist() == both
    assert found.estimates["bill"].notna().all()


@pytest.mark.parametrize(
    "loss",
    [lambda y, t: Y * (y - t) ** 2, lambda y, t: Y[: len(y)] * (y - t) ** 2],
    ids=["whole", "cut to length"],
)
def test_a_loss_that_holds_data_for_each_row_is_refused(loss):
    for run in es.bootstrap, partial(es.cross_validate, None):
        with pytest.raises(ValueError, match="Pass weights as weights="):
            run(Y, loss)


@pytest.mark.parametrize("X", [Y, TIPS[["size", "sex"]]])
def test_the_order_of_fit_linear_is_explained(X):
    with pytest.raises(ValueError, match=r"call bootstrap\(y, X=X\)"):
        es.bootstrap(X, TIPS["tip"])


def test_the_default_interval_holds_the_percentile_interval_and_the_summary():
    y = np.random.default_rng(1).lognormal(size=20)
    found, summary = es.bootstrap(y), es.fit_constant(y).summary().iloc[0]
    low, high = found.interval(method="percentile")
    assert found.interval() == (min(low, summary["low"]), max(high, summary["high"]))


def test_a_later_change_to_the_data_does_not_reach_the_interval():
    y = Y.copy()
    found = es.bootstrap(y, resamples=50)
    y *= 2
    assert found.interval() == es.bootstrap(Y, resamples=50).interval()


def test_bad_arguments_are_refused():
    with pytest.raises(ValueError, match="resamples must be a whole number, at least 2"):
        es.bootstrap(Y, resamples=1)
    with pytest.raises(ValueError, match="level must lie strictly between 0 and 1"):
        es.bootstrap(Y).interval(95)
    with pytest.raises(ValueError, match="method must be 'widened' or 'percentile'"):
        es.bootstrap(Y).interval(method="bca")
    with pytest.raises(ValueError, match="at least two groups"):
        es.bootstrap(Y, groups=Y * 0)
    with pytest.raises(ValueError, match="collinear"):
        es.bootstrap(Y, X=pd.get_dummies(TIPS["sex"]))


def test_it_prints_a_line_for_each_coefficient():
    lines = repr(es.bootstrap(Y, X=TIPS["total_bill"])).splitlines()
    assert [line.split()[0] for line in lines] == ["Bootstrap,", "intercept", "total_bill"]


@pytest.mark.parametrize("level", [0, 1])
def test_a_level_of_zero_or_one_is_refused(level):
    with pytest.raises(ValueError, match="level must lie strictly between 0 and 1"):
        es.bootstrap([1, 2, 6], resamples=10).interval(level)


def test_a_resample_with_no_best_constant_does_not_abort_the_run():
    def poisson(y, z):
        return np.exp(z) - y * z

    counts = np.array([0, 0, 0, 1, 0])
    means = es.bootstrap(counts, resamples=12).estimates
    expected = np.log(np.where(means > 0, means, np.nan))
    found = es.bootstrap(counts, poisson, resamples=12)
    assert found.estimates == pytest.approx(expected, nan_ok=True, abs=1e-6)
    assert "not determined in" in repr(found)
    with pytest.raises(ValueError, match="not without the row at position 3"):
        es.leave_one_out(None, counts, poisson)
    with pytest.raises(ValueError, match="keeps falling"):
        es.cross_validate(None, 0 * counts, poisson)
