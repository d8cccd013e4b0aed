"""Weights act as repeated rows would, whatever their scale, under every kind of loss."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from estimation import (
    Absolute,
    Biweight,
    Expectile,
    Huber,
    Quantile,
    Squared,
    average_loss,
    fit_constant,
    fit_linear,
    smearing_factor,
)

pytestmark = pytest.mark.filterwarnings("error")


def absolute(y, y_hat):
    return np.abs(y - y_hat)


EXACT = [Squared(), Absolute(), Huber(0.5), Quantile(0.3), Quantile(0.75), Expectile(0.9)]
every_loss = pytest.mark.parametrize("loss", [*EXACT, Biweight(6), absolute])
rows = st.lists(st.tuples(st.integers(-6, 6), st.integers(0, 4)), min_size=1, max_size=8).filter(
    lambda rows: any(count for _, count in rows)
)

RNG = np.random.default_rng(1)
X = pd.DataFrame({"x": RNG.normal(size=30), "g": list("abc") * 10}, index=range(100, 130))
Y = 2 * X["x"] + RNG.standard_t(3, size=30)
COUNTS = RNG.integers(0, 4, size=30)


@pytest.mark.parametrize("loss", [Absolute(), absolute])
@pytest.mark.parametrize("scale", [1, 0.1, 1 / 3, 1e-300, 4e307])
def test_a_weighted_tie_is_found(loss, scale):
    fit = fit_constant([4, 9, 10, 15, 2], loss, weights=scale * np.array([2, 2, 2, 2, 4]))
    assert fit.minimizers == pytest.approx((4, 9))


@pytest.mark.parametrize("loss", EXACT, ids=str)
@given(rows=rows, scale=st.sampled_from([1, 0.1, 1 / 3, 7e-200]))
@settings(max_examples=60)
def test_counts_give_the_constant_of_repeated_rows(loss, rows, scale):
    y, counts = np.array(rows).T
    fit, plain = fit_constant(y, loss, weights=scale * counts), fit_constant(y.repeat(counts), loss)
    assert fit.minimizers == pytest.approx(plain.minimizers, abs=1e-13)
    assert (fit.average_loss, fit.rmse) == pytest.approx((plain.average_loss, plain.rmse))
    curve = average_loss([-1, 2], y, loss, weights=counts)
    assert curve == pytest.approx(average_loss([-1, 2], y.repeat(counts), loss))


@pytest.mark.parametrize("q", [1e-4, 0.25, 0.5, 0.999])
@pytest.mark.parametrize("scale", [1, 0.1])
def test_counts_give_the_quantile_of_many_repeated_rows(q, scale):
    rng = np.random.default_rng(3)
    y, counts = np.arange(40_000.0), np.tile([1, 3, 2, 2], 10_000)
    heavy = np.where(y == 39_990, 10**5, counts)  # on a row that a sample will miss
    for values, weights in (y, counts), (y, heavy), (rng.integers(5, size=40_000), counts):
        fit = fit_constant(values, Quantile(q), weights=scale * weights)
        assert fit.minimizers == fit_constant(values.repeat(weights), Quantile(q)).minimizers


@every_loss
def test_counts_give_the_line_of_repeated_rows(loss):
    repeated = X.index.repeat(COUNTS)
    fit = fit_linear(X, Y, loss, weights=COUNTS)
    plain = fit_linear(X.loc[repeated], Y[repeated], loss)
    assert fit.average_loss == pytest.approx(plain.average_loss, rel=1e-8)
    assert fit.theta.tolist() == pytest.approx(plain.theta.tolist(), abs=1e-5)
    assert fit.r_squared == pytest.approx(plain.r_squared, abs=1e-5)
    assert smearing_factor(fit) == pytest.approx(smearing_factor(plain), rel=1e-4)


@pytest.mark.parametrize("loss", [Absolute(), Quantile(0.25), Huber(0.25), absolute])
def test_where_lines_tie_counts_choose_the_one_that_repeated_rows_do(loss):
    rng = np.random.default_rng(2)
    for _ in range(20):
        x, (y, counts) = np.arange(8) % 3, rng.integers(1, 5, size=(2, 8))
        plain = fit_linear(x.repeat(counts), y.repeat(counts), loss).theta.tolist()
        assert fit_linear(x, y, loss, weights=counts).theta.tolist() == pytest.approx(
            plain, abs=1e-5
        )


@every_loss
@pytest.mark.parametrize("weight", [0.1, 1 / 3, 5])
def test_equal_weights_change_nothing(loss, weight):
    weights = np.full(30, weight)
    assert repr(fit_linear(X, Y, loss, weights=weights)) == repr(fit_linear(X, Y, loss))
    assert repr(fit_constant(Y, loss, weights=weights)) == repr(fit_constant(Y, loss))


@every_loss
def test_a_zero_weight_removes_the_row_and_a_category_that_only_it_has(loss):
    wild = pd.concat([X, pd.DataFrame({"x": [1e300, 1.0], "g": ["A0", "b"]})])
    y, weights = pd.concat([Y, pd.Series([-1e300, 7.0])]), [1] * 30 + [0, 0]
    fit, plain = fit_linear(wild, y, loss, weights=weights), fit_linear(X, Y, loss)
    assert repr(fit) == repr(plain)
    assert repr(fit_constant(y, loss, weights=weights)) == repr(fit_constant(Y, loss))
    assert fit.residuals.index.equals(y.index)
    assert np.isnan(fit.fitted[0])
    assert fit.residuals[1] == pytest.approx(7 - plain.predict({"x": 1, "g": "b"})[0])


def test_a_short_table_of_counts_is_not_taken_for_identifiers():
    fit = fit_linear(["a", "b", "c"], [1, 2, 4], weights=[5, 3, 9])
    assert fit.theta.tolist() == pytest.approx([1, 1, 3])


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1, -2, 1], "weights has -2 at position 1, which is negative"),
        ([1, None, 1], "weights has a missing value"),
        ([1, np.inf, 1], "weights has an infinite value"),
        ([0, 0, 0], "all zero"),
        ([1, 0], "weights have different lengths, 3 and 2"),
        (pd.Series([1, 2, 3], index=[2, 1, 0]), "indexes of y and weights differ"),
    ],
)
def test_bad_weights_are_refused(weights, message):
    y = pd.Series([1, 2, 4])
    with pytest.raises(ValueError, match=message):
        fit_constant(y, weights=weights)
    with pytest.raises(ValueError, match=message):
        fit_linear([1, 2, 3], y, weights=weights)
