"""Confidence intervals for a fit's coefficients, which stand behind ``fit.summary()``."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from estimation._inference import tilting
from estimation._inference.model import Model
from estimation._inference.pulls import quantile_level
from estimation._inference.sandwich import Sandwich, Shape
from estimation._inference.student import normal_multiple, t_multiple
from estimation._tables import Array, as_share, table
from estimation.losses import Quantile

FLAT = "flat loss: use bootstrap"


def quantile_ends(y: Array, q: float, level: float) -> tuple[float, float]:
    """Return the order statistics that bound a q-quantile (``quantile-interval``).

    The number of observations below the quantile is binomial. Each end may fail with probability
    (1 − level)/2, and is infinite if even the most extreme observation fails more often.
    """
    n, counts = len(y), np.arange(1, len(y) + 1)
    ratios = (n - counts + 1) / counts * q / (1 - q)  # of each probability to the one before
    probabilities = np.exp(n * np.log1p(-q) + np.append(0, np.log(ratios).cumsum()))
    j = np.count_nonzero(probabilities.cumsum() <= (1 - level) / 2)
    k = n + 1 - np.count_nonzero(probabilities[::-1].cumsum() <= (1 - level) / 2)
    ordered = np.r_[-np.inf, np.sort(y), np.inf]
    return float(ordered[j]), float(ordered[k])


def t_ends(theta: Array, shape: Shape, level: float) -> Array:
    """Return θ̂ ± t standard errors, with more room on the side of a long tail.

    A sample that misses the tail has both a low estimate and a low standard error. The first term
    of the Edgeworth series measures the effect. It is doubled, since that sample also shows too
    little skewness.
    """
    t, z = t_multiple(level, shape.degrees), normal_multiple(level)
    extra = 2 * shape.skewness * (2 * z**2 + 1) / 6
    multiples = np.array([-t + np.minimum(extra, 0), t + np.maximum(extra, 0)])
    return np.asarray(theta + multiples * shape.standard_error)


@dataclass(frozen=True, eq=False)
class Intervals:
    """For each coefficient: its standard error, its two ends, and why one is infinite, or ""."""

    standard_error: Array
    ends: Array  # 2 × m
    notes: list[str]
    exact: bool = False  # whether the level is guaranteed, whatever the population


def intervals(model: Model, level: Any) -> Intervals:
    """Return each coefficient's interval, by the method that suits the loss."""
    level, data = as_share(level, "level"), model.data
    if (q := quantile_level(model)) is not None and not model.ridge:
        solved = model.solution if model.X.size else None
        model = replace(model, loss=Quantile(float(q)), solved=solved)
    sandwich = Sandwich(model)
    shape = sandwich.shape()
    errors, unit = shape.standard_error, "row" if data.groups is None else "group"
    if model.residuals.any() and not sandwich.pulls.any():
        endless = np.full(len(errors), np.inf)
        return Intervals(endless, np.array([-endless, endless]), [FLAT] * len(errors))

    exact = False
    if sandwich.q is None or not tilting.is_affordable(sandwich):
        ends = t_ends(model.theta, shape, level)
    elif exact := not model.X.size and data.weights is None and model.units == model.n:
        ends = np.array(quantile_ends(data.y, sandwich.q, level))[:, np.newaxis]
    else:
        ends = tilting.tilted_ends(sandwich, shape, level)
    if model.loss.for_probabilities and not model.X.size:
        # If every outcome is alike, a probability this far away could still have given them.
        reach = 1 - ((1 - level) / 2) ** (1 / model.units)
        ends = np.clip(
            ends if errors[0] else np.array([model.theta - reach, model.theta + reach]), 0, 1
        )

    notes = []
    for error, (low, high) in zip(errors, np.isinf(ends).T, strict=True):
        side = "" if low and high else " below" if low else " above"
        reason = f"rests on one {unit}" if np.isinf(error) else f"too few {unit}s{side}"
        notes.append(reason if low or high else "")
    return Intervals(errors, ends, notes, exact)


def summarize(model: Model, level: Any = 0.95) -> Any:
    """Return a table with a row for each coefficient, and notes if an end is infinite."""
    found = intervals(model, level)
    low, high = found.ends
    columns = {"estimate": model.theta, "standard_error": found.standard_error}
    notes = {"note": found.notes} if any(found.notes) else {}
    return table({**columns, "low": low, "high": high, **notes}, coefficient_names(model))


def coefficient_names(model: Model) -> tuple[Any, ...]:
    return model.data.columns.coefficients if model.X.size else ("theta",)
