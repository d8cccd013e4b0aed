"""The linear model, ŷ = θ₀ + θ₁x₁ + … + θₚxₚ."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from estimation._exact import Design, Plane, solve
from estimation._tables.inputs import Column, Columns, check_data, check_new, check_table, labelled
from estimation._tables.numeric import Array
from estimation.averages import mean_loss, mean_residual_loss
from estimation.fits import Fit
from estimation.losses import Loss, LossFunction, Squared


@dataclass(frozen=True, eq=False, repr=False)
class LinearFit(Fit):
    """A fitted linear model, as :func:`fit_linear` returns it.

    Attributes
    ----------
    theta
        The coefficients, labeled ``"intercept"`` and then by column.
    fitted
        The prediction for each observation, with the index of y if it had one.
    residuals
        Each observation minus its prediction, with the same index.
    average_loss
        The average loss at ``theta``.
    loss
        The loss that was minimized.
    """

    theta: "pd.Series[float]"
    fitted: Column
    _plane: Plane
    _columns: Columns

    def predict(self, new: Any) -> Column:
        r"""Return :math:`\hat y = \hat\theta_0 + \hat\theta_1 x_1 + \dots + \hat\theta_p x_p`.

        Parameters
        ----------
        new
            The rows to predict for. The columns of a DataFrame or a dict are matched by name,
            and others in it are ignored. Those of an array are taken in order.

        Returns
        -------
        predictions
            One for each row, with the index of ``new`` if it had one.

        Examples
        --------
        >>> fit_linear([1, 2, 3], [3, 5, 7]).predict([10, 20])
        array([21., 41.])
        """
        rows, index = check_new(new, self._columns)
        return labelled(self._plane.predict(rows), index)

    def _title(self) -> str:
        return self._heading("Linear model")

    def _rows(self) -> list[tuple[str, float | str]]:
        return [*((str(name), value) for name, value in self.theta.items()), *super()._rows()]


def fit_linear(X: Any, y: Any, loss: LossFunction = Squared(), intercept: bool = True) -> LinearFit:
    r"""Fit a linear model by minimizing its average loss.

    .. math::

        \hat\theta = \arg\min_\theta \frac1n \sum_{i=1}^n
        L(y_i, \theta_0 + \theta_1 x_{i1} + \dots + \theta_p x_{ip})

    The minimum is exact, up to rounding, under squared loss (``normal-equations``), absolute
    and pinball loss (``absolute-loss-linear-program``) and Huber loss (``huber-balance``).
    Under the last three, several θ can tie. Then one of them is returned, the same on every run.

    Parameters
    ----------
    X
        The features: one column or several, with a row for each observation.
    y
        The observations.
    loss
        One of the package's losses, or any function ``loss(y, y_hat)``. A function is minimized
        numerically: globally if it is convex, and otherwise only locally.
    intercept
        Whether the model has the term θ₀.

    Returns
    -------
    fit
        A :class:`LinearFit`.

    Raises
    ------
    ValueError
        If the columns are collinear, even if only up to rounding; if there are fewer rows than
        coefficients; if the lengths or pandas indexes of X and y differ; or if a value is
        missing, infinite or not a number.

    Examples
    --------
    >>> from estimation import Absolute
    >>> x, y = [1, 2, 3, 4, 5], [3, 5, 7, 9, 41]
    >>> fit_linear(x, y).theta.tolist()
    [-11.0, 8.0]
    >>> fit_linear(x, y, Absolute())
    Linear model, absolute loss, n = 5
      intercept     1
      x1            2
      average loss  6
      RMSE          13.41641
    """
    data = check_data(X, y)
    labels = data.columns.coefficients(intercept)
    solution = solve(Design(data.X, bool(intercept), data.columns), data.y, loss)
    residuals, fitted = solution.residuals, solution.fitted
    # The residuals keep digits that y − fitted would lose beside a large offset.
    if isinstance(loss, Loss):
        average = mean_residual_loss(loss, residuals)
    else:
        average = mean_loss(loss, data.y, fitted)
    return LinearFit(
        loss=loss,
        residuals=labelled(residuals, data.index),
        average_loss=average,
        theta=pd.Series(solution.theta, index=labels, copy=False),
        fitted=labelled(fitted, data.index),
        _plane=solution.plane,
        _columns=data.columns,
    )


def leverage(X: Any, intercept: bool = True) -> Array:
    r"""Return how much each observation weighs in its own least squares prediction.

    The leverages :math:`h_{ii}` are the diagonal of :math:`X(X^\top X)^{-1}X^\top`, where
    :math:`X` is the design matrix (``leave-one-out``). They lie between 0 and 1, and add up to
    the number of coefficients.

    Parameters
    ----------
    X
        The features: one column or several, with a row for each observation.
    intercept
        Whether the model has the term θ₀.

    Returns
    -------
    leverages
        An array with one for each row.

    Examples
    --------
    >>> leverage([1, 2, 3, 4, 5])
    array([0.6, 0.3, 0.2, 0.3, 0.6])
    """
    table, columns = check_table(X)
    columns.coefficients(intercept)  # Refuse what fit_linear would.
    return Design(table, bool(intercept), columns).leverage()
