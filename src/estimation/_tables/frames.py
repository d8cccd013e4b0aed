"""Take apart whatever holds a user's data: pandas, polars, pyarrow, a dict, records or an array."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import Any

import narwhals as nw
import numpy as np
from numpy.typing import NDArray

from estimation._tables.labels import Index, common_index, index_of, is_pandas

Cells = NDArray[Any]


def named_columns(
    table: Any, name: str, wanted: Collection[Hashable] | None = None
) -> dict[Hashable, Any] | None:
    """Return a table's columns by name, each as it is held, or None if they have no names."""
    if isinstance(table, np.ndarray):
        fields = table.dtype.names
        return {field: table[field] for field in fields} if fields else None
    if (record := _record(table)) is not None:
        return record
    if isinstance(table, list | tuple):
        rows = [row for row in map(_record, table) if row] if table and _record(table[0]) else []
        if not rows or len(rows) < len(table):
            return None
        keys = dict.fromkeys(key for row in rows for key in row)
        return {key: [row.get(key) for row in rows] for key in keys}
    if is_pandas(table, "DataFrame"):
        check_distinct([key for key in table.columns if wanted is None or key in wanted], name)
        return dict(table.items())
    if hasattr(table, "column_names"):  # pyarrow's batches, which narwhals reads as tables
        check_distinct(table.column_names, name)
        table = nw.from_arrow(table, backend="pyarrow")
    frame = None if hasattr(table, "dtype") else nw.from_native(table, pass_through=True)
    if isinstance(frame, nw.LazyFrame):
        frame = frame.collect()
    if isinstance(frame, nw.DataFrame):
        return {column.name: column.to_native() for column in frame.iter_columns()}
    return None


def index_of_columns(columns: Mapping[Hashable, Any], name: str) -> Index:
    """Return the pandas index that a table's columns share, if any has one."""
    return common_index({f"{name} (column {k!r})": index_of(v) for k, v in columns.items()})


def check_distinct(names: Sequence[Hashable], name: str) -> None:
    """Refuse columns that share a name."""
    if len(set(names)) < len(names):
        [(repeated, _)] = Counter(names).most_common(1)
        raise ValueError(f"{name} has more than one column named {repeated!r}. Drop or rename one.")


def cells_of(values: Any, name: str) -> Cells:
    """Return values of any kind as an array, in which a masked or null entry is None or NaN."""
    if isinstance(values, np.ma.MaskedArray):
        hidden = np.ma.getmaskarray(values)
        return np.where(hidden, None, values.data) if hidden.any() else values.data  # type: ignore[call-overload]
    if isinstance(values, np.ndarray):
        return values.astype(str) if values.dtype.kind == "S" else np.asarray(values)
    if is_pandas(getattr(getattr(values, "dtype", None), "categories", None), "IntervalIndex"):
        values = getattr(values, "cat", values).rename_categories(str)  # the intervals of pd.cut
    if is_pandas(values, "Series"):
        return np.asarray(values.to_numpy())
    if not isinstance(values, list | tuple | float | int):
        if getattr(values, "null_count", 0) and hasattr(values, "to_pylist"):
            return np.array(values.to_pylist(), dtype=object)  # NumPy would fill in a dictionary
        if columns := None if isinstance(values, Mapping) else named_columns(values, name):
            parts = [cells_of(column, name) for column in columns.values()]
            mixed = any(part.dtype.kind not in "biuf" for part in parts)
            return np.stack([_objects(part) if mixed else part for part in parts], axis=1)
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths. Make them equal.") from None
    # NumPy turns the whole of [1, "two"] into text, which would put the blame on the 1.
    return np.asarray(values, dtype=object) if array.dtype.kind in "SU" else array


def only_column(values: Any, name: str) -> Any:
    """Return the column of a table that has just one, and anything else as it is."""
    columns = None if is_pandas(values, "Series") else named_columns(values, name)
    if columns is None or len(columns) != 1:
        return values
    return next(iter(columns.values()))


def declared_order(column: Any) -> list[str]:
    """Return the categories of a pandas Categorical, a polars Enum or an ordered Arrow column."""
    if getattr(getattr(column, "type", None), "ordered", False):
        chunks = getattr(column, "chunks", [column])
        return [str(level) for chunk in chunks for level in chunk.dictionary.to_pylist()]
    dtype = getattr(column, "dtype", None)
    if type(dtype).__name__ not in ("CategoricalDtype", "Enum"):
        return []  # A polars Categorical lists whatever text the program happened to meet first.
    return [str(level) for level in getattr(dtype, "categories", ())]


def _record(row: Any) -> dict[Hashable, Any] | None:
    """Return a dict or a named tuple as a dict, and None for anything else."""
    if isinstance(row, Mapping):
        return dict(row)
    return dict(row._asdict()) if isinstance(row, tuple) and hasattr(row, "_asdict") else None


def _objects(cells: Cells) -> Cells:
    """Return cells as objects. A plain cast would turn nanosecond dates into integers."""
    return np.fromiter(cells, dtype=object, count=len(cells))
