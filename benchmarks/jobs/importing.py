"""Importing the package in a new interpreter, beside importing what it stands in for."""

import subprocess
import sys
from collections.abc import Iterator
from tempfile import TemporaryDirectory

from benchmarks.tables import duration, figure, table

MODULES = (
    "estimation",
    "numpy",
    "numpy, pandas",
    "numpy, pandas, scipy.optimize, scipy.stats",
    "pandas, sklearn.linear_model",
    "statsmodels.api",
)
RUNS = 3


def run() -> Iterator[str]:
    with TemporaryDirectory() as cache:  # The first round fills it with bytecode.
        rounds = [[_seconds(modules, cache) for modules in MODULES] for _ in range(RUNS)]
    best = [min(times) for times in zip(*rounds, strict=True)]
    rows = [
        [f"`import {modules}`", duration(seconds), f"{figure(seconds / best[0])}×"]
        for modules, seconds in zip(MODULES, best, strict=True)
    ]
    note = "The package imports NumPy, and pandas only when it first labels a result."
    yield table("Importing", ["Statement", "Time", "Multiple of ours"], rows, note)


def _seconds(modules: str, cache: str) -> float:
    code = f"from time import perf_counter as now; t = now(); import {modules}; print(now() - t)"
    return float(
        subprocess.check_output([sys.executable, "-IX", f"pycache_prefix={cache}", "-c", code])
    )
