"""What cross-validation and the bootstrap ask of a model."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from estimation._tables import Index
from estimation._tables.numeric import Array
from estimation.loss import as_loss
from estimation.losses import LossFunction

Rows = NDArray[np.integer[Any]]


class Model(ABC):
    """A model, a loss and checked data."""

    def __init__(self, y: Array, index: Index, loss: LossFunction) -> None:
        if len(y) < 2:
            raise ValueError("Resampling needs at least two observations, but y has one.")
        self.y, self.index, self.loss, self.n = y, index, as_loss(loss), len(y)

    @abstractmethod
    def predict_without(self, rows: Rows) -> Array | float:
        """Fit to every other row, and return the predictions for these."""

    @abstractmethod
    def refit(self, resamples: Rows) -> Array:
        """Return θ for each resample, given as a row of row numbers."""

    def label(self, estimates: Array) -> Any:
        """Return the results of ``refit`` with the coefficients' names, if they have any."""
        return estimates

    def predict_each_left_out(self) -> Array:
        """Return each row's prediction from the fit to all the others."""
        return np.hstack([self.predict_without(row) for row in np.arange(self.n)[:, np.newaxis]])
