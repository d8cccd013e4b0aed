"""The expected Brier score is p(1 − p) + (p̂ − p)², so only the truth minimizes it."""

from results.forecasts import TWELFTHS, best_forecasts, expected


def brier(y, forecast):
    return (y - forecast) ** 2


def test_brier_proper():
    for p in TWELFTHS:
        assert best_forecasts(brier, p) == [p]
        for forecast in TWELFTHS:
            assert expected(brier, p, forecast) == p * (1 - p) + (forecast - p) ** 2
