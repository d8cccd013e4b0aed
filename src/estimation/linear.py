"""The linear model, ŷ = θ₀ + θ₁x₁ + … + θₖxₖ.

Under squared loss, the best θ solves the normal equations. Under another loss there is no such
formula, and a solver walks to it.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from estimation._exact.basis import Basis
from estimation._exact.polish import polished
from estimation._exact.solution import Solution
from estimation._exact.solve import solve
from estimation._inference.model import Model
from estimation._tables import (
    Array,
    Column,
    Data,
    as_positive,
    check_data,
    check_table,
    explained,
    vector,
)
from estimation.average_losses import mean_linear_loss, mean_residual_loss
from estimation.loss import Loss, LossFunction, as_loss
from estimation.losses import Squared
from estimation.model_fit import ModelFit


def normal_equations(X: Array, y: Array) -> Array:
    """Return the θ with the least MSE, for a design matrix X (``normal-equations``).

    There the residuals balance against every column: Xᵀ(y − Xθ) = 0, so XᵀXθ = Xᵀy.
    """
    return np.linalg.solve(X.T @ X, X.T @ y).astype(float)


@dataclass(frozen=True, eq=False, repr=False)
class LinearFit(ModelFit):
    """A fitted linear model, as :func:`fit_linear` returns it.

    Attributes
    ----------
    theta
        The coefficients, labeled ``"intercept"`` and then by column. The indicator of a
        category is labeled like ``"species_Gentoo"``.
    fitted
        The prediction for each observation, with the index of y if it had one.
    residuals
        Each observation minus its prediction, with the same index.
    average_loss
        The average loss at ``theta``, without any penalty.
    certain
        Whether ``theta`` is known to be a minimizer, and not only the lowest point found.
    loss
        The loss that was minimized.
    """

    theta: Any
    fitted: Column
    ridge: float
    _solution: Solution

    @property
    def _model(self) -> Model:
        return Model(self._unchanged_data(), as_loss(self.loss), self.ridge, self._solution)

    def _predict(self, X: Array) -> Array:
        return as_loss(self.loss).link(self._solution.plane.predict(X))

    def _title(self) -> str:
        kind = "Logistic" if as_loss(self.loss).for_probabilities else "Linear"
        return self._heading(f"{kind} model")

    def _rows(self) -> list[tuple[str, float | str]]:
        names = map(str, self._data.columns.coefficients)
        penalty = [("ridge", self.ridge)] if self.ridge else []
        return [*zip(names, self._solution.theta, strict=True), *penalty, *super()._rows()]


def fit_linear(
    X: Any,
    y: Any,
    loss: LossFunction = Squared(),
    intercept: bool = True,
    *,
    weights: Any = None,
    ridge: float = 0,
    groups: Any = None,
) -> LinearFit:
    r"""Fit a linear model by minimizing its average loss.

    .. math::

        \hat\theta = \arg\min_\theta \frac1n \sum_{i=1}^n
        L(y_i, \theta_0 + \theta_1 x_{i1} + \dots + \theta_k x_{ik})

    The minimum is exact, up to rounding, under squared loss (``normal-equations``), absolute
    and pinball loss (``absolute-loss-linear-program``), Huber loss (``huber-balance``) and
    expectile loss. Where several θ tie, the one returned does not depend on the order of the
    rows. Under ``LogLoss()`` this is :func:`fit_logistic`.

    Parameters
    ----------
    X
        The features: one column or several, with a row for each observation. A column of text
        becomes an indicator for each of its categories but the first.
    y
        The observations.
    loss
        One of the package's losses, or any function ``loss(y, y_hat)``. A function, or a loss
        that is not convex, is minimized by a search from several starts.
    intercept
        Whether the model has the term θ₀.
    weights
        How much each row counts, if not all alike. The average is then Σ wL / Σ w.
    ridge
        The number λ of a penalty λ Σ θⱼ², which is added to the average loss and leaves out the
        intercept (``ridge-solution``). It depends on the columns' units, so standardize them.
    groups
        A label for each row, if rows with one label are not independent. It leaves θ alone, and
        is used by ``summary``.

    Returns
    -------
    fit
        A :class:`LinearFit`.

    Raises
    ------
    ValueError
        If the columns are collinear, even if only up to rounding; if there are fewer rows than
        coefficients; if the lengths or pandas indexes of X and y differ; or if a value is
        missing, infinite, a date, or text that does not name categories.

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
    known, ridge = as_loss(loss), as_positive(ridge, "ridge", or_zero=True)
    data = check_data(X, y, weights, groups, known, intercept)
    solution = _minimize(data, known, ridge)
    if known.residual_only:  # The residuals keep digits that y − ŷ would lose beside an offset.
        average = mean_residual_loss(known, solution.residuals, data.weights)
    else:
        average = mean_linear_loss(known, data.y, solution.fitted, data.weights)
    fitted, residuals = _label_rows(data, known, solution)
    return LinearFit(
        loss=loss,
        residuals=residuals,
        average_loss=average,
        weights=data.row_weights,
        certain=solution.certain,
        _data=data,
        theta=vector(solution.theta.copy(), data.columns.coefficients),
        fitted=fitted,
        ridge=ridge,
        _solution=solution,
    )


def _minimize(data: Data, loss: Loss, ridge: float) -> Solution:
    """Use the normal equations as they stand, where they apply and rounding cannot spoil them."""
    design, ordinary = data.design, loss == Squared() and data.weights is None and not ridge
    if ordinary and (solution := polished(normal_equations, design, data.y)):
        return solution
    with explained(data.columns):
        return solve(design, data.y, loss, data.weights, ridge)


def _label_rows(data: Data, loss: Loss, solution: Solution) -> tuple[Column, Column]:
    """Return the prediction and the residual of every row, those of weight zero included."""
    fitted = loss.link(solution.fitted)
    if data.removed is None:
        return data.label(fitted), data.label(solution.residuals)
    with np.errstate(all="ignore"):
        others = loss.link(solution.plane.predict(data.removed.X))
        return data.label(fitted, others), data.label(solution.residuals, data.removed.y - others)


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
    with explained(data.columns):
        return Basis(data.design).leverage()
