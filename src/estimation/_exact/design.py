"""What a solver is given: the design of a linear model, and a problem set on it."""

from collections.abc import Sequence
from dataclasses import dataclass

from estimation._exact.arrays import Array


@dataclass(frozen=True, eq=False)
class Design:
    """Finite float64 features, with a row for each observation and no column for the intercept.

    ``eps`` is the relative rounding error of the type that each column was stored in, if that
    was not float64.
    """

    X: Array
    intercept: bool = True
    eps: Sequence[float] | None = None


@dataclass(frozen=True, eq=False)
class Problem:
    """Minimize Σ wL / Σ w + ridge · Σ θⱼ². The weights are positive, or None if all are equal."""

    design: Design
    y: Array
    weights: Array | None = None
    ridge: float = 0.0


def stack(X: Array, out: Array) -> Array:
    """Fill ``out`` with the columns of X, below a row of ones if it has room for an intercept."""
    first = len(out) - X.shape[1]
    out[:first], out[first:] = 1, X.T
    return out
