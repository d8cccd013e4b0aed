"""Logistic regression, against statsmodels and the values of the book."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from estimation import LogLoss, datasets, fit_constant, fit_linear, fit_logistic

pytestmark = pytest.mark.filterwarnings("error")

PENGUINS = datasets.penguins(complete=True)
X, SEX = PENGUINS[["body_mass_g", "species"]], PENGUINS["sex"]


def test_rain_in_seattle():
    days = datasets.seattle()
    wet = days["precipitation"] > 0
    today = pd.DataFrame({"wet": wet, "temp_max": days["temp_max"]})[:-1]
    tomorrow, past = wet.to_numpy()[1:], days["date"][:-1] <= "2014-12-31"
    fit = fit_logistic(today[past], tomorrow[past])
    assert fit.theta.tolist() == pytest.approx([0.025733, 1.628729, -0.065938], abs=5e-7)
    assert fit.average_loss == pytest.approx(0.565081, abs=5e-7)
    held_out = LogLoss()(tomorrow[~past], fit.predict(today[~past])).mean()
    assert held_out == pytest.approx(0.567583, abs=5e-7)
    assert fit_constant(tomorrow[past], LogLoss()).theta == pytest.approx(0.437044, abs=5e-7)


def test_categories_and_weights_agree_with_statsmodels():
    weights = np.arange(len(X)) % 4
    design = sm.add_constant(pd.get_dummies(X, drop_first=True, dtype=float))
    peer = sm.GLM(SEX == "male", design, sm.families.Binomial(), freq_weights=weights).fit()
    fit = fit_logistic(X, SEX == "male", weights=weights)
    assert fit.theta.tolist() == pytest.approx(peer.params.tolist())
    assert fit.fitted.tolist() == pytest.approx(peer.fittedvalues.tolist())
    assert fit.residuals.tolist() == pytest.approx(peer.resid_response.tolist())
    assert fit.average_loss == pytest.approx(-peer.llf / weights.sum())


def test_every_way_to_hold_two_outcomes_gives_one_fit():
    expected = fit_logistic(X, (SEX == "male").astype(int)).theta
    for y in SEX == "male", (SEX == "male").astype("boolean"), SEX, SEX.astype("category"):
        pd.testing.assert_series_equal(fit_logistic(X, y).theta, expected)
    pd.testing.assert_series_equal(fit_linear(X, SEX, LogLoss()).theta, expected)


def test_the_fit_says_which_label_it_predicts():
    assert repr(fit_logistic(X, SEX)).startswith("Logistic model of P(y = 'male'), log loss")
    fit = fit_logistic(X, SEX.astype(pd.CategoricalDtype(["male", "female"])))
    assert "P(y = 'female')" in repr(fit)
    assert fit.theta["body_mass_g"] < 0


@pytest.mark.parametrize(
    ("y", "message"),
    [
        ([1, 2, 1, 2], "y has 2 at position 1, but log loss needs values from 0 to 1"),
        ([1, -1, 1, -1], "y has -1 at position 1"),
        (list("abca"), "two outcomes, but it has 3.*y == 'c'"),
        (["yes", "no", "Yes", "no"], "case or spaces"),
        ([1, 1, 1, 1], "[Ee]very y is the same"),
    ],
)
def test_other_outcomes_are_refused(y, message):
    with pytest.raises(ValueError, match=message):
        fit_logistic([1, 2, 3, 4], y)


@pytest.mark.parametrize(
    ("columns", "named"),
    [
        ({"dose": [1, 2, 3, 9, 8, 7, 4, 6]}, "'dose'"),
        ({"dose": [1, 2, 5, 9, 8, 5, 4, 6]}, "'dose'"),
        ({"ward": list("abbacbac")}, "'ward_c'"),
    ],
)
def test_separation_names_the_columns_and_a_penalty_cures_it(columns, named):
    table, y = {"age": [3, 1, 4, 1, 5, 9, 2, 2], **columns}, [0, 0, 0, 1, 1, 1, 0, 1]
    with pytest.raises(ValueError, match=rf"{named}.*separat.*ridge="):
        fit_logistic(table, y)
    assert np.isfinite(fit_logistic(table, y, ridge=0.1).theta).all()
