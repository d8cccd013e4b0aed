"""A fit to some of a model's rows, which may lack a rare category."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from estimation._exact.design import Design
from estimation._exact.errors import Collinear, NoMinimum, Separated, TooFewRows
from estimation._exact.solve import Solution, solve
from estimation._tables import Array
from estimation.losses import Squared

if TYPE_CHECKING:
    from estimation._inference.model import Model

Rows = NDArray[np.intp]


@dataclass
class ConstantRefit:
    """The best constant for some rows."""

    model: "Model"
    rows: Rows
    unseen: int = 0

    @property
    def theta(self) -> Array:
        """The constant, or NaN if the loss has no minimum on these rows."""
        try:
            return np.array([self.model.constant(self.rows)])
        except NoMinimum:
            _ = self.model.theta  # Raise if the fault lies with the whole table.
            return np.array([np.nan])

    def predict(self, test: Rows) -> Array:
        (theta,) = self.theta
        if np.isnan(theta):
            raise _refusal(self.model, test, "The loss then has no minimum.")
        return np.full(len(test), theta)


@dataclass
class LinearRefit:
    """A linear fit to some rows, which sheds the columns that are redundant in them.

    Attributes
    ----------
    ties
        For each shed column: its position, and then those of the columns that it is a linear
        function of. The intercept is column −1.
    unseen
        How many rows ``predict`` was given whose category these rows lack.
    """

    model: "Model"
    rows: Rows
    columns: list[int]
    intercept: bool
    ties: list[list[int]] = field(default_factory=list)
    unseen: int = 0

    @property
    def theta(self) -> Array:
        """The coefficients, with NaN for those that the rows do not determine."""
        first = int(self.intercept)
        theta = np.full(first + self.model.X.shape[1], np.nan)
        try:
            solution = self._solve()
        except (TooFewRows, NoMinimum):
            return theta
        theta[[0] * first + [j + first for j in self.columns]] = solution.theta
        theta[[j + first for tie in self.ties for j in tie]] = np.nan
        return theta

    def predict(self, test: Rows) -> Array:
        """Predict other rows. Those of an unseen category get a fit without that feature."""
        model, columns = self.model, list(self.columns)
        try:
            plane = self._solve().plane
        except TooFewRows:
            raise _refusal(self.model, test, "That leaves fewer rows than coefficients.") from None
        except NoMinimum:
            cause = "The loss then has no minimum, as when a line separates the outcomes."
            raise _refusal(
                self.model, test, f"{cause} Add a penalty, such as ridge=0.001."
            ) from None
        predictions = model.loss.link(plane.predict(self._table(test, self.columns)))
        sources, blamed = model.data.columns.sources, set()
        unseen = np.zeros(len(test), dtype=bool)
        for tie in self.ties:
            if (broken := self._breaks(tie, test)).any():
                unseen |= broken
                blamed |= {sources[j] for j in tie if j >= 0}
        if blamed:
            rest = [j for j in columns if sources[j] not in blamed]
            simpler = LinearRefit(model, self.rows, rest, intercept=True)
            predictions[unseen], self.unseen = simpler.predict(test[unseen]), int(unseen.sum())
        return predictions

    def _table(self, rows: Rows, columns: list[int]) -> Array:
        X = self.model.X[rows]
        return X if len(columns) == X.shape[1] else X[:, columns]

    def _solve(self) -> Solution:
        model, eps = self.model, self.model.data.columns.eps
        while True:
            X, y = self._table(self.rows, self.columns), model.data.y[self.rows]
            design = Design(X, self.intercept, [eps[j] for j in self.columns])
            try:
                return solve(design, y, model.loss, model.weights(self.rows), model.ridge)
            except (Collinear, TooFewRows, NoMinimum) as error:
                _ = model.theta  # Raise if the fault lies with the whole table.
                if not self._shed(error, X, y):
                    raise

    def _shed(self, error: ValueError, X: Array, y: Array) -> bool:
        """Remove the cause of an error, and say whether that could be done."""
        column_at = [-1] * self.intercept + self.columns
        ties = [[self.columns[j]] for j in np.flatnonzero(~X.any(axis=0))]
        if isinstance(error, Separated):
            return self._shed_rows([column_at[position] for position in error.columns], y)
        if isinstance(error, Collinear) and not ties:
            ties = [[column_at[position] for position in (error.column, *error.others)]]
        if len(ties) == len(column_at):
            raise TooFewRows(0, len(ties))
        self.ties += ties
        for tie in ties:
            self.columns.remove(tie[0])
        return bool(ties)

    def _shed_rows(self, blamed: list[int], y: Array) -> bool:
        """Leave out each category whose rows all have one outcome, which no finite θ fits best."""
        X, sources = self.model.X[self.rows], self.model.data.columns.sources
        marks = [j for j in blamed if j >= 0 and _is_indicator(X[:, j])]
        sets = [[j for j in marks if sources[j] == name] for name in {sources[j] for j in marks}]
        baselines = [~X[:, columns].any(axis=1) for columns in [marks, *sets]]
        kept = np.ones(len(y), dtype=bool)
        for members in [X[:, j] == 1 for j in marks] + baselines:
            if members.any() and np.ptp(y[members]) == 0:
                kept &= ~members
        self.rows = self.rows[kept]
        return bool(kept.any() and not kept.all())

    def _breaks(self, tie: list[int], test: Rows) -> NDArray[np.bool_]:
        """Say in which of these rows a shed column is not the function that it was of the rest."""
        shed, others = self.model.X[:, tie[0]], [j for j in tie[1:] if j >= 0]
        if len(tie) == 1:
            return np.asarray(shed[test] != 0)
        if not _is_indicator(shed):
            raise _refusal(
                self.model,
                test,
                f"The coefficient of {self.model.data.columns.names[tie[0]]!r} rests on too few "
                "rows, as with a row of leverage 1. Drop the column, or add rows where it varies.",
            )
        design = Design(self._table(self.rows, others), -1 in tie)
        function = solve(design, shed[self.rows], Squared()).plane
        return np.asarray(np.abs(function.predict(self._table(test, others)) - shed[test]) > 1e-6)


def _refusal(model: "Model", test: Rows, cause: str) -> ValueError:
    place = model.data.place(int(test[0]))
    left_out = f"the row{place}" if len(test) == 1 else "one of the folds"
    return ValueError(
        f"The model can be fitted to all the rows, but not without {left_out}. {cause}"
    )


def _is_indicator(column: Array) -> bool:
    return bool(((column == 0) | (column == 1)).all())
