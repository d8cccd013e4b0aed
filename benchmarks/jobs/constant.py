"""Constant fits, beside NumPy and SciPy."""

from collections.abc import Iterator
from functools import partial

from benchmarks.plain import COUNTS, FORMULAS, LOSSES, best_constant, sample
from benchmarks.tables import Comparison
from estimation import fit_constant
from estimation._exact.arrays import Array


def run() -> Iterator[Comparison]:
    comparison = Comparison(
        "Constant fits",
        "The plain way is `np.mean`, `np.median`, `np.quantile` or, for Huber loss, "
        "`minimize_scalar`, and then the residuals and their average loss. It checks no input, "
        "and on 244 points our checks and result object cost more than a mean does.",
    )
    for n in 244, 10**6:
        y = sample(n)
        for name, loss in LOSSES.items():
            comparison.add(
                f"{COUNTS[n]} points, {name}",
                lambda y=y, loss=loss: fit_constant(y, loss).average_loss,
                {"plain": partial(_plain, y, name)},
                objective=float,
                group=f"{COUNTS[n]} points",
            )
    yield comparison


def _plain(y: Array, loss: str) -> float:
    return FORMULAS[loss](y - best_constant(y, loss)).mean()
