"""What a loss is: a formula, and whatever else is known about it."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar

import numpy as np

from estimation._exact.means import mean_of
from estimation._tables import (
    REAL_KINDS,
    Array,
    as_array,
    common_index,
    describe,
    index_of,
    shaped_like,
)

LossFunction = Callable[[Array, Array], Any]


class Loss:
    r"""A loss :math:`L(y, \hat y)`, most often a function of the residual :math:`e = y - \hat y`.

    Call it as ``loss(y, y_hat)`` for the loss of each prediction. The two arguments have the
    same shape, or one is a single number. Numbers give a float, and a Series gives a Series.

    A subclass needs only ``of_residual``. Whatever else it declares saves a numerical search. If
    it changes its parent's formula, it inherits nothing that was derived from the old one.

    Attributes
    ----------
    convex
        Whether the loss is known to be convex in the prediction. If so, the lowest point that a
        search finds is the minimum (``convex-minimum``).
    smooth
        Whether it is known to have no corner.

    Examples
    --------
    >>> from estimation import Absolute, Squared
    >>> Absolute()([10, 16, 20], 15)
    array([5., 1., 5.])
    >>> Squared().derivative(16, 13)
    -6.0
    """

    convex: ClassVar[bool] = False
    smooth: ClassVar[bool] = False
    for_probabilities: ClassVar[bool] = False  # whether y is an outcome, and ŷ its probability

    @property
    def name(self) -> str:
        """The name of the loss in words, with its parameter."""
        return f"loss {type(self).__name__}"

    def of_residual(self, e: Array) -> Array:
        """Return the loss of each residual in a float array."""
        raise TypeError(f"{type(self).__name__} has no formula in the residual, of_residual(e).")

    def slope(self, e: Array) -> Array:
        """Return :math:`dL/de` at each residual in a float array, and 0 at a corner."""
        return rate_of_change(self.of_residual, e, e)

    def curvature(self, e: Array) -> Array:
        """Return :math:`d^2L/de^2` at each residual in a float array."""
        return rate_of_change(self.slope, e, 100 * e)

    def minimizers(self, y: Array, weights: Array | None = None) -> tuple[float, float]:
        """Return the least and the greatest best constant, for finite y and positive weights."""
        from estimation._exact.search.constant import constant_minimizers

        return constant_minimizers(y, self, weights)

    def __call__(self, y: Any, y_hat: Any) -> Any:
        r"""Return :math:`L(y, \hat y)` for each observation."""
        return self._elementwise(self.evaluate, y, y_hat)

    def derivative(self, y: Any, y_hat: Any) -> Any:
        r"""Return :math:`dL/d\hat y`, which is :math:`dL/d\theta` for the constant model."""
        return self._elementwise(as_loss(self)._derivative, y, y_hat)

    # The rest serves the fitting code. It takes arrays that have been checked.

    @property
    def residual_only(self) -> bool:
        """Whether the loss depends on the residual alone."""
        return type(self).evaluate is Loss.evaluate

    @property
    def quantile_level(self) -> Fraction | None:
        """The quantile that the best constant is, if it is one."""
        return None

    def check(self, values: Any, numbers: Array, name: str) -> None:
        """Refuse observations or predictions that the loss is not defined for."""

    def evaluate(self, y: Array, y_hat: Array | float) -> Array:
        """Return the loss of each prediction, finite or not."""
        return self.of_residual(y - y_hat)

    def average(self, e: Array) -> float:
        """Return the average loss of residuals."""
        return mean_of(self.of_residual, e)

    def link(self, z: Array) -> Array:
        """Return a linear model's predictions, from its sums z = θ₀ + θ₁x₁ + … + θₖxₖ."""
        return z

    def evaluate_linear(self, y: Array, z: Array) -> Array:
        """Return the loss of each such sum."""
        return self.evaluate(y, self.link(z))

    def gradient(self, y: Array, z: Array) -> Array:
        """Return dL/dz at each such sum."""
        if self.residual_only:
            return self._derivative(y, z)
        return rate_of_change(lambda z: self.evaluate_linear(y, z), z, y - self.link(z))

    def _derivative(self, y: Array, y_hat: Array) -> Array:
        if self.residual_only:
            # The residual falls as the prediction rises. Subtracting from 0 avoids printing -0.
            return 0 - self.slope(y - y_hat)
        return rate_of_change(lambda y_hat: self.evaluate(y, y_hat), y_hat, y - y_hat)

    def _elementwise(self, formula: Callable[[Array, Array], Array], y: Any, y_hat: Any) -> Any:
        arrays = []
        for name, values in ("y", y), ("y_hat", y_hat):
            arrays.append(as_array(values, describe(values, name)))
            self.check(values, arrays[-1], name)
        observed, predicted = arrays
        if observed.ndim and predicted.ndim and observed.shape != predicted.shape:
            raise ValueError(
                f"y and y_hat have different shapes, {observed.shape} and {predicted.shape}. "
                "Give one prediction for each observation, or a single number."
            )
        common_index({"y": index_of(y), "y_hat": index_of(y_hat)})
        return shaped_like(y_hat if index_of(y) is None else y, formula(observed, predicted))

    def __init_subclass__(cls) -> None:
        """Forget whatever a parent knew about a formula that this class has replaced."""

        def age(attribute: str) -> int:
            return next(i for i, parent in enumerate(cls.__mro__) if attribute in vars(parent))

        formula = min("of_residual", "evaluate", key=age)
        stale = {attribute for attribute in _DERIVED if age(attribute) > age(formula)}
        code = getattr(getattr(cls, formula), "__code__", None)
        if code and "slope" in stale & set(code.co_names):
            # The formula is written in terms of the parent's slope. Keep that, but never trust it.
            stale.remove("slope")
            cls.residual_only = False  # type: ignore[assignment]
        for attribute in stale:
            setattr(cls, attribute, vars(Loss)[attribute])
        if "weights" not in inspect.signature(cls.minimizers).parameters:
            cls.minimizers = _searching_under_weights(cls.minimizers)  # type: ignore[method-assign]


