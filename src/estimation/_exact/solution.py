"""What solving a linear model returns."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from estimation._exact.arrays import Array
from estimation._exact.plane import Plane
from estimation._exact.refinement import Estimate
from estimation.loss import Loss


@dataclass(frozen=True, eq=False)
class Solution:
    """The coefficients, with the intercept first, their fit to the data, and their function.

    Under log loss ``fitted`` and ``plane`` give log-odds, and a residual is y less the
    probability. ``certain`` is False if a lower point may have escaped the search.
    """

    theta: Array
    fitted: Array
    residuals: Array
    plane: Plane
    certain: bool

    @classmethod
    def of(cls, estimate: Estimate, loss: Loss) -> "Solution":
        """Return a solver's estimate in the user's units."""
        plane, units = Plane.of(estimate), estimate.units
        # WebAssembly raises no flag on overflow, so look at the results.
        with np.errstate(over="ignore", invalid="ignore"), suppress(OverflowError):
            theta, fitted = plane.coefficients(), estimate.fitted(settled=not loss.smooth)
            fitted *= units.unit
            fitted += units.origin
            residuals = estimate.residuals * units.unit
            if all(np.isfinite(part).all() for part in (theta, fitted, residuals)):
                return cls(theta, fitted, residuals, plane, loss.convex)
        raise ValueError("The fit is too large for float64. Rescale y or X.")
