"""The book's losses. Each knows its formula, its derivatives and its best constant."""

from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor
from typing import Any, ClassVar

import numpy as np

from estimation._exact.balance import balance_point
from estimation._exact.means import mean_square, order_statistics
from estimation._exact.weighted_summaries import weighted_mean, weighted_quantile
from estimation._tables import Array, as_positive, as_share, refuse_any
from estimation.loss import Loss as Loss
from estimation.loss import LossFunction as LossFunction


@dataclass(frozen=True)
class Squared(Loss):
    """Squared loss, :math:`e^2`, with no factor of one half (``squared-loss``).

    Examples
    --------
    >>> Squared()(16, 13)
    9.0
    """

    convex: ClassVar[bool] = True
    smooth: ClassVar[bool] = True

    @property
    def name(self) -> str:
        return "squared loss"

    def of_residual(self, e: Array) -> Array:
        return e**2

    def slope(self, e: Array) -> Array:
        return 2 * e

    def curvature(self, e: Array) -> Array:
        return np.full_like(e, 2.0)

    def average(self, e: Array) -> float:
        return mean_square(e)

    def minimizers(self, y: Array, weights: Array | None = None) -> tuple[float, float]:
        """Return the mean, twice (``mean-minimizes-mse``)."""
        theta = weighted_mean(y, weights)
        return theta, theta


@dataclass(frozen=True)
class Absolute(Loss):
    """Absolute loss, :math:`|e|` (``absolute-loss``).

    Examples
    --------
    >>> Absolute()(13, 16)
    3.0
    """

    convex: ClassVar[bool] = True

    @property
    def name(self) -> str:
        return "absolute loss"

    @property
    def quantile_level(self) -> Fraction:
        return Fraction(1, 2)

    def of_residual(self, e: Array) -> Array:
        return np.abs(e)

    def slope(self, e: Array) -> Array:
        return np.sign(e)

    def minimizers(self, y: Array, weights: Array | None = None) -> tuple[float, float]:
        """Return the ends of the median interval (``median-minimizes-mae``)."""
        if weights is not None:
            return weighted_quantile(y, weights, Fraction(1, 2))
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
        object.__setattr__(self, "alpha", as_positive(self.alpha, "alpha"))

    convex: ClassVar[bool] = True
    smooth: ClassVar[bool] = True

    @property
    def name(self) -> str:
        return f"Huber loss (α = {self.alpha:.12g})"

    def of_residual(self, e: Array) -> Array:
        clipped = np.clip(e, -self.alpha, self.alpha)
        return clipped * (e - clipped / 2)

    def slope(self, e: Array) -> Array:
        return np.clip(e, -self.alpha, self.alpha)

    def curvature(self, e: Array) -> Array:
        return (np.abs(e) <= self.alpha).astype(float)

    def minimizers(self, y: Array, weights: Array | None = None) -> tuple[float, float]:
        """Solve the balance equation exactly (``huber-balance``, ``huber-uniqueness``)."""
        low, high = Absolute().minimizers(y, weights)
        if high - low >= 2 * self.alpha:  # the balance is 0 across the gap
            return low + self.alpha, high - self.alpha
        if np.ptp(y) <= self.alpha:  # nothing is clipped
            return Squared().minimizers(y, weights)
        # Start from the median, and move until the clipped residuals add up to 0.
        theta = low + float(balance_point(self, y - low, weights))
        return theta, theta


@dataclass(frozen=True)
class Quantile(Loss):
    r"""Pinball loss: :math:`qe` for :math:`e \ge 0`, and :math:`(q - 1)e` otherwise.

    Parameters
    ----------
    q
        The level, strictly between 0 and 1. It is read as the decimal typed, so that
        100 × 0.07 is exactly 7. For a level such as one third, give ``Fraction(1, 3)``.

    Examples
    --------
    >>> Quantile(q=0.75)([12, 20], 16)
    array([1., 3.])
    """

    q: float
    _fraction: Fraction | None = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        q = as_share(self.q, "q")
        if isinstance(self.q, Fraction | Decimal) and Fraction(self.q) != Fraction(str(q)):
            object.__setattr__(self, "_fraction", Fraction(self.q))
        object.__setattr__(self, "q", q)

    convex: ClassVar[bool] = True

    @property
    def name(self) -> str:
        return f"pinball loss (q = {self.q:.12g})"

    @property
    def quantile_level(self) -> Fraction:
        return self._fraction or Fraction(str(self.q))  # in floats, 100 * 0.07 > 7

    def of_residual(self, e: Array) -> Array:
        return np.maximum((self.q - 1) * e, self.q * e)

    def slope(self, e: Array) -> Array:
        return self.q * (e > 0) + (self.q - 1) * (e < 0)

    def minimizers(self, y: Array, weights: Array | None = None) -> tuple[float, float]:
        """Return the ends of the quantile interval (``quantile-minimizes-pinball``)."""
        if weights is not None:
            return weighted_quantile(y, weights, self.quantile_level)
        nq = len(y) * self.quantile_level
        return order_statistics(y, ceil(nq), floor(nq) + 1)


