"""What every fit has in common: a loss, residuals, their summaries and a way to print."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

import numpy as np

from estimation._exact.weighted_summaries import weighted_root_mean_square
from estimation._tables import Array, Column
from estimation.loss import LossFunction, as_loss


class Summary(ABC):
    """A result that prints as a title over labeled values, in a terminal and in a notebook."""

    @abstractmethod
    def _title(self) -> str: ...

    @abstractmethod
    def _rows(self) -> list[tuple[str, float | str]]: ...

    def __repr__(self) -> str:
        rows = [(label, v if isinstance(v, str) else show(v)) for label, v in self._rows()]
        width = max(len(label) for label, _ in rows)
        return "\n".join([self._title(), *(f"  {label:<{width}}  {v}" for label, v in rows)])


@dataclass(frozen=True, eq=False, repr=False)
class Fit(Summary):
    """A model's residuals on some data, and its average loss there."""

    loss: LossFunction
    residuals: Column
    average_loss: float
    weights: Array | None = field(default=None, kw_only=True)

    @property
    def rmse(self) -> float:
        """The root mean squared error (``rmse``), in the units of y, weighted as the fit was."""
        return weighted_root_mean_square(*self._counted())

    def _counted(self) -> tuple[Array, Array | None]:
        """Return the residuals and the weights of the rows whose weight is not zero."""
        e, w = np.asarray(self.residuals), self.weights
        return (e, None) if w is None else (e[w > 0], w[w > 0])

    def _heading(self, model: str) -> str:
        e, w = self._counted()
        weighted = ", weighted" * (w is not None and bool(w.min() < w.max()))
        return f"{model}, {as_loss(self.loss).name}, n = {len(e)}{weighted}"

    def _rows(self) -> list[tuple[str, float | str]]:
        return [("average loss", self.average_loss), ("RMSE", self.rmse)]


def show(value: float) -> str:
    """Return a number to seven significant digits, or to the unit if it has a few more."""
    return f"{value:.0f}" if 1e7 <= abs(value) < 1e16 else f"{value + 0:.7g}"
