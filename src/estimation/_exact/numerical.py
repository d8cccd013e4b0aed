"""Minimize the average of a loss that is known only as a function ``loss(y, y_hat)``.

The loss acts on each observation separately, so two calls give its slope at every prediction,
and the chain rule gives the gradient. Every length is measured against the residuals, so the
offset and the scale of the data do not matter.
"""

from collections.abc import Callable, Iterator
from math import inf

import numpy as np

from estimation._exact.arithmetic import mean, order_statistics
from estimation._exact.shor import descend
from estimation._tables.numeric import Array
from estimation.custom import evaluate
from estimation.losses import LossFunction

# Widths of a finite difference, as shares of the residual. A wide one suffers least from
# rounding, and suits a smooth loss. A narrow one blurs a kink least.
WIDE, NARROW, NARROWEST = 1e-5, 1e-8, 1e-11
MAX_SEARCHES = 100

_NO_MINIMUM = (
    "The average loss has no minimum: it keeps falling as the predictions move away. "
    "Check the loss's sign, and that it penalizes errors in both directions."
)
_NOT_FINITE = (
    "The loss is NaN or infinite {}. Check it for a log or root of a negative number and for "
    "a division by zero, or rescale y if it overflows."
)


def minimize_loss(design: Array, y: Array, loss: LossFunction, start: Array) -> Array:
    """Return a θ that minimizes the average of ``loss(y, design @ θ)``.

    The minimum is global if the loss is convex in the prediction, and otherwise local. The
    columns of the design should be far from collinear. A search that fails raises ValueError.
    """
    sizes: Array = np.abs(design).max(axis=0)
    with np.errstate(all="ignore"):
        return _Objective(design / sizes, y, loss).minimize(start * sizes) / sizes


def constant_minimizers(y: Array, loss: LossFunction) -> tuple[float, float]:
    """Return the ends of the flat stretch around a constant that minimizes the average loss."""
    with np.errstate(all="ignore"):
        objective = _Objective(np.ones((len(y), 1)), y, loss)
        theta = _snap(objective, objective.minimize(np.array([_low_median(y)])))
        return _end_of_flat(objective, theta, -1), _end_of_flat(objective, theta, +1)


