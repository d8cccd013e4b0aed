"""A table whose shape and labels have been checked, but not yet its cells."""

import reprlib
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from estimation._tables.floats import REAL_KINDS, flat
from estimation._tables.frames import (
    Cells,
    cells_of,
    check_distinct,
    index_of_columns,
    named_columns,
)
from estimation._tables.labels import Array, Index, index_of, is_pandas, name_of


@dataclass(frozen=True, eq=False)
class Raw:
    """The columns of a table, with their names and the rows' labels."""

    names: list[Hashable]
    given: bool
    index: Index
    rows: int
    cells: list[Cells] | Cells  # a column at a time
    originals: list[Any]

    @classmethod
    def of(
        cls, table: Any, name: str, wanted: list[Hashable] | None = None, by_name: bool = False
    ) -> "Raw":
        """Take a table apart, keeping only the wanted columns if it names them."""
        if (whole := _block_of_numbers(table, wanted)) is not None:
            check_distinct(names := table.columns.tolist(), name)
            return cls(names, True, table.index, len(whole), whole.T, [table] * len(names))
        columns = named_columns(table, name, wanted if by_name else None)
        if columns is None and name_of(table) is not None and (wanted is None or by_name):
            columns = {name_of(table): table}
        if columns is None:
            return cls._of_array(table, name, len(wanted or ()))
        if wanted and (by_name or set(wanted) <= set(columns)):
            columns = _select(columns, wanted)
        return cls._of_columns(columns, name)

    @classmethod
    def _of_array(cls, table: Any, name: str, width: int) -> "Raw":
        cells = cells_of(table, name)
        if cells.ndim > 2:
            raise ValueError(f"{name} must have rows and columns, but it has shape {cells.shape}.")
        if cells.size == 0:
            raise ValueError(f"{name} is empty. Give at least one row and one column.")
        if cells.ndim == 1 and width > 1:
            cells, table = cells[np.newaxis], None
        cells = cells if cells.ndim == 2 else cells.reshape(-1, 1)
        names: list[Hashable] = [f"x{j + 1}" for j in range(cells.shape[1])]
        return cls(names, False, index_of(table), len(cells), cells.T, [table] * len(names))

    @classmethod
    def _of_columns(cls, columns: Mapping[Hashable, Any], name: str) -> "Raw":
        titles = [f"{name} (column {key!r})" for key in columns]
        cells = list(map(cells_of, columns.values(), titles))
        lengths = {title: len(c) for title, c in zip(titles, cells, strict=True) if c.ndim}
        if not cells or 0 in lengths.values():
            raise ValueError(f"{name} is empty. Give at least one row and one column.")
        rows = common_length(lengths) if lengths else 1
        cells = [
            flat(c, title) if c.ndim else np.repeat(c, rows)  # One value serves every row.
            for title, c in zip(titles, cells, strict=True)
        ]
        index = index_of_columns(columns, name)
        return cls(list(columns), True, index, rows, cells, list(columns.values()))

    @cached_property
    def numbers(self) -> Array | None:
        """The whole matrix, if it is already one block of finite numbers."""
        if isinstance(self.cells, np.ndarray) and self.cells.dtype.kind in REAL_KINDS:
            numbers = self.cells.T.astype(np.float64, copy=False)
            if np.isfinite(numbers).all():
                return numbers
        return None

    def columns(self) -> list[tuple[Cells, Any]]:
        """Return the cells of each column, with the object that they came from."""
        return list(zip(self.cells, self.originals, strict=True))


def common_length(lengths: Mapping[str, int]) -> int:
    """Return the number of rows that the named things share."""
    (first, rows), *others = lengths.items()
    for name, length in others:
        if length != rows:
            raise ValueError(
                f"{first} and {name} have different lengths, {rows} and {length}. "
                "Take both from the same rows, with one row for each observation."
            )
    return rows


def _block_of_numbers(table: Any, wanted: list[Hashable] | None) -> Cells | None:
    """Return a DataFrame's values at once, if it has just the wanted columns, all of one type."""
    if is_pandas(table, "DataFrame") and wanted in (None, table.columns.tolist()):
        kinds = set(table.dtypes.tolist())
        if len(kinds) == 1 and len(table) and isinstance(kind := kinds.pop(), np.dtype):
            return table.to_numpy() if kind.kind in REAL_KINDS else None
    return None


def _select(columns: Mapping[Hashable, Any], wanted: list[Hashable]) -> dict[Hashable, Any]:
    if missing := [name for name in wanted if name not in columns]:
        coded = any(str(name).startswith(f"{column}_") for name in missing for column in columns)
        raise ValueError(
            f"The new data is missing the columns {missing}: it has "
            f"{reprlib.repr(list(columns)) if len(columns) > 30 else list(columns)}. "
            "Add or rename them."
            + " If they are indicators, fit to the text column itself, and the fit will make them."
            * coded
        )
    return {name: columns[name] for name in wanted}
