"""Constant fits, against exact fractions and against independently computed values."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.exact_losses import every_loss, exact_average, exact_minimizers

from estimation import Absolute, Huber, Quantile, Squared, datasets, fit_constant

pytestmark = pytest.mark.filterwarnings("error")

tied = st.lists(st.integers(-12, 12).map(lambda k: k / 4), min_size=1, max_size=10)
DRINKS = [20, 21, 22, 29, 33]


@every_loss
@given(y=tied, offset=st.sampled_from([0, 1_750_000_000, -1e15]))
def test_fit_has_exactly_the_minimizers(loss, y, offset):
    y = [v + offset for v in y]
    fit, (low, high) = fit_constant(y, loss), exact_minimizers(loss, y)
    assert fit.minimizers == pytest.approx((low, high), rel=2e-16, abs=1e-14)
    assert fit.theta == pytest.approx((low + high) / 2, rel=2e-16, abs=1e-14)
    assert fit.average_loss == pytest.approx(exact_average(loss, y, fit.theta), rel=1e-14)
    assert fit.rmse**2 == pytest.approx(exact_average(Squared(), y, fit.theta), rel=1e-14)
    assert fit.residuals.tolist() == [v - fit.theta for v in y]


@given(
    y=st.lists(st.integers(-20, 20).map(lambda k: k / 10), min_size=1, max_size=6),
    outliers=st.lists(st.sampled_from([1e20, -1e20, 1e9, 1e150]), max_size=3),
    alpha=st.sampled_from([1e-30, 1e-9, 0.05, 0.1, 0.15, 0.3, 7, 1e12, 1e300]),
)
def test_huber_reaches_the_least_loss_at_any_threshold(y, outliers, alpha):
    y, loss = y + outliers, Huber(alpha)
    least = exact_average(loss, y, exact_minimizers(loss, y)[0])
    for end in fit_constant(y, loss).minimizers:
        assert exact_average(loss, y, end) - least <= least / 10**14


@pytest.mark.parametrize(
    ("loss", "minimizers", "average"),
    [
        (Squared(), (16.080258, 16.080258), 37.145280),
        (Absolute(), (15.432099, 15.521855), 3.963595),
        (Huber(1), (15.530634, 15.530634), 3.499925),
        (Huber(5), (15.754340, 15.754340), None),
        (Quantile(0.9), (21.853857, 21.853857), None),
    ],
)
def test_tips(loss, minimizers, average):
    fit = fit_constant(datasets.tips()["pct_tip"], loss)
    assert fit.minimizers == pytest.approx(minimizers, abs=5e-7)
    assert average is None or fit.average_loss == pytest.approx(average, abs=5e-7)


@pytest.mark.parametrize(
    ("y", "loss", "minimizers"),
    [
        ([5, 10, 30, 40], Absolute(), (10, 30)),
        ([5, 10, 30, 40], Huber(1), (11, 29)),
        ([5, 10, 30, 40], Huber(10), (20, 20)),
        ([5, 10, 20, 30, 40], Huber(1), (20, 20)),
        ([1, 2, 3, 20, 21, 25], Huber(1), (4, 19)),
        ([1, 1, 2], Absolute(), (1, 1)),
        ([*DRINKS, 1033], Squared(), (193, 193)),
        ([*DRINKS, 1033], Absolute(), (22, 29)),
        (np.array([10, 40, 200, 250], "uint8"), Squared(), (125, 125)),
        (range(1, 101), Quantile(0.07), (7, 8)),
        (range(1, 101), Quantile(np.float32(0.07)), (7, 8)),
        (range(1, 101), Quantile(0.29), (29, 30)),
        (DRINKS, Quantile(1e-300), (20, 20)),
        (DRINKS, Quantile(1 - 1e-16), (33, 33)),
    ],
)
def test_small_examples(y, loss, minimizers):
    assert fit_constant(y, loss).minimizers == minimizers


@every_loss
@pytest.mark.parametrize("n", [1, 7, 100_003])
@pytest.mark.parametrize("value", [0.1, 1e-300, 1.7e308])
def test_constant_data_is_fitted_perfectly(loss, n, value):
    fit = fit_constant(np.full(n, value), loss)
    assert (fit.theta, fit.average_loss, fit.rmse) == (value, 0, 0)


@every_loss
@pytest.mark.parametrize("scale", [1e-300, 1e-9, 1e15, 1e300])
def test_rescaling_the_data_rescales_the_fit(loss, scale):
    y = np.array([1, 2, 2.5, 4, 9, 30])
    fit = fit_constant(y, loss)
    with np.errstate(over="ignore"):  # Huber loss itself is then beyond float64.
        scaled = fit_constant(
            y * scale, Huber(loss.alpha * scale) if isinstance(loss, Huber) else loss
        )
    assert np.divide(scaled.minimizers, scale) == pytest.approx(fit.minimizers, rel=1e-14)
    assert scaled.rmse / scale == pytest.approx(fit.rmse, rel=1e-14)


def test_an_average_is_finite_even_if_its_sum_is_not():
    y = np.tile([-1e306, 1e306], 500)
    assert fit_constant(y, Absolute()).average_loss == pytest.approx(1e306)
    spike = np.append(np.zeros(9999), 1e155)
    assert fit_constant(spike).average_loss == pytest.approx(0.9999e306)


def test_a_fit_prints_as_a_short_summary():
    def cost(y, y_hat):
        return abs(y - y_hat)

    assert repr(fit_constant([1_750_000_001, 1_750_000_003], cost)).splitlines() == [
        "Constant model, loss cost, n = 2",
        "  theta         1750000002",
        "  minimizers    1750000001 to 1750000003",
        "  average loss  1",
        "  RMSE          1",
        "  minimum       the lowest found, as the loss is not known to be convex",
    ]


@pytest.mark.parametrize(("loss", "message"), [(Squared, "Call it"), ("mse", "of type str")])
def test_something_that_is_not_a_loss_is_refused(loss, message):
    with pytest.raises(ValueError, match=message):
        fit_constant(DRINKS, loss)
