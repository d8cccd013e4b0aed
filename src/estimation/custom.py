"""The general solver's way into a loss."""

from estimation._tables import Array
from estimation.loss import LossFunction, as_loss


def evaluate(loss: LossFunction, y: Array, y_hat: Array | float) -> Array:
    """Return one loss for each observation, finite or not."""
    return as_loss(loss).evaluate(y, y_hat)
