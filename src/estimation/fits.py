"""What every fit has in common: a loss, residuals, their summaries and a way to print."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from estimation._exact.arithmetic import root_mean_square
from estimation._tables.inputs import Column
from estimation.losses import Loss, LossFunction


class Summary(ABC):
    """A result that prints as a title over labelled values, in a terminal and in a notebook."""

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

    @property
    def rmse(self) -> float:
        """The root mean squared error (``rmse``), in the units of y."""
        return root_mean_square(np.asarray(self.residuals))

    def _heading(self, model: str) -> str:
        return f"{model}, {loss_name(self.loss)}, n = {len(self.residuals)}"

    def _rows(self) -> list[tuple[str, float | str]]:
        return [("average loss", self.average_loss), ("RMSE", self.rmse)]


def show(value: float) -> str:
    """Return a number to seven significant digits, or to the unit if it has a few more."""
    return f"{value:.0f}" if 1e7 <= abs(value) < 1e16 else f"{value + 0:.7g}"


def loss_name(loss: LossFunction) -> str:
    """Return the name of a loss, whether it is the package's or a plain function."""
    if isinstance(loss, Loss):
        return loss.name
    name = getattr(loss, "__name__", "")
    return f"loss {name}" if name.isidentifier() else "custom loss"
