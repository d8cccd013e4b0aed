"""Squared loss: solve the normal equations, then solve them again for what rounding left."""

import math

import numpy as np

from estimation._exact import precise
from estimation._exact.arithmetic import root_mean_square
from estimation._exact.design import Design
from estimation._exact.estimate import Estimate
from estimation._tables.numeric import Array

_ROUNDS = 10  # Each gains three digits or more. Only a perfect fit uses them all.
_MANY_ROWS = 20_000


def coordinates(design: Design, y: Array) -> Array:
    """Solve the normal equations once (``normal-equations``).

    In an orthonormal basis they say that each coordinate is an inner product with y.
    """
    return (design.columns @ y) @ design.transform


def least_squares(design: Design, y: Array) -> Estimate:
    """Return the estimate with the least average squared loss."""
    first = coordinates(design, y)
    if len(y) >= _MANY_ROWS and design.condition < 100 and first @ first < 0.9999 * (y @ y):
        # Little cancels in these residuals, and so many rounding errors average out.
        theta = precise.shortened(design.transform @ first)
        residuals = -theta @ design.columns
        residuals += y
        estimate = Estimate(design, y, theta, np.zeros_like(theta), residuals)
        return estimate.corrected(design.transform @ _precise_coordinates(design, residuals))

    estimate = Estimate.zero(design, y).moved(first)
    for _ in range(_ROUNDS):
        step = _precise_coordinates(design, estimate.residuals)
        estimate = estimate.moved(step)
        error = design.condition ** (2 if design.well_conditioned else 1) * np.abs(step).max()
        if error <= 0.01 * math.sqrt(len(y)) * root_mean_square(estimate.residuals):
            break  # The step's own error is well below the rounding of the residuals.
    return estimate


def _precise_coordinates(design: Design, residuals: Array) -> Array:
    if design.well_conditioned:  # The basis need not even be formed.
        return precise.inner_products(design.columns, residuals) @ design.transform
    return design.basis @ residuals
