"""The bootstrap, against SciPy's and against fitting afresh to each resample."""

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
    assert ours.interval(0.9) == pytest.approx(tuple(theirs.confidence_interval), rel=1e-12)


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
    low, high = found.interval(0.5)
    assert (high - low).to_numpy() == pytest.approx(stats.iqr(found.estimates, axis=0))


def test_a_plain_function_is_a_loss():
    ours = es.bootstrap(Y, lambda y, t: (y - t) ** 2, resamples=4)
    assert ours.estimates == pytest.approx(es.bootstrap(Y, resamples=4).estimates)


@pytest.mark.parametrize("scale", [1e-300, 1, 1e306])
def test_the_standard_error_of_the_mean_is_near_its_formula(scale):
    found = es.bootstrap(Y * scale, resamples=20_000)
    assert found.standard_error / scale == pytest.approx(0.390975, rel=0.02)


@every_loss
def test_a_resample_that_loses_a_rare_indicator_is_refused(loss):
    with pytest.raises(ValueError, match=r"not to every resample.*'rare'"):
        es.bootstrap(Y, loss, pd.Series(Y > 70, name="rare"))


def test_bad_arguments_are_refused():
    with pytest.raises(ValueError, match="resamples must be a whole number, at least 2"):
        es.bootstrap(Y, resamples=1)
    with pytest.raises(ValueError, match="level must lie strictly between 0 and 1"):
        es.bootstrap(Y).interval(95)


def test_it_prints_a_line_for_each_coefficient():
    lines = repr(es.bootstrap(Y, X=TIPS["total_bill"])).splitlines()
    assert [line.split()[0] for line in lines] == ["Bootstrap,", "intercept", "total_bill"]


@pytest.mark.parametrize("level", [0, 1])
def test_a_level_of_zero_or_one_is_refused(level):
    with pytest.raises(ValueError, match="level must lie strictly between 0 and 1"):
        es.bootstrap([1, 2, 6], resamples=10).interval(level)
