"""Everything that a fit is given, checked and lined up row by row."""

from dataclasses import dataclass, replace
from math import nan
from typing import TYPE_CHECKING, Any

import numpy as np

from estimation._exact.design import Design
from estimation._tables.categories import Coded, Codes, is_text
from estimation._tables.columns import Columns, learn
from estimation._tables.frames import cells_of, only_column
from estimation._tables.labels import (
    Array,
    Column,
    Index,
    common_index,
    describe,
    index_of,
    labeled,
    locate,
)
from estimation._tables.numeric import check_column, flat, refuse, refuse_any
from estimation._tables.raw import Raw, common_length

if TYPE_CHECKING:
    from estimation.loss import Loss


@dataclass(frozen=True, eq=False)
class Data:
    """The rows that count in a fit. Those of weight zero are set aside in ``removed``."""

    X: Array  # n × k, with no column for the intercept
    y: Array
    columns: Columns
    index: Index  # of y, for all the user's rows
    weights: Array | None = None  # positive, and not all equal
    groups: Codes | None = None  # numbered from 0
    kept: Codes | None = None  # the positions of these rows among the user's, if some are removed
    removed: "Data | None" = None
    event: str | None = None  # the label that counts as 1, if y was text

    @property
    def intercept(self) -> bool:
        """Whether the model has the term θ₀."""
        return self.columns.intercept

    @property
    def design(self) -> Design:
        """The features, as a solver takes them."""
        return Design(self.X, self.intercept, self.columns.eps)

    @property
    def row_weights(self) -> Array | None:
        """The weight of each of the user's rows, zeros included, or None if all count alike."""
        if self.weights is None and self.removed is None:
            return None
        return self.spread(np.ones(len(self.y)) if self.weights is None else self.weights, 0)

    def spread(self, values: Array, removed_values: Array | float = nan) -> Array:
        """Return a value for each of the user's rows, from those of the kept and the removed."""
        if self.removed is None:
            return values
        whole = np.empty(len(self.y) + len(self.removed.y))
        whole[self.kept], whole[self.removed.kept] = values, removed_values
        return whole

    def label(self, values: Array, removed_values: Array | float = nan) -> Column:
        """Return a value for each of the user's rows, in a Series if y was one."""
        return labeled(self.spread(values, removed_values), self.index)

    def place(self, row: int) -> str:
        """Say where a row is among the user's, as " at position 3 (label 'Sun')"."""
        position = row if self.kept is None else int(self.kept[row])
        return locate(self.index, position, (position + 1,))

    def detached(self) -> "Data":
        """Return a copy that later changes to the user's arrays cannot reach."""
        weights = None if self.weights is None else self.weights.copy()
        return replace(self, X=self.X.copy("K"), y=self.y.copy(), weights=weights)


def check_data(
    X: Any,
    y: Any,
    weights: Any = None,
    groups: Any = None,
    loss: "Loss | None" = None,
    intercept: Any = True,
) -> Data:
    """Check a model's data, and that its rows belong together. X is None for the constant."""
    if intercept not in (True, False):
        raise ValueError(f"intercept must be True or False, but it is {intercept!r}.")
    if X is None and not intercept:
        raise ValueError("With no X and no intercept there is nothing to fit. Give one of them.")
    raw = None if X is None else Raw.of(X, "X")
    y, weights = only_column(y, "y"), None if weights is None else only_column(weights, "weights")
    response, event = _response(y, loss)
    w = None if weights is None else _weights(weights)
    codes = None if groups is None else _groups(groups := only_column(groups, "groups"))

    rows = {"y": (y, response), "weights": (weights, w), "groups": (groups, codes)}
    lengths = {name: len(array) for name, (_, array) in rows.items() if array is not None}
    indexes = {name: index_of(given) for name, (given, _) in rows.items()}
    kept = None if w is None or w.all() else np.flatnonzero(w)
    if raw is None:
        matrix, columns = np.empty((common_length(lengths), 0)), Columns((), False, True)
    else:
        if kept is not None:
            common_length({"X": raw.rows, **lengths})
        matrix, columns = learn(raw, bool(intercept), kept, w is not None)
        common_length({"X": raw.rows, **lengths})
        indexes = {"X": raw.index, **indexes}
    common_index(indexes)

    index, removed = index_of(y), None
    if w is not None and kept is not None:
        rest = np.flatnonzero(w == 0)
        removed = Data(matrix[rest], response[rest], columns, index, kept=rest)
        matrix, response, w = matrix[kept], response[kept], w[kept]
        codes = None if codes is None else _numbered(codes[kept])
    if w is not None and w.min() == w.max():
        w = None
    return Data(matrix, response, columns, index, w, codes, kept, removed, event)


def check_table(X: Any, intercept: Any = True) -> Data:
    """Check features that come with no y."""
    return check_data(X, np.zeros(Raw.of(X, "X").rows), intercept=intercept)


def check_pair(x: Any, y: Any, names: tuple[str, str] = ("x", "y")) -> tuple[Array, Array]:
    """Check two columns, and that their rows belong together."""
    first, second = check_column(x, names[0]), check_column(y, names[1])
    common_length({names[0]: len(first), names[1]: len(second)})
    common_index({n: index_of(only_column(v, n)) for n, v in zip(names, (x, y), strict=True)})
    return first, second


def _response(y: Any, loss: "Loss | None") -> tuple[Array, str | None]:
    """Return y as numbers. Under a loss for probabilities, the later of two labels counts as 1."""
    name = describe(y, "y")
    if loss is not None and loss.for_probabilities and is_text(cells := cells_of(y, name)):
        coded = Coded.of(flat(cells, name), y, name)
        levels = coded.levels()
        if len(levels) != 2:
            raise ValueError(
                f"{name} must have two outcomes, but it has {len(levels)}, such as "
                f"{levels[-1]!r}. Say which one to predict: y == {levels[-1]!r}."
            )
        return coded.positions(levels).astype(np.float64), levels[1]
    response = check_column(y)
    if loss is not None:
        loss.check(y, response, "y")
    return response, None


def _weights(weights: Any) -> Array:
    w = check_column(weights, "weights")
    refuse_any(w < 0, weights, "weights", "which is negative. Give each row 0 or more.")
    largest = w.max()
    if largest == 0:
        raise ValueError("The weights are all zero. Give at least one row a positive weight.")
    # Only their ratios matter, and a power of two changes none of those.
    return w if 1e-9 < largest < 1e9 else np.ldexp(w, -np.frexp(largest)[1])


def _groups(groups: Any) -> Codes:
    name = describe(groups, "groups")
    cells = flat(cells_of(groups, name), name)
    if cells.dtype.kind in "OUT":
        coded = Coded.of(cells, groups, name)
        coded.refuse_missing()
        coded.refuse_respelled()
        return coded.codes
    for first in np.flatnonzero(cells != cells)[:1]:
        refuse(None, name, locate(index_of(groups), first, cells.shape))
    return _numbered(cells)


def _numbered(cells: Any) -> Codes:
    """Number the distinct values in order of appearance, so that their spelling has no effect."""
    _, first, codes = np.unique(cells, return_index=True, return_inverse=True)
    return first.argsort().argsort()[codes]
