"""The one gate for a user's data: check its shape and labels, and make it float64.

Float64 data is not copied, so nothing may write to the arrays that these functions return.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from estimation._tables.numeric import REAL_KINDS, Array, as_array

Index: TypeAlias = "pd.Index[Any] | None"
Column: TypeAlias = "Array | pd.Series[float]"


@dataclass(frozen=True)
class Columns:
    """What is known of a table's columns beyond their values."""

    names: tuple[Hashable, ...]
    given: bool  # whether the names are the user's, or x1, x2, ...
    eps: tuple[float, ...]  # the relative rounding error of the type that each was stored in

    def coefficients(self, intercept: Any) -> "pd.Index[Any]":
        """Return the labels of a linear model's coefficients, the intercept's first."""
        if intercept not in (True, False):
            raise ValueError(f"intercept must be True or False, but it is {intercept!r}.")
        if intercept and "intercept" in self.names:
            raise ValueError(
                "X has a column named 'intercept'. Rename it, or pass intercept=False."
            )
        return pd.Index(["intercept"] * bool(intercept) + list(self.names), tupleize_cols=False)


@dataclass(frozen=True, eq=False)
class Data:
    """Checked features (n × p, with no intercept column), responses (n) and y's pandas index."""

    X: Array
    y: Array
    columns: Columns
    index: Index


def index_of(values: Any) -> Index:
    """Return the index of a pandas object, and None for anything else."""
    return values.index if isinstance(values, pd.Series | pd.DataFrame) else None


def labelled(values: Array, index: Index, name: Hashable = None) -> Column:
    """Return a Series if there is an index to put back, and otherwise the array itself."""
    return values if index is None else pd.Series(values, index=index, name=name, copy=False)


def shaped_like(original: Any, values: Array) -> Any:
    """Return values in the form of the original: a float, an array, a Series or a DataFrame."""
    if isinstance(original, pd.DataFrame):
        return pd.DataFrame(values, index=original.index, columns=original.columns)
    if isinstance(original, pd.Series):
        return labelled(values, original.index, original.name)
    return values if np.ndim(values) else float(values)


def describe(values: Any, name: str) -> str:
    """Return the name of an argument for a message, with the column's own name if it has one."""
    if isinstance(values, pd.Series) and values.name is not None:
        return f"{name} (column {values.name!r})"
    return name


def check_column(values: Any, name: str = "y") -> Array:
    """Return one column of numbers as a 1-D array. A lone number is a column of length 1."""
    if isinstance(values, pd.DataFrame) and values.shape[1] == 1:
        values = values.iloc[:, 0]
    array = as_array(values, describe(values, name))
    if array.shape[1:] not in ((), (1,)):
        raise ValueError(f"{name} must be one column, but it has shape {array.shape}. Select one.")
    return array.reshape(-1)


def check_table(X: Any, name: str = "X") -> tuple[Array, Columns]:
    """Return one column or several as a 2-D array, with their names."""
    if isinstance(X, Mapping):
        X = _frame(X)
    if isinstance(X, pd.DataFrame):
        kinds = X.dtypes.tolist()
        columns = Columns(tuple(X.columns.tolist()), True, tuple(map(_eps, kinds)))
        return _check_frame(X, kinds, name), columns
    try:
        array = as_array(X, describe(X, name))
    except ValueError:
        cells = X if isinstance(X, np.ndarray) else np.asarray(X, dtype=object)
        if cells.ndim == 2:  # Find the column to blame.
            for j, column in enumerate(cells.T, start=1):
                as_array(column, f"{name} (column 'x{j}')")
        raise
    if array.ndim > 2:
        raise ValueError(f"{name} must have rows and columns, but it has shape {array.shape}.")
    table = array if array.ndim == 2 else array.reshape(-1, 1)
    eps = (_eps(getattr(X, "dtype", None)),) * table.shape[1]
    if isinstance(X, pd.Series) and X.name is not None:
        return table, Columns((X.name,), True, eps)
    return table, Columns(tuple(f"x{j + 1}" for j in range(table.shape[1])), False, eps)


