"""The seeded regression problems that every job uses."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.measuring import Call
from benchmarks.tables import Comparison
from estimation import fit_linear
from estimation._exact.arrays import Array
from estimation.loss import LossFunction, as_loss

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
    group: str = ""
    weights: Array | None = None
    ridge: float = 0.0

    @classmethod
    def of(cls, name: str, X: Array, y: Array, group: str = "", **options: Any) -> "Problem":
        """Return the problem for arrays."""
        return cls(name, X, y, np.column_stack([np.ones(len(y)), X]), group, **options)

    def compare(
        self,
        comparison: Comparison,
        loss: LossFunction,
        peers: Mapping[str, Call],
        detail: str = "",
    ) -> None:
        """Add a row for our fit and the peers', and judge every θ by the same average loss."""

        def average_loss(theta: Any) -> float:
            theta = np.asarray(theta)
            z = np.asarray(self.design @ theta)
            losses = as_loss(loss).evaluate_linear(np.asarray(self.y), z)
            return float(
                np.average(losses, weights=self.weights) + self.ridge * theta[1:] @ theta[1:]
            )

        def ours() -> Any:
            return fit_linear(self.X, self.y, loss, weights=self.weights, ridge=self.ridge).theta

        comparison.add(self.name + detail, ours, peers, average_loss, self.group)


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
    """Yield each size, with standardized columns in an array and correlated ones in a DataFrame."""
    for size, (n, k) in SIZES.items():
        group = "up to 10⁴ rows" if n <= 10**4 else "from 10⁵ rows"
        yield Problem.of(f"{size}, standardized array", *regression(n, k, False), group)
        arrays = Problem.of("", *regression(n, k, True))
        frame, full = (pd.DataFrame(table).add_prefix("x") for table in (arrays.X, arrays.design))
        yield Problem(f"{size}, correlated DataFrame", frame, pd.Series(arrays.y), full, group)


def lognormal(n: int, columns: int) -> tuple[Array, Array]:
    """Return skewed, correlated columns with scales from 1 to 1,000, and a signal with SD 1."""
    random = np.random.default_rng(0)
    X = np.exp(0.6 * random.normal(size=(n, columns)) + 0.8 * random.normal(size=(n, 1)))
    signal = X @ random.normal(size=columns)
    return X * np.geomspace(1, 1000, columns), (signal - signal.mean()) / signal.std()
