"""The solvers for a linear model: checked arrays in, the minimum out."""

from dataclasses import dataclass, replace

import numpy as np

from estimation._exact.design import Design
from estimation._exact.huber import huber
from estimation._exact.least_squares import least_squares
from estimation._exact.numerical import minimize_loss
from estimation._exact.plane import Plane
from estimation._exact.quantile import quantile
from estimation._exact.units import Units
from estimation._tables.numeric import Array
from estimation.losses import Absolute, Huber, LossFunction, Quantile, Squared

__all__ = ["Design", "Plane", "Solution", "solve"]

# The largest y is made this large, which leaves room both for sums of it and for tiny values.
_HEADROOM = 2.0**400


@dataclass(frozen=True, eq=False)
class Solution:
    """The coefficients, with the intercept first, their fit to the data, and their function."""

    theta: Array
    fitted: Array
    residuals: Array
    plane: Plane


def solve(design: Design, y: Array, loss: LossFunction) -> Solution:
    """Minimize the average loss of a linear model for a finite float64 y."""
    units = Units.spanning(y.min(), y.max(), movable=design.constant is not None)
    units = Units(units.origin, np.maximum(units.unit / _HEADROOM, 2.0**-1022))
    scaled = y - units.origin
    scaled /= units.unit
    match loss:
        case Squared():
            estimate = least_squares(design, scaled)
        case Absolute():
            estimate = quantile(design, scaled, 0.5)
        case Quantile(q):
            estimate = quantile(design, scaled, q)
        case Huber(alpha):
            estimate = huber(design, scaled, alpha / float(units.unit))
        case _:
            best = least_squares(design, (_numerical(design, y, loss) - units.origin) / units.unit)
            estimate = replace(best, y=scaled, residuals=scaled - best.fitted())
    estimate = estimate.cleaned()
    plane = Plane.of(estimate, units)
    try:
        with np.errstate(over="raise"):
            fitted = estimate.fitted()
            fitted *= units.unit
            fitted += units.origin
            return Solution(plane.coefficients(), fitted, estimate.residuals * units.unit, plane)
    except (FloatingPointError, OverflowError):
        raise ValueError("The fit is too large for float64. Rescale y or X.") from None


def _numerical(design: Design, y: Array, loss: LossFunction) -> Array:
    """Return the best predictions under a user's own loss, which sees the user's own units."""
    basis = design.basis.T
    return basis @ minimize_loss(basis, y, loss, start=y @ basis)
