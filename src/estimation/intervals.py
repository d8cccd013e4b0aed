"""Confidence intervals for a fit's coefficients, which stand behind ``fit.summary()``."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from estimation._inference.model import Model
from estimation._inference.pulls import quantile_level
from estimation._inference.ranks import at_ranks, effective_rows
from estimation._inference.sandwich import Sandwich, Shape
from estimation._inference.student import normal_multiple, t_multiple
from estimation._tables import Array, as_share, table
from estimation.losses import Quantile

FLAT = "flat loss: use bootstrap"


def quantile_ranks(n: int, q: float, level: float) -> tuple[int, int]:
    """Return the ranks of the observations that bound a q-quantile (``quantile-interval``).

    The number of observations below the quantile is binomial. Each end may miss with probability
    (1 − level)/2. If even the most extreme observation misses more often, the rank is 0 or n + 1.
    """
    counts = np.arange(1, n + 1)
    ratios = (n - counts + 1) / counts * q / (1 - q)  # of each probability to the one before
    probabilities = np.exp(n * np.log1p(-q) + np.append(0, np.log(ratios).cumsum()))
    j = np.count_nonzero(probabilities.cumsum() <= (1 - level) / 2)
    k = n + 1 - np.count_nonzero(probabilities[::-1].cumsum() <= (1 - level) / 2)
    return int(j), int(k)


def t_margins(shape: Shape, level: float) -> Array:
    """Return −t and +t standard errors, with more room on the side of a long tail.

    A sample that misses the tail has both a low estimate and a low standard error. The first term
    of the Edgeworth series measures the effect.
    """
    t, z = t_multiple(level, shape.degrees), normal_multiple(level)
    extra = shape.skewness * (2 * z**2 + 1) / 6
    multiples = np.array([-t + np.minimum(extra, 0), t + np.maximum(extra, 0)])
    return np.asarray(multiples * shape.standard_error)


@dataclass(frozen=True, eq=False)
class Intervals:
    """For each coefficient: its standard error, its two ends, and why one is infinite, or ""."""

    standard_error: Array
    ends: Array  # 2 × m
    notes: list[str]
    by_ranks: bool = False  # whether the ends are order statistics, which need no widening


def intervals(model: Model, level: Any) -> Intervals:
    """Return each coefficient's interval, by the method that suits the loss."""
    level, data = as_share(level, "level"), model.data
    if (q := quantile_level(model)) is not None and not model.ridge:
        solved = model.solution if model.X.size else None
        model = replace(model, loss=Quantile(float(q)), solved=solved)
    sandwich = Sandwich(model)
    shape, weights = sandwich.shape(), sandwich.coordinates.weights
    errors, unit = shape.standard_error, "row" if data.groups is None else "group"
    endless = np.array([[-np.inf], [np.inf]]).repeat(len(errors), axis=1)
    if model.residuals.any() and not sandwich.pulls.any():
        return Intervals(endless[1], endless, [FLAT] * len(errors))

    by_ranks = q is not None and not model.X.size
    n = effective_rows(model.residuals, weights, data.groups) if q else 0
    if q and by_ranks and np.isfinite(errors[0]):
        if data.groups is not None:  # That count is itself uncertain.
            n *= (normal_multiple(level) / t_multiple(level, shape.degrees)[0]) ** 2
        ranks = quantile_ranks(round(n), float(q), level)
        ends = np.array(at_ranks(data.y, weights, round(n), *ranks))[:, np.newaxis]
    elif q and n * min(q, 1 - q) < 1:  # Not one row can be expected beyond the true line.
        ends = endless
    elif model.loss.for_probabilities and not model.X.size:
        # If every outcome is alike, a probability this far away could still have given them.
        reach = np.sign(endless) * (1 - ((1 - level) / 2) ** (1 / model.units))
        ends = np.clip(model.theta + (t_margins(shape, level) if errors[0] else reach), 0, 1)
    else:
        ends = model.theta + t_margins(shape, level) * sandwich.stretch(errors)

    notes = []
    for error, (low, high) in zip(errors, np.isinf(ends).T, strict=True):
        side = "" if low and high else " below" if low else " above"
        reason = f"rests on one {unit}" if np.isinf(error) else f"too few {unit}s{side}"
        notes.append(reason if low or high else "")
    return Intervals(errors, ends, notes, by_ranks)


def summarize(model: Model, level: Any = 0.95) -> Any:
    """Return a table with a row for each coefficient, and notes if an end is infinite."""
    found = intervals(model, level)
    low, high = found.ends
    columns = {"estimate": model.theta, "standard_error": found.standard_error}
    notes = {"note": found.notes} if any(found.notes) else {}
    return table({**columns, "low": low, "high": high, **notes}, coefficient_names(model))


def coefficient_names(model: Model) -> tuple[Any, ...]:
    return model.data.columns.coefficients if model.X.size else ("theta",)
