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


def test_how_often_she_runs_short_depends_on_which_tied_fit_is_taken(chapter):
    shop = pd.read_csv(io.StringIO(re.search(r'day,temp[^"]*', SOURCE)[0])).dropna()
    coded = pd.get_dummies(shop[["temperature", "weather"]], drop_first=True, dtype=float)
    X, y = np.c_[np.ones(14), coded], shop["drinks"].to_numpy()
    cost, short = np.r_[np.zeros(4), [3] * 13, [1] * 13], np.zeros(2, dtype=int)
    for i in range(14):
        others = {
            "A_eq": np.c_[np.delete(X, i, axis=0), np.eye(13), -np.eye(13)],
            "b_eq": np.delete(y, i),
            "bounds": [(None, None)] * 4 + [(0, None)] * 26,
        }
        tied = {"A_ub": [cost], "b_ub": [linprog(cost, **others).fun + 1e-9], **others}
        plans = [s * linprog(s * np.r_[X[i], np.zeros(26)], **tied).fun for s in (-1, 1)]
        short += y[i] > np.array(plans)
    assert chapter("your-own-loss").says(f"from {short[0]} to {short[1]} days of 14")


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
