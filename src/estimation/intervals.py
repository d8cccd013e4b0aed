"""Confidence intervals for a fit's coefficients, which stand behind ``fit.summary()``."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from estimation._inference.model import Model
from estimation._inference.pulls import quantile_level
from estimation._inference.ranks import at_ranks, effective_rows
from estimation._inference.sandwich import Sandwich
from estimation._inference.shape import Shape, shape_of
from estimation._inference.student import normal_multiple, t_multiple
from estimation._tables import Array, as_share, table
from estimation.losses import Quantile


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


class Intervals:
    """Each coefficient's standard error and interval, by the method that suits the loss."""

    def __init__(self, model: Model, level: Any = 0.95) -> None:
        self.level, self.q = as_share(level, "level"), quantile_level(model)
        if self.q and not model.ridge:  # Any multiple of pinball loss has the same intervals.
            solved = model.solution if model.X.size else None
            model = replace(model, loss=Quantile(self.q), solved=solved)
        self.model, self.by_ranks = model, bool(self.q) and not model.X.size

    @cached_property
    def _sandwich(self) -> Sandwich:
        return Sandwich(self.model)

    @cached_property
    def _shape(self) -> Shape:
        return shape_of(self._sandwich)

    @property
    def flat(self) -> bool:
        """Whether the loss has no slope to work from, like the zero–one loss."""
        perfect = not self.model.residuals.any()
        return not (self.by_ranks or perfect or self._sandwich.pulls.any())

    @property
    def standard_error(self) -> Array:
        return np.full(len(self.model.theta), np.inf) if self.flat else self._shape.standard_error

    @cached_property
    def ends(self) -> Array:
        """The low ends, over the high ends."""
        model, q, level = self.model, self.q, self.level
        sides = np.array([[-1.0], [1.0]])
        if q and self.by_ranks:
            return np.array(self._order_statistics(q))[:, np.newaxis]
        # A quantile's line cannot be placed unless some row is to be expected beyond it.
        if self.flat or (q and self._effective_rows() * min(q, 1 - q) < 1):
            return np.repeat(sides * np.inf, len(model.theta), axis=1)
        margins = t_margins(self._shape, level) * self._sandwich.stretch(self.standard_error)
        if model.X.size or not model.loss.for_probabilities:
            return model.theta + margins
        # If every outcome is alike, a probability this far away could still have given them.
        reach = sides * (1 - ((1 - level) / 2) ** (1 / model.units))
        return np.clip(model.theta + (margins if margins.any() else reach), 0, 1)

    def _order_statistics(self, q: float) -> tuple[float, float]:
        data, n = self.model.data, self._effective_rows()
        if data.groups is not None:  # That count is itself uncertain.
            t = t_multiple(self.level, self._shape.degrees)[0]
            n *= (normal_multiple(self.level) / t) ** 2 * (self.model.units > 1)
        return at_ranks(data.y, data.weights, round(n), *quantile_ranks(round(n), q, self.level))

    def _effective_rows(self) -> float:
        return effective_rows(self.model.residuals, self.model.data.weights, self.model.data.groups)

    @property
    def notes(self) -> list[str]:
        """Why each coefficient has an infinite end, or "" if it has none."""
        notes, unit = [], "row" if self.model.data.groups is None else "group"
        for error, (low, high) in zip(self.standard_error, np.isinf(self.ends).T, strict=True):
            side = "" if low and high else " below" if low else " above"
            reason = f"rests on one {unit}" if np.isinf(error) else f"too few {unit}s{side}"
            notes.append(reason if low or high else "")
        return ["flat loss: use bootstrap"] * len(notes) if self.flat else notes


def summarize(model: Model, level: Any = 0.95) -> Any:
    """Return a table with a row for each coefficient, and notes if an end is infinite."""
    found = Intervals(model, level)
    low, high = found.ends
    columns = {"estimate": model.theta, "standard_error": found.standard_error}
    notes = {"note": found.notes} if np.isinf(found.ends).any() else {}
    return table({**columns, "low": low, "high": high, **notes}, coefficient_names(model))


def coefficient_names(model: Model) -> tuple[Any, ...]:
    return model.data.columns.coefficients if model.X.size else ("theta",)
