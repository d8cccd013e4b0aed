"""A smooth loss written as a plain function, beside SciPy's general minimizer."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.optimize import minimize

from benchmarks.problems import Problem, regression
from benchmarks.tables import Comparison
from estimation._exact.arrays import Array
from estimation.loss import LossFunction

FUNCTIONS: dict[str, tuple[LossFunction, str]] = {
    "pseudo-Huber": (lambda y, y_hat: np.sqrt(1 + (y - y_hat) ** 2), "convex"),
    "log cosh": (lambda y, y_hat: np.logaddexp(y - y_hat, y_hat - y), "convex"),
    "Cauchy": (lambda y, y_hat: np.log1p((y - y_hat) ** 2), "not convex"),
}


def run() -> Iterator[Comparison]:
    comparison = Comparison(
        "A smooth plain function",
        "`minimize` has no derivative, starts from 0 and makes one descent. Where the loss is "
        "not convex, ours searches from many starts.",
    )
    for kind in "standardized", "correlated":
        X, y = regression(30_000, 10, correlated=kind == "correlated")
        for name, (loss, group) in FUNCTIONS.items():
            problem = Problem.of(f"30,000 × 10, {kind}, {name}", X, y, group)
            problem.compare(comparison, loss, {"`minimize`": partial(_scipy, problem, loss)})
    yield comparison


def _scipy(problem: Problem, loss: LossFunction) -> Array:
    design, y = problem.design, problem.y
    return minimize(lambda theta: loss(y, design @ theta).mean(), np.zeros(design.shape[1])).x
