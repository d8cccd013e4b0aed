"""Intervals for a quantile's coefficients, by inverting the test that counts signs.

For a constant, the ends are where the count of observations below becomes implausible
(``quantile-interval``). For a line, they are where the slope of the least attainable loss does.
Adding a linear term to the loss finds that place in one fit, and one distant extra row adds it.
"""

import numpy as np

from estimation._exact.design import Design
from estimation._exact.solve import solve
from estimation._inference.progress import progress
from estimation._inference.sandwich import Sandwich, Shape
from estimation._inference.student import normal_multiple, t_multiple
from estimation._tables import Array

MOST_WORK = 2e7  # n·m³, which the time of all 2m fits is roughly in proportion to


def is_affordable(sandwich: Sandwich) -> bool:
    n, m = sandwich.coordinates.rows.shape
    return not sandwich.model.ridge and (m <= 2 or n * m**3 <= MOST_WORK)


def tilted_ends(sandwich: Sandwich, shape: Shape, level: float) -> Array:
    """Return the low and the high ends. One is infinite if no count is implausible enough."""
    model, coordinates = sandwich.model, sandwich.coordinates
    (n, m), z = coordinates.rows.shape, normal_multiple(level)
    multiple = t_multiple(level, shape.degrees * (3 if model.data.groups is None else 1))
    lean = shape.skewness * (z**2 - 1) / 6  # Cornish and Fisher's correction to the count
    per_pull = ((coordinates.to_theta @ sandwich.inverse) * coordinates.to_theta).sum(axis=1)
    rate = float(model.loss.slope(np.ones(1))[0])  # at which the extra row's loss falls

    far = 1e6 * n * (np.abs(model.residuals).max() or 1)
    y, weights = np.append(model.residuals, far), np.append(coordinates.weights, 1)
    ends = np.array([[-np.inf] * m, [np.inf] * m])
    tasks = [
        (j, side) for j in np.flatnonzero(np.isfinite(shape.standard_error)) for side in (-1, 1)
    ]
    for j, side in progress(tasks, "Intervals"):
        pull = (multiple[j] + max(-side * lean[j], 0)) * shape.standard_error[j] / per_pull[j]
        rows = np.vstack([coordinates.rows, side * pull / rate * coordinates.to_theta[j]])
        tilted = solve(Design(rows, intercept=False), y, model.loss, weights)
        if tilted.residuals[-1] > far / 2:
            ends[int(side > 0), j] = model.theta[j] + coordinates.to_theta[j] @ tilted.theta
    return ends
