"""Tell a minimum from a point where a search stopped only because some losses had faded away."""

from collections.abc import Callable
from math import exp, log

import numpy as np

from estimation._exact.arrays import Array
from estimation._exact.errors import NoMinimum
from estimation._exact.search.objective import ROUNDING, Objective

_FAR = 1e6  # A place t is 0 at the start of a search, and 1 at its end.
_JIGGLES = 1 - 1e-9 * np.arange(8)


def refuse_unattained(objective: Objective, start: Array, point: Array) -> None:
    """Raise if the search could have gone on forever, lowering some rows' losses and no other's."""
    onward, zero = _onward(objective, start, point), np.zeros(len(start))
    if onward is None:
        return
    if objective.beats(zero, start) and objective.beats(point, zero):
        # Beside the loss at a wild start, such as exp(500), all else looks level.
        refuse_unattained(objective, zero, point)
        return
    shapes = objective.shapes
    rise = onward @ shapes
    rise[np.abs(rise) < 1e-6 * np.abs(rise).max()] = 0
    base = np.where(rise, (start + (point - start - onward)) @ shapes, point @ shapes)

    def readable(t: float) -> bool:  # Far out, even log(1 + exp z) − z overflows.
        return bool(np.isfinite(objective.losses(base + t * rise)).all())

    far = _FAR if readable(_FAR) else 0.1 + 0.9 * last_true(readable, 1, _FAR)
    limits = objective.losses(base + far * rise)

    def excess(t: float) -> float:
        return float((objective.losses(base + t * rise) - limits) @ objective.shares)

    # A formula may cancel large terms, so see how much it jitters.
    jitters = [np.ptp(list(map(excess, t * _JIGGLES))) for t in (1, far)]
    noise = 10 * max(ROUNDING * (np.abs(limits) * (rise != 0)) @ objective.shares, *jitters)
    if excess(1) >= -noise and excess(0) > 1e5 * noise and _fades(excess, far, noise):
        raise NoMinimum


def _fades(excess: Callable[[float], float], far: float, noise: float) -> bool:
    """Say whether a height that falls to 0 only seems to get there, as exp(−t) does by rounding.

    A hinge arrives at a corner, so each hundredfold fall takes much less room than the last.
    """
    floor = max(noise, 1e-13 * excess(0))
    if (np.diff([excess(t) for t in (1, 2, 4, 8)]) < -floor).all():
        return True

    def reaching(height: float) -> float:
        return exp(last_true(lambda u: excess(exp(u)) > height, -700, log(far), halvings=60))

    first, second, third = map(reaching, floor * np.array([1e4, 1e2, 1]))
    return third - second > 0.7 * (second - first) + 1e-12 * third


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
    level = np.zeros(len(z), dtype=bool)
    for side in 1, -1:
        change = np.full(len(z), np.nan)
        for stride in side * np.abs(travel).max() * np.geomspace(1e3, 1e-6, 10):
            if not (unread := ~np.isfinite(change)).any():
                break
            change = np.where(unread, objective.losses(z + stride) - losses, change)
        level |= np.abs(change) <= 1e-4 * gain
    if not level.any():
        return None
    held = (shapes * (objective.shares * ~level)) @ shapes.T
    if objective.spring is not None and objective.spring.any():
        held += objective.spring / np.abs(objective.spring).max()
    values, axes = np.linalg.eigh(held)
    free = axes[:, values < 1e-12]
    return free @ (travel @ free) if free.size else None
