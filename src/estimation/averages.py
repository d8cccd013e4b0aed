"""Average loss: of given predictions, of the constant model at any θ, and of a grid of lines."""

from typing import Any

import numpy as np

from estimation._exact.arithmetic import (
    BLOCK,
    deviations,
    mean,
    mean_of,
    mean_square,
    root_mean_square,
)
from estimation._exact.curves import sorted_curves
from estimation._tables.inputs import check_column, check_pair
from estimation._tables.numeric import Array, as_array
from estimation.custom import evaluate
from estimation.losses import Absolute, Huber, Loss, LossFunction, Quantile, Squared

FEW_THETAS = 3  # Up to here, adding up the losses is quicker than sorting.


def average_loss(theta: Any, y: Any, loss: LossFunction = Squared()) -> Any:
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

    Examples
    --------
    >>> average_loss(22, [20, 21, 22, 29, 33], Absolute())
    4.2
    >>> average_loss([22, 25], [20, 21, 22, 29, 33])
    array([35., 26.])
    """
    thetas, data = as_array(theta, "theta"), check_column(y)
    if not thetas.ndim:
        return mean_loss(loss, data, float(thetas))
    return _curves(data[np.newaxis], thetas.ravel(), loss).reshape(thetas.shape)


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
        The values of θ₀ and of θ₁.
    x, y
        The observations, one column each.
    loss
        One of the package's losses, or any elementwise function ``loss(y, y_hat)``.

    Examples
    --------
    >>> loss_surface([0, 1, 2], [1, 2], x=[1, 3], y=[3, 7], loss=Absolute())
    array([[3., 2., 1.],
           [1., 0., 1.]])
    """
    a, b = check_column(intercepts, "intercepts"), check_column(slopes, "slopes")
    x, y = check_pair(x, y)
    if isinstance(loss, Squared):
        return _squared_surface(a, b[:, np.newaxis], x, y)
    if not isinstance(loss, Absolute | Huber | Quantile):
        return np.array([[mean_loss(loss, y, a0 + b0 * x) for a0 in a] for b0 in b])
    # With the slope fixed, the intercept is a constant model for y − slope · x.
    rows = max(1, BLOCK // max(len(y), len(a)))
    blocks = (y - b[i : i + rows, np.newaxis] * x for i in range(0, len(b), rows))
    return np.concatenate([_curves(block, a, loss) for block in blocks])


def mean_loss(loss: LossFunction, y: Array, y_hat: Array | float) -> float:
    """Return the average loss of predictions for checked data."""
    if isinstance(loss, Loss):
        return mean_residual_loss(loss, y - y_hat)
    values = evaluate(loss, y, y_hat)
    average = mean(values)
    if np.isnan(average):
        i = int(np.isfinite(values).argmin())
        raise ValueError(
            f"The loss is {values[i]} at position {i}, where y = {y[i]:g} and y_hat = "
            f"{np.broadcast_to(y_hat, y.shape)[i]:g}. Define it for every prediction."
        )
    return average


def mean_residual_loss(loss: Loss, e: Array) -> float:
    """Return the average loss of residuals."""
    return mean_square(e) if isinstance(loss, Squared) else mean_of(loss.of_residual, e)


def _curves(samples: Array, thetas: Array, loss: LossFunction) -> Array:
    """Return the average loss of each sample (a row) at each θ (a column)."""
    if isinstance(loss, Squared):
        return np.array([_squared_curve(thetas, y) for y in samples])
    if isinstance(loss, Absolute | Huber | Quantile) and len(thetas) > FEW_THETAS:
        with np.errstate(over="ignore", invalid="ignore"):
            curves = sorted_curves(samples, thetas, loss)
        if np.isfinite(curves).all():
            return curves
    return np.array([[mean_loss(loss, y, theta) for theta in thetas] for y in samples])


def _squared_curve(thetas: Array, y: Array) -> Array:
    """Return σ² + (ȳ − θ)² (``mse-decomposition``)."""
    origin = mean(y)
    shifted = y - origin
    remainder = mean(shifted)  # The mean is origin + remainder, to twice the usual precision.
    return mean_square(shifted - remainder) + (origin - thetas + remainder) ** 2


def _squared_surface(a: Array, b: Array, x: Array, y: Array) -> Array:
    """Return the least MSE, plus the costs of the wrong slope and of missing (x̄, ȳ)."""
    dx, dy = deviations(x), deviations(y)
    sigma = root_mean_square(dx)
    z = dx / (sigma or 1)
    rise = mean(z * dy)  # of the least squares line, over one σ of x
    x0, y0 = mean(x), mean(y)
    miss = (y0 - b * x0) - a + (mean(y - y0) - b * mean(x - x0))
    surface: Array = miss**2 + ((rise - b * sigma) ** 2 + mean_square(dy - rise * z))
    return surface
