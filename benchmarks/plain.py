"""One column of data, and each loss as somebody would write it in plain NumPy."""

import numpy as np
from scipy.optimize import minimize_scalar

from estimation import Absolute, Huber, Quantile, Squared
from estimation._exact.arrays import Array

LOSSES = {"squared": Squared(), "absolute": Absolute(), "Huber": Huber(1), "pinball": Quantile(0.9)}

FORMULAS = {
    "squared": np.square,
    "absolute": np.abs,
    "Huber": lambda e: np.where(np.abs(e) <= 1, e**2 / 2, np.abs(e) - 0.5),
    "pinball": lambda e: np.maximum(0.9 * e, -0.1 * e),
}

COUNTS = {244: "244", 10**4: "10⁴", 10**5: "10⁵", 10**6: "10⁶"}


def sample(n: int) -> Array:
    """Return 15 plus Student's t with 2 degrees of freedom."""
    return 15 + np.random.default_rng(0).standard_t(2, n)


def best_constant(y: Array, loss: str, axis: int | None = None) -> Array:
    """Return the best constant by NumPy, or for Huber loss by SciPy, which takes no axis."""
    if loss == "squared":
        return np.mean(y, axis=axis)
    if loss == "absolute":
        return np.median(y, axis=axis)
    if loss == "pinball":
        return np.quantile(y, 0.9, axis=axis, method="averaged_inverted_cdf")
    return minimize_scalar(lambda theta: FORMULAS[loss](y - theta).mean(), (14, 16)).x
