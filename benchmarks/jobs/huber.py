"""Huber regression, beside statsmodels and scikit-learn."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from sklearn.linear_model import HuberRegressor
from statsmodels.api import RLM
from statsmodels.robust.norms import HuberT

from benchmarks.peers import scikit_learn
from benchmarks.problems import Problem, problems
from benchmarks.tables import Comparison
from estimation import Huber

ALPHA = 1.35


def rlm(problem: Problem) -> Any:
    model = RLM(problem.y, problem.design, M=HuberT(ALPHA))
    return model.fit(update_scale=False, start_scale=1.0).params


def run() -> Iterator[Comparison]:
    comparison = Comparison(
        "Huber regression",
        f"α = {ALPHA}, and `RLM` has its scale fixed at 1. `HuberRegressor`, here with no "
        "penalty, always estimates a scale too, which explains a small gap.",
    )
    for problem in problems():
        peers = {
            "statsmodels `RLM`": partial(rlm, problem),
            "`HuberRegressor`": partial(
                scikit_learn, HuberRegressor(epsilon=ALPHA, alpha=0), problem
            ),
        }
        problem.compare(comparison, Huber(ALPHA), peers)
    yield comparison
