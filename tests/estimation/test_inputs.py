"""Data as people hold it gives the clean answer, or an error that names the cause and place."""

from datetime import date
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from support.exact_losses import every_loss

import estimation as es
from estimation._tables import check_data

pytestmark = pytest.mark.filterwarnings("error")

VALUES = [10, 40, 100, 120, 7]
X = [1.0, 2.0, 4.0, 3.0, 6.0]
DATES = pd.date_range("2024-01-01", periods=2)

FORMS = {
    "tuple": tuple(VALUES),
    "Decimal": [Decimal(v) for v in VALUES],
    "Fraction": [Fraction(v) for v in VALUES],
    "column": np.array(VALUES)[:, np.newaxis],
    "masked": np.ma.array(VALUES, mask=False),
    "strided": np.repeat(np.array(VALUES, float), 2)[::2],
    "DataFrame": pd.DataFrame({"v": VALUES}),
    "Index": pd.Index(VALUES),
    "extension array": pd.array(VALUES, dtype="Int64"),
    **{kind: np.array(VALUES, kind) for kind in ("uint8", "int8", "float16", "float32", ">f8")},
    **{
        f"Series of {kind}": pd.Series(VALUES, index=list("abcda"), dtype=kind)
        for kind in ("UInt8", "Int64", "Float32", "object", "category", "Sparse[int]")
    },
}

CALLS = {
    "fit_constant": lambda y: es.fit_constant(y, es.Huber(30)).average_loss,
    "average_loss": lambda y: es.average_loss([0, 9, 50, 200], y, es.Absolute()),
    "loss_surface": lambda y: es.loss_surface([0, 1], [2], X, y),
    "standard_units": es.standard_units,
    "correlation": lambda y: es.correlation(X, y),
    "fit_linear": lambda y: es.fit_linear(X, y).theta,
    "fit_linear's X": lambda x: es.fit_linear(x, X).theta,
    "cross_validate": lambda y: es.cross_validate(X, y).predictions,
    "leave_one_out": lambda y: es.leave_one_out(None, y, es.Absolute()).predictions,
    "bootstrap": lambda y: es.bootstrap(y, es.Absolute(), resamples=5).estimates,
}
every_call = pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)


@every_call
def test_every_form_gives_the_same_answer(call):
    expected = np.ravel(call(VALUES))
    for name, form in FORMS.items():
        assert np.ravel(call(form)) == pytest.approx(expected, rel=1e-14), name


@every_loss
@pytest.mark.parametrize("kind", ["bool", "boolean", "object"])
def test_booleans_count_as_zero_and_one(loss, kind):
    flags = pd.Series([True, False, True], dtype=kind)
    assert es.fit_constant(flags, loss).theta == es.fit_constant([1, 0, 1], loss).theta


@every_call
def test_input_is_never_written_to(call):
    values = np.array(VALUES, dtype=float)
    values.flags.writeable = False
    call(values)
    assert values.tolist() == VALUES


@every_call
@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([], "is empty"),
        ([1, np.nan], r"missing value \(NaN\) at position 1\. Drop"),
        ([1, None], "missing value .* position 1"),
        ([1, Decimal("NaN")], "missing value .* position 1"),
        (np.ma.array([1, 2], mask=[0, 1]), "missing value .* position 1"),
        (
            pd.Series([1, None], index=["Sat", "Sun"], dtype="Int64", name="tip"),
            r"\(column 'tip'\) has a missing value \(NaN\) at position 1 \(label 'Sun'\)",
        ),
        (pd.Series([True, None], dtype="boolean"), "missing value .* position 1"),
        (pd.Series([1, None], dtype="category"), "missing value .* position 1"),
        ([1, -np.inf], "infinite value, -inf, at position 1"),
        ([1, 10**400], "too large for float64"),
        ([1, "2"], "text, '2', at position 1. Convert"),
        (np.array(["1", "2"]), "text, '1', at position 0"),
        (pd.Series(["1.5", "2"], dtype="string"), "text, '1.5'"),
        (pd.Series(["a", "b"], dtype="category"), "(text,|identifiers.*) 'a'"),
        ("12", "text, '12'.* Convert"),
        (pd.Series(DATES), "date or time"),
        (pd.Series(DATES.tz_localize("UTC")), "date or time"),
        (pd.Series(DATES - DATES[0]), "date or time"),
        (pd.Series(DATES.to_period("D")), "date or time"),
        ([date(2024, 1, 1)], "date or time"),
        ([1j, 2], "type complex"),
        ({1, 2}, "type set"),
        ([[1, 2], [3]], "rows of different lengths"),
        (np.ones((2, 2, 2)), r"shape \(2, 2, 2\)"),
    ],
)
def test_bad_data_is_refused_with_its_cause_and_place(call, values, message):
    with pytest.raises(ValueError, match=message):
        call(values)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (pd.DataFrame({"a": [1, 2], "when": DATES}), r"'when'\) has a date.*Convert"),
        (pd.DataFrame({"a": [1, 2], "b": [1, np.nan]}, [5, 9]), r"'b'\) has a missing.*label 9"),
        (np.array([[1, 2], [3, np.inf]]), r"'x2'\) has an infinite value, inf, at position 1"),
        ([[1, 2], [3, None]], r"'x2'\) has a missing value \(NaN\) at position 1"),
        (pd.DataFrame([[1, 2], [3, 5]], columns=["a", "a"]), "more than one column named 'a'"),
        (pd.DataFrame(index=[0, 1]), "X is empty"),
        ([1, 2, 3], "different lengths, 3 and 2"),
        (pd.Series([1, 2], index=[1, 0]), "indexes of X and y differ"),
        ({"a": pd.Series([1, 2], index=[1, 0])}, "indexes of X and y differ"),
    ],
)
def test_a_bad_table_is_refused_with_its_column(table, message):
    with pytest.raises(ValueError, match=message):
        check_data(table, pd.Series([1, 2]))


