"""Turn a number of folds, a splitter or a list of splits into rows to train and to test on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from estimation._inference.model import Model
from estimation._inference.refit import Rows
from estimation._tables import as_count


@dataclass(frozen=True, eq=False)
class Fold:
    """The rows to test on, out of n, and those to train on if they are not all the others."""

    n: int
    test: Rows
    given: Rows | None = None

    @property
    def train(self) -> Rows:
        return np.delete(np.arange(self.n), self.test) if self.given is None else self.given


def folds_of(folds: Any, model: Model, seed: Any, groups: Any) -> Sequence[Fold]:
    """Read the argument ``folds``. A splitter is given the groups as the user wrote them."""
    rng = np.random.default_rng(as_count(seed, "seed"))
    data = model.data
    if isinstance(folds, type):
        raise ValueError(f"folds is the class {folds.__name__}. Call it: {folds.__name__}(...).")
    if hasattr(folds, "split") and not isinstance(folds, str):
        X, y = data.X, data.y
        if data.removed is not None:
            order = np.argsort(np.r_[data.kept, data.removed.kept])
            X, y = np.r_[X, data.removed.X][order], np.r_[y, data.removed.y][order]
        labels = None if groups is None else np.asarray(groups).ravel()
        folds = folds.split(X if X.size else np.ones((len(y), 1)), y, labels)
    elif isinstance(folds, str) or not isinstance(folds, Iterable):
        name = "folds" if groups is None else f"folds, for {model.units} groups,"
        return shuffled(model, as_count(folds, name, least=2, most=model.units), rng)
    given = _Splits(model)
    found = [fold for fold in map(given.read, folds) if len(fold.test)]
    if not found:
        raise ValueError("folds has no rows to test on. A generator can be used only once.")
    return found


def shuffled(model: Model, count: int, rng: np.random.Generator) -> list[Fold]:
    """Deal the rows, or whole groups, into folds."""
    hands = np.array_split(rng.permutation(model.units).astype(np.intp), count)
    return [Fold(model.n, np.sort(model.rows_of(hand))) for hand in hands]


@dataclass
class _Splits:
    """Checks the user's splits, whose positions count the rows of weight zero too."""

    model: Model

    @cached_property
    def positions(self) -> Rows:
        """The place of each of the user's rows among the model's, or −1."""
        return self.model.data.spread(np.arange(self.model.n, dtype=float), -1).astype(np.intp)

    def read(self, split: Any) -> Fold:
        if not isinstance(split, Iterable) or len(split := tuple(split)) != 2:
            raise ValueError(
                "folds must be a number, a scikit-learn splitter, or a list of pairs (train, "
                "test) of row positions. To name each row's group, use groups=."
            )
        (train, test), data = map(self._rows, split), self.model.data
        if not len(train):
            raise ValueError("One of the folds has no rows to train on.")
        trained = np.bincount(train, minlength=self.model.n)
        for row in test[trained[test] > 0][:1]:
            raise ValueError(
                f"One of the folds both trains and tests on the row{data.place(int(row))}. "
                "A row that the fit has seen is no test."
            )
        if data.groups is not None:
            for row in test[np.isin(data.groups[test], data.groups[train])][:1]:
                raise ValueError(
                    f"One of the folds trains on the group of the row{data.place(int(row))}, and "
                    "tests on that row. Keep groups whole, as GroupKFold or a number of folds "
                    "does, or leave out groups=."
                )
        trained[test] += 1
        complement = len(train) + len(test) == self.model.n and (trained == 1).all()
        return Fold(self.model.n, np.sort(test), None if complement else np.sort(train))

    def _rows(self, given: Any) -> Rows:
        rows, n = np.asarray(given), len(self.positions)
        if rows.dtype == bool and rows.shape == (n,):
            rows = np.flatnonzero(rows)
        whole = rows.dtype.kind in "iu" and ((rows >= 0) & (rows < n)).all()
        if rows.ndim != 1 or not (whole or rows.size == 0):
            raise ValueError(
                f"Each train and test in folds must hold row positions, from 0 to {n - 1}, or "
                f"one True or False for each of the {n} rows. Labels of an index will not do."
            )
        rows = self.positions[rows.astype(np.intp)]
        return rows[rows >= 0]
