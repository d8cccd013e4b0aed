"""A solver's answer, turned back into the user's units."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from estimation._exact import products
from estimation._exact.arrays import Array
from estimation._exact.design import stack
from estimation._exact.refinement import Estimate
from estimation._exact.units import Units


@dataclass(frozen=True, eq=False)
class Plane:
    """A fitted linear function, kept in the solver's units and with all the solver's digits.

    Beside timestamps, θ₀ + θ₁x is a small difference of two huge numbers, so a prediction made
    from θ rounded to float64 would be less accurate than one made here.
    """

    x_units: Units
    y_units: Units
    constant: int | None
    level: float  # the value of the constant column in x_units
    theta: Array
    correction: Array

    @classmethod
    def of(cls, estimate: Estimate) -> "Plane":
        """Keep what prediction needs from an estimate, and none of the data."""
        basis, theta, correction = estimate.basis, estimate.theta, estimate.correction
        level = float(basis.columns[basis.constant or 0, 0])
        return cls(basis.units, estimate.units, basis.constant, level, theta, correction)

    def coefficients(self) -> Array:
        """Return θ in the user's units, with the intercept first."""
        exponents = np.frexp(self.y_units.unit)[1] - np.frexp(self.x_units.unit)[1]
        theta = np.ldexp(self.theta + self.correction, exponents) + 0.0
        j = self.constant
        if j is not None and (self.y_units.origin or self.x_units.origin.any()):
            # The constant column takes up the moved origins. This cancels, so do it exactly.
            zero = -self.x_units.origin / self.x_units.unit
            zero[j] = self.level
            terms = zip(zero, self.theta, self.correction, strict=True)
            height = sum(Fraction(x) * (Fraction(a) + Fraction(b)) for x, a, b in terms if x)
            unit, origin = Fraction(float(self.y_units.unit)), Fraction(float(self.y_units.origin))
            theta[j] = (origin + unit * height) / Fraction(self.level * self.x_units.unit[j])
        return np.asarray(theta)

    def predict(self, X: Array) -> Array:
        """Return the prediction for each row of a checked array."""
        columns = self.x_units.convert(stack(X, out=np.empty((len(self.theta), len(X)))))
        heights = products.product(self.theta, columns, self.correction)
        heights = self.y_units.origin + self.y_units.unit * heights
        if self.constant is not None and len(columns) == X.shape[1]:
            # The origins moved with the user's constant column, and new rows may differ in it.
            origins = self.x_units.origin / self.x_units.unit
            moved = self.y_units.origin - self.y_units.unit * (origins @ self.theta)
            heights += moved * (columns[self.constant] / self.level - 1)
        return heights