def test_two_columns_are_not_taken_for_one():
    with pytest.raises(ValueError, match=r"one column, but it has shape \(2, 2\)"):
        es.fit_constant([[1, 2], [3, 4]])


def test_a_table_of_mixed_types_is_read_exactly():
    table = pd.DataFrame({"a": [True, False], "b": pd.array([3, 4]), "c": [Decimal("0.1"), 2]})
    assert check_data(table, [0, 0]).X.tolist() == [[1, 3, 0.1], [0, 4, 2]]


def test_large_float64_is_not_copied():
    table, y = np.ones((10**5, 2)), np.ones(10**5)
    for data in check_data(table, y), check_data(pd.DataFrame(table, copy=False), y):
        assert np.shares_memory(data.X, table)
        assert np.shares_memory(data.y, y)


TABLE = pd.DataFrame({"a": [0, 1, 0, 2], "b": [0, 0, 1, 3]})
RESPONSE = 1 + 2 * TABLE["a"] + 10 * TABLE["b"]


@pytest.mark.parametrize(
    "new",
    [
        pd.DataFrame({"b": [3], "note": ["text"], "a": [2]}),
        {"b": [3], "a": [2]},
        {"b": 3, "a": 2},
        pd.Series({"b": 3, "note": "text", "a": 2}, name=17),
        [[2, 3]],
        [2, 3],
    ],
)
def test_new_rows_are_matched_to_the_model(new):
    assert list(es.fit_linear(TABLE, RESPONSE).predict(new)) == pytest.approx([35])


@pytest.mark.parametrize(
    ("columns", "new", "message"),
    [
        (["a", "b"], TABLE[["a"]], r"missing the columns \['b'\]"),
        (["a", "b"], TABLE["a"], r"missing the columns \['b'\]"),
        (["a"], TABLE["b"], r"missing the columns \['a'\]"),
        (["a", "b"], [1, 2, 3], "has 2 columns.*has 3"),
        (["a"], [[1, 2]], "has 1 column.*has 2"),
        (["a", "b"], {"a": [1], "b": [None]}, r"'b'\) has a missing value"),
    ],
)
def test_new_rows_that_do_not_match_are_refused(columns, new, message):
    with pytest.raises(ValueError, match=message):
        es.fit_linear(TABLE[columns], RESPONSE).predict(new)


@pytest.mark.parametrize("kind", ["str", "object", "category"])
def test_a_stray_word_is_blamed_and_not_the_numerals_around_it(kind):
    area = pd.Series(["69", None, "unknown", "80", "55.5"], index=list("abcde"), dtype=kind)
    with pytest.raises(ValueError, match=r"'unknown', at position 2 \(label 'c'\).*coerce"):
        es.fit_linear(area.to_frame("area"), X)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"groups": "shop"}, r"table\['shop'\]"),
        ({"weights": "count"}, r"table\['count'\]"),
        ({"intercept": np.ones(3)}, "True or False"),
        ({"X": csr_array(np.eye(3)[:, :1])}, "toarray"),
        ({"y": pd.DataFrame({"a": [1, 2, 3], "b": list("xyz")})}, "y must be one column"),
    ],
)
def test_a_habit_from_another_library_is_answered(changes, message):
    with pytest.raises(ValueError, match=message):
        es.fit_linear(**{"X": [1, 2, 3], "y": [1, 3, 2], **changes})
