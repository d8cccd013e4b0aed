"""Call a loss that the user wrote as a plain function, and check what it gives back."""

from typing import Any

import numpy as np

from estimation._tables.numeric import REAL_KINDS, Array
from estimation.losses import Loss, LossFunction


def check_loss(loss: Any, name: str = "loss") -> None:
    """Refuse anything that cannot be called as ``loss(y, y_hat)``."""
    if isinstance(loss, type) and issubclass(loss, Loss):
        raise ValueError(f"{name} is the class {loss.__name__}. Call it: {loss.__name__}(...).")
    if not callable(loss):
        raise ValueError(
            f"{name} must be Squared(), Absolute(), Huber(alpha), Quantile(q) "
            f"or a function of y and y_hat, but it is of type {type(loss).__name__}."
        )


def evaluate(loss: LossFunction, y: Array, y_hat: Array | float) -> Array:
    """Return one loss for each observation, finite or not.

    The function is given two arrays of the same shape. They are its own copies, so it may
    write to them.
    """
    if isinstance(loss, Loss):
        return loss.of_residual(y - y_hat)
    check_loss(loss)
    try:
        values = np.asarray(loss(y.copy(), np.full(y.shape, y_hat)))
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"The loss failed when called as loss(y, y_hat) on two arrays: {error}\n"
            "It must work elementwise. Use np.where for if, np.maximum for max and np.log for "
            "math.log, or wrap it in np.vectorize(loss, otypes=[float])."
        ) from error
    if values.shape != y.shape or values.dtype.kind not in REAL_KINDS:
        raise ValueError(
            f"The loss must return one real number for each of the {len(y)} observations, not "
            f"their sum or mean, but it returned shape {values.shape} and type {values.dtype}."
        )
    return values.astype(np.float64, copy=False)
