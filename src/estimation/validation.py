"""Cross-validation: judge a model on rows that it was not fitted to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from estimation._inference.folds import Fold, folds_of
from estimation._inference.held_out import HeldOut
from estimation._inference.model import Model, check_model, check_rowwise
from estimation._inference.progress import progress
from estimation._inference.shortcuts import shortcut_for
from estimation._tables import Array, Column
from estimation.average_losses import mean_loss
from estimation.fits import Fit, Summary, show
from estimation.intervals import Intervals
from estimation.loss import LossFunction, as_loss
from estimation.losses import Squared


def cross_validate(
    X: Any,
    y: Any,
    loss: LossFunction = Squared(),
    folds: Any = 5,
    seed: int = 0,
    intercept: bool = True,
    score: LossFunction | None = None,
    *,
    weights: Any = None,
    groups: Any = None,
    ridge: float = 0.0,
) -> "Validation":
    r"""Shuffle the rows into folds, and predict each fold from a fit to the others.

    .. math:: \frac{1}{n} \sum_{i=1}^n L\bigl(y_i, \hat y_i^{(-k(i))}\bigr)

    Here :math:`k(i)` is the fold of row :math:`i`. The folds depend only on the rows, the groups
    and the seed, so models that are given the same ones are compared on the same folds.

    A row whose category is missing from the other folds is predicted by a fit without that
    feature, and the result prints the number of such predictions.

    Parameters
    ----------
    X
        The features, as for ``fit_linear``, or None for the constant model.
    y
        The observations.
    loss
        The loss that each fit minimizes.
    folds
        The number of folds, from 2 to n. Or any scikit-learn splitter, such as ``TimeSeriesSplit``
        for rows in time order. Or a list of pairs (train, test), each of row positions or a mask.
    seed
        A whole number that fixes the shuffle.
    intercept, ridge
        As for ``fit_linear``. The penalty is no part of the score.
    score
        The loss that judges the predictions, if it is not ``loss``.
    weights
        A weight for each row, in the fits and in the score.
    groups
        A label for each row, if rows that share one are not independent. Whole groups are dealt
        into the folds, and standard errors count groups.

    Examples
    --------
    >>> from estimation import datasets
    >>> tips = datasets.tips()
    >>> line = cross_validate(tips["total_bill"], tips["pct_tip"])
    >>> line.average_loss < cross_validate(None, tips["pct_tip"]).average_loss
    True
    """
    model = check_model(X, y, loss, intercept, weights, groups, ridge)
    tested = hold_out(model, folds_of(folds, model, seed, groups))
    return _judged(tested, loss if score is None else score)


def hold_out(model: Model, folds: Sequence[Fold]) -> HeldOut:
    """Predict each fold's test rows from a fit to its training rows."""
    shortcut = shortcut_for(model)
    predictions, unseen = [], 0
    for fold in progress(folds, "Cross-validation"):
        predicted = shortcut.predict(fold) if shortcut else None
        if predicted is None:  # There is no quicker way to the same numbers.
            fit = model.fit(fold.train)
            predicted = fit.predict(fold.test)
            unseen += fit.unseen
        predictions.append(predicted)
    return HeldOut.of(model, folds, predictions, unseen)


def leave_one_out(
    X: Any,
    y: Any,
    loss: LossFunction = Squared(),
    intercept: bool = True,
    score: LossFunction | None = None,
    *,
    weights: Any = None,
    groups: Any = None,
    ridge: float = 0.0,
) -> "Validation":
    r"""Predict each row, or each group, from a fit to all the others.

    Least squares needs only one fit, because its held-out residual is
    :math:`e_i / (1 - h_{ii})` (``leave-one-out``). A row of leverage 1 is refused, unless it is
    alone in its category. Under any other loss a linear model is fitted n times.

    Parameters
    ----------
    X, y, loss, intercept, score, weights, groups, ridge
        As for ``cross_validate``.

    Examples
    --------
    >>> leave_one_out(None, [1, 2, 6]).predictions
    array([4. , 3.5, 1.5])
    """
    model = check_model(X, y, loss, intercept, weights, groups, ridge)
    return _judged(hold_out_each(model), loss if score is None else score)


def hold_out_each(model: Model) -> HeldOut:
    """Make each row or group a fold. Refit only for those that no formula can answer for."""
    if model.data.groups is not None:
        return hold_out(model, [Fold(model.n, rows) for rows in model.members])
    shortcut, rows = shortcut_for(model), np.arange(model.n)
    predictions = shortcut.each_left_out() if shortcut else np.full(model.n, np.nan)
    rest = hold_out(model, [Fold(model.n, row) for row in np.argwhere(np.isnan(predictions))])
    predictions[rest.rows] = rest.predictions
    return HeldOut(model, rows, predictions, np.ones_like(rows), rest.unseen)


