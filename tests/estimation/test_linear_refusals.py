"""Input that has no one right fit is refused, with the column's name and a remedy."""

import numpy as np
import pandas as pd
import pytest
from support.regression import EVERY_LOSS

from estimation import fit_linear, leverage

A, B, OTHER, Y = np.random.default_rng(0).normal(size=(4, 60))
CELSIUS = np.float32(20 + A)
SHARE = np.abs(A) / (np.abs(A) + np.abs(B))

# In each, the last column is a linear function of those before it and the intercept.
COLLINEAR = {
    "copy": {"a": A, "last": A},
    "rounded sum": {"a": A, "b": B, "last": 0.1 * A + 0.7 * B},
    "15 digits": {"a": A, "b": B, "last": [float(f"{v:.15g}") for v in A + B / 3]},
    "offset": {"a": A, "last": A + 1e9},
    "huge offset": {"a": 100 * A + 1e15, "last": A},
    "start, length, end": {"a": 1.75e9 + 99 * A, "b": B, "last": 1.75e9 + 99 * A + B},
    "float32": {"a": CELSIUS, "last": CELSIUS * np.float32(1.8) + np.float32(32)},
    "shares": {"a": SHARE, "last": 1 - SHARE},
    "every indicator": {"a": A < 0, "b": (A >= 0) & (A < 1), "last": A >= 1},
}


@pytest.mark.parametrize("loss", EVERY_LOSS, ids=str)
@pytest.mark.parametrize("name", COLLINEAR)
def test_collinear_columns_are_named(name, loss):
    X = pd.DataFrame({"other": OTHER, **COLLINEAR[name]})
    with pytest.raises(ValueError, match=r"collinear.*'a'.*Drop 'last'") as error:
        fit_linear(X, Y, loss)
    assert "'other'" not in str(error.value)


@pytest.mark.parametrize("column", [0.1, 0, 1e15, B * 0.1 / B, np.where(B < 0, 0.3, 0.1 + 0.2)])
def test_a_constant_beside_the_intercept_is_named(column):
    X = pd.DataFrame({"a": A, "flat": column})
    with pytest.raises(ValueError, match=r"'flat' is constant.*intercept=False"):
        fit_linear(X, Y)
    with pytest.raises(ValueError, match="'flat' is constant"):
        leverage(X)


@pytest.mark.parametrize(
    "X",
    [
        np.c_[A, A + 1e-10 * B],
        np.float32(np.c_[A, A + 1e-4 * B]),
        np.c_[A, 1e15 + (np.arange(60) == 3)],
        np.c_[A, B] + 1e12 * np.eye(60, 1),
    ],
)
def test_columns_that_differ_by_more_than_rounding_are_kept(X):
    assert leverage(X).sum() == pytest.approx(3)


X5, Y5 = pd.DataFrame({"a": [1, 2, 3, 4, 5]}), pd.Series([7, 3, 11, 5, 9], name="b")


@pytest.mark.parametrize(
    ("X", "y", "intercept", "message"),
    [
        ([[1, 4, 2], [3, 1, 7], [6, 2, 2]], [1, 5, 2], True, r"fewer rows \(3\).*'x3'.*Add rows"),
        (X5, Y5[:4], True, "different lengths, 5 and 4"),
        (X5, Y5.set_axis([2, 0, 4, 1, 3]), True, "indexes.*differ.*reindex"),
        (X5, Y5.where(Y5 > 3), True, "'b'.*missing.*dropna"),
        (X5.assign(c=[1, None, 2, 2, 1]), Y5, True, "'c'.*missing.*dropna"),
        (X5.assign(c=pd.date_range("2025", periods=5)), Y5, True, "'c'.*date.*Convert"),
        (X5.assign(c=0), Y5, False, "'c' is all zeros.*Drop"),
        (X5.assign(c=1, d=2), Y5, False, "'d' is constant.*'c'.*Drop"),
        (X5.assign(intercept=[1, 0, 0, 1, 0]), Y5, True, "named 'intercept'.*Rename"),
        (X5, Y5, "no", "True or False"),
        (X5 * 1e-300, Y5 * 1e300, True, "too large.*Rescale"),
        (np.c_[A, np.eye(60, 1)], np.r_[1e36, Y[1:]], True, "orders of magnitude.*drop"),
    ],
)
@pytest.mark.parametrize("loss", EVERY_LOSS, ids=str)
def test_bad_input_is_explained(X, y, intercept, message, loss):
    with pytest.raises(ValueError, match=message):
        fit_linear(X, y, loss, intercept)
