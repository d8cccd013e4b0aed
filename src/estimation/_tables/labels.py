"""Read the labels of a user's data, and put them back on results.

pandas is imported only when a result needs labels, and everything works without it.
"""

import sys
from collections.abc import Hashable, Mapping, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from estimation._exact.arrays import Array as Array
from estimation._tables.plain import NamedArray, Table

if TYPE_CHECKING:
    import pandas as pd

Index: TypeAlias = "pd.Index[Any] | None"
Column: TypeAlias = "Array | pd.Series[float]"


@cache
def pandas() -> Any:
    """Return the pandas module, or None where it is not installed."""
    try:
        import pandas
    except ImportError:
        return None
    return pandas


def is_pandas(values: Any, kind: str) -> bool:
    """Say whether this is of a pandas class, such as "Series", without importing pandas."""
    return isinstance(values, getattr(sys.modules.get("pandas"), kind, ()))


def index_of(values: Any) -> Index:
    """Return the index of a pandas object, and None for anything else."""
    if isinstance(values, np.ndarray):
        return None
    return values.index if is_pandas(values, "Series") or is_pandas(values, "DataFrame") else None


def name_of(values: Any) -> Hashable:
    """Return the name of a pandas or polars Series, or None."""
    name = getattr(values, "name", "")
    return None if name == "" or not hasattr(values, "dtype") else name


def describe(values: Any, name: str) -> str:
    """Return the name of an argument for a message, with the column's own name if it has one."""
    column = name_of(values)
    return name if column is None else f"{name} (column {column!r})"


def locate(index: Index, flat: int, shape: tuple[int, ...]) -> str:
    """Say where an element is, as " at position 3 (label 'Sun')", or "" for a lone number."""
    if not shape:
        return ""
    row, *others = (int(i) for i in np.unravel_index(flat, shape))
    place = f" at position {(row, *others) if others else row}"
    return place if index is None else f"{place} (label {index[row : row + 1].tolist()[0]!r})"


def common_index(indexes: Mapping[str, Index]) -> Index:
    """Return the index that the named things share. Refuse rows that could be paired two ways."""
    given = [(name, index) for name, index in indexes.items() if index is not None]
    for name, index in given[1:]:
        if not index.equals(given[0][1]):
            raise ValueError(
                f"The pandas indexes of {given[0][0]} and {name} differ. Pair the rows by label "
                "with .reindex(other.index), or by position with .to_numpy()."
            )
    return given[0][1] if given else None


def labeled(values: Array, index: Index, name: Hashable = None) -> Column:
    """Return a Series if there is an index to put back, and otherwise the array itself."""
    return values if index is None else pandas().Series(values, index=index, name=name, copy=False)


def shaped_like(original: Any, values: Array) -> Any:
    """Return values in the form of the original: a float, an array, a Series or a DataFrame."""
    if is_pandas(original, "DataFrame"):
        return pandas().DataFrame(values, index=original.index, columns=original.columns)
    if np.ndim(values):
        return labeled(values, index_of(original), name_of(original))
    return float(values)


def vector(values: Array, names: Sequence[Hashable]) -> Any:
    """Return named values: a Series, or without pandas an array that also indexes by name."""
    return labeled(values, _index(*names).view()) if pandas() else NamedArray(values, names)


def table(columns: Mapping[Any, Any], index: "Sequence[Hashable] | Index" = None) -> Any:
    """Return named columns: a DataFrame, or without pandas a dict of arrays."""
    if not pandas():
        return Table(columns, index)
    return pandas().DataFrame(
        columns, _index(*index).view() if isinstance(index, Sequence) else index
    )


@lru_cache(maxsize=32, typed=True)  # Making an index takes as long as a small fit.
def _index(*names: Hashable) -> Any:
    return pandas().Index(list(names), tupleize_cols=False)
