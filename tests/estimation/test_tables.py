"""Every kind of table gives what a pandas one does, and the package runs without pandas."""

import pickle
import subprocess
import sys
from collections import namedtuple
from datetime import date, timedelta

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from estimation import (
    bootstrap,
    cross_validate,
    datasets,
    drop_missing,
    fit_constant,
    fit_linear,
    fit_logistic,
)

pytestmark = pytest.mark.filterwarnings("error")

KINDS = {
    "pandas": pd.DataFrame,
    "pandas on arrow": lambda columns: pa.table(columns).to_pandas(types_mapper=pd.ArrowDtype),
    "polars": pl.DataFrame,
    "lazy polars": pl.LazyFrame,
    "pyarrow": pa.table,
    "record batch": pa.record_batch,
    "dict": dict,
    "dict of polars": lambda columns: {k: pl.Series(v) for k, v in columns.items()},
    "records": lambda c: [dict(zip(c, row, strict=True)) for row in zip(*c.values(), strict=True)],
    "named tuples": lambda c: list(map(namedtuple("Row", c), *c.values())),
    "structured array": lambda columns: np.rec.fromarrays(columns.values(), names=list(columns)),
}
every_kind = pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)

COLUMNS = {"a": [0, 1, 0, 2, 5], "b": [0.0, 0.0, 1.0, 3.0, 1.0], "sky": list("xyxyx")}
Y = [1, 103, 11, 135, 21]  # 1 + 2a + 10b, and 100 more under y


@every_kind
@pytest.mark.parametrize("other", KINDS.values(), ids=KINDS)
def test_new_rows_are_matched_by_name(kind, other):
    fit = fit_linear(kind(COLUMNS), Y)
    assert fit.theta.to_dict() == pytest.approx({"intercept": 1, "a": 2, "b": 10, "sky_y": 100})
    new = {"sky": ["y"], "note": ["unused"], "b": [3.0], "a": [2]}
    assert list(fit.predict(other(new))) == pytest.approx([135])
    with pytest.raises(ValueError, match=r"missing the columns \['a'\]"):
        fit.predict(other({"sky": ["y"], "b": [3.0], "A": [2]}))


@every_kind
@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([date(2024, 1, j) for j in range(1, 6)], "date or time"),
        (np.arange(5).astype("datetime64[ns]"), "date or time"),
        ([timedelta(days=j) for j in range(5)], "date or time"),
        ([1, 2, None, 4, 6], "missing value .*position 2"),
        ([True, False, None, True, True], "missing value .*position 2"),
        (["p", "q", None, "p", "q"], "missing value .*position 2"),
    ],
)
def test_dates_and_gaps_are_refused(kind, values, message):
    with pytest.raises(ValueError, match=rf"'c'\) has a {message}"):
        fit_linear(kind({"a": COLUMNS["a"], "c": values}), Y)
    with pytest.raises(ValueError, match=f"{message}|has text"):
        fit_constant(kind({"c": values}))


@every_kind
def test_float32_columns_that_differ_by_rounding_are_collinear(kind):
    other, noise, y = np.random.default_rng(0).normal(size=(3, 40))
    celsius = np.float32(20 + noise)
    columns = {"other": other, "C": celsius, "F": celsius * np.float32(1.8) + np.float32(32)}
    with pytest.raises(ValueError, match=r"collinear.*Drop 'F'"):
        fit_linear(kind(columns), y)


@pytest.mark.parametrize(
    "series", [pl.Series, pa.array, lambda v: pa.chunked_array([v[:2], v[2:]])]
)
def test_single_columns(series):
    assert fit_constant(series(Y)).theta == pytest.approx(54.2)
    assert fit_linear(series(COLUMNS["sky"]), series(Y)).theta.tolist() == pytest.approx([11, 108])
    with pytest.raises(ValueError, match="date or time"):
        fit_linear(series([date(2024, 1, j) for j in range(1, 6)]), Y)


def test_dictionaries_and_enums_are_categories():
    sky = COLUMNS["sky"]
    for column in pl.Series(sky, dtype=pl.Categorical), pa.array(sky).dictionary_encode():
        assert fit_linear({"sky": column}, Y).theta["sky_y"] == pytest.approx(108)
    declared = pl.Series("sky", sky, dtype=pl.Enum(["y", "x"]))
    assert fit_linear(declared, Y).theta["sky_x"] == pytest.approx(-108)
    with pytest.raises(ValueError, match=r"missing value .*position 4"):
        fit_linear(pa.table({"sky": pa.array([*sky[:4], None]).dictionary_encode()}), Y)


