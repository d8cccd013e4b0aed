"""Average loss: of given predictions, of the constant model at any θ, and of a grid of lines."""

from math import isnan
from typing import Any

import numpy as np

from estimation._exact import curves
from estimation._exact.means import mean
from estimation._exact.weighted_summaries import weighted_mean
from estimation._tables import Array, as_array, check_column, check_data, check_pair
from estimation.loss import Loss, LossFunction, as_loss
from estimation.losses import Squared

LARGEST_SURFACE = 100_000_000  # points, which take 800 MB


def average_loss(theta: Any, y: Any, loss: LossFunction = Squared(), *, weights: Any = None) -> Any:
    r"""Return the constant model's average loss (``average-loss``).

    .. math:: R(\theta) = \frac{1}{n} \sum_{i=1}^n L(y_i, \theta)

    Memory grows with the number of observations plus the number of θs, not with their product.

    Parameters
    ----------
    theta
        One constant, which gives a float, or an array of them, which gives an array.
    y
        The observations.
    loss
        One of the package's losses, or any elementwise function ``loss(y, y_hat)``.
    weights
        How much each observation counts, if not all alike. The average is then Σ wL / Σ w.

    Examples
    --------
    >>> from estimation import Absolute
    >>> average_loss(22, [20, 21, 22, 29, 33], Absolute())
    4.2
    >>> average_loss([22, 25], [20, 21, 22, 29, 33])
    array([35., 26.])
    """
    loss, thetas = as_loss(loss), as_array(theta, "theta")
    loss.check(theta, thetas, "theta")
    data = check_data(None, y, weights, loss=loss)
    if not thetas.ndim:
        return mean_loss(loss, data.y, float(thetas), data.weights)
    curve = curves.curve(loss, data.y, thetas.ravel()) if data.weights is None else None
    if curve is None:
        curve = np.array([mean_loss(loss, data.y, each, data.weights) for each in thetas.flat])
    return curve.reshape(thetas.shape)


def loss_surface(
    intercepts: Any, slopes: Any, x: Any, y: Any, loss: LossFunction = Squared()
) -> Array:
    r"""Return the average loss of every line on a grid.

    .. math:: R(\theta_0, \theta_1) = \frac{1}{n} \sum_{i=1}^n L(y_i, \theta_0 + \theta_1 x_i)

    The result has a row for each slope and a column for each intercept, as Matplotlib's
    ``contour(intercepts, slopes, surface)`` expects.

    Parameters
    ----------
    intercepts, slopes
        The values of θ₀ and of θ₁. The grid may have up to 10⁸ points.
    x, y
        The observations, one column each.
    loss
        One of the package's losses, or any elementwise function ``loss(y, y_hat)``.

    Examples
    --------
    >>> from estimation import Absolute
    >>> loss_surface([0, 1, 2], [1, 2], x=[1, 3], y=[3, 7], loss=Absolute())
    array([[3., 2., 1.],
           [1., 0., 1.]])
    """
    a, b = check_column(intercepts, "intercepts"), check_column(slopes, "slopes")
    if len(a) * len(b) > LARGEST_SURFACE:
        raise ValueError(
            f"A grid of {len(a):,} intercepts by {len(b):,} slopes is over the limit of "
            f"{LARGEST_SURFACE:,} points. Use fewer: 200 of each draw a smooth picture."
        )
    loss, (x, y) = as_loss(loss), check_pair(x, y)
    loss.check(y, y, "y")
    surface = curves.surface(loss, a, b, x, y)
    if surface is None:
        surface = np.array([[mean_linear_loss(loss, y, a0 + b0 * x) for a0 in a] for b0 in b])
    return surface


def mean_loss(loss: Loss, y: Array, y_hat: Array | float, weights: Array | None = None) -> float:
    """Return the average loss of predictions, for checked data."""
    if loss.residual_only:
        return mean_residual_loss(loss, y - y_hat, weights)
    return _average(loss.evaluate(y, y_hat), weights, y=y, y_hat=y_hat)


def mean_residual_loss(loss: Loss, e: Array, weights: Array | None = None) -> float:
    """Return the average of a loss that depends on the residual alone."""
    if weights is None and not isnan(average := loss.average(e)):
        return average
    with np.errstate(over="ignore"):
        return _average(loss.of_residual(e), weights, e=e)


def mean_linear_loss(loss: Loss, y: Array, z: Array, weights: Array | None = None) -> float:
    """Return the average loss of a linear model, from its sums z = θ₀ + θ₁x₁ + … + θₖxₖ."""
    return _average(loss.evaluate_linear(y, z), weights, y=y, y_hat=z)


def _average(losses: Array, weights: Array | None, **arguments: Array | float) -> float:
    average = mean(losses) if weights is None else weighted_mean(losses, weights)
    if isnan(average):
        i = int(losses.argmin())  # the first NaN, or else −∞
        values = (
            f"{name} = {np.broadcast_to(v, len(losses))[i]:g}" for name, v in arguments.items()
        )
        raise ValueError(
            f"The loss is {losses[i]} at position {i}, where {' and '.join(values)}. "
            "Define it for every prediction."
        )
    return average
