"""Coefficients with their residuals, which a solver improves one step at a time."""

from dataclasses import dataclass

import numpy as np

from estimation.numeric import Array
from estimation.solvers import precise
from estimation.solvers.design import Design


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
        """Return the estimate with an exact 0 wherever rounding has left only a trace of one."""
        terms, sizes = np.abs(self.theta + self.correction), np.abs(self.residuals)
        if min(terms.min(), sizes.min()) > 1e-20 * self.size:
            return self
        resolution = self.resolution
        theta, correction = (part * (terms > resolution) for part in (self.theta, self.correction))
        residuals = np.where(sizes > resolution, self.residuals, 0.0)
        return Estimate(self.design, self.y, theta, correction, residuals)

    def fitted(self) -> Array:
        """Return the predictions, which y − residuals would lose beside a huge outlier."""
        if self.design.well_conditioned:
            return (self.theta + self.correction) @ self.design.columns
        return precise.predictions(self.theta, self.correction, self.design.columns)

    def moved(self, step: Array) -> "Estimate":
        """Return the estimate after a step, given by its coordinates in the design's basis."""
        design, change = self.design, self.design.transform @ step
        correction = self.correction + change
        if np.abs(correction).max() <= precise.GAIN * self.size:  # too small to need precision
            residuals = self.residuals - change @ design.columns
            return Estimate(design, self.y, self.theta, correction, residuals)
        theta = self.theta + correction
        residuals = precise.difference(self.y, theta, design.columns)
        return Estimate(design, self.y, theta, np.zeros_like(theta), residuals)