def check_data(X: Any, y: Any) -> Data:
    """Check features and responses, and that their rows belong together."""
    if isinstance(X, Mapping):
        X = _frame(X)
    table, columns = check_table(X)
    response = check_column(y)
    _check_lengths(table, response, "X and y")
    check_indexes(X, y, "X and y")
    return Data(table, response, columns, index_of(y))


def check_pair(x: Any, y: Any) -> tuple[Array, Array]:
    """Check two columns, and that their rows belong together."""
    first, second = check_column(x, "x"), check_column(y, "y")
    _check_lengths(first, second, "x and y")
    check_indexes(x, y, "x and y")
    return first, second


def check_indexes(first: Any, second: Any, names: str) -> None:
    """Refuse two pandas objects whose rows could be paired by label or by position."""
    left, right = index_of(first), index_of(second)
    if left is not None and right is not None and not left.equals(right):
        raise ValueError(
            f"The pandas indexes of {names} differ. Pair the rows by label with "
            ".reindex(other.index), or by position with .to_numpy()."
        )


def check_varies(**columns: Array) -> None:
    """Refuse a constant column, whose standard deviation of 0 cannot be divided by."""
    for name, values in columns.items():
        if values.min() == values.max():
            raise ValueError(
                f"{name} is constant, at {values[0]:g}, so it has no standard units. "
                "Use a column that varies."
            )


def check_new(new: Any, columns: Columns) -> tuple[Array, Index]:
    """Return rows to predict for, with their columns in the model's order, and their index.

    If the model's columns have names, pandas input is matched by name. A model with several
    columns reads one-dimensional input as a single row.
    """
    names = list(columns.names)
    if isinstance(new, Mapping):
        new = _frame(new)
    elif isinstance(new, pd.Series) and columns.given:
        if new.name not in names and any(isinstance(n, str) and n in new.index for n in names):
            new = new.to_frame().T  # one row of a table
        elif new.name is not None or len(names) > 1:
            new = new.to_frame()
    if isinstance(new, pd.DataFrame) and (columns.given or set(names) <= set(new.columns)):
        if missing := [name for name in names if name not in new.columns]:
            coded = any(str(name).startswith(f"{column}_") for name in missing for column in new)
            remedy = (
                "Make its indicators with pd.get_dummies(new).reindex(columns=X.columns, "
                "fill_value=0), without drop_first."
                if coded
                else "Add or rename them."
            )
            raise ValueError(
                f"The new data is missing the columns {missing}: it has {list(new.columns)}. "
                + remedy
            )
        new = new[names]
    table, _ = check_table(new, "The new data")
    if len(names) > 1 and np.ndim(new) == 1:
        table, new = table.T, None
    if table.shape[1] != len(names):
        raise ValueError(
            f"The model has {len(names)} column{'s' * (len(names) > 1)}, {names}, but the new "
            f"data has {table.shape[1]}. Give one value for each in every row."
        )
    return table, index_of(new)


def _frame(columns: Mapping[Any, Any]) -> pd.DataFrame:
    one_row = not any(np.ndim(column) for column in columns.values())
    return pd.DataFrame([columns] if one_row else dict(columns))


def _eps(kind: Any) -> float:
    kind = getattr(kind, "numpy_dtype", kind)  # pandas' nullable types wrap one of NumPy's
    narrow = isinstance(kind, np.dtype) and kind.kind == "f" and kind.itemsize < 8
    return float(np.finfo(kind if narrow else np.float64).eps)


def _check_frame(frame: pd.DataFrame, kinds: list[Any], name: str) -> Array:
    if 0 in frame.shape:
        raise ValueError(f"{name} is empty. Give at least one row and one column.")
    if not frame.columns.is_unique:
        repeated = frame.columns[frame.columns.duplicated()].tolist()[0]
        raise ValueError(f"{name} has more than one column named {repeated!r}. Drop or rename one.")
    if all(isinstance(kind, np.dtype) and kind.kind in REAL_KINDS for kind in kinds):
        table = frame.to_numpy(dtype=np.float64)
        if np.isfinite(table).all():
            return table
    return np.array([check_column(column, name) for _, column in frame.items()]).T


def _check_lengths(first: Array, second: Array, names: str) -> None:
    if len(first) != len(second):
        raise ValueError(
            f"{names} have different lengths, {len(first)} and {len(second)}. "
            "Take both from the same rows, with one row for each observation."
        )
