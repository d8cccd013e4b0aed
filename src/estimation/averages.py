"""Average loss: of a set of predictions, and of the constant model at any θ."""

from typing import Any

import numpy as np

from estimation.arithmetic import mean
from estimation.inputs import check_column
from estimation.losses import Loss, LossFunction, Squared
from estimation.numeric import Array, as_array


def mean_loss(loss: LossFunction, y: Array, y_hat: Array | float) -> float:
    """Return the average loss of predictions for checked data."""
    if isinstance(loss, Loss):
        return mean(loss.of_residual(y - y_hat))
    return mean(np.asarray(loss(y, np.broadcast_to(y_hat, y.shape)), dtype=np.float64))


def average_loss(theta: Any, y: Any, loss: LossFunction = Squared()) -> Any:
    """Return the average loss of the constant model."""
    thetas, data = as_array(theta, "theta"), check_column(y)
    curve = np.array([mean_loss(loss, data, t) for t in thetas.flat]).reshape(thetas.shape)
    return curve if thetas.ndim else float(curve)
