"""Chapter 16's numbers, and its code as a reader would paste it."""

import io
import os
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linprog
from support import ROOT

SOURCE = (ROOT / "book" / "your-own-loss.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "phrase",
    [
        "29 portions: 7.20 dollars a day",
        "tables left no more than 21.85%",
        "bet on $2.00, which would have won at 33 of his 244 tables",
        "15.01 and 15.01, against 17.80",
        "constant: 11.36 dollars a day",
        "would have cost $7.20 a day, against $9.60 for the mean",
        "the costs are $11.40 and $12.00",
        "margin of $0.60 has a standard error of about $3.46",
    ],
)
def test_known_values(chapter, phrase):
    assert chapter("your-own-loss").says(phrase)


def tied_plans(X, y, day):
    """The least and the greatest prediction for a day, over all the fits that cost least."""
    n, m = X.shape
    cost = np.r_[np.zeros(m), [3] * n, [1] * n]
    program = {
        "A_eq": np.c_[X, np.eye(n), -np.eye(n)],
        "b_eq": y,
        "bounds": [(None, None)] * m + [(0, None)] * (2 * n),
    }
    tied = {"A_ub": [cost], "b_ub": [linprog(cost, **program).fun + 1e-9], **program}
    return [s * linprog(s * np.r_[day, np.zeros(2 * n)], **tied).fun for s in (1, -1)]


def test_the_text_gives_the_whole_range_of_what_depends_on_a_tie(chapter):
    shop = pd.read_csv(io.StringIO(re.search(r'day,temp[^"]*', SOURCE)[0])).dropna()
    coded = pd.get_dummies(shop[["temperature", "weather"]], drop_first=True, dtype=float)
    X, y = np.c_[np.ones(14), coded], shop["drinks"].to_numpy()
    low, high = np.transpose(
        [tied_plans(np.delete(X, i, axis=0), np.delete(y, i), X[i]) for i in range(14)]
    )

    def cost(plan):
        return np.maximum(3 * (y - plan), plan - y)

    least, most = cost(y.clip(low, high)).mean(), np.maximum(cost(low), cost(high)).mean()
    says = chapter("your-own-loss").says
    assert says(f"from {sum(y > high)} to {sum(y > low)} days of 14")
    assert says(f"cost from ${least:.2f} to ${most:.2f}")
    assert says("say anything from {:.0f} to {:.0f}".format(*tied_plans(X, y, [1, 24, 0, 1])))


@pytest.mark.parametrize("start", ["# A loss of your own", "## Your own table"])
def test_the_visible_code_runs_as_a_script(start, tmp_path):
    text = SOURCE[SOURCE.index(start) :].partition("::::{exercise} The four steps")[0]
    cells = re.findall(r"^```\{code-cell\} python\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    visible = [c for c in cells if not re.match(r":tags:.*remove-(input|cell)", c)]
    script = tmp_path / "shop.py"
    script.write_text(re.sub(r"(?m)^:tags:.*", "", "\n".join(visible)), encoding="utf-8")
    environment = os.environ | {"MPLBACKEND": "Agg"}
    run = subprocess.run([sys.executable, script], capture_output=True, text=True, env=environment)
    assert run.returncode == 0, run.stderr
    assert "weather_sun" in run.stdout
    assert "constant: 11.36 dollars a day" in run.stdout
