"""fit_linear and leverage on the book's data, and what a fit offers."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal
from support.regression import EVERY_LOSS, design_matrix

from estimation import Absolute, Huber, Quantile, Squared, datasets, fit_linear, leverage
from estimation._exact.design import Design
from estimation._exact.solve import solve
from estimation.linear import normal_equations

TIPS = datasets.tips().assign(
    small=lambda tips: tips["size"] < 4,
    large=lambda tips: tips["size"] >= 4,
    dinner=lambda tips: tips["time"] == "Dinner",
    female=lambda tips: tips["sex"] == "Female",
    male=lambda tips: tips["sex"] == "Male",
    smokes=lambda tips: tips["smoker"] == "Yes",
)
DUGONGS = datasets.dugongs()
DATA_SETS = {
    "tips": (TIPS[["total_bill", "size"]], TIPS["tip"]),
    "dugongs": (DUGONGS["length"], DUGONGS["age"]),
    **{name: (rows["x"], rows["y"]) for name, rows in datasets.anscombe().groupby("dataset")},
}

# The columns, the loss, θ (None where several tie) and the least average loss.
TIP_MODELS = [
    ("total_bill", Squared(), [20.676581, -0.232302], 32.885969),
    ("total_bill", Absolute(), [18.735350, -0.160148], 3.771110),
    ("total_bill", Huber(1), [18.847066, -0.168441], 3.302490),
    ("small large", Squared(), [16.415819, 14.635886], 36.660605),
    ("small large", Absolute(), None, 3.924058),
    ("small large", Huber(1), [15.801503, 14.351833], 3.465541),
    ("dinner", Squared(), [16.412793, -0.461014], 37.102556),
    ("dinner", Absolute(), None, 3.962860),
    ("dinner", Huber(1), [15.739290, -0.290151], 3.498260),
    ("female", Squared(), [15.765055, 0.884019], 36.965987),
    ("female", Absolute(), [15.349194, 0.208954], 3.962003),
    ("female", Huber(1), [15.323485, 0.546846], 3.493087),
    ("male smokes size", Squared(), [18.738666, -0.735134, 0.161226, -0.874369], 36.258888),
    ("male smokes size", Absolute(), [18.018659, -0.718006, -0.956592, -0.770106], 3.909561),
    ("male smokes size", Huber(1), [18.530214, -0.901740, -0.878433, -0.841442], 3.447631),
]


@pytest.mark.parametrize(("columns", "loss", "theta", "least"), TIP_MODELS)
def test_the_models_of_the_tip(columns, loss, theta, least):
    fit = fit_linear(TIPS[columns.split()], TIPS["pct_tip"], loss, "small" not in columns)
    assert fit.average_loss == pytest.approx(least, abs=5e-7)
    assert theta is None or fit.theta.tolist() == pytest.approx(theta, abs=5e-7)


@pytest.mark.parametrize("name", DATA_SETS)
def test_least_squares_and_leverage_agree_with_statsmodels(name):
    X, y = DATA_SETS[name]
    theirs, fit = sm.OLS(y, design_matrix(X)).fit(), fit_linear(X, y)
    assert_allclose(fit.theta, theirs.params, rtol=1e-11)
    assert_allclose(fit.residuals, theirs.resid, atol=1e-11)
    assert_allclose(leverage(X), theirs.get_influence().hat_matrix_diag, rtol=1e-11)


@pytest.mark.filterwarnings("ignore::statsmodels.tools.sm_exceptions.IterationLimitWarning")
@pytest.mark.parametrize("loss", [Quantile(0.5), Quantile(0.9), Huber(1)], ids=str)
@pytest.mark.parametrize("name", DATA_SETS)
def test_statsmodels_comes_close_to_our_minimum_but_never_below(name, loss):
    X, y = DATA_SETS[name]
    A = design_matrix(X)
    if isinstance(loss, Huber):
        model = sm.RLM(y, A, M=sm.robust.norms.HuberT(loss.alpha))
        theirs = model.fit(update_scale=False, start_scale=1.0, maxiter=500)
    else:
        theirs = sm.QuantReg(y, A).fit(loss.q)
    gap = loss(y, theirs.fittedvalues).mean() - fit_linear(X, y, loss).average_loss
    assert -1e-13 < gap < 1e-4


@pytest.mark.parametrize("loss", EVERY_LOSS, ids=str)
def test_the_parts_of_a_fit_agree(loss):
    X, y = TIPS[["total_bill", "size"]][::-1], TIPS["tip"][::-1]
    fit = fit_linear(X, y, loss)
    assert fit.theta.index.tolist() == ["intercept", "total_bill", "size"]
    assert fit.fitted.index.equals(y.index)
    assert fit.residuals.index.equals(y.index)
    assert_allclose(fit.fitted, design_matrix(X) @ fit.theta)
    assert_allclose(fit.predict(X), fit.fitted)
    assert_allclose(fit.residuals, y - fit.fitted, atol=1e-13)
    assert fit.average_loss == pytest.approx(loss(y, fit.fitted).mean())
    assert fit.rmse == pytest.approx(np.sqrt(np.mean(fit.residuals**2)))


@pytest.mark.parametrize("loss", EVERY_LOSS, ids=str)
@pytest.mark.parametrize("intercept", [True, False])
def test_a_plain_function_reaches_the_same_minimum(loss, intercept):
    X, y = DATA_SETS["tips"]
    numerical = fit_linear(X, y, lambda y, y_hat: loss(y, y_hat), intercept)
    exact = fit_linear(X, y, loss, intercept)
    assert numerical.average_loss == pytest.approx(exact.average_loss, rel=1e-8)
    assert_allclose(numerical.residuals, y - numerical.predict(X), atol=1e-12)


@pytest.mark.parametrize("loss", EVERY_LOSS, ids=str)
@pytest.mark.parametrize("kind", ["uint8", "int16", "float16", "float32", "Int64", "object"])
def test_every_type_gives_the_same_fit_and_is_left_unchanged(loss, kind):
    rows = [[10, 250, 3], [200, 7, 255], [90, 90, 0], [255, 1, 128], [0, 33, 77], [5, 200, 9]]
    frame = pd.DataFrame(rows).astype(kind)
    fit = fit_linear(frame[[0, 1]], frame[2], loss)
    assert_array_equal(
        fit.theta, fit_linear([r[:2] for r in rows], [r[2] for r in rows], loss).theta
    )
    assert frame.to_numpy().tolist() == rows


def test_predict_matches_columns_by_name_and_refuses_missing_ones():
    fit = fit_linear(*DATA_SETS["tips"])
    assert_allclose(fit.predict(TIPS[["size", "day", "total_bill"]]), fit.fitted)
    with pytest.raises(ValueError, match=r"missing.*'size'"):
        fit.predict(TIPS[["total_bill", "tip"]])


def test_predict_heeds_new_values_of_a_column_that_was_constant():
    X = np.array([[2, 100], [2, 101], [2, 103], [2, 107]])
    fit = fit_linear(X, [50, 53, 54, 61], intercept=False)
    new = np.array([[0, 0], [5, 90]])
    assert_allclose(fit.predict(new), new @ fit.theta, atol=1e-12)


def test_leverage_ignores_units_and_is_one_for_a_lone_row():
    x = np.array([8.0] * 10 + [19.0])
    assert_allclose(leverage(60 * x + 1.75e9), [0.1] * 10 + [1], rtol=1e-14)
    assert_allclose(leverage(x, intercept=False), x**2 / (x @ x), rtol=1e-14)


def test_the_plain_normal_equations_and_the_general_solver_agree():
    rng = np.random.default_rng(0)
    for k in 1, 2, 5:
        X, y = rng.normal(3, size=(40, k)), rng.normal(size=40)
        fit, general = fit_linear(X, y), solve(Design(X), y, Squared())
        assert normal_equations(np.c_[np.ones(40), X], y) == pytest.approx(general.theta)
        assert fit.theta.to_numpy() == pytest.approx(general.theta, rel=0, abs=1e-15)
        assert fit.residuals == pytest.approx(general.residuals, rel=0, abs=1e-15)
        assert fit.predict(X + 1) == pytest.approx(general.plane.predict(X + 1), rel=0, abs=1e-15)
