"""Prediction intervals, by hand on a constant and by simulation on lines."""

import numpy as np
import pandas as pd
import pytest

import estimation as es

pytestmark = pytest.mark.filterwarnings("error")


def inside(fit, x, y, level=0.9):
    ends = fit.prediction_interval(x, level)
    return y < ends["low"].to_numpy(), y > ends["high"].to_numpy()


def test_a_mean_of_39_gives_up_two_gaps_at_each_end():
    y = np.arange(39.0) ** 2
    held_out = (y[[1, -2]] - y.mean()) * 39 / 38
    expected = y.mean() + held_out * np.sqrt((1 - 1 / 39) * (1 + 1 / 39))
    assert es.fit_constant(y).prediction_interval(level=0.9).iloc[0].tolist() == pytest.approx(
        expected
    )


@pytest.mark.parametrize("loss", [es.Squared(), es.Quantile(0.8)], ids=repr)
def test_skewed_errors_leave_a_twentieth_on_each_side(loss):
    rng, misses = np.random.default_rng(0), []
    for _ in range(40):
        x = rng.random(580)
        y = x + rng.lognormal(size=580)
        misses.append(np.mean(inside(es.fit_linear(x[:79], y[:79], loss), x[79:], y[79:]), axis=1))
    assert np.mean(misses, axis=0) == pytest.approx([0.05, 0.05], abs=0.02)


def test_the_width_follows_errors_that_grow():
    rng = np.random.default_rng(0)
    x = rng.uniform(1, 10, 2000)
    fit = es.fit_linear(x, x * rng.normal(size=2000))
    for new in 2, 10:
        missed = np.sum(inside(fit, np.full(4000, new), new * rng.normal(size=4000))) / 4000
        assert missed == pytest.approx(0.1, abs=0.035)


def test_raw_rows_keep_their_labels_and_equal_weights_change_nothing():
    penguins = es.datasets.penguins(complete=True)
    X, y = penguins[["flipper_length_mm", "species", "sex"]], penguins["body_mass_g"]
    ends = es.fit_linear(X, y).prediction_interval(penguins[5:9])
    assert list(ends) == ["low", "high"]
    assert ends.index.equals(penguins.index[5:9])
    weighted = es.fit_linear(X, y, weights=y * 0 + 0.1)
    pd.testing.assert_frame_equal(weighted.prediction_interval(penguins[5:9]), ends)


def test_too_few_rows_give_infinite_ends_and_say_so():
    x = np.arange(9.0)
    assert np.isfinite(es.fit_linear(x, x**2).prediction_interval([3], 0.9)).all(axis=None)
    low, high, note = es.fit_linear(x, x**2).prediction_interval([3], 0.95).iloc[0]
    assert (low, high, note) == (-np.inf, np.inf, "too few rows for this level")


def test_an_outcome_has_no_interval():
    with pytest.raises(ValueError, match="0 or 1"):
        es.fit_linear([1, 2, 3, 4], [0, 1, 0, 1], es.LogLoss()).prediction_interval([2])
