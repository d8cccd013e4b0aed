"""Absolute loss pays a forecaster to say 0 or 1, unless the probability is one half."""

from results.forecasts import TWELFTHS, best_forecasts


def test_absolute_loss_improper():
    for p in TWELFTHS:
        best = best_forecasts(lambda y, forecast: abs(y - forecast), p)
        assert best == (TWELFTHS if 2 * p == 1 else [int(2 * p > 1)])
