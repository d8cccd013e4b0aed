"""Rows with gaps. No fit drops one by itself, since a gap can say something about the row."""

from typing import Any

import numpy as np

from estimation._tables.floats import refuse
from estimation._tables.frames import Cells, cells_of
from estimation._tables.labels import common_index, describe, index_of, locate
from estimation._tables.raw import Raw
from estimation._tables.text import is_missing


def drop_missing(table: Any) -> dict[Any, Any]:
    """Return the rows that have a value in every column, as a dict of arrays.

    This does without pandas what ``dropna`` does with it. Leaving rows out is harmless only if
    their gaps have nothing to do with y.

    Parameters
    ----------
    table
        A dict of columns, or any other table.

    Examples
    --------
    >>> drop_missing({"x": [1.5, np.nan, 3.5], "day": ["Sat", "Sun", None]})["x"]
    array([1.5])
    """
    raw = Raw.of(table, "The table")
    complete = ~np.any(list(map(_gaps, raw.cells)), axis=0)
    return {name: cells[complete] for name, cells in zip(raw.names, raw.cells, strict=True)}


def check_points(**coordinates: Any) -> None:
    """Refuse points that a plot would drop or mispair. They may be numbers, dates or words."""
    for name, values in coordinates.items():
        cells = cells_of(values, name)
        bad = ~np.isfinite(cells) if cells.dtype.kind == "f" else _gaps(cells.ravel())
        for first in np.flatnonzero(bad)[:1]:
            place = locate(index_of(values), first, cells.shape)
            refuse(cells.flat[first], describe(values, name), place)
    common_index({name: index_of(values) for name, values in coordinates.items()})


def _gaps(cells: Cells) -> Cells:
    if cells.dtype.kind in "OUT":
        return np.fromiter(map(is_missing, cells), bool, len(cells))
    return np.asarray(cells != cells)
