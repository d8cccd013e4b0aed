"""Probe a loss that makes no claim to be convex, to learn whether a wide search is needed."""

import numpy as np

from estimation._exact.search.objective import Objective

_ROWS = 24
_STEPS = 1.37 * np.geomspace(1e-6, 1e4, 48)  # on each side of an observation, in spreads
_OFFSETS = np.concatenate([-_STEPS[::-1], [0], _STEPS])[:, np.newaxis]
_UNIT = len(_STEPS) + 1 + int(_STEPS.searchsorted(1))


def seems_convex(objective: Objective) -> bool:
    """Say whether no row's loss was seen above one of its chords. This is no proof."""
    if objective.loss.convex:
        return True
    y, spread = objective.y, objective.spread
    if not objective.portable and y.size * _OFFSETS.size > 10**7:
        return False
    if len(y) > _ROWS and objective.portable:
        rows = np.append(np.arange(0, len(y), len(y) // _ROWS), [y.argmin(), y.argmax()])
        objective = objective.only(rows, objective.shares[rows])
    z = objective.y + spread * _OFFSETS
    losses = objective.losses(z)
    share = (z[1:-1] - z[:-2]) / (z[2:] - z[:-2])
    excess = losses[1:-1] - (losses[:-2] + share * (losses[2:] - losses[:-2]))
    sizes = np.abs(losses)
    # A formula may cancel large terms, so allow for much more rounding than its value shows.
    nearby = np.fmin(sizes[_UNIT], sizes[-1 - _UNIT])
    rounding = 1e-11 * (sizes[:-2] + sizes[2:] + np.where(np.isfinite(nearby), nearby, 0))
    return not (excess > rounding).any()
