"""Text columns become indicators that the fit remembers, unless they only look like categories."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import statsmodels.formula.api as smf

from estimation import Absolute, LogLoss, datasets, fit_constant, fit_linear, leverage

pytestmark = pytest.mark.filterwarnings("error")

PENGUINS = datasets.penguins(complete=True)
X, MASS = PENGUINS[["flipper_length_mm", "species", "sex"]], PENGUINS["body_mass_g"]
BIRD = {"flipper_length_mm": 217, "species": "Gentoo", "sex": "male"}
Y = np.random.default_rng(0).normal(size=60)


def column(*values, dtype=None):
    return pd.DataFrame({"c": pd.Series((list(values) * 60)[:60], dtype=dtype)})


@pytest.mark.parametrize("kind", ["str", "object", "category", "string[pyarrow]"])
def test_the_penguins_agree_with_statsmodels(kind):
    fit = fit_linear(X.astype({"species": kind, "sex": kind}), MASS)
    peer = smf.ols("body_mass_g ~ flipper_length_mm + species + sex", PENGUINS).fit()
    names = ["intercept", "flipper_length_mm", "species_Chinstrap", "species_Gentoo", "sex_male"]
    assert fit.theta.index.tolist() == names
    assert fit.theta.tolist() == pytest.approx(peer.params.iloc[[0, 4, 1, 2, 3]].tolist())
    assert fit.r_squared == pytest.approx(0.866888, abs=5e-7)
    assert leverage(X) == pytest.approx(peer.get_influence().hat_matrix_diag)


@pytest.mark.parametrize("kind", ["str", "object", "category"])
def test_a_long_column(kind):
    flights = datasets.flights().dropna().astype({"carrier": kind})
    fit = fit_linear(flights["carrier"], flights["arrival_delay"])
    means = flights.groupby("carrier", observed=True)["arrival_delay"].transform("mean")
    assert fit.predict(flights).tolist() == pytest.approx(means.tolist())
    with pytest.raises(ValueError, match=r"missing value .*position 5000"):
        fit.predict(flights["carrier"].where(np.arange(len(flights)) != 5000))


def test_one_new_row_needs_only_its_own_categories():
    fit, last = fit_linear(X, MASS), PENGUINS.iloc[-1]
    for new in last, last.to_dict(), [last.to_dict()], PENGUINS.tail(1), X.iloc[-1].tolist():
        assert list(fit.predict(new)) == pytest.approx([fit.fitted.iloc[-1]])
    backward = PENGUINS.astype({"species": pd.CategoricalDtype(["Gentoo", "Chinstrap", "Adelie"])})
    pd.testing.assert_series_equal(fit.predict(backward), fit.fitted)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"flipper_length_mm": "unknown"}, r"'flipper_length_mm'\) has text, 'unknown'"),
        ({"flipper_length_mm": "217"}, r"'flipper_length_mm'\) has a number held as text, '217'"),
        ({"species": "Emperor"}, r"'species'\) has the category 'Emperor'.*'Adelie'.*drop the row"),
        ({"species": "gentoo "}, r"'species'.*'gentoo '.*Did you mean 'Gentoo'"),
        ({"species": 2}, r"'species'\) has the category 2"),
        ({"sex": None}, r"'sex'\) has a missing value"),
    ],
)
def test_a_bad_new_row_is_refused(change, message):
    with pytest.raises(ValueError, match=message):
        fit_linear(X, MASS).predict(BIRD | change)


def test_a_misnamed_column_is_refused():
    with pytest.raises(ValueError, match=r"missing the columns \['flipper_length_mm'\].*rename"):
        fit_linear(X, MASS).predict(X.rename(columns={"flipper_length_mm": "flipper"}))


def test_the_baseline_is_the_first_declared_category_that_occurs():
    sizes = column("L", "S", "M", dtype=pd.CategoricalDtype(["XS", "S", "M", "L"]))
    assert fit_linear(sizes, Y).theta.index.tolist() == ["intercept", "c_M", "c_L"]
    bins = pd.cut(pd.Series(range(60), name="c"), [-1, 5, 20, 100])
    fit = fit_linear(bins, Y)
    assert fit.theta.index.tolist() == ["intercept", "c_(5, 20]", "c_(20, 100]"]
    assert fit.predict(bins)[0] == pytest.approx(Y[:6].mean())


def test_with_no_intercept_each_group_has_its_own_constant():
    fit = fit_linear(PENGUINS["sex"], MASS, Absolute(), intercept=False)
    for sex, masses in MASS.groupby(PENGUINS["sex"]):
        low, high = fit_constant(masses, Absolute()).minimizers
        assert low <= fit.theta[f"sex_{sex}"] <= high
    for features in X, X.assign(one=1):
        assert fit_linear(features, MASS, intercept=False).r_squared == pytest.approx(0.866888)


def test_an_accent_is_the_same_however_unicode_writes_it():
    fit = fit_linear(column("Ad\u00e9lie", "Ade\u0301lie", "Gentoo"), Y)
    assert fit.predict(["Ade\u0301lie"]) == pytest.approx([Y.reshape(20, 3)[:, :2].mean()])


def test_categorical_numbers_stay_numbers():
    assert fit_linear(column(1, 2, 4, dtype="category"), Y).theta.index[1:].tolist() == ["c"]


@pytest.mark.parametrize(
    "values",
    [
        ["9E", "AA", "B6"],
        ["18-24", "25-34", "65+"],
        ["1st", "2nd", "3rd"],
        ["5 mg", "10 mg"],
        ["Jan", "May", "Mar"],
        ["NA", "EU", "None"],
        ["Q1", "Q2"],
        ["A", "B", "C", "1"],
        ["é", "e"],
        [f"site {j}" for j in range(30)],
    ],
    ids=lambda values: values[0],
)
def test_real_categories_are_kept(values):
    table = column(*values)
    means = pd.Series(Y).groupby(table["c"]).transform("mean")
    assert fit_linear(table, Y).fitted == pytest.approx(means.to_numpy())


NUMERALS = ["1.5", " 2", "1,5", "1,234.50", "1 234", "$5", "5 €", "12%", "−3", "(4)", "1e3", "007"]
DATES = [
    *["2024-01-05", "5/1/24", "05.01.2024", "2024-01-05T09:30:00Z", "1/5/2024 9:30 AM", "2024-01"],
    *["Jan 5, 2024", "5 January 2024", "5-Jan-24", "Fri, 05 Jan 2024", "Jan-24", "2024Q1", "9:30"],
]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        *[([text, "8"], r"a number held as text, '.*position 0.*to_numeric") for text in NUMERALS],
        *[([text], r"a date or time held as text, '.*to_datetime") for text in DATES],
        ([f"{j} mm" for j in range(20)], r"a number held as text, '0 mm'.*unit 'mm'"),
        (["1", "2", "unknown"], r"text, 'unknown', at position 2.*among numbers.*coerce"),
        ([1, 2.5, "?"], r"text, '\?', at position 2.*among numbers"),
        (["n/a"] * 5 + ["1", "2"], r"text, 'n/a'.*among numbers"),
        (["sun", "rain", "Sun"], r"both 'sun' and 'Sun', at position 2.*case or spaces.*strip"),
        (["sun", "sun\xa0"], "both 'sun' and 'sun.*case or spaces"),
        (["New York", "New  York"], "both 'New York' and 'New  York'"),
        (["sun", "sun."], "both 'sun' and 'sun.'"),
        (["male", "female", "."], r"a missing value \('.'\) at position 2"),
        (["sun", "rain", None], r"a missing value \(NaN\) at position 2.*dropna"),
        (["sun", "rain", " "], r"a missing value \(' '\) at position 2"),
        ([f"P{j}" for j in range(60)], "identifiers: 60 of its 60 rows.*'P0'.*Drop"),
        ([f"P{j}" for j in range(55)], "identifiers: 50 of its 60 rows"),
        (["sun"], "constant: its only category is 'sun'"),
    ],
)
def test_text_that_is_not_categories_is_refused_by_column_value_and_remedy(values, message):
    with pytest.raises(ValueError, match=rf"\(column 'c'\) .*{message}"):
        fit_linear(column(*values), Y)


def test_an_indicator_may_not_take_another_columns_name():
    with pytest.raises(ValueError, match="more than one column named 'c_b'"):
        fit_linear(column("a", "b").assign(c_b=Y**2), Y)


def test_too_many_indicators_are_refused_before_they_are_made():
    with pytest.raises(ValueError, match=r"'c' has 20,000 categories.*limit"):
        fit_linear({"c": [f"g{j // 2}" for j in range(40_000)]}, np.zeros(40_000))


def test_a_polars_categorical_is_sorted_whatever_text_came_first():
    answers = pl.Series("answer", ["yes", "no", "no"] * 20, dtype=pl.Categorical)
    assert fit_linear(answers, Y).theta.index.tolist() == ["intercept", "answer_yes"]
    assert fit_constant(answers, LogLoss()).theta == pytest.approx(1 / 3)


def test_the_intervals_cut_from_an_array_are_categories():
    fit = fit_linear({"c": pd.cut(np.arange(60), [-1, 9, 59])}, Y)
    assert fit.theta["c_(9, 59]"] == pytest.approx(Y[10:].mean() - Y[:10].mean())


@pytest.mark.parametrize("dates", [("Q1 2020", "Q2 2020"), ("2020年1月5日", "2020年2月6日")])
def test_quarters_and_east_asian_dates_are_not_categories(dates):
    with pytest.raises(ValueError, match="date or time held as text"):
        fit_linear(column(*dates), Y)


def test_an_ordered_arrow_column_keeps_its_order():
    table = column("high", "low", dtype=pd.CategoricalDtype(["low", "high"], ordered=True))
    assert fit_linear(pa.table(table), Y).theta.index.tolist() == ["intercept", "c_high"]
