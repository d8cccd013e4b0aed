"""Other libraries' fits, each with its default tolerances. Each returns θ, intercept first."""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from scipy.optimize import linprog

from benchmarks.measuring import CAP, Timed
from benchmarks.problems import Problem

# R reads the numbers, and then times its own call, as often as 0.15 s allows.
_RQ = """
suppressMessages(library(quantreg))
given <- commandArgs(TRUE); n <- as.integer(given[2]); q <- as.numeric(given[3])
table <- matrix(readBin(given[1], "double", file.size(given[1]) / 8), n, byrow = TRUE)
y <- table[, 1]; X <- table[, -1]; times <- c(); set.seed(0)
while (length(times) < 2 || sum(times) < 0.15) {
  start <- Sys.time(); fit <- suppressWarnings(rq(y ~ X, tau = q, method = "pfn"))
  times <- c(times, as.numeric(Sys.time() - start, units = "secs"))
}
cat(sprintf("%.17g", c(min(times), coef(fit))))
"""


def scikit_learn(model: Any, problem: Problem) -> Any:
    """Fit one of scikit-learn's linear models."""
    model.fit(problem.X, problem.y, sample_weight=problem.weights)
    return np.append(model.intercept_, model.coef_)


def highs(problem: Problem, q: float) -> Any:
    """Solve quantile regression's dual linear program, which is the faster one for HiGHS."""
    design, y = problem.design, np.asarray(problem.y)
    bounds = (q - 1, q) if problem.weights is None else np.outer(problem.weights, [q - 1, q])
    result = linprog(-y, A_eq=design.T, b_eq=np.zeros(design.shape[1]), bounds=bounds)
    return -result.eqlin.marginals


def has_quantreg() -> bool:
    """Say whether R and its quantreg package are installed."""
    command = ["Rscript", "-e", "library(quantreg)"]
    return (
        bool(shutil.which("Rscript"))
        and not subprocess.run(command, capture_output=True).returncode
    )


def quantreg(problem: Problem, q: float) -> Timed:
    """Run R's ``rq(method = "pfn")``, leaving R's start-up and the data's transfer untimed."""
    with TemporaryDirectory() as folder:
        data, script = Path(folder, "data"), Path(folder, "rq.R")
        np.column_stack([problem.y, problem.X]).tofile(data)
        script.write_text(_RQ)
        output = subprocess.check_output(
            ["Rscript", script, data, str(len(problem.y)), str(q)],
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            timeout=CAP + 1,
        )
    seconds, *theta = map(float, output.split())
    return Timed(seconds, theta)
