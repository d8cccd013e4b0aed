"""The four losses. Each knows its formula, its derivative and its best constant."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor
from typing import Any

import numpy as np

from estimation._exact.arithmetic import accurate_mean, order_statistics
from estimation._tables.inputs import check_indexes, describe, index_of, shaped_like
from estimation._tables.numeric import Array, as_array, as_number

LossFunction = Callable[[Array, Array], Any]


class Loss(ABC):
    r"""A loss that depends only on the residual :math:`e = y - \hat y`.

    Call it as ``loss(y, y_hat)`` for the loss of each prediction. The two arguments have the
    same shape, or one is a single number. Numbers give a float, and a Series gives a Series.

    Examples
    --------
    >>> Absolute()([10, 16, 20], 15)
    array([5., 1., 5.])
    >>> Squared().derivative(16, 13)
    -6.0
    """

    @property
    @abstractmethod
    def name(self) -> str:
        """The name of the loss in words, with its parameter."""

    @abstractmethod
    def of_residual(self, e: Array) -> Array:
        """Return the loss of each residual in a float array."""

    @abstractmethod
    def slope(self, e: Array) -> Array:
        """Return :math:`dL/de` at each residual in a float array, and 0 at a corner."""

    @abstractmethod
    def minimizers(self, y: Array) -> tuple[float, float]:
        """Return the least and the greatest best constant for a finite float64 array."""

    def __call__(self, y: Any, y_hat: Any) -> Any:
        r"""Return :math:`L(y, \hat y)` for each observation."""
        return _elementwise(self.of_residual, y, y_hat)

    def derivative(self, y: Any, y_hat: Any) -> Any:
        r"""Return :math:`dL/d\hat y`, which is :math:`dL/d\theta` for the constant model."""
        # The residual falls as the prediction rises. Subtracting from 0 avoids printing -0.
        return _elementwise(lambda e: 0 - self.slope(e), y, y_hat)


@dataclass(frozen=True)
class Squared(Loss):
    """Squared loss, :math:`e^2`, with no factor of one half (``squared-loss``).

    Examples
    --------
    >>> Squared()(16, 13)
    9.0
    """

    @property
    def name(self) -> str:
        return "squared loss"

    def of_residual(self, e: Array) -> Array:
        return e**2

    def slope(self, e: Array) -> Array:
        return 2 * e

    def minimizers(self, y: Array) -> tuple[float, float]:
        """Return the mean, twice (``mean-minimizes-mse``)."""
        theta = accurate_mean(y)
        return theta, theta


@dataclass(frozen=True)
class Absolute(Loss):
    """Absolute loss, :math:`|e|` (``absolute-loss``).

    Examples
    --------
    >>> Absolute()(13, 16)
    3.0
    """

    @property
    def name(self) -> str:
        return "absolute loss"

    def of_residual(self, e: Array) -> Array:
        return np.abs(e)

    def slope(self, e: Array) -> Array:
        return np.sign(e)

    def minimizers(self, y: Array) -> tuple[float, float]:
        """Return the ends of the median interval (``median-minimizes-mae``)."""
        n = len(y)
        return order_statistics(y, ceil(n / 2), floor(n / 2) + 1)


@dataclass(frozen=True)
class Huber(Loss):
    r"""Huber loss: quadratic near zero and linear far from it (``huber-loss``).

    It is :math:`e^2/2` for :math:`|e| \le \alpha`, and :math:`\alpha(|e| - \alpha/2)` beyond.

    Parameters
    ----------
    alpha
        The threshold, a positive number in the units of y.

    Examples
    --------
    >>> Huber(alpha=2)([15, 17, 25], 16)
    array([ 0.5,  0.5, 16. ])
    """

    alpha: float = 1

    def __post_init__(self) -> None:
        alpha = as_number(self.alpha, "alpha")
        if alpha <= 0:
            raise ValueError(f"alpha must be positive, but it is {alpha:g}.")
        object.__setattr__(self, "alpha", alpha)

    @property
    def name(self) -> str:
        return f"Huber loss (α = {self.alpha:.12g})"

    def of_residual(self, e: Array) -> Array:
        clipped = self.slope(e)
        return clipped * (e - clipped / 2)

    def slope(self, e: Array) -> Array:
        return np.clip(e, -self.alpha, self.alpha)

    def minimizers(self, y: Array) -> tuple[float, float]:
        """Solve the balance equation exactly (``huber-balance``, ``huber-uniqueness``)."""
        low, high = Absolute().minimizers(y)
        if high - low >= 2 * self.alpha:  # the balance is 0 across the gap
            return low + self.alpha, high - self.alpha
        e = y - low  # measure from the median, to keep every digit
        if np.ptp(e) <= self.alpha:  # nothing is clipped
            return Squared().minimizers(y)

        def balance(t: float) -> float:
            return float(self.slope(e - t).sum())

        # The balance falls along straight pieces. Find the one that hits 0.
        corners = np.sort(np.concatenate([e - self.alpha, e + self.alpha]))
        k = bisect_left(corners, True, key=lambda t: balance(t) <= 0)
        left, right = corners[k - 1 : k + 1].tolist()
        above, below = balance(left), balance(right)
        theta = low + (left + above / (above - below) * (right - left))
        return theta, theta


@dataclass(frozen=True)
class Quantile(Loss):
    r"""Pinball loss: :math:`qe` for :math:`e \ge 0`, and :math:`(q - 1)e` otherwise.

    Parameters
    ----------
    q
        The level, strictly between 0 and 1. It is read as the decimal typed, so that
        100 × 0.07 is exactly 7.

    Examples
    --------
    >>> Quantile(q=0.75)([12, 20], 16)
    array([1., 3.])
    """

    q: float

    def __post_init__(self) -> None:
        q = as_number(self.q, "q")
        if not 0 < q < 1:
            raise ValueError(f"q must lie strictly between 0 and 1, but it is {q:g}.")
        object.__setattr__(self, "q", q)

    @property
    def name(self) -> str:
        return f"pinball loss (q = {self.q:.12g})"

    def of_residual(self, e: Array) -> Array:
        return np.maximum((self.q - 1) * e, self.q * e)

    def slope(self, e: Array) -> Array:
        return self.q * (e > 0) + (self.q - 1) * (e < 0)

    def minimizers(self, y: Array) -> tuple[float, float]:
        """Return the ends of the quantile interval (``quantile-minimizes-pinball``)."""
        nq = len(y) * Fraction(str(self.q))  # in floats, 100 * 0.07 > 7
        return order_statistics(y, ceil(nq), floor(nq) + 1)


def _elementwise(formula: Callable[[Array], Array], y: Any, y_hat: Any) -> Any:
    observed, predicted = as_array(y, describe(y, "y")), as_array(y_hat, describe(y_hat, "y_hat"))
    if observed.ndim and predicted.ndim and observed.shape != predicted.shape:
        raise ValueError(
            f"y and y_hat have different shapes, {observed.shape} and {predicted.shape}. "
            "Give one prediction for each observation, or a single number."
        )
    check_indexes(y, y_hat, "y and y_hat")
    return shaped_like(y_hat if index_of(y) is None else y, formula(observed - predicted))