@dataclass(frozen=True)
class Expectile(Loss):
    r"""Lopsided squared loss: :math:`qe^2` for :math:`e \ge 0`, and :math:`(1 - q)e^2` otherwise.

    Parameters
    ----------
    q
        The level, strictly between 0 and 1. At one half the best constant is the mean.

    Examples
    --------
    >>> Expectile(q=0.75)([12, 20], 16)
    array([ 4., 12.])
    """

    q: float

    convex: ClassVar[bool] = True
    smooth: ClassVar[bool] = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "q", as_share(self.q, "q"))

    @property
    def name(self) -> str:
        return f"expectile loss (q = {self.q:.12g})"

    def of_residual(self, e: Array) -> Array:
        return np.where(e >= 0, self.q, 1 - self.q) * e**2

    def slope(self, e: Array) -> Array:
        return self.curvature(e) * e

    def curvature(self, e: Array) -> Array:
        return np.where(e >= 0, 2 * self.q, 2 * (1 - self.q))

    def minimizers(self, y: Array, weights: Array | None = None) -> tuple[float, float]:
        """Solve the balance equation exactly (``expectile-balance``)."""
        mean = weighted_mean(y, weights)
        theta = mean + float(balance_point(self, y - mean, weights))
        return theta, theta


@dataclass(frozen=True)
class Biweight(Loss):
    r"""Tukey's biweight loss, :math:`1 - (1 - \min((e/c)^2, 1))^3` (``biweight-loss``).

    Every residual beyond c costs 1, however large it is. So the loss is not convex, and a fit
    under it is the lowest point of a wide search.

    Parameters
    ----------
    c
        The size of residual at which the loss levels off, in the units of y. A usual choice is
        4.685 times a robust estimate of the errors' standard deviation.

    Examples
    --------
    >>> Biweight(c=2)([16, 17, 25], 16)
    array([0.      , 0.578125, 1.      ])
    """

    c: float = 1

    smooth: ClassVar[bool] = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "c", as_positive(self.c, "c"))

    @property
    def name(self) -> str:
        return f"biweight loss (c = {self.c:.12g})"

    def of_residual(self, e: Array) -> Array:
        s = self._scaled(e) ** 2
        return s * (3 - s * (3 - s))  # 1 − (1 − s)³, multiplied out so that a small s survives

    def slope(self, e: Array) -> Array:
        u = self._scaled(e)
        return 6 / self.c * u * (1 - u**2) ** 2

    def curvature(self, e: Array) -> Array:
        s = self._scaled(e) ** 2
        return 6 / self.c / self.c * (1 - s) * (1 - 5 * s)

    def _scaled(self, e: Array) -> Array:
        return np.clip(e, -self.c, self.c) / self.c


@dataclass(frozen=True)
class LogLoss(Loss):
    r"""Log loss, :math:`-y \log p - (1 - y) \log(1 - p)`, of a probability p (``log-loss``).

    The outcome y is 0 or 1, or a share between them. A sure forecast costs 0 if it is right, and
    infinity if it is wrong. A linear model under this loss is logistic regression.

    Examples
    --------
    >>> LogLoss()([1, 0, 0], [0.5, 0, 1]).round(4)
    array([0.6931, 0.    ,    inf])
    """

    convex: ClassVar[bool] = True
    smooth: ClassVar[bool] = True
    for_probabilities: ClassVar[bool] = True

    @property
    def name(self) -> str:
        return "log loss"

    def check(self, values: Any, numbers: Array, name: str) -> None:
        outside = (numbers < 0) | (numbers > 1)
        remedy = "Code outcomes as 0 and 1, and give forecasts as probabilities."
        refuse_any(outside, values, name, f"but log loss needs values from 0 to 1. {remedy}")

    def evaluate(self, y: Array, y_hat: Array | float) -> Array:
        p = np.asarray(y_hat)
        with np.errstate(divide="ignore", invalid="ignore"):
            return 0 - _times(y, np.log(p)) - _times(1 - y, np.log1p(-p))

    def _derivative(self, y: Array, y_hat: Array) -> Array:
        with np.errstate(divide="ignore", invalid="ignore"):
            return _times(1 - y, 1 / (1 - y_hat)) - _times(y, 1 / y_hat)

    def minimizers(self, y: Array, weights: Array | None = None) -> tuple[float, float]:
        """Return the share of ones, twice (``log-loss-proper``)."""
        return Squared().minimizers(y, weights)

    def link(self, z: Array) -> Array:
        """Return the probabilities whose log-odds are z."""
        with np.errstate(over="ignore"):
            return np.asarray(1 / (1 + np.exp(-z)))

    def evaluate_linear(self, y: Array, z: Array) -> Array:
        """Return log(1 + exp z) − yz, in a form that neither overflows nor cancels."""
        return np.asarray(np.log1p(np.exp(-np.abs(z))) + ((z > 0) - y) * z)

    def gradient(self, y: Array, z: Array) -> Array:
        return np.asarray(self.link(z) - y)


def _times(share: Array, values: Array) -> Array:
    """Multiply, with the rule that 0 × ∞ is 0."""
    return np.where(share == 0, 0.0, share * values)