@dataclass(frozen=True, eq=False, repr=False)
class Validation(Fit):
    """Held-out predictions and their score, from ``cross_validate`` or ``leave_one_out``.

    Attributes
    ----------
    predictions
        Each row's prediction by a fit that did not see it, in the data's order. It is NaN for a
        row that no fold tests, and the mean of its predictions for one that several do.
    residuals
        Each observation less that prediction. Both are Series if y was one.
    loss
        The loss that judged the predictions.
    average_loss
        Its average over all the predictions that were made.
    folds
        The number of folds.

    Examples
    --------
    >>> leave_one_out(None, [1, 2, 6])
    Cross-validation in 3 folds, squared loss, n = 3
      average loss  10.5
      RMSE          3.24037
    """

    predictions: Column
    folds: int
    _tested: HeldOut

    @property
    def _losses(self) -> Array:
        return self._tested.losses(self.loss)

    @property
    def rmse(self) -> float:
        """The root mean squared error of all the predictions, in the units of y."""
        return self._tested.rmse()

    @property
    def standard_error(self) -> float:
        """The approximate standard error of ``average_loss``. To compare two, use ``compare``."""
        return float(Intervals(self._tested.mean_of(self._losses)).standard_error[0])

    def compare(self, other: "Validation") -> "Comparison":
        """Return this average loss less another's, with the standard error of that difference.

        Both must have the same y, folds, weights, groups and score. A row that is hard for one
        model is usually hard for the other, so the losses are subtracted row by row.

        Examples
        --------
        >>> from estimation import datasets
        >>> tips = datasets.tips()
        >>> line = leave_one_out(tips["total_bill"], tips["pct_tip"])
        >>> gain = leave_one_out(None, tips["pct_tip"]).compare(line)
        >>> round(gain.difference, 2), round(gain.standard_error, 2)
        (3.86, 1.76)
        """
        if not isinstance(other, Validation):
            raise ValueError("compare takes another result of cross_validate or leave_one_out.")
        self._tested.check_paired(other._tested)
        if not np.array_equal(other._tested.losses(self.loss), other._losses):
            raise ValueError(
                "The two validations are scored by different losses. Give both the same score=."
            )
        return Comparison(self._tested.mean_of(self._losses - other._losses))

    def _title(self) -> str:
        return self._heading(f"Cross-validation in {self.folds} fold{'s' * (self.folds > 1)}")

    def _rows(self) -> list[tuple[str, float | str]]:
        return [*super()._rows(), *self._tested.remarks()]


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Summary):
    """The difference between two held-out losses, as ``Validation.compare`` returns it.

    Its standard error is approximate. It treats the rows, or the groups, as independent, although
    their predictions come from fits that share data.
    """

    _mean: Model  # the constant model, for the differences between the rows' losses

    @property
    def difference(self) -> float:
        """The first average loss less the second. It is negative if the first model is better."""
        return float(self._mean.theta[0])

    @property
    def standard_error(self) -> float:
        """The standard error of the mean of the paired differences."""
        return float(Intervals(self._mean).standard_error[0])

    def interval(self, level: float = 0.95) -> tuple[float, float]:
        """Return an approximate confidence interval for the difference."""
        low, high = Intervals(self._mean, level).ends[:, 0].tolist()
        return low, high

    def _title(self) -> str:
        unit = "row" if self._mean.data.groups is None else "group"
        return f"Held-out loss, first less second, from {self._mean.units} {unit}s"

    def _rows(self) -> list[tuple[str, float | str]]:
        return [
            ("difference", self.difference),
            ("standard error", self.standard_error),
            ("95% interval", " to ".join(map(show, self.interval()))),
        ]


def _judged(tested: HeldOut, score: LossFunction) -> Validation:
    data, loss = tested.model.data, as_loss(score, "score")
    if loss is not tested.model.loss:
        loss.check(data.y, data.y, "y")
        check_rowwise(loss, data.y)
    weights = np.ones(len(data.y)) if data.weights is None else data.weights
    predictions = tested.by_row(tested.predictions)
    return Validation(
        loss=score,
        residuals=data.label(data.y - predictions),
        average_loss=mean_loss(loss, tested.y, tested.predictions, tested.weights),
        predictions=data.label(predictions),
        folds=len(tested.sizes),
        _tested=tested,
        weights=None if data.weights is None and data.kept is None else data.spread(weights, 0),
    )
