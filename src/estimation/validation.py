"""Cross-validation: judge a model on rows that it was not fitted to."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from estimation._tables import Column, labeled
from estimation._tables.numeric import Array, as_count
from estimation.averages import mean_loss
from estimation.fits import Fit
from estimation.loss import as_loss
from estimation.losses import LossFunction, Squared
from estimation.refitting import Model, model_of


@dataclass(frozen=True, eq=False, repr=False)
class Validation(Fit):
    """Held-out predictions and their score, from ``cross_validate`` or ``leave_one_out``.

    Attributes
    ----------
    predictions
        Each row's prediction by a fit that did not see it, in the data's order.
    residuals
        Each observation less that prediction. Both are Series if y was one.
    loss
        The loss that judged the predictions.
    average_loss
        Its average over all the rows.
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

    def _title(self) -> str:
        return self._heading(f"Cross-validation in {self.folds} folds")


def cross_validate(
    X: Any,
    y: Any,
    loss: LossFunction = Squared(),
    folds: int = 5,
    seed: int = 0,
    intercept: bool = True,
    score: LossFunction | None = None,
) -> Validation:
    r"""Shuffle the rows into folds, and predict each fold from a fit to the others.

    .. math:: \frac{1}{n} \sum_{i=1}^n L\bigl(y_i, \hat y_i^{(-k(i))}\bigr)

    Here :math:`k(i)` is the fold of row :math:`i`. The folds depend only on n and the seed, so
    models that are given the same seed are compared on the same folds.

    Parameters
    ----------
    X
        The features, as for ``fit_linear``, or None for the constant model.
    y
        The observations.
    loss
        The loss that each fit minimizes.
    folds
        The number of folds, from 2 to n. Their sizes differ by at most one.
    seed
        A whole number that fixes the shuffle.
    intercept
        Whether a linear model has the term θ₀.
    score
        The loss that judges the predictions, if it is not ``loss``.

    Examples
    --------
    >>> from estimation import datasets
    >>> tips = datasets.tips()
    >>> line = cross_validate(tips["total_bill"], tips["pct_tip"])
    >>> line.average_loss < cross_validate(None, tips["pct_tip"]).average_loss
    True
    """
    model = model_of(X, y, loss, intercept)
    folds = as_count(folds, "folds", least=2, most=model.n)
    rng = np.random.default_rng(as_count(seed, "seed"))
    predictions = np.empty(model.n)
    for fold in np.array_split(rng.permutation(model.n), folds):
        held_out = np.sort(fold)
        predictions[held_out] = model.predict_without(held_out)
    return _judge(model, predictions, score, folds)


def leave_one_out(
    X: Any,
    y: Any,
    loss: LossFunction = Squared(),
    intercept: bool = True,
    score: LossFunction | None = None,
) -> Validation:
    r"""Predict each row from a fit to all the others.

    Least squares needs only one fit, because its held-out residual is
    :math:`e_i / (1 - h_{ii})` (``leave-one-out``). A row of leverage 1 is refused. Under any other
    loss a linear model is fitted n times.

    Parameters
    ----------
    X, y, loss, intercept, score
        As for ``cross_validate``.

    Examples
    --------
    >>> leave_one_out(None, [1, 2, 6]).predictions
    array([4. , 3.5, 1.5])
    """
    model = model_of(X, y, loss, intercept)
    return _judge(model, model.predict_each_left_out(), score, model.n)


def _judge(model: Model, predictions: Array, score: LossFunction | None, folds: int) -> Validation:
    loss = as_loss(model.loss if score is None else score, "score")
    return Validation(
        loss=loss,
        residuals=labeled(model.y - predictions, model.index),
        average_loss=mean_loss(loss, model.y, predictions),
        predictions=labeled(predictions, model.index),
        folds=folds,
    )
