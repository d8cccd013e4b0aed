"""The constant model, ŷ = θ."""

from dataclasses import dataclass
from math import isfinite
from typing import Any

from estimation._exact.arithmetic import midpoint
from estimation._exact.numerical import constant_minimizers
from estimation._tables.inputs import check_column, index_of, labelled
from estimation._tables.numeric import Array
from estimation.averages import mean_loss, mean_residual_loss
from estimation.fits import Fit, show
from estimation.losses import Loss, LossFunction, Squared


@dataclass(frozen=True, eq=False, repr=False)
class ConstantFit(Fit):
    """The best constant for some data, as ``fit_constant`` returns it.

    Attributes
    ----------
    theta
        The best constant. If a whole interval is best, this is its midpoint.
    minimizers
        The least and the greatest best constant, equal if there is only one.
    loss
        The loss that was minimized.
    average_loss
        Its average at ``theta``.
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

    def _title(self) -> str:
        return self._heading("Constant model")

    def _rows(self) -> list[tuple[str, float | str]]:
        low, high = self.minimizers
        ties = [("minimizers", f"{show(low)} to {show(high)}")] if low < high else []
        return [("theta", self.theta), *ties, *super()._rows()]


def fit_constant(y: Any, loss: LossFunction = Squared()) -> ConstantFit:
    r"""Return the constant with the least average loss.

    .. math:: \hat\theta = \arg\min_\theta \frac{1}{n} \sum_{i=1}^n L(y_i, \theta)

    The package's losses are solved exactly (``mean-minimizes-mse``, ``median-minimizes-mae``,
    ``huber-balance``, ``quantile-minimizes-pinball``). A plain function is minimized
    numerically: to the global minimum if it is convex, and otherwise to a local one.

    Parameters
    ----------
    y
        The observations.
    loss
        One of the package's losses, or any elementwise function ``loss(y, y_hat)``.

    Examples
    --------
    >>> drinks = [20, 21, 22, 29, 33]
    >>> fit_constant(drinks).theta
    25.0
    >>> fit_constant(drinks, lambda y, y_hat: abs(y - y_hat)).theta
    22.0
    """
    data = check_column(y)
    minimizers = _minimizers(data, loss)
    theta = _middle(*minimizers)
    e = data - theta
    average = (
        mean_residual_loss(loss, e) if isinstance(loss, Loss) else mean_loss(loss, data, theta)
    )
    return ConstantFit(loss, labelled(e, index_of(y)), average, theta, minimizers)


def best_constant(y: Array, loss: LossFunction) -> float:
    """Return the θ of ``fit_constant`` alone, for checked data."""
    return _middle(*_minimizers(y, loss))


def _minimizers(y: Array, loss: LossFunction) -> tuple[float, float]:
    return loss.minimizers(y) if isinstance(loss, Loss) else constant_minimizers(y, loss)


def _middle(low: float, high: float) -> float:
    """Return the midpoint, or the finite end of a half-line, which a one-sided loss gives."""
    ends = [end for end in (low, high) if isfinite(end)]
    if not ends:
        raise ValueError("Every constant has the same average loss. Make the loss use y_hat.")
    return midpoint(ends[0], ends[-1])