class _Objective:
    """The total loss as a function of θ, for a design whose entries are at most 1 in size."""

    def __init__(self, design: Array, y: Array, loss: LossFunction) -> None:
        self.design, self.y, self.loss = design, y, loss
        gaps = np.abs(y - _low_median(y))
        self.spread = _low_median(gaps[gaps > 0]) if gaps.any() else abs(float(y[0])) or 1.0

    def losses(self, theta: Array) -> Array:
        return evaluate(self.loss, self.y, self.design.dot(theta))

    def scale(self, theta: Array) -> float:
        """Return the size of a typical residual, which is never zero."""
        errors = np.abs(self.y - self.design.dot(theta))
        return max(_low_median(errors), 1e-9 * self.spread)

    def slopes(self, y_hat: Array, scale: float, width: float) -> Array:
        """Return the slope of each observation's loss, by central differences."""
        h = np.maximum(width * (np.abs(self.y - y_hat) + scale), 3e-16 * np.abs(y_hat))
        up, down = y_hat + h, y_hat - h
        rise = evaluate(self.loss, self.y, up) - evaluate(self.loss, self.y, down)
        return rise / (up - down)

    def is_defined(self, theta: Array, width: float) -> bool:
        slopes = self.slopes(self.design.dot(theta), self.scale(theta), width)
        return bool(np.isfinite(slopes).all() and np.isfinite(self.losses(theta)).all())

    def beats(self, theta: Array, other: Array) -> bool:
        """Say whether θ has a lower total loss than the other, by more than rounding."""
        ours, theirs = self.losses(theta), self.losses(other)
        if not np.isfinite(theirs).all():
            return bool(np.isfinite(ours).all())
        return mean(theirs - ours) > 4e-16 * mean(np.abs(theirs))

    def minimize(self, start: Array) -> Array:
        theta = start = self._first_point(start)
        step = 1.0
        for _ in range(MAX_SEARCHES):
            found = self._search(theta, step, WIDE)
            moved = np.abs(found - theta).max() > 100 * WIDE * self.scale(theta)
            if self.beats(theta, found):
                if moved and step > WIDE:
                    step /= 10  # The search leapt out of the valley of a loss that is not convex.
                    continue
            elif moved and self.beats(found, theta):
                theta, step = found, 100 * WIDE  # Confirm it, at the new size of the residuals.
                continue
            else:
                theta = found
            if not self.is_defined(theta, 4 * WIDE):
                raise ValueError(_NOT_FINITE.format("right beside the lowest point found"))
            better = next((p for p in self._probes(theta) if self.beats(p, theta)), None)
            if better is None:
                self._check_attained(start, theta)
                return self._sharpen(theta)
            theta = better
        raise ValueError(_NO_MINIMUM)

    def _first_point(self, start: Array) -> Array:
        """Return the start, or else a plainer point at which the loss is finite."""
        for theta in self._starts(start):
            if self.is_defined(theta, WIDE):
                self._check_underflow(theta)
                return theta
        raise ValueError(_NOT_FINITE.format("wherever the search tried to start"))

    def _starts(self, start: Array) -> Iterator[Array]:
        yield start
        yield np.linalg.lstsq(self.design, np.full(len(self.y), mean(self.y)))[0]
        yield np.zeros_like(start)

    def _search(self, start: Array, step: float, width: float) -> Array:
        scale, home = self.scale(start), self.design.dot(start)

        def gradient(theta: Array) -> Array:
            y_hat = self.design.dot(theta)
            slopes = self.slopes(y_hat, scale, width)
            result: Array = slopes @ self.design
            if np.isfinite(result).all():
                return result
            if not np.abs(y_hat).max() < 1e307 or (self.losses(theta) == -inf).any():
                raise ValueError(_NO_MINIMUM)
            # Where the loss is undefined, downhill is back toward the start.
            away: Array = (np.sign(y_hat - home) * ~np.isfinite(slopes)) @ self.design
            return away * steepness

        steepness = float(np.nansum(np.abs(self.slopes(home, scale, width))))
        return descend(gradient, start, step * scale, max(width / 1e5, 1e-13) * scale)

    def _probes(self, theta: Array) -> Iterator[Array]:
        """Yield points near and far, since the gradient is also zero at a peak or on a ledge."""
        for distance in self.scale(theta) * np.array([1e-3, -1e-3, 1, -1, 1e6, -1e6]):
            yield from theta + distance * np.eye(len(theta))

    def _sharpen(self, theta: Array) -> Array:
        """Move onto a kink that the wide differences blurred."""
        for blur, width in (WIDE, NARROW), (NARROW, NARROWEST):
            found = self._search(theta, blur, width)
            if self.beats(found, theta):
                theta = found
        return theta

    def _check_underflow(self, theta: Array) -> None:
        beside = theta + self.scale(theta)
        if np.abs(self.losses(beside)).max() < np.finfo(float).tiny:
            try:
                with np.errstate(under="raise"):
                    self.losses(beside)
            except FloatingPointError:
                raise ValueError("The loss is too small for float64. Rescale y.") from None

    def _check_attained(self, start: Array, theta: Array) -> None:
        """Refuse a search that ended only because the loss faded away."""
        if self.beats(theta, start) and not self.beats(theta, theta + 1e6 * (theta - start)):
            # The loss is level from here on. A hinge gets there at a corner, but exp(−t) only
            # seems to, by rounding: nine tenths of the way along, it has all but arrived.
            def excess(share: float) -> float:
                return mean(self.losses(start + share * (theta - start)) - self.losses(theta))

            arrival = _last_true(lambda share: excess(share) > 0, 0, 1)
            if excess(0.9 * arrival) < 1e-12 * excess(0):
                raise ValueError(_NO_MINIMUM)


def _last_true(holds: Callable[[float], bool], near: float, far: float) -> float:
    """Return, by bisection, the point between near and far at which a condition stops holding."""
    for _ in range(40):
        middle = (near + far) / 2
        near, far = (middle, far) if holds(middle) else (near, middle)
    return near


def _low_median(values: Array) -> float:
    rank = (len(values) + 1) // 2
    return order_statistics(values, rank, rank)[0]


def _snap(objective: _Objective, theta: Array) -> Array:
    """Return the nearest observation if it is as good as θ, for that is where most kinks lie."""
    nearest = objective.y[[np.abs(objective.y - theta).argmin()]]
    close = abs(nearest - theta)[0] <= 10 * WIDE * max(objective.scale(theta), objective.spread)
    return nearest if close and not objective.beats(theta, nearest) else theta


def _end_of_flat(objective: _Objective, theta: Array, side: int) -> float:
    """Return how far a best constant can move to one side and stay a best constant."""
    scale = max(objective.scale(theta), objective.spread)

    def is_flat(distance: float) -> bool:
        point = theta + side * distance
        slopes = objective.slopes(objective.design.dot(point), scale, NARROW)
        level = abs(slopes.sum()) <= 1e-7 * np.abs(slopes).sum()
        return bool(level) and not objective.beats(theta, point)

    near = far = WIDE * scale
    while is_flat(far):
        near, far = far, 16 * far
        if far > 1e306:
            return side * inf
    if near == far:
        return float(theta[0])
    return float(_snap(objective, theta + side * _last_true(is_flat, near, far))[0])
