"""How hard each row pulls on a fit, and how that pull changes as the prediction moves."""

from collections.abc import Callable

import numpy as np

from estimation._inference.model import Model
from estimation._tables import Array
from estimation.losses import LogLoss, Squared

NUDGE = 1e-4  # the step of a numerical derivative, as a share of the window

Derivatives = tuple[Array, Array]


def _squared(model: Model) -> Derivatives:
    return 2 * model.residuals, np.full(model.n, 2.0)


def _log_loss(model: Model) -> Derivatives:
    z = model.fitted
    return model.residuals, model.loss.link(z) * model.loss.link(-z)


_EXACT: dict[type, Callable[[Model], Derivatives]] = {Squared: _squared, LogLoss: _log_loss}


def exact_derivatives(model: Model) -> Derivatives | None:
    """Return each row's −dL/dz and d²L/dz² at the fit, if the second has a formula to trust."""
    if not model.X.size and model.loss.for_probabilities:
        return _squared(model)  # The best constant probability is the mean.
    formula = _EXACT.get(type(model.loss))
    return formula(model) if formula else None


def derivatives_over(model: Model, window: Array) -> Derivatives:
    """Return each row's pull, and its average rate of change within ± the row's window.

    A corner has no curvature on either side, but it has some on average. The window narrows
    where it would leave the loss's domain. A loss that jumps at the fit has no pulls.
    """
    with np.errstate(all="ignore"):
        for _ in range(60):
            step = NUDGE * window
            curvature = (_pull(model, -window, step) - _pull(model, window, step)) / window / 2
            if (inside := np.isfinite(curvature)).all():
                break
            window = np.where(inside, window, window / 2)
        pulls, closer = (np.nan_to_num(_pull(model, 0 * window, s)) for s in (step, step / 8))
    jumps = np.abs(closer).max() > 4 * np.abs(pulls).max()
    return 0 * pulls if jumps else pulls, np.where(inside, curvature, 0)


def pull_at(model: Model, shift: Array) -> Array:
    """Return each row's pull, were its prediction moved by this much."""
    with np.errstate(all="ignore"):
        return _pull(model, shift, np.full(len(shift), NUDGE * np.abs(shift).max()))


def _pull(model: Model, shift: Array, step: Array) -> Array:
    loss = model.loss
    if loss.residual_only and (loss.smooth or loss.quantile_level is not None):
        return loss.slope(model.residuals - shift)
    z = model.fitted + shift
    low, high = np.nextafter(z - step, -np.inf), np.nextafter(z + step, np.inf)
    return np.asarray((_losses(model, low) - _losses(model, high)) / (high - low))


def _losses(model: Model, z: Array) -> Array:
    return model.loss.evaluate_linear(model.data.y, z)


def quantile_level(model: Model) -> float | None:
    """Return q if the loss asks for the q-quantile, even if it is written as a plain function."""
    if (q := model.loss.quantile_level) is not None or model.loss.smooth:
        return None if q is None else float(q)
    y, e = model.data.y, np.abs(model.residuals)
    misses = np.geomspace(1e-3, 4, model.n) * (e.max() or 1)
    with np.errstate(all="ignore"):
        base = _losses(model, y)
        short, over = ((_losses(model, z) - base) / abs(z - y) for z in (y - misses, y + misses))
        if all(rate.min() > 0 and np.ptp(rate) < 1e-6 * rate.min() for rate in (short, over)):
            return round(float(short[-1] / (short[-1] + over[-1])), 9)
    return None
