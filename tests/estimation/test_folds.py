"""Groups, weights and splitters in cross-validation, and the comparison of two validations."""

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn import model_selection as selection
from sklearn.linear_model import LinearRegression, LogisticRegression

import estimation as es

pytestmark = pytest.mark.filterwarnings("error")

TIPS = es.datasets.tips()
X, Y = TIPS[["total_bill", "size"]].to_numpy(), TIPS["pct_tip"].to_numpy()
ROWS = np.arange(len(Y))
GROUPS = np.array(list("zyxwvutsrq"))[ROWS % 10]


@pytest.mark.parametrize(
    ("splitter", "groups"),
    [
        (selection.KFold(4), None),
        (selection.TimeSeriesSplit(4, gap=3), None),
        (selection.ShuffleSplit(5, test_size=0.3, random_state=0), None),
        (selection.RepeatedKFold(n_splits=3, n_repeats=2, random_state=0), None),
        (selection.GroupKFold(3), GROUPS),
        (selection.LeavePGroupsOut(2), GROUPS),
    ],
    ids=lambda value: type(value).__name__,
)
def test_any_splitter_gives_the_score_of_scikit_learn(splitter, groups):
    splits = list(splitter.split(X, Y, groups))
    scoring = "neg_mean_squared_error"
    scores = selection.cross_val_score(LinearRegression(), X, Y, cv=splits, scoring=scoring)
    mse = -np.average(scores, weights=[len(test) for _, test in splits])
    masks = [(np.isin(ROWS, train), np.isin(ROWS, test)) for train, test in splits]
    for folds in splitter, splits, iter(splits), masks:
        found = es.cross_validate(X, Y, folds=folds, groups=groups)
        assert (found.average_loss, found.rmse**2) == pytest.approx((mse, mse))
        assert found.folds == len(splits)
    tested = np.isin(ROWS, np.concatenate([test for _, test in splits]))
    assert np.isfinite(found.predictions).tolist() == tested.tolist()


def test_a_logistic_fit_predicts_held_out_probabilities():
    y, folds = TIPS["smoker"], selection.StratifiedKFold(4)
    theirs = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
    expected = selection.cross_val_predict(theirs, X, y, cv=folds, method="predict_proba")[:, 1]
    found = es.cross_validate(X, y, es.LogLoss(), folds)
    assert found.predictions.to_numpy() == pytest.approx(expected)
    assert found.average_loss == pytest.approx(es.LogLoss()(y == "Yes", expected).mean())


def test_groups_are_kept_whole():
    """Each group has a y of its own, so the mean of the training rows tells who was among them."""
    y = 2.0 ** (ROWS[:240] % 10)
    found = es.cross_validate(None, y, folds=5, groups=GROUPS[:240])
    trained = np.rint(found.predictions * 8).astype(int)
    assert not (trained & y.astype(int)).any()
    assert len(set(trained)) == 5
    each = es.leave_one_out(None, y, groups=GROUPS[:240])
    assert each.predictions == pytest.approx((1023 - y) / 9)


@pytest.mark.parametrize("loss", [es.Squared(), es.Absolute(), es.Huber(2)], ids=repr)
@pytest.mark.parametrize("line", [True, False])
def test_whole_weights_are_repeated_rows_and_a_zero_removes_one(loss, line):
    def validate(rows, **options):
        return es.cross_validate(X[rows] if line else None, Y[rows], loss, **options)

    def thirds(rows):
        return [(rows // 90 != k, rows // 90 == k) for k in range(3)]

    w = ROWS % 4
    repeated = np.repeat(ROWS, w)
    weighted = validate(ROWS, folds=thirds(ROWS), weights=w)
    expected = validate(repeated, folds=thirds(repeated))
    assert weighted.average_loss == pytest.approx(expected.average_loss)
    assert weighted.rmse == pytest.approx(expected.rmse)
    assert weighted.predictions[repeated] == pytest.approx(expected.predictions)
    assert validate(ROWS, weights=(w > 0) / 3).average_loss == validate(ROWS[w > 0]).average_loss


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"folds": [(ROWS[:9], ROWS[8:])]}, "both trains and tests on the row at position 8"),
        ({"folds": [(ROWS[:9], ROWS[9:] + 1)]}, "row positions, from 0 to 243"),
        ({"folds": [(ROWS[:9], [-1])]}, "row positions"),
        ({"folds": [([], ROWS)]}, "no rows to train on"),
        ({"folds": []}, "no rows to test on"),
        ({"folds": ROWS % 5}, "use groups="),
        ({"folds": selection.KFold}, "Call it"),
        ({"folds": [(ROWS < 99, ROWS > 99)], "groups": GROUPS}, "Keep groups whole"),
        ({"folds": 11, "groups": GROUPS}, "for 10 groups, must be a whole number, from 2 to 10"),
    ],
)
def test_bad_folds_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        es.cross_validate(X, Y, **options)


@pytest.mark.parametrize(
    ("column", "gain", "error"), [(X[:, 0], 3.86, 1.76), (X[:, 1] >= 4, 0.29, 0.44)]
)
def test_the_paired_gains_on_the_tips(column, gain, error):
    found = es.leave_one_out(None, Y).compare(es.leave_one_out(column, Y))
    assert (found.difference, found.standard_error) == pytest.approx((gain, error), abs=0.005)
    low, high = found.interval()
    assert low < gain - 1.9 * error < gain + 1.9 * error < high


def test_a_comparison_counts_groups_and_counts_a_retested_row_once():
    def compared(**options):
        first, second = (es.cross_validate(x, Y[:240], **options) for x in (None, X[:240]))
        return first.compare(second), first.residuals**2 - second.residuals**2

    found, gaps = compared(groups=GROUPS[:240])
    clusters = {"cov_type": "cluster", "cov_kwds": {"groups": ROWS[:240] % 10}}
    assert found.standard_error == pytest.approx(sm.OLS(gaps, np.ones(240)).fit(**clusters).bse[0])

    splits = list(selection.KFold(4).split(Y[:240]))
    once, thrice = compared(folds=splits)[0], compared(folds=splits * 3)[0]
    assert thrice.standard_error == pytest.approx(once.standard_error)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seed": 1}, "different folds"),
        ({"folds": 4}, "different folds"),
        ({"y": np.log(Y)}, "different observations"),
        ({"weights": X[:, 1]}, "different weights"),
        ({"loss": es.Absolute()}, "same score="),
    ],
)
def test_validations_that_differ_in_their_test_are_not_compared(options, message):
    with pytest.raises(ValueError, match=message):
        es.cross_validate(None, Y).compare(es.cross_validate(**{"X": X, "y": Y, **options}))
