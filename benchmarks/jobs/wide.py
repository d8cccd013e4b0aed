"""Absolute loss with hundreds of columns, dense or made from categories, beside HiGHS."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from benchmarks.peers import highs
from benchmarks.problems import Problem, regression
from benchmarks.tables import Comparison
from estimation import Absolute


def run() -> Iterator[Comparison]:
    comparison = Comparison(
        "Absolute loss with many columns",
        "HiGHS solves the dual program. For categories it is given a sparse design ready-made, "
        "and our call is given a column of text.",
    )
    for problem in _problems():
        problem.compare(comparison, Absolute(), {"HiGHS": partial(highs, problem, 0.5)})
    yield comparison


def _problems() -> Iterator[Problem]:
    random, n, levels = np.random.default_rng(0), 4000, 400
    codes, x = random.integers(levels, size=n), random.normal(size=n)
    codes[:levels] = np.arange(levels)
    y = random.normal(size=levels)[codes] + random.standard_t(2, n)
    table = pd.DataFrame({"shop": [f"shop {code:03}" for code in codes]})
    design = np.column_stack([np.ones(n), np.eye(levels)[codes, 1:]])
    name, group = "4,000 rows in 400 categories", "categories"
    yield Problem(name, table, y, csr_array(design), group)
    both = csr_array(np.column_stack([design, x]))
    yield Problem(f"{name}, and a number", table.assign(x=x), np.round(y + x, 1), both, group)
    for m in 100, 250, 500:
        yield Problem.of(f"2,000 × {m}", *regression(2000, m, correlated=False), "dense")
