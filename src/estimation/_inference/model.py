"""A model tied to its data, so that it can be fitted again to any selection of the rows."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from estimation._exact.search.objective import is_portable
from estimation._exact.solve import Solution, solve
from estimation._inference.refit import ConstantRefit, LinearRefit, Rows
from estimation._tables import Array, Data, as_positive, check_data, explained
from estimation.loss import Loss, as_loss


@dataclass(frozen=True, eq=False)
class Model:
    """Checked data, a loss and a penalty. The constant model has no columns in X."""

    data: Data
    loss: Loss
    ridge: float = 0.0
    solved: Solution | None = None  # the fit to all the rows, if it is already known

    @property
    def X(self) -> Array:
        return self.data.X

    @property
    def n(self) -> int:
        return len(self.data.y)

    @property
    def units(self) -> int:
        """The number of independent observations: the groups, or else the rows."""
        return self.n if self.data.groups is None else len(self.members)

    @cached_property
    def members(self) -> list[Rows]:
        """The rows of each group."""
        groups = self.data.groups
        assert groups is not None
        return np.split(groups.argsort(kind="stable"), np.bincount(groups).cumsum()[:-1])

    def rows_of(self, units: Rows) -> Rows:
        """Return the rows of these groups. Without groups, each row is its own."""
        if self.data.groups is None:
            return units
        return np.concatenate([self.members[unit] for unit in units])

    def weights(self, rows: Rows) -> Array | None:
        return None if self.data.weights is None else self.data.weights[rows]

    @cached_property
    def solution(self) -> Solution:
        """The linear model's fit to all the rows."""
        with explained(self.data.columns):
            data = self.data
            return self.solved or solve(data.design, data.y, self.loss, data.weights, self.ridge)

    @cached_property
    def theta(self) -> Array:
        """The estimate from all the rows."""
        return self.solution.theta if self.X.size else np.array([self.constant(np.arange(self.n))])

    def constant(self, rows: Rows) -> float:
        """Return the best constant for these rows."""
        from estimation.constant import best_constant  # which imports this module

        return best_constant(self.data.y[rows], self.loss, self.weights(rows))

    @property
    def fitted(self) -> Array:
        """The linear part of each row's prediction, before any link."""
        return self.solution.fitted if self.X.size else np.full(self.n, self.theta[0])

    @property
    def residuals(self) -> Array:
        return self.solution.residuals if self.X.size else self.data.y - self.theta[0]

    def fit(self, rows: Rows) -> ConstantRefit | LinearRefit:
        """Fit the model to these rows, which may repeat."""
        if self.X.size:
            return LinearRefit(self, rows, list(range(self.X.shape[1])), self.data.intercept)
        return ConstantRefit(self, rows)


def check_model(
    X: Any, y: Any, loss: Any, intercept: Any, weights: Any, groups: Any, ridge: Any
) -> Model:
    """Check the arguments of a function that refits a model."""
    loss, ridge = as_loss(loss), as_positive(ridge, "ridge", or_zero=True)
    data = check_data(X, y, weights, groups, loss, intercept)
    model = Model(data, loss, 0.0 if X is None else ridge)  # The intercept is never penalized.
    if model.n < 2:
        raise ValueError("Resampling needs at least two observations, but y has one.")
    if model.units < 2:
        raise ValueError("Resampling needs at least two groups, but every row is in the same one.")
    check_rowwise(loss, model.data.y)
    return model


def check_rowwise(loss: Loss, y: Array) -> None:
    """Refuse a loss that holds data of its own for each row, which would not move with the rows."""
    if loss.for_probabilities or (loss.residual_only and is_portable(loss, y)):
        return
    guess = y.mean() + np.sin(np.arange(len(y))) * np.ptp(y) / 10
    with np.errstate(all="ignore"):
        values = loss.evaluate(y, guess)
        with suppress(ValueError, IndexError):
            loss.evaluate(y[1:], guess[1:])
            moved = loss.evaluate(np.roll(y, 1), np.roll(guess, 1))
            if np.allclose(moved, np.roll(values, 1), rtol=1e-9, atol=0, equal_nan=True):
                return
    raise ValueError(
        "The loss holds data of its own for each row, such as weights, which cannot follow the "
        "rows into a fold or a resample. It must work elementwise, on y and y_hat alone. "
        "Pass weights as weights=."
    )
