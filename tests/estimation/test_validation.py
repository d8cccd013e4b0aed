"""Cross-validation and its shortcuts, against fitting afresh to each training set."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.exact_losses import every_loss

import estimation as es

pytestmark = pytest.mark.filterwarnings("error")

TIPS = es.datasets.tips().eval("""
    dinner = time == 'Dinner'
    large = size >= 4
    female = sex == 'Female'
    male = sex == 'Male'
    smokes = smoker == 'Yes'
""")
RNG = np.random.default_rng(0)
X, Y = RNG.normal(size=(23, 2)), RNG.standard_t(2, 23)


def afresh(X, y, folds, loss=es.Squared(), intercept=True):
    predictions = np.empty(len(y))
    for fold in folds:
        rest = np.delete(y, fold)
        if X is None:
            predictions[fold] = es.fit_constant(rest, loss).theta
        else:
            fit = es.fit_linear(np.delete(X, fold, axis=0), rest, loss, intercept)
            predictions[fold] = fit.predict(X[fold])
    return predictions


def singles(y):
    return np.arange(len(y))[:, np.newaxis]


@every_loss
@pytest.mark.parametrize(("X", "intercept"), [(None, True), (X, True), (X, False)])
def test_each_row_is_predicted_by_a_fit_that_did_not_see_it(loss, X, intercept):
    folds = np.array_split(np.random.default_rng(3).permutation(len(Y)), 4)
    for found, expected in (
        (es.cross_validate(X, Y, loss, 4, 3, intercept), afresh(X, Y, folds, loss, intercept)),
        (es.leave_one_out(X, Y, loss, intercept), afresh(X, Y, singles(Y), loss, intercept)),
    ):
        assert found.predictions == pytest.approx(expected, rel=1e-9)
        assert found.residuals == pytest.approx(Y - expected, rel=1e-9)
        assert found.average_loss == pytest.approx(loss(Y, expected).mean(), rel=1e-9)


@every_loss
@given(y=st.lists(st.integers(-15, 15).map(lambda k: k / 10), min_size=2, max_size=25))
def test_leaving_one_out_of_a_constant_with_ties(loss, y):
    expected = afresh(None, y, singles(y), loss)
    assert es.leave_one_out(None, y, loss).predictions == pytest.approx(expected, abs=1e-13)


@pytest.mark.parametrize(
    ("X", "y"),
    [
        (None, np.append(Y[1:], 1e18)),
        (X, np.append(Y[1:], 1e18)),
        (np.append(X[1:, 0], 1e9), Y),
        (1_750_000_000 + np.arange(23.0), Y),
        (np.vander(np.linspace(1, 2, 23), 8)[:, :-1], Y),
    ],
    ids=["constant, outlier", "outlier", "leverage near 1", "timestamps", "raw powers"],
)
def test_least_squares_shortcuts_keep_their_digits(X, y):
    folds = np.array_split(np.random.default_rng(0).permutation(len(y)), 5)
    assert es.cross_validate(X, y).predictions == pytest.approx(afresh(X, y, folds), rel=1e-8)
    assert es.leave_one_out(X, y).predictions == pytest.approx(afresh(X, y, singles(y)), rel=1e-8)


@pytest.mark.parametrize(
    ("columns", "mse"),
    [
        (None, 37.451632),
        ("total_bill", 33.587377),
        ("large", 37.160386),
        ("dinner", 37.610560),
        ("female", 37.548177),
        (["male", "smokes", "size"], 37.474458),
    ],
)
def test_leave_one_out_on_the_tips(columns, mse):
    found = es.leave_one_out(columns and TIPS[columns], TIPS["pct_tip"])
    assert found.average_loss == pytest.approx(mse, abs=5e-7)


def test_the_score_may_differ_from_the_loss_and_labels_are_kept():
    y = pd.Series([1, 2, 6], index=list("cab"))
    found = es.leave_one_out(None, y, lambda y, t: (y - t) ** 2, score=es.Absolute())
    assert found.residuals.to_dict() == pytest.approx({"c": -3, "a": -1.5, "b": 4.5})
    assert found.average_loss == pytest.approx(3)


def test_the_seed_fixes_the_folds():
    first, again, other = (es.cross_validate(X, Y, seed=s).average_loss for s in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("loss", [es.Squared(), es.Absolute()], ids=repr)
@pytest.mark.parametrize("rare", ["a", "z"], ids=["the baseline", "another level"])
def test_a_category_that_the_other_rows_lack_is_predicted_without_that_feature(loss, rare):
    table = pd.DataFrame({"x": X[:, 0], "kind": [rare, *"mn" * 11]})
    found = es.leave_one_out(table, Y, loss)
    without = es.fit_linear(table[["x"]][1:], Y[1:], loss).predict(table[:1]).item()
    usual = es.fit_linear(table.drop(5), np.delete(Y, 5), loss).predict(table[5:6]).item()
    assert found.predictions[[0, 5]] == pytest.approx([without, usual])
    assert "rare category  1 prediction made without" in repr(found)

    found = es.cross_validate(table, Y, loss, [(np.arange(6, 23), np.arange(6))])
    assert found.predictions[1:6] == pytest.approx(
        es.fit_linear(table[6:], Y[6:], loss).predict(table[1:6]).to_numpy()
    )


def test_indicators_that_are_collinear_in_the_whole_table_are_still_refused():
    with pytest.raises(ValueError, match="collinear"):
        es.cross_validate(pd.get_dummies(TIPS["sex"]), TIPS["tip"], es.Absolute())


def test_a_row_of_leverage_one_is_named():
    fourth = es.datasets.anscombe().query("dataset == 'IV'")
    with pytest.raises(ValueError, match=f"row at position {fourth['x'].argmax()}.*leverage 1"):
        es.leave_one_out(fourth["x"], fourth["y"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"folds": 1}, "folds must be a whole number, from 2 to 23"),
        ({"folds": 24}, "from 2 to 23"),
        ({"folds": 2.5}, "whole number"),
        ({"seed": None}, "seed must be a number"),
        ({"score": "mae"}, "score must be"),
        ({"intercept": "no"}, "True or False"),
        ({"X": None, "intercept": False}, "nothing to fit"),
        ({"X": None, "y": [1]}, "at least two"),
        ({"X": X[:3], "y": Y[:3], "folds": 3}, "fewer rows"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        es.cross_validate(**{"X": X, "y": Y, **arguments})


def test_a_row_that_cannot_be_left_out_is_named_by_label_with_one_remedy():
    table = pd.DataFrame({"floor": [2, 2, 7, 2], "rent": [5, 7, 9, 6]}, index=[10, 20, 30, 40])
    with pytest.raises(ValueError, match=r"label 30.*'floor'.*Drop the column") as refusal:
        es.leave_one_out(table[["floor"]], table["rent"])
    assert "intercept=False" not in str(refusal.value)


@pytest.mark.parametrize("X", [X, RNG.normal(size=(23, 60))], ids=["narrow", "wide"])
@pytest.mark.parametrize("weights", [np.ones(23), np.arange(1.0, 24)], ids=["equal", "unequal"])
def test_each_fit_has_the_ridge_penalty_and_the_score_has_none(X, weights):
    def without(i):
        rest = np.arange(23) != i
        return es.fit_linear(X[rest], Y[rest], weights=weights[rest], ridge=0.3).predict(X[[i]])[0]

    expected = np.array([without(i) for i in range(23)])
    found = es.leave_one_out(X, Y, weights=weights, ridge=0.3)
    assert found.predictions == pytest.approx(expected)
    assert found.average_loss == pytest.approx(np.average((Y - expected) ** 2, weights=weights))
