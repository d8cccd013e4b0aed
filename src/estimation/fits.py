"""What every fit has in common: a loss, residuals, their summaries and a way to print."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from estimation._exact.means import root_mean_square
from estimation._exact.ranks import weighted_mean
from estimation._tables import Array, Column, Data, labeled
from estimation.loss import LossFunction, as_loss

if TYPE_CHECKING:
    from matplotlib.axes import Axes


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
        return _root_mean_square(*self._counted())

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


@dataclass(frozen=True, eq=False, repr=False)
class ModelFit(Fit):
    """A model with its parameters chosen, which can predict and say how sure it is."""

    certain: bool
    _data: Data

    @abstractmethod
    def _predict(self, X: Array) -> Array: ...

    def predict(self, new: Any) -> Column:
        """Return the prediction for each new row, with the index of ``new`` if it had one.

        Parameters
        ----------
        new
            Rows with the columns that the model was given, text included. The columns of a table
            or a dict are matched by name, and any others are ignored. Those of an array are taken
            in order.

        Examples
        --------
        >>> from estimation import fit_linear
        >>> fit_linear([1, 2, 3], [3, 5, 7]).predict([10, 20])
        array([21., 41.])
        """
        X, index = self._data.columns.read(new)
        return labeled(self._predict(X), index)

    @property
    def r_squared(self) -> float:
        """One less the ratio of this model's MSE to the mean's, on the data fitted (``r-squared``).

        It is defined so under every loss, and is negative if the mean has the smaller MSE.
        """
        y, weights = self._data.y, self._data.weights
        if y.min() == y.max():
            raise ValueError(f"R² is not defined, since every y is {y[0]:g}.")
        deviations = y - weighted_mean(y, weights)
        deviations -= weighted_mean(deviations, weights)
        return 1 - (self.rmse / _root_mean_square(deviations, weights)) ** 2

    def residual_plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the residuals against the predictions, and return the axes. It needs matplotlib.

        Parameters
        ----------
        ax
            The axes to draw on. By default they are those of a new figure.
        """
        from estimation import plots

        ax = ax or plots.new_axes()
        plots.residual_plot(ax, self._predict(self._data.X), self._counted()[0])
        ax.set(xlabel="Prediction", ylabel="Residual")
        return ax

    def _heading(self, model: str) -> str:
        event = self._data.event
        return super()._heading(model if event is None else f"{model} of P(y = {event!r})")

    def _rows(self) -> list[tuple[str, float | str]]:
        doubt = [("minimum", "the lowest found, as the loss is not known to be convex")]
        return [*super()._rows(), *doubt * (not self.certain)]


def show(value: float) -> str:
    """Return a number to seven significant digits, or to the unit if it has a few more."""
    return f"{value:.0f}" if 1e7 <= abs(value) < 1e16 else f"{value + 0:.7g}"


def _root_mean_square(values: Array, weights: Array | None) -> float:
    return root_mean_square(
        values if weights is None else values * np.sqrt(weights / weights.mean())
    )
