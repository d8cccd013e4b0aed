"""What the constant and the linear model share once fitted: predictions, and how good they are."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from estimation._exact.weighted_summaries import weighted_mean, weighted_root_mean_square
from estimation._inference.model import Model
from estimation._tables import Array, Column, Data, labeled
from estimation.fits import Fit
from estimation.intervals import summarize
from estimation.loss import as_loss
from estimation.prediction import prediction_interval

if TYPE_CHECKING:
    from matplotlib.axes import Axes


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
        y, weights = self._unchanged_data().y, self._data.weights
        if y.min() == y.max():
            raise ValueError(f"R² is not defined, since every y is {y[0]:g}.")
        deviations = y - weighted_mean(y, weights)
        deviations -= weighted_mean(deviations, weights)
        return 1 - (self.rmse / weighted_root_mean_square(deviations, weights)) ** 2

    @property
    def _model(self) -> Model:
        return Model(self._unchanged_data(), as_loss(self.loss))

    def summary(self, level: float = 0.95) -> Any:
        """Return a table of each coefficient's estimate, standard error and confidence interval.

        The rows, or the groups if the fit was given any, are taken to be independent, but not to
        vary equally: the standard error is the sandwich formula's (HC3). A row is one observation
        whatever its weight. With ``ridge``, the interval is for the penalized coefficient. Where
        the data cannot bound an end, it is infinite, and a column ``note`` says why.

        Parameters
        ----------
        level
            The share of samples for which an interval should hold the truth.

        Examples
        --------
        >>> from estimation import fit_constant
        >>> fit_constant([1, 4, 5, 6, 9]).summary().round(2)
               estimate  standard_error   low  high
        theta       5.0             1.3  1.38  8.62
        """
        return summarize(self._model, level)

    def prediction_interval(self, new: Any = None, level: float = 0.9) -> Any:
        """Return a table of the ``low`` and ``high`` ends between which each new y should fall.

        The ends come from the model's held-out errors, so those may be skewed, and may grow with
        the features. With too few rows for the level they are infinite, and a ``note`` says so.

        Parameters
        ----------
        new
            The rows to predict for, as for ``predict``. The constant model needs none.
        level
            The share of new rows that should fall inside.
        """
        columns = self._data.columns
        if new is None and columns.names:
            raise ValueError("Give the rows to predict for: prediction_interval(new).")
        return prediction_interval(self._model, *columns.read([0] if new is None else new), level)

    def residual_plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the residuals against the predictions, and return the axes. It needs matplotlib.

        Parameters
        ----------
        ax
            The axes to draw on. By default they are those of a new figure.
        """
        from estimation import plots

        ax = ax or plots.new_axes()
        plots.residual_plot(ax, self._predict(self._unchanged_data().X), self._counted()[0])
        ax.set(xlabel=ax.get_xlabel() or "Prediction", ylabel=ax.get_ylabel() or "Residual")
        return ax

    def _unchanged_data(self) -> Data:
        """Return the data that was fitted. Large arrays were not copied, so check them."""
        data = self._data
        if data.borrowed:
            y_hat, (e, _) = self._predict(data.X), self._counted()
            if not np.abs(data.y - y_hat - e).max() <= 1e-10 * np.abs([y_hat, e]).max():
                raise ValueError("X or y has been changed in place since the fit. Fit it again.")
        return data

    def _heading(self, model: str) -> str:
        event = self._data.event
        return super()._heading(model if event is None else f"{model} of P(y = {event!r})")

    def _rows(self) -> list[tuple[str, float | str]]:
        doubt = [("minimum", "the lowest found, as the loss is not known to be convex")]
        return [*super()._rows(), *doubt * (not self.certain)]
