"""Coefficients with their residuals, which a solver improves one step at a time."""

from dataclasses import dataclass

import numpy as np

from estimation._exact import precise
from estimation._exact.design import Design
from estimation._tables.numeric import Array

UNRESOLVED = (
    "The data spans too many orders of magnitude to find the minimum in float64. Look in X and y "
    "for extreme values, such as a code for missing data, and drop their rows."
)


def typical(values: Array) -> float:
    """Return the size of a middling value, leaving out zeros."""
    sample = values[:: 1 + len(values) // 1000]
    if not sample.all():
        sample = values[values != 0]
    sizes = np.sort(np.abs(sample[:: 1 + len(sample) // 1000]))
    return float(sizes[len(sizes) // 2]) if len(sizes) else 0.0


@dataclass(frozen=True, eq=False)
class Estimate:
    """The coefficients ``theta + correction`` of a design's columns, and their residuals.

    Fitting the residuals in place of y gives the step that is left to the minimum, under any
    loss. So if the residuals are precise, each fit mends the rounding errors of the last. The
    correction keeps the digits that ``theta`` has no room for.
    """

    design: Design
    y: Array
    theta: Array
    correction: Array
    residuals: Array

    @classmethod
    def zero(cls, design: Design, y: Array) -> "Estimate":
        """Return the estimate that predicts 0 everywhere."""
        zeros = np.zeros(len(design.columns))
        return cls(design, y, zeros, zeros, y)

    @property
    def size(self) -> float:
        """The largest coefficient, which is about the largest term in any prediction."""
        return float(np.abs(self.theta).max())

    @property
    def resolution(self) -> float:
        """An amount too small to reach the 20th digit of any y, or of the largest term."""
        return 1e-20 * float(np.abs(self.y).min(where=self.y != 0, initial=self.size))

    def cleaned(self) -> "Estimate":
        """Return the estimate with an exact 0 wherever rounding has left only a trace of one.

        Raise if the fit is so large that most of the data is itself no more than such a trace.
        """
        terms, sizes = np.abs(self.theta + self.correction), np.abs(self.residuals)
        if min(terms.min(), sizes.min()) > 1e-20 * self.size:
            return self
        if max(typical(self.y), typical(sizes)) < 1e-22 * self.size:
            raise ValueError(UNRESOLVED)
        resolution = self.resolution
        theta, correction = (part * (terms > resolution) for part in (self.theta, self.correction))
        residuals = np.where(sizes > resolution, self.residuals, 0.0)
        return Estimate(self.design, self.y, theta, correction, residuals)

    def fitted(self) -> Array:
        """Return the predictions, which y − residuals would lose beside a huge outlier."""
        if self.design.well_conditioned:
            return (self.theta + self.correction) @ self.design.columns
        return precise.product(self.theta, self.design.columns, self.correction)

    def moved(self, step: Array) -> "Estimate":
        """Return the estimate after a step, given by its coordinates in the design's basis."""
        change = self.design.transform @ step
        correction = self.correction + change
        if np.abs(correction).max() <= precise.GAIN * self.size:
            return self.corrected(change)
        theta = self.theta + correction
        correction -= theta - self.theta  # what that sum rounded away
        residuals = precise.difference(self.y, theta, self.design.columns, correction)
        return Estimate(self.design, self.y, theta, correction, residuals)

    def corrected(self, change: Array) -> "Estimate":
        """Return the estimate after a change of coefficients so small that it needs no care."""
        residuals = -change @ self.design.columns
        residuals += self.residuals
        return Estimate(self.design, self.y, self.theta, self.correction + change, residuals)
