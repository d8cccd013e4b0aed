"""A linear model, refitted."""

from functools import cached_property

import numpy as np

from estimation._exact.basis import Basis
from estimation._exact.design import Design
from estimation._exact.solve import Solution, solve
from estimation._tables import Array, Data
from estimation.losses import LossFunction
from estimation.refitting.model import Model, Rows

# A shortcut that divides by less than this, or cancels to less than this share, loses digits.
SHORTCUT_LIMIT = 1e-4


class LinearModel(Model):
    def __init__(self, data: Data, loss: LossFunction, intercept: bool) -> None:
        super().__init__(data.y, data.index, loss)
        self.data, self.names = data, list(data.columns.coefficients)
        self.intercept = bool(intercept)
        self.design = Design(data.X, self.intercept, data.columns.eps)
        self.basis = Basis(self.design)

    def label(self, estimates: Array) -> object:
        import pandas as pd

        return pd.DataFrame(estimates, columns=self.names)

    def predict_without(self, rows: Rows) -> Array:
        left_out = "one of the folds"
        if len(rows) == 1:
            left_out = f"the row{self.data.place(int(rows[0]))}"
        fit = self._fit(np.delete(np.arange(self.n), rows), f"without {left_out}")
        return fit.plane.predict(self.data.X[rows])

    def refit(self, resamples: Rows) -> Array:
        return np.array([self._fit(rows, "to every resample").theta for rows in resamples])

    def _fit(self, rows: Rows, selection: str) -> Solution:
        try:
            design = Design(self.data.X[rows], self.intercept, self.data.columns.eps)
            Basis(design)
        except ValueError as error:
            cause = str(error).partition(". ")[0]  # Its remedy is meant for the whole data set.
            raise ValueError(
                f"The model can be fitted to all the rows, but not {selection}. A coefficient "
                "rests on too few rows, as with a rare indicator or a row of leverage 1. Merge "
                f"rare groups, or drop the column. In the rows that were left: {cause}."
            ) from None
        return solve(design, self.y[rows], self.loss)


class LeastSquaresModel(LinearModel):
    """Least squares on a selection of the rows is a small correction to the fit to them all.

    The correction solves the normal equations (``normal-equations``) for the residuals, in the
    design's orthonormal basis. Where that would lose digits, the model is fitted afresh.
    """

    @cached_property
    def _whole(self) -> Solution:
        return solve(self.design, self.y, self.loss)

    @cached_property
    def _gram(self) -> Array:
        """The identity, but for rounding in the basis."""
        return self.basis.vectors @ self.basis.vectors.T

    def predict_without(self, rows: Rows) -> Array:
        basis, e = self.basis.vectors.take(rows, axis=1), self._whole.residuals.take(rows)
        kept = self._gram - basis @ basis.T
        if np.linalg.eigvalsh(kept)[0] > SHORTCUT_LIMIT:
            change = np.linalg.solve(kept, basis @ e) @ basis
            predictions: Array = self._whole.fitted[rows] - change
            if np.abs(predictions).max() >= SHORTCUT_LIMIT * np.abs(change).max():
                return predictions
        return super().predict_without(rows)

    def predict_each_left_out(self) -> Array:
        h = self.basis.leverage()
        # The held-out residual is e / (1 − h), which is e plus this (``leave-one-out``).
        change = self._whole.residuals * h / np.maximum(1 - h, SHORTCUT_LIMIT)
        predictions = self._whole.fitted - change
        cancelled = np.abs(predictions) < SHORTCUT_LIMIT * np.abs(change)
        for row in np.argwhere(cancelled | (1 - h < SHORTCUT_LIMIT)):
            predictions[row] = super().predict_without(row)
        return predictions

    @cached_property
    def _table(self) -> Array:
        """The basis and then the residuals, with a row for each observation."""
        return np.ascontiguousarray(np.vstack([self.basis.vectors, self._whole.residuals]).T)

    @cached_property
    def _theta_of_basis(self) -> Array:
        return np.array([solve(self.design, row, self.loss).theta for row in self.basis.vectors])

    def refit(self, resamples: Rows) -> Array:
        rows = self._table.take(resamples, axis=0)
        sums = rows[:, :, :-1].mT @ rows
        gram, pull = sums[:, :, :-1], sums[:, :, -1:]
        unsafe = np.linalg.eigvalsh(gram)[:, 0] < SHORTCUT_LIMIT
        gram[unsafe] = np.eye(gram.shape[1])
        change = np.linalg.solve(gram, pull)[:, :, 0] @ self._theta_of_basis
        estimates: Array = self._whole.theta + change
        unsafe |= (np.abs(estimates) < SHORTCUT_LIMIT * np.abs(change)).all(axis=1)
        if unsafe.any():
            estimates[unsafe] = super().refit(resamples[unsafe])
        return estimates
