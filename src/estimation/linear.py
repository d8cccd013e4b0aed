"""The linear model, ŷ = θ₀ + θ₁x₁ + … + θₖxₖ."""

from dataclasses import dataclass
from typing import Any

from estimation._exact.basis import Basis
from estimation._exact.design import Design
from estimation._exact.solve import Solution, solve
from estimation._tables import Array, Column, check_data, check_table, vector
from estimation.averages import mean_linear_loss, mean_loss
from estimation.fits import ModelFit
from estimation.loss import LossFunction, as_loss
from estimation.losses import Squared


@dataclass(frozen=True, eq=False, repr=False)
class LinearFit(ModelFit):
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

    theta: Any
    fitted: Column
    _solution: Solution

    def _predict(self, X: Array) -> Array:
        return as_loss(self.loss).link(self._solution.plane.predict(X))

    def _title(self) -> str:
        kind = "Logistic" if as_loss(self.loss).for_probabilities else "Linear"
        return self._heading(f"{kind} model")

    def _rows(self) -> list[tuple[str, float | str]]:
        names = map(str, self._data.columns.coefficients)
        return [*zip(names, self._solution.theta, strict=True), *super()._rows()]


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
    known = as_loss(loss)
    data = check_data(X, y, loss=known, intercept=intercept).detached()
    solution = solve(Design(data.X, data.intercept, data.columns.eps), data.y, known, data.weights)
    if known.residual_only:  # The residuals keep digits that y − ŷ would lose beside an offset.
        average = mean_loss(known, solution.residuals, 0.0, data.weights)
    else:
        average = mean_linear_loss(known, data.y, solution.fitted, data.weights)
    return LinearFit(
        loss=loss,
        residuals=data.label(solution.residuals),
        average_loss=average,
        certain=known.convex,
        _data=data,
        theta=vector(solution.theta.copy(), data.columns.coefficients),
        fitted=data.label(solution.fitted),
        _solution=solution,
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
    data = check_table(X, intercept)
    return Basis(Design(data.X, data.intercept, data.columns.eps)).leverage()
