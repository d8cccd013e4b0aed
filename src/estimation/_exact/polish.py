"""Let the textbook's least squares stand wherever it can, and mend its last few digits."""

from collections.abc import Callable

import numpy as np

from estimation._exact import products
from estimation._exact.arrays import Array
from estimation._exact.design import Design, stack
from estimation._exact.plane import Plane
from estimation._exact.solution import Solution
from estimation._exact.units import Units

_SMALL = 10_000  # entries; beyond this the general solver is as quick
_WIDEST = 30  # columns
_TRACE = 1e-7  # A share of the largest y that may be what rounding left of an exact 0.


def polished(method: Callable[[Array, Array], Array], design: Design, y: Array) -> Solution | None:
    """Return the fit that ``method(X, y)`` gives, or None if the data needs the general solver."""
    n, m = len(y), design.intercept + design.X.shape[1]
    if not m < n <= _SMALL / m or m > _WIDEST or max(design.eps or [0]) > products.EPS:
        return None
    columns = stack(design.X, out=np.empty((m, n)))
    sizes, largest = np.abs(columns).max(axis=1), float(np.abs(y).max())
    if not all(1e-50 < size < 1e50 for size in [*sizes.tolist(), largest]):
        return None
    units = products.power_of_two(sizes)
    columns /= units[:, np.newaxis]
    gram = columns @ columns.T
    extents = np.linalg.eigvalsh(gram)
    if extents[0] < 1e-6 * extents[-1]:
        return None

    theta = method(columns.T, y)
    residuals = products.difference(y, theta, columns, np.zeros(m))
    correction = np.linalg.solve(gram, products.inner_products(columns, residuals)).astype(float)
    residuals -= correction @ columns
    if min(np.abs(residuals).min(), np.abs(theta).min()) < _TRACE * largest:
        return None
    x_units, y_units = Units(np.zeros(m), units), Units(np.array(0.0), np.array(1.0))
    plane, whole = Plane(x_units, y_units, None, 1.0, theta, correction), theta + correction
    return Solution(whole / units, whole @ columns, residuals, plane, certain=True)