_DERIVED = (
    *("name", "convex", "smooth", "quantile_level", "minimizers", "average"),
    *("slope", "curvature", "gradient", "_derivative", "evaluate_linear"),
)


@dataclass(frozen=True)
class Function(Loss):
    """A loss that was written as a plain function ``loss(y, y_hat)``."""

    function: LossFunction

    @property
    def name(self) -> str:
        name = getattr(self.function, "__name__", "")
        return f"loss {name}" if name.isidentifier() else "custom loss"

    def evaluate(self, y: Array, y_hat: Array | float) -> Array:
        """Call the function on two arrays of one shape. They are copies, which it may change."""
        try:
            values = np.asarray(self.function(y.copy(), np.full(y.shape, y_hat)))
        except (TypeError, ValueError) as error:
            raise ValueError(
                f"The loss failed when called as loss(y, y_hat) on two arrays: {error}\n"
                "It must work elementwise. Use np.where for if, np.maximum for max and np.log for "
                "math.log, or wrap it in np.vectorize(loss, otypes=[float]). To give each row a "
                "weight of its own, pass weights=."
            ) from error
        if values.shape != y.shape or values.dtype.kind not in REAL_KINDS:
            raise ValueError(
                f"The loss must return one real number for each of the {y.size} observations, not "
                f"their sum or mean, but it returned shape {values.shape} and type {values.dtype}."
            )
        return values.astype(np.float64, copy=False)


def as_loss(loss: Any, name: str = "loss") -> Loss:
    """Return a Loss, for anything that can be called as ``loss(y, y_hat)``."""
    if isinstance(loss, Loss) and type(loss).__call__ is Loss.__call__:
        return loss
    if isinstance(loss, type) and issubclass(loss, Loss):
        raise ValueError(f"{name} is the class {loss.__name__}. Call it: {loss.__name__}(...).")
    if not callable(loss):
        raise ValueError(
            f"{name} must be a loss such as Squared(), Absolute() or Huber(alpha), "
            f"or a function of y and y_hat, but it is of type {type(loss).__name__}."
        )
    return Function(loss)


def rate_of_change(function: Callable[[Array], Array], at: Array, size: Array) -> Array:
    """Return a derivative as rise over run, across a millionth of each size."""
    run = np.maximum(1e-6 * np.abs(size), 1e-12 * np.abs(at))
    run = np.where(run > 0, run, np.max(run) or 1e-6)
    after, before = at + run, at - run
    return (function(after) - function(before)) / (after - before)


def _searching_under_weights(unweighted: Callable[..., tuple[float, float]]) -> Any:
    """Extend a formula for the best constant that takes no weights."""

    def minimizers(self: Loss, y: Array, weights: Array | None = None) -> tuple[float, float]:
        return unweighted(self, y) if weights is None else Loss.minimizers(self, y, weights)

    return minimizers
