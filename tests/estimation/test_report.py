"""From a real table to a report, by the same calls under every loss."""

import re

import numpy as np
import pytest
from matplotlib import pyplot
from sklearn.metrics import r2_score
from support import ROOT

from estimation import Biweight, Expectile, Huber, Quantile, Squared, fit_constant, fit_linear

MANUAL = re.findall(r"```python\n(.*?)```", (ROOT / "docs/package.md").read_text("utf-8"), re.S)


def soft(y, y_hat):
    return np.hypot(y - y_hat, 100)


@pytest.mark.parametrize(
    "loss", [Squared(), Huber(300), Quantile(0.8), Expectile(0.8), Biweight(1400), soft]
)
def test_the_manuals_six_lines(loss):
    setup, _, analysis = MANUAL[0].rpartition("\n\n")
    assert len(analysis.splitlines()) <= 6
    names = {}
    exec(setup, names)
    exec(analysis, names := names | {"loss": loss})
    pyplot.close()
    fit, new = names["fit"], names["new"]
    assert fit.r_squared == pytest.approx(r2_score(names["y"], fit.fitted))
    assert fit.summary()["estimate"].to_dict() == pytest.approx(fit.theta.to_dict())
    [(low, high)] = fit.prediction_interval(new).to_numpy()
    assert 4700 < low < fit.predict(new)[0] < high < 6100


def test_the_rest_of_the_manual_runs():
    exec("\n".join([MANUAL[0].rpartition("\n\n")[0], *MANUAL[1:]]), names := {})
    assert fit_constant([-1, 1, 3], names["Fourth"]()).theta == pytest.approx(1)


def test_r_squared_needs_a_y_that_varies():
    assert fit_constant([1, 2, 6]).r_squared == 0
    with pytest.raises(ValueError, match="every y is 3"):
        _ = fit_linear([1, 2, 4], [3, 3, 3]).r_squared
