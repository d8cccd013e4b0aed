"""The record of a cross-validation: which rows were tested, and what was predicted for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from estimation._exact.means import root_mean_square
from estimation._inference.folds import Fold
from estimation._inference.model import Model
from estimation._inference.refit import Rows
from estimation._tables import Array, check_data
from estimation.loss import LossFunction, as_loss
from estimation.losses import Squared


@dataclass(frozen=True, eq=False)
class HeldOut:
    """One entry for each prediction made. A row may have none, or several."""

    model: Model
    rows: Rows
    predictions: Array
    sizes: Rows  # how many of the entries each fold made, in order
    unseen: int  # how many predictions were for a category that the fit had not seen

    @classmethod
    def of(
        cls, model: Model, folds: Sequence[Fold], predictions: list[Array], unseen: int
    ) -> "HeldOut":
        sizes = np.array([len(fold.test) for fold in folds], dtype=np.intp)
        rows = np.concatenate([sizes[:0], *(fold.test for fold in folds)])
        return cls(model, rows, np.concatenate([np.empty(0), *predictions]), sizes, unseen)

    @cached_property
    def y(self) -> Array:
        return self.model.data.y[self.rows]

    @cached_property
    def weights(self) -> Array | None:
        return self.model.weights(self.rows)

    @cached_property
    def counts(self) -> Rows:
        """How often each row was tested."""
        return np.bincount(self.rows, minlength=self.model.n)

    def by_row(self, values: Array) -> Array:
        """Return the mean of each row's entries, or NaN if it has none."""
        with np.errstate(invalid="ignore"):
            return np.bincount(self.rows, values, self.model.n) / self.counts

    def losses(self, loss: LossFunction) -> Array:
        return as_loss(loss).evaluate(self.y, self.predictions)

    def rmse(self) -> float:
        e, weights = self.y - self.predictions, self.weights
        return root_mean_square(e if weights is None else e * np.sqrt(weights / weights.mean()))

    def mean_of(self, losses: Array) -> Model:
        """Return the constant model whose estimate is the mean of these, one for each entry.

        A row's entries are averaged first, since they are not independent of each other.
        """
        if not np.isfinite(losses).all():
            raise ValueError("A held-out loss is infinite, so the average has no standard error.")
        data, rows = self.model.data, np.flatnonzero(self.counts)
        weights = self.counts[rows] * (1.0 if data.weights is None else data.weights[rows])
        groups = None if data.groups is None else data.groups[rows]
        return Model(check_data(None, self.by_row(losses)[rows], weights, groups), Squared())

    def check_paired(self, other: "HeldOut") -> None:
        """Refuse to compare with a validation that was not put to the same test."""
        mine, theirs = self.model.data, other.model.data
        for name, first, second in [
            ("folds", self.rows, other.rows),
            ("folds", self.sizes, other.sizes),
            ("observations", self.y, other.y),
            ("weights", _shares(self.weights), _shares(other.weights)),
            ("groups", mine.groups, theirs.groups),
        ]:
            if not np.array_equal(np.asarray(first), np.asarray(second)):
                raise ValueError(
                    f"The two validations have different {name}, so their losses cannot be "
                    "paired. Give both the same y, folds, seed, weights and groups."
                )

    def remarks(self) -> list[tuple[str, float | str]]:
        """Return the lines that tell a reader of anything unusual about the test."""
        lines: list[tuple[str, float | str]] = []
        if (self.counts != 1).any():
            tests = f"{np.count_nonzero(self.counts)} rows, in {len(self.rows)} predictions"
            lines.append(("tested", tests))
        if self.unseen:
            rows = f"{self.unseen} prediction{'s' * (self.unseen > 1)}"
            lines.append(("rare category", f"{rows} made without it, as the other rows lack it"))
        return lines


def _shares(weights: Array | None) -> Array | None:
    return None if weights is None else (weights / weights.max()).astype(np.float32)