def test_unused_columns_may_share_a_name():
    table = pd.DataFrame(COLUMNS).assign(p=0, q=0).set_axis([*COLUMNS, "p", "p"], axis=1)
    assert fit_linear(COLUMNS, Y).predict(table).tolist() == pytest.approx(Y)


def test_series_in_a_dict_must_share_their_index():
    table = pd.DataFrame(COLUMNS)
    mixed = {"a": table["a"], "b": table["b"][::-1]}
    for call in (
        lambda: fit_linear(mixed, Y),
        lambda: fit_linear(table[["a", "b"]], Y).predict(mixed),
    ):
        with pytest.raises(ValueError, match=r"indexes of .*'a'.*'b'\) differ"):
            call()


def test_changing_the_data_afterward_does_not_change_a_fit():
    X, y = np.array([[1.0], [2], [4], [7]]), np.array([1.0, 3, 2, 9])
    fit = fit_linear(X, y)
    before = fit.r_squared, fit.summary()
    X[0], y[0] = 100, 50
    assert fit.r_squared == before[0]
    pd.testing.assert_frame_equal(fit.summary(), before[1])


def test_large_data_is_not_copied_but_a_change_to_it_is_never_missed():
    values = np.random.default_rng(0).normal(size=(50_000, 3))
    table = pd.DataFrame(values)
    of_table, of_array = (
        fit_linear(table[[0, 1]], table[2]),
        fit_linear(values[:, :2], values[:, 2]),
    )
    expected = of_array.r_squared
    table.iloc[7], values[7, 0] = 100, 100
    assert of_table.r_squared == pytest.approx(expected)
    with pytest.raises(ValueError, match="changed in place since the fit"):
        of_array.summary()


def test_a_fit_survives_pickling():
    fit = pickle.loads(pickle.dumps(fit_linear(COLUMNS, Y)))
    assert fit.predict(COLUMNS) == pytest.approx(Y)


NUMPY_ALONE = """
import copy
import sys

sys.modules.update(dict.fromkeys(["pandas", "scipy", "matplotlib", "tqdm", "polars", "pyarrow"]))
from estimation import *

birds = datasets.penguins(as_frame=False, complete=True)
X, y = {k: birds[k] for k in ("flipper_length_mm", "species")}, birds["body_mass_g"]
for loss in Absolute(), Huber(300), Quantile(0.9), Expectile(0.9), Biweight(1500), Squared():
    fit, constant = fit_linear(X, y, loss), fit_constant(y, loss)
    assert fit.average_loss < constant.average_loss
assert fit.theta["flipper_length_mm"] == fit.theta[1] == fit.theta.tolist()[1]
assert copy.deepcopy(fit).theta["intercept"] == copy.copy(fit.theta)["intercept"] == fit.theta[0]
assert "species_Gentoo" in repr(fit.summary())
print(fit.theta[1], fit.summary()["standard_error"]["flipper_length_mm"])
print(fit.prediction_interval(X)["low"][0], fit_logistic(y, birds["sex"]).predict([4000])[0])
print(cross_validate(X, y).rmse, bootstrap(y, X=X, resamples=50).standard_error[1])
"""


def test_numpy_alone_gives_the_same_numbers():
    run = subprocess.run([sys.executable, "-c", NUMPY_ALONE], capture_output=True, text=True)
    assert not run.stderr
    birds = datasets.penguins(complete=True)
    X, y = birds[["flipper_length_mm", "species"]], birds["body_mass_g"]
    fit = fit_linear(X, y)
    expected = [
        fit.theta.iloc[1],
        fit.summary()["standard_error"].iloc[1],
        fit.prediction_interval(X)["low"].iloc[0],
        fit_logistic(y, birds["sex"]).predict([4000])[0],
        cross_validate(X, y).rmse,
        bootstrap(y, X=X, resamples=50).standard_error.iloc[1],
    ]
    assert list(map(float, run.stdout.split())) == pytest.approx(expected)


@every_kind
def test_drop_missing_keeps_the_whole_rows(kind):
    rows = drop_missing(kind({"a": [1.5, np.nan, 3.5, 4.5], "sky": ["x", "y", None, "y"]}))
    assert {name: list(v) for name, v in rows.items()} == {"a": [1.5, 4.5], "sky": ["x", "y"]}
