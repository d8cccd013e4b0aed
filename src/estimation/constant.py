"""The constant model, ŷ = θ."""

from dataclasses import dataclass
from math import isfinite
from typing import Any

import numpy as np

from estimation._exact.means import midpoint
from estimation._tables import Array, check_data
from estimation.average_losses import mean_loss, mean_residual_loss
from estimation.fits import show
from estimation.loss import Loss, LossFunction, as_loss
from estimation.losses import Squared
from estimation.model_fit import ModelFit


@dataclass(frozen=True, eq=False, repr=False)
class ConstantFit(ModelFit):
    """The best constant for some data, as ``fit_constant`` returns it.

    Attributes
    ----------
    theta
        The best constant. If a whole interval is best, this is its midpoint.
    minimizers
        The least and the greatest best constant, equal if there is only one. If separate
        valleys tie, under a loss that is not convex, these are the ends of the first.
    loss
        The loss that was minimized.
    average_loss
        Its average at ``theta``.
    certain
        Whether ``theta`` is known to be a minimizer, and not only the lowest point found.
    residuals
        Each observation less ``theta``, in a Series if y was one, and otherwise in an array.

    Examples
    --------
    >>> from estimation import Absolute
    >>> fit_constant([5, 10, 30, 40], Absolute())
    Constant model, absolute loss, n = 4
      theta         20
      minimizers    10 to 30
      average loss  13.75
      RMSE          14.36141
    """

    theta: float
    minimizers: tuple[float, float]

    def _predict(self, X: Array) -> Array:
        return np.full(len(X), self.theta)

    def _title(self) -> str:
        return self._heading("Constant model")

    def _rows(self) -> list[tuple[str, float | str]]:
        low, high = self.minimizers
        ties = [("minimizers", f"{show(low)} to {show(high)}")] if low < high else []
        return [("theta", self.theta), *ties, *super()._rows()]


def fit_constant(
    y: Any, loss: LossFunction = Squared(), *, weights: Any = None, groups: Any = None
) -> ConstantFit:
    r"""Return the constant with the least average loss.

    .. math:: \hat\theta = \arg\min_\theta \frac{1}{n} \sum_{i=1}^n L(y_i, \theta)

    The package's convex losses are solved exactly (``mean-minimizes-mse``,
    ``median-minimizes-mae``, ``huber-balance``, ``quantile-minimizes-pinball``). Any other loss is
    minimized by a search of every valley that the data suggest.

    Parameters
    ----------
    y
        The observations.
    loss
        One of the package's losses, or any elementwise function ``loss(y, y_hat)``.
    weights
        How much each row counts, if not all alike. The average is then Σ wL / Σ w.
    groups
        A label for each row, if rows with one label are not independent. It leaves θ alone, and
        is used by ``summary``.

    Examples
    --------
    >>> drinks = [20, 21, 22, 29, 33]
    >>> fit_constant(drinks).theta
    25.0
    >>> fit_constant(drinks, lambda y, y_hat: abs(y - y_hat)).theta
    22.0
    """
    known = as_loss(loss)
    data = check_data(None, y, weights, groups, known)
    minimizers = known.minimizers(data.y, data.weights)
    theta = _middle(*minimizers)
    e = data.y - theta
    if known.residual_only:
        average = mean_residual_loss(known, e, data.weights)
    else:
        average = mean_loss(known, data.y, theta, data.weights)
    return ConstantFit(
        loss=loss,
        residuals=data.label(e, data.removed.y - theta if data.removed else 0),
        average_loss=average,
        weights=data.row_weights,
        certain=known.convex,
        _data=data,
        theta=theta,
        minimizers=minimizers,
    )


def best_constant(y: Array, loss: Loss, weights: Array | None = None) -> float:
    """Return the θ of ``fit_constant`` alone, for checked data."""
    return _middle(*loss.minimizers(y, weights))


def _middle(low: float, high: float) -> float:
    """Return the midpoint, or the finite end of a half-line, which a one-sided loss gives."""
    ends = [end for end in (low, high) if isfinite(end)]
    if not ends:
        raise ValueError("Every constant has the same average loss. Make the loss use y_hat.")
    return midpoint(ends[0], ends[-1])
