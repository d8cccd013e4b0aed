"""Gradient descent that keeps its path, and says how it ended."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count, pairwise
from math import hypot, inf
from typing import Any, Literal

import numpy as np

from estimation._tables import REAL_KINDS, Array, as_array, as_count, as_positive
from estimation.fits import Summary, show

Status = Literal["converged", "diverged", "out of steps"]

RECENT_POINTS = 8
FAR = 1e9  # in steps


@dataclass(frozen=True, eq=False, repr=False)
class Descent(Summary):
    """A run of ``gradient_descent``.

    Attributes
    ----------
    path
        Every point visited, the start first, with a row for each if θ is a vector. All are finite.
    status
        ``"converged"``, ``"diverged"`` or ``"out of steps"``.

    Examples
    --------
    >>> gradient_descent(lambda theta: 2 * (theta - 3), start=0, step_size=0.5)
    Gradient descent, converged
      steps  1
      theta  3
    """

    path: Array
    status: Status

    @property
    def theta(self) -> Any:
        """The last point of the path, a float or a vector as the start was."""
        return self.path[-1] if self.path.ndim > 1 else float(self.path[-1])

    def _title(self) -> str:
        return f"Gradient descent, {self.status}"

    def _rows(self) -> list[tuple[str, float | str]]:
        theta = ", ".join(map(show, np.ravel(self.theta)))
        return [("steps", len(self.path) - 1), ("theta", theta)]


def gradient_descent(
    gradient: Callable[[Any], Any],
    start: Any,
    step_size: float,
    steps: int = 100,
    tolerance: float = 1e-8,
) -> Descent:
    r"""Step against the gradient, again and again (``gradient-descent-converges``).

    .. math:: \theta^{(t+1)} = \theta^{(t)} - \eta R'(\theta^{(t)})

    The run has *converged* once the gradient is no longer than the tolerance. It has *diverged*
    if it overflows or reaches a gradient of NaN, or if its last steps are growing, however
    slowly, with nothing to stop them. Otherwise it is *out of steps*: still on its way, or
    bouncing steadily, as at a corner.

    Parameters
    ----------
    gradient
        A function from θ to the gradient of the average loss there.
    start
        The first θ, a number or a vector.
    step_size
        The positive number η, also called the learning rate.
    steps
        The most steps to take.
    tolerance
        The length of a gradient that counts as zero, in the gradient's own units.

    Examples
    --------
    >>> gradient_descent(lambda theta: 2 * (theta - 8), 0, step_size=0.25, steps=3).path
    array([0., 4., 6., 7.])
    >>> gradient_descent(lambda theta: 2 * (theta - 8), 0, step_size=1.01).status
    'diverged'
    """
    theta, eta, steps = _check(start, step_size, steps, tolerance)
    path = [theta]
    with np.errstate(all="ignore"):  # divergence is reported, not warned of
        for t in count():
            slope = _evaluate(gradient, theta, first=t == 0)
            if _length(slope) <= tolerance:
                return Descent(np.array(path), "converged")
            theta = theta - eta * slope
            if t == steps or not np.isfinite(theta).all():
                break
            path.append(theta)
        diverged = _runs_away([*path, theta], gradient, eta)
    return Descent(np.array(path), "diverged" if diverged else "out of steps")


def _check(start: Any, step_size: float, steps: int, tolerance: float) -> tuple[Array, float, int]:
    theta, eta = as_array(start, "start"), as_positive(step_size, "step_size")
    if theta.ndim > 1:
        raise ValueError(f"start must be a number or a vector, but it has shape {theta.shape}.")
    as_positive(tolerance, "tolerance", or_zero=True)
    return theta, eta, as_count(steps, "steps")


def _length(vector: Array) -> float:
    return hypot(*vector.flat)


def _evaluate(gradient: Callable[[Any], Any], theta: Array, first: bool = False) -> Array:
    """Return the gradient at θ. Only after the first step may it fail to be finite."""
    try:
        slope = np.asarray(gradient(theta.copy() if theta.ndim else np.float64(theta)))
    except OverflowError:
        return np.full(theta.shape, inf)
    except ValueError:  # The package's losses refuse a prediction that has overflowed.
        if _length(theta) < 1e100:
            raise
        return np.full(theta.shape, inf)
    if slope.shape != theta.shape or slope.dtype.kind not in REAL_KINDS:
        raise ValueError(
            f"The gradient must return real numbers in θ's shape, {theta.shape}, but it returned "
            f"shape {slope.shape} and type {slope.dtype}. Average it over the observations."
        )
    if first:
        return as_array(slope, "The gradient at the start")
    return slope.astype(np.float64)


def _runs_away(path: list[Array], gradient: Callable[[Any], Any], eta: float) -> bool:
    """Say whether the steps are growing, and would go on growing far from here.

    Steps also grow for a while on the way down from a hilltop, or up to a steady bounce. One
    look at the gradient a long way along the last step tells those apart.
    """
    if not np.isfinite(path[-1]).all():
        return True
    moves = [after - before for before, after in pairwise(path[-RECENT_POINTS:])]
    lengths = [_length(move) for move in moves]
    if len(moves) < 2 or not all(0 < a < b for a, b in pairwise(lengths)):
        return False
    far = path[-2] + FAR * moves[-2]
    # On a parabola this is the last move again: a step maps each move to the next.
    far_move = (far - eta * _evaluate(gradient, far) - path[-1]) / FAR
    same_way = np.vdot(far_move / lengths[-1], moves[-1]) > 0
    return bool(same_way and _length(far_move) > (1 + 1e-8) * lengths[-2])
