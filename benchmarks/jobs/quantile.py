"""Absolute and quantile regression, beside statsmodels, scikit-learn, HiGHS and R."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle

from sklearn.linear_model import QuantileRegressor
from statsmodels.api import QuantReg

from benchmarks.peers import has_quantreg, highs, quantreg, scikit_learn
from benchmarks.problems import problems
from benchmarks.tables import Comparison
from estimation import Absolute, Quantile


def run() -> Iterator[Comparison]:
    with_r = has_quantreg()
    comparison = Comparison(
        "Absolute and quantile regression",
        "At q = 0.5 our call is `Absolute()`. HiGHS solves the dual program."
        + ("" if with_r else " R's quantreg is not installed, and was left out."),
    )
    # In this order, each kind of column meets both levels.
    for problem, q in zip(problems(), cycle([0.9, 0.5, 0.5, 0.9])):
        peers = {
            "statsmodels `QuantReg`": lambda p=problem, q=q: QuantReg(p.y, p.design).fit(q).params,
            "scikit-learn": partial(scikit_learn, QuantileRegressor(quantile=q, alpha=0), problem),
            "HiGHS": partial(highs, problem, q),
        }
        if with_r:
            peers['R `rq(method="pfn")`'] = partial(quantreg, problem, q)
        problem.compare(comparison, Absolute() if q == 0.5 else Quantile(q), peers, f", q = {q}")
    yield comparison
