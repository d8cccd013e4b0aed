"""Tell a minimum from a point where a search stopped only because some losses had faded away."""

from collections.abc import Callable

import numpy as np

from estimation._exact.arrays import Array
from estimation._exact.errors import NoMinimum
from estimation._exact.search.objective import ROUNDING, Objective

_FAR = 1e6


def refuse_unattained(objective: Objective, start: Array, point: Array) -> None:
    """Raise if the search could have gone on forever, lowering some rows' losses and no other's."""
    onward = _onward(objective, start, point)
    if onward is None:
        return
    z, rise = point @ objective.shapes, onward @ objective.shapes
    rise[np.abs(rise) < 1e-6 * np.abs(rise).max()] = 0
    limits = objective.losses(z + _FAR * rise)
    rounding = ROUNDING * (np.abs(limits) * (rise != 0)) @ objective.shares

    def excess(share: float) -> float:
        return float((objective.losses(z + (share - 1) * rise) - limits) @ objective.shares)

    if not (excess(1) >= -rounding and excess(0) > 1e6 * rounding):
        return
    # The loss is level from some point on. A hinge gets there at a corner, but exp(−t) only
    # seems to, by rounding: nine tenths of the way along, it has all but arrived.
    arrival = last_true(lambda share: excess(share) > rounding, 0, _FAR, halvings=60)
    if excess(0.9 * arrival) < max(1e-12 * excess(0), 100 * rounding):
        raise NoMinimum


def last_true(holds: Callable[[float], bool], near: float, far: float, halvings: int = 40) -> float:
    """Return, by bisection, the point between near and far at which a condition stops holding."""
    for _ in range(halvings):
        middle = (near + far) / 2
        near, far = (middle, far) if holds(middle) else (near, middle)
    return near


def _onward(objective: Objective, start: Array, point: Array) -> Array | None:
    """Return the part of the way traveled that moves only rows whose losses have gone level."""
    shapes, travel = objective.shapes, point - start
    if not travel.any():
        return None
    z = point @ shapes
    losses = objective.losses(z)
    gain = np.abs(objective.losses(start @ shapes) - losses) @ objective.shares
    stride = 1e3 * np.abs(travel).max()
    level = np.zeros(len(z), dtype=bool)
    for side in stride, -stride:
        level |= np.abs(objective.losses(z + side) - losses) <= 1e-6 * gain
    if not level.any():
        return None
    held = (shapes * (objective.shares * ~level)) @ shapes.T
    if objective.spring is not None and objective.spring.any():
        held += objective.spring / np.abs(objective.spring).max()
    values, axes = np.linalg.eigh(held)
    free = axes[:, values < 1e-12]
    return free @ (travel @ free) if free.size else None
