"""A table of features as a matrix, and what a fit remembers in order to read new rows."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from estimation._tables.categories import Coded, Codes, is_text
from estimation._tables.floats import numbers_of
from estimation._tables.frames import Cells, check_distinct
from estimation._tables.labels import Array, Index, is_pandas
from estimation._tables.raw import Raw

MOST_INDICATORS = 250_000_000  # entries, which take 2 GB
EPS = float(np.finfo(np.float64).eps)


class Feature(NamedTuple):
    """One of the user's columns: numbers, or categories that become indicators."""

    name: Hashable
    eps: float = EPS  # the relative rounding error of the type that it was stored in
    levels: tuple[str, ...] = ()
    baseline: bool = True  # whether the first level goes without an indicator

    @property
    def names(self) -> tuple[Hashable, ...]:
        """The names of its columns in the matrix."""
        if not self.levels:
            return (self.name,)
        return tuple(f"{self.name}_{level}" for level in self.levels[self.baseline :])


@dataclass(frozen=True)
class Columns:
    """What is known of a model's features beyond their values."""

    features: tuple[Feature, ...]
    given: bool  # whether the names are the user's, or x1, x2, ...
    intercept: bool

    @cached_property
    def names(self) -> tuple[Hashable, ...]:
        """The name of each column of the matrix."""
        return tuple(name for feature in self.features for name in feature.names)

    @property
    def sources(self) -> tuple[Hashable, ...]:
        """The name of the user's column that each column of the matrix comes from."""
        return tuple(feature.name for feature in self._origins)

    @cached_property
    def eps(self) -> tuple[float, ...]:
        """The relative rounding error of each column of the matrix."""
        return tuple(feature.eps for feature in self._origins)

    @property
    def _origins(self) -> tuple[Feature, ...]:
        if len(self.names) == len(self.features):
            return self.features
        return tuple(feature for feature in self.features for _ in feature.names)

    @property
    def coefficients(self) -> tuple[Hashable, ...]:
        """The labels of the coefficients, the intercept's first."""
        return ("intercept",) * self.intercept + self.names

    def read(self, new: Any) -> tuple[Array, Index]:
        """Return the matrix for rows to predict, and their index.

        Named columns are matched by name. A model with several features reads one-dimensional
        input as a single row. The constant model only counts the rows.
        """
        name, wanted = "The new data", [feature.name for feature in self.features]
        if is_pandas(new, "Series") and self.given and new.name not in wanted:
            if any(isinstance(label, str) and label in new.index for label in wanted):
                new = new.to_frame().T  # one row of a table
            elif len(wanted) > 1:
                new = new.to_frame()
        raw = Raw.of(new, name, wanted, by_name=self.given)
        if not wanted:
            return np.empty((raw.rows, 0)), raw.index
        if len(raw.names) != len(wanted):
            raise ValueError(
                f"The model has {len(wanted)} column{'s' * (len(wanted) > 1)}, {wanted}, but the "
                f"new data has {len(raw.names)}. Give one value for each in every row."
            )
        if raw.numbers is not None and not any(feature.levels for feature in self.features):
            return raw.numbers, raw.index
        parts: list[Array | Coded] = []
        for feature, (cells, column) in zip(self.features, raw.columns(), strict=True):
            title = f"{name} (column {feature.name!r})"
            if feature.levels and len(cells):
                parts.append(coded := Coded.of(cells, column, title))
                coded.refuse_unseen(feature.levels)
            else:
                parts.append(numbers_of(cells, column, title))
        return self.matrix(parts, raw.rows), raw.index

    def matrix(self, parts: list[Array | Coded], rows: int) -> Array:
        """Set the columns side by side. A row of an unknown category is NaN."""
        if rows * (len(self.names) - len(parts)) > MOST_INDICATORS:
            widest = max(self.features, key=lambda feature: len(feature.levels))
            raise ValueError(
                f"Column {widest.name!r} has {len(widest.levels):,} categories, and indicators "
                f"for {rows:,} rows would pass the limit of {MOST_INDICATORS:,} entries. Merge "
                "the rare categories, or drop the column."
            )
        matrix, start = np.zeros((len(self.names), rows)), 0
        for feature, part in zip(self.features, parts, strict=True):
            if isinstance(part, Coded):
                level = part.positions(feature.levels)
                marked = np.flatnonzero(level >= feature.baseline)
                matrix[start + level[marked] - feature.baseline, marked] = 1
                matrix[start, level < 0] = np.nan
            else:
                matrix[start] = part
            start += len(feature.names)
        return matrix.T


def learn(
    raw: Raw, intercept: bool, kept: Codes | None = None, weighted: bool = False
) -> tuple[Array, Columns]:
    """Return the matrix for a table to fit, with the categories that its kept rows have."""
    if raw.numbers is not None:
        eps = _eps(raw.cells[0])
        columns = Columns(tuple(Feature(name, eps) for name in raw.names), raw.given, intercept)
        return raw.numbers, _checked(columns)
    parts: list[Array | Coded] = []
    for name, (cells, column) in zip(raw.names, raw.columns(), strict=True):
        read = Coded.of if is_text(cells) else numbers_of
        parts.append(read(cells, column, f"X (column {name!r})"))
    # With no constant in the model, the first text column's indicators take its place.
    constant = intercept or any(
        isinstance(part, np.ndarray) and part.min() == part.max() != 0 for part in parts
    )
    features = []
    for name, cells, part in zip(raw.names, raw.cells, parts, strict=True):
        if isinstance(part, Coded):
            levels = part.levels(kept)
            part.refuse_identifiers(weighted)
            if constant and len(levels) == 1:
                raise ValueError(
                    f"{part.name} is constant: its only category is {levels[0]!r}, so it has "
                    "nothing to be compared with. Drop it."
                )
            features.append(Feature(name, levels=levels, baseline=constant))
            constant = True
        else:
            features.append(Feature(name, _eps(cells)))
    columns = _checked(Columns(tuple(features), raw.given, intercept))
    return columns.matrix(parts, raw.rows), columns


def _checked(columns: Columns) -> Columns:
    if columns.intercept and "intercept" in columns.names:
        raise ValueError("X has a column named 'intercept'. Rename it, or pass intercept=False.")
    check_distinct(columns.names, "X, with its indicators,")
    return columns


def _eps(cells: Cells) -> float:
    narrow = cells.dtype.kind == "f" and cells.dtype.itemsize < 8
    return float(np.finfo(cells.dtype).eps) if narrow else EPS
