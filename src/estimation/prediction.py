"""Prediction intervals from held-out errors, which need no assumption about their shape."""

from math import floor
from typing import Any

import numpy as np

from estimation._inference.folds import shuffled
from estimation._inference.hat import ALONE, Coordinates, Hat, spread_at
from estimation._inference.model import Model, check_rowwise
from estimation._inference.ranks import at_ranks, effective_rows
from estimation._inference.shortcuts import shortcut_for
from estimation._tables import Array, Index, as_share, table
from estimation.validation import hold_out, hold_out_each

FOLDS = 10


def error_range(errors: Array, weights: Array, n: int, level: float) -> tuple[float, float]:
    """Return the range that a new error falls in, if it is like these.

    A new error is as likely to land in any of the n + 1 gaps that n others leave, so
    ⌊(n + 1)(1 − level)⌋ gaps can be given up: half at each end. With one to give, the errors' sizes
    are ranked instead. Unequal weights or groups make n less than the number of errors.
    """
    spare = floor((n + 1) * (1 - level) + 1e-9)
    if spare < 2:
        reach = float(np.abs(errors).max()) if spare else np.inf
        return -reach, reach
    return at_ranks(errors, weights, n, spare // 2, n + 1 - (spare + 1) // 2)


def prediction_interval(model: Model, X: Array, index: Index, level: Any = 0.9) -> Any:
    """Return a table of the low and high ends for new rows, with a note if they are infinite.

    Each held-out error is measured in units of the size expected at its row. The range of those
    is then scaled to the size expected at the new row, and laid around the prediction.
    """
    level = as_share(level, "level")
    if model.loss.for_probabilities:
        raise ValueError(
            "A new outcome is 0 or 1, so it has no useful interval. Its probability, from "
            "predict, says all that the model knows."
        )
    check_rowwise(model.loss, model.data.y)
    coordinates = Coordinates.of(model)
    hat, weights = Hat(coordinates), coordinates.weights
    # A row far from the others is predicted less well, by the factor 1/√(1 − h). Under a penalty
    # that no longer holds.
    allowance = 0 if model.ridge else 1
    low, high, trend = -np.inf, np.inf, np.zeros(len(hat.whitener))
    checked = hat.leverage < 1 - ALONE  # A row that is alone in its category shows no error.
    if model.units > 1 and (checked.sum() + 1) * (1 - level) > 1 - 1e-9:
        errors = _held_out_errors(model) * np.sqrt(1 - allowance * hat.leverage)
        spread, trend = hat.spread(errors)
        n = round(effective_rows(errors, weights * checked, model.data.groups))
        low, high = error_range((errors / spread)[checked], weights[checked], n, level)

    rows = coordinates.locate(X, model.X[0])
    variance = np.square(rows @ hat.whitener).sum(axis=1) * np.mean(hat.roots**2)
    size = spread_at(rows @ trend) * np.sqrt(1 + allowance * variance)
    center = model.solution.plane.predict(X) if model.X.size else np.full(len(X), model.theta[0])
    unit = "rows" if model.data.groups is None else "groups"
    notes = {"note": [f"too few {unit} for this level"] * len(X)} if np.isinf(high) else {}
    return table({"low": center + low * size, "high": center + high * size, **notes}, index)


def _held_out_errors(model: Model) -> Array:
    if shortcut_for(model) and model.data.groups is None:
        tested = hold_out_each(model)
    else:
        tested = hold_out(model, shuffled(model, min(FOLDS, model.units), np.random.default_rng(0)))
    return model.data.y - tested.by_row(tested.predictions)
