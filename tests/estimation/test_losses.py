"""One suite for every loss: its formula, its derivative and how it is called."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.exact_losses import every_loss, exact_loss

from estimation import (
    Absolute,
    Biweight,
    Expectile,
    Huber,
    LogLoss,
    Quantile,
    Squared,
    datasets,
    fit_constant,
)

pytestmark = pytest.mark.filterwarnings("error")

eighths = st.integers(-80, 80).map(lambda k: Fraction(k, 8))


@every_loss
@given(y=eighths, y_hat=eighths)
def test_value_is_the_formula(loss, y, y_hat):
    value = loss(y, y_hat)
    assert type(value) is float
    assert value == pytest.approx(exact_loss(loss, y - y_hat), rel=1e-14)


@every_loss
@given(y=eighths, y_hat=eighths)
def test_derivative_is_the_rate_of_change_in_the_prediction(loss, y, y_hat):
    h, e = Fraction(1, 10**20), y - y_hat
    rate = (exact_loss(loss, e - h) - exact_loss(loss, e + h)) / (2 * h)
    assert loss.derivative(y, y_hat) == pytest.approx(rate if e else 0, rel=1e-14)


@every_loss
def test_a_perfect_prediction_prints_without_a_minus_sign(loss):
    assert str(loss(3, 3)) == str(loss.derivative(3, 3)) == "0.0"


@every_loss
@pytest.mark.parametrize("dtype", ["uint8", "int8", "float16", "uint64"])
def test_narrow_types_do_not_wrap(loss, dtype):
    y, y_hat = np.array([1, 127], dtype), np.array([127, 0], dtype)
    assert loss(y, y_hat).tolist() == loss([1.0, 127.0], [127.0, 0.0]).tolist()
    assert loss.derivative(y, y_hat)[0] > 0


@every_loss
def test_a_number_broadcasts_and_a_series_keeps_its_labels(loss):
    y = pd.Series([1.0, 5.0], index=["a", "b"])
    assert loss(y, 2).to_dict() == {"a": loss(1, 2), "b": loss(5, 2)}
    assert loss(2, y).to_dict() == {"a": loss(2, 1), "b": loss(2, 5)}
    assert loss(2, np.ones((2, 3))).shape == (2, 3)


@every_loss
@pytest.mark.parametrize(
    ("y", "y_hat", "message"),
    [
        ([1, 2], [1, 2, 3], "different shapes"),
        ([1, 2], [1], "different shapes"),
        ([[1], [2]], [1, 2], "different shapes"),
        (pd.Series([1, 2]), pd.Series([1, 2], index=[1, 0]), "indexes of y and y_hat differ"),
        ([1, 2], [1, np.nan], "y_hat has a missing value"),
    ],
)
def test_arguments_that_do_not_pair_up_are_refused(loss, y, y_hat, message):
    for call in loss, loss.derivative:
        with pytest.raises(ValueError, match=message):
            call(y, y_hat)


@pytest.mark.parametrize("alpha", [0, -1, np.nan, np.inf, "1", None, [1, 2]])
def test_bad_alpha_is_refused(alpha):
    with pytest.raises(ValueError, match=r"^alpha "):
        Huber(alpha)


@pytest.mark.parametrize("q", [0, 1, 90, -0.1, np.nan, "0.5", None])
def test_bad_q_is_refused(q):
    with pytest.raises(ValueError, match=r"^q "):
        Quantile(q)


def test_huber_does_not_square_a_huge_residual():
    assert Huber(2)(1e300, 0) == 2e300


def test_names():
    assert [loss.name for loss in (Squared(), Absolute(), Huber(), Quantile(0.9))] == [
        "squared loss",
        "absolute loss",
        "Huber loss (α = 1)",
        "pinball loss (q = 0.9)",
    ]


@pytest.mark.parametrize(
    ("q", "y", "minimizers"),
    [
        (Fraction(1, 3), range(1, 7), (2, 3)),
        (Fraction(5, 7), range(1, 15), (10, 11)),
        (Decimal("0.07"), range(1, 101), (7, 8)),
    ],
)
def test_an_exact_level_stays_exact(q, y, minimizers):
    assert fit_constant(y, Quantile(q)).minimizers == minimizers


@pytest.mark.parametrize(
    ("loss", "formula"),
    [
        (Expectile(0.9), lambda e: (0.9 if e >= 0 else 0.1) * e**2),
        (Biweight(2), lambda e: 1 - (1 - min((e / 2) ** 2, 1)) ** 3),
        (Huber(2), lambda e: e**2 / 2 if abs(e) <= 2 else 2 * (abs(e) - 1)),
    ],
    ids=["expectile", "biweight", "Huber"],
)
def test_smooth_losses_and_their_two_derivatives(loss, formula):
    e, h = np.array([-7, -1.5, -0.25, 0.5, 1.75, 3]), 1e-4
    below, at, above = (np.array([formula(v + step) for v in e]) for step in (-h, 0, h))
    assert loss(e, 0) == pytest.approx(at)
    assert loss.slope(e) == pytest.approx((above - below) / (2 * h), abs=1e-6)
    assert loss.curvature(e) == pytest.approx((above - 2 * at + below) / h**2, abs=1e-5)


def test_the_expectile_of_the_tips():
    y = datasets.tips()["pct_tip"]
    assert fit_constant(y, Expectile(0.9)).theta == pytest.approx(21.077501, abs=5e-7)


def test_log_loss():
    loss = LogLoss()
    assert loss([1, 0, 0.5], [0.2, 0.2, 0.2]) == pytest.approx(-np.log([0.2, 0.8, 0.4]))
    assert loss([0, 1, 0, 1], [0, 1, 1, 0]).tolist() == [0, 0, np.inf, np.inf]
    assert loss.derivative([1, 0, 0], [0.2, 0.2, 0]) == pytest.approx([-5, 1.25, 1])
    assert loss.evaluate_linear(np.array([0.0, 1]), np.array([800.0, 800])).tolist() == [800, 0]
    with pytest.raises(ValueError, match=r"y_hat has 1\.5, but log loss needs"):
        loss(1, 1.5)
