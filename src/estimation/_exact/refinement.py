"""Coefficients with their residuals, which a solver improves one step at a time."""

from dataclasses import dataclass

import numpy as np

from estimation._exact import products
from estimation._exact.arrays import Array
from estimation._exact.basis import Basis
from estimation._exact.design import Problem
from estimation._exact.errors import Unresolved
from estimation._exact.units import UNCHANGED, Units

# The largest y is made this large, which leaves room both for sums of it and for tiny values.
_HEADROOM = 2.0**400


def typical(values: Array) -> float:
    """Return the size of a middling value, leaving out zeros."""
    sample = values[:: 1 + len(values) // 1000]
    if not sample.all():
        sample = values[values != 0]
    sizes = np.sort(np.abs(sample[:: 1 + len(sample) // 1000]))
    return float(sizes[len(sizes) // 2]) if len(sizes) else 0.0


@dataclass(frozen=True, eq=False)
class Estimate:
    """The coefficients ``theta + correction`` of a basis's columns, and their residuals.

    Fitting the residuals in place of y gives the step that is left to the minimum, under any
    loss. So if the residuals are precise, each fit mends the rounding errors of the last. The
    correction keeps the digits that ``theta`` has no room for. Both y and θ are in ``units``.
    """

    basis: Basis
    units: Units
    y: Array
    theta: Array
    correction: Array
    residuals: Array

    @classmethod
    def zero(cls, basis: Basis, y: Array, units: Units = UNCHANGED) -> "Estimate":
        """Return the estimate that predicts 0 everywhere."""
        zeros = np.zeros(len(basis.columns))
        return cls(basis, units, y, zeros, zeros, y)

    @classmethod
    def start(cls, problem: Problem, scale: float = 1.0) -> "Estimate":
        """Return the zero estimate, in units that suit y. The ridge penalty is scaled as given."""
        basis, y = Basis(problem.design, problem.weights, scale * problem.ridge), problem.y
        units = Units.spanning(y.min(), y.max(), movable=basis.constant is not None)
        units = Units(units.origin, np.maximum(units.unit / _HEADROOM, 2.0**-1022))
        return cls.zero(basis, (y - units.origin if units.origin else y) * (1 / units.unit), units)

    @property
    def size(self) -> float:
        """The largest coefficient, which is about the largest term in any prediction."""
        return float(np.abs(self.theta).max())

    @property
    def resolution(self) -> float:
        """An amount too small to reach the 20th digit of any y, or of the largest term."""
        return 1e-20 * float(np.abs(self.y).min(where=self.y != 0, initial=self.size))

    def tension(self) -> Array | float:
        """Return half the gradient of the ridge penalty, by coordinate in the basis."""
        if self.basis.penalty is None:
            return 0.0
        return (self.basis.penalty * (self.theta + self.correction)) @ self.basis.transform

    def cleaned(self) -> "Estimate":
        """Return the estimate with an exact 0 wherever rounding has left only a trace of one.

        Raise if the fit is so large that most of the data is itself no more than such a trace.
        """
        if self.basis.penalty is not None:  # A heavy penalty makes truly tiny coefficients.
            used = self.basis.lengths > 0
            return self.at(self.theta * used, self.correction * used, self.residuals)
        terms, sizes = np.abs(self.theta + self.correction), np.abs(self.residuals)
        if min(terms.min(), sizes.min()) > 1e-20 * self.size:
            return self
        if max(typical(self.y), typical(sizes)) < 1e-22 * self.size:
            raise Unresolved
        resolution = self.resolution
        theta, correction = (part * (terms > resolution) for part in (self.theta, self.correction))
        return self.at(theta, correction, np.where(sizes > resolution, self.residuals, 0.0))

    def fitted(self, settled: bool = False) -> Array:
        """Return the predictions, which y − residuals would lose beside a huge outlier.

        If ``settled``, a prediction whose residual is 0 is exactly its observation.
        """
        if self.basis.well_conditioned:
            fitted = (self.theta + self.correction) @ self.basis.matrix
        else:
            fitted = products.product(self.theta, self.basis.columns, self.correction)
        if settled:
            np.copyto(fitted, self.y, where=self.residuals == 0)
        return fitted

    def moved(self, step: Array) -> "Estimate":
        """Return the estimate after a step, given by its coordinates in the basis."""
        return self.changed(self.basis.transform @ step)

    def changed(self, change: Array) -> "Estimate":
        """Return the estimate after a change of coefficients."""
        correction = self.correction + change
        if np.abs(correction).max() <= products.GAIN * self.size:
            return self.corrected(change)
        theta = self.theta + correction
        correction -= theta - self.theta  # what that sum rounded away
        residuals = products.difference(self.y, theta, self.basis.columns, correction)
        return self.at(theta, correction, residuals)

    def corrected(self, change: Array) -> "Estimate":
        """Return the estimate after a change of coefficients so small that it needs no care."""
        residuals = -change @ self.basis.matrix
        residuals += self.residuals
        return self.at(self.theta, self.correction + change, residuals)

    def at(self, theta: Array, correction: Array, residuals: Array) -> "Estimate":
        """Return another estimate for the same data."""
        return Estimate(self.basis, self.units, self.y, theta, correction, residuals)
