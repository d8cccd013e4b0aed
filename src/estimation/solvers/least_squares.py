"""Squared loss: solve the normal equations, then solve them again for what rounding left."""

import math

import numpy as np

from estimation.arithmetic import root_mean_square
from estimation.numeric import Array
from estimation.solvers import precise
from estimation.solvers.design import Design
from estimation.solvers.estimate import Estimate

_ROUNDS = 10  # Each gains three digits or more. Only a perfect fit uses them all.


def projection(design: Design, y: Array) -> Estimate:
    """Solve the normal equations once (``normal-equations``).

    In an orthonormal basis they say that each coordinate is an inner product with y.
    """
    return Estimate.zero(design, y).moved((design.columns @ y) @ design.transform)


def least_squares(design: Design, y: Array) -> Estimate:
    """Return the estimate with the least average squared loss."""
    estimate = projection(design, y)
    for _ in range(_ROUNDS):
        if design.well_conditioned:  # The basis need not even be formed.
            step = precise.inner_products(design.columns, estimate.residuals) @ design.transform
            error = design.condition**2 * np.abs(step).max()
        else:
            step = design.basis @ estimate.residuals
            error = design.condition * np.abs(step).max()
        estimate = estimate.moved(step)
        if error <= 0.01 * math.sqrt(len(y)) * root_mean_square(estimate.residuals):
            break  # The step's own error is well below the rounding of the residuals.
    return estimate
