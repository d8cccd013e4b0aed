"""The seeded regression problems that every job uses."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.measuring import Call
from benchmarks.tables import Comparison
from estimation import fit_linear
from estimation._tables.floats import Array
from estimation.losses import Loss

# Rows and coefficients, the intercept included.
SIZES = {
    "244 × 2": (244, 2),
    "10⁴ × 5": (10**4, 5),
    "10⁵ × 10": (10**5, 10),
    "10⁶ × 10": (10**6, 10),
}


@dataclass(frozen=True, eq=False)
class Problem:
    """X and y as a user holds them, and ``design``, which is X after a column of ones."""

    name: str
    X: Any
    y: Any
    design: Any

    def compare(
        self, comparison: Comparison, loss: Loss, peers: Mapping[str, Call], detail: str = ""
    ) -> None:
        """Add a row for our fit and the peers', and judge every θ by the same average loss."""

        def average_loss(theta: Any) -> float:
            residuals = np.asarray(self.y) - np.asarray(self.design) @ np.asarray(theta)
            return float(loss.of_residual(residuals).mean())

        def ours() -> Any:
            return fit_linear(self.X, self.y, loss).theta

        comparison.add(self.name + detail, ours, peers, average_loss)


def regression(n: int, k: int, correlated: bool) -> tuple[Array, Array]:
    """Return k − 1 columns and a y whose noise is Student's t with 2 degrees of freedom.

    Correlated columns have r = 0.9, scales from 0.01 to 10,000, and means of 3 such units.
    """
    random = np.random.default_rng(0)
    X = random.normal(size=(n, k - 1))
    if correlated:
        X = np.sqrt(0.1) * X + np.sqrt(0.9) * random.normal(size=(n, 1))
    y = 1 + X @ random.normal(size=k - 1) + random.standard_t(2, n)
    return (X + 3) * np.geomspace(1e4, 1e-2, k - 1) if correlated else X, y


def problems() -> Iterator[Problem]:
    """Yield each size, with standardized and correlated columns, in arrays and in DataFrames."""
    for size, (n, k) in SIZES.items():
        for kind in ("standardized", "correlated"):
            X, y = regression(n, k, correlated=kind == "correlated")
            design = np.column_stack([np.ones(n), X])
            yield Problem(f"{size}, {kind} array", X, y, design)
            frame, full = (pd.DataFrame(table).add_prefix("x") for table in (X, design))
            yield Problem(f"{size}, {kind} DataFrame", frame, pd.Series(y), full)
