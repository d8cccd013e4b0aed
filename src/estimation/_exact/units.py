"""Changes of origin and of unit that round nothing, so the solvers see the user's own data."""

from dataclasses import dataclass

import numpy as np

from estimation._exact.arrays import Array, Mask
from estimation._exact.products import power_of_two


@dataclass(frozen=True, eq=False)
class Units:
    """Each value is measured as (value − origin) / unit."""

    origin: Array
    unit: Array

    @classmethod
    def spanning(cls, low: Array, high: Array, movable: Mask | bool) -> "Units":
        """Return the units in which values between low and high lie between −1 and 1.

        Floats within a factor of two of each other subtract exactly. Such values, timestamps
        for instance, are also the ones that need a new origin, and the others keep theirs.
        """
        narrow = (high / 2 <= low) | (high <= low / 2)
        origin = np.where(narrow & movable, low / 2 + high / 2, 0.0)
        return cls(origin, power_of_two(np.maximum(high - origin, origin - low)))

    def convert(self, columns: Array) -> Array:
        """Convert in place, given one column of data in each row."""
        if self.origin.any():
            columns -= self.origin[:, None]
        columns *= 1 / self.unit[:, None]
        return columns


UNCHANGED = Units(np.array(0.0), np.array(1.0))
