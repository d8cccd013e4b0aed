"""Expected log loss is entropy plus KL divergence, and only the truth minimizes it."""

from math import inf, log

import pytest
from results.forecasts import TWELFTHS, best_forecasts, expected
from scipy.stats import entropy

from estimation import LogLoss


def log_loss(y, forecast):
    given = forecast if y else 1 - forecast
    return -log(given) if given else inf


def test_log_loss_proper():
    for p in TWELFTHS:
        assert best_forecasts(log_loss, p) == [p]
        for forecast in TWELFTHS:
            truth, said = ([float(chance), float(1 - chance)] for chance in (p, forecast))
            divergence = entropy(truth, said)
            assert expected(log_loss, p, forecast) == pytest.approx(entropy(truth) + divergence)
            assert (divergence > 1e-12) == (forecast != p)


def test_package_agrees():
    for y in (0, 1):
        for forecast in TWELFTHS:
            assert LogLoss()(y, float(forecast)) == pytest.approx(log_loss(y, forecast))
