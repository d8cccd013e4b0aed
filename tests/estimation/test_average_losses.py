"""Loss curves and surfaces: their values, their accuracy on hard data, and their memory."""

import tracemalloc
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.exact_losses import every_loss, exact_average

from estimation import Absolute, Huber, Squared, average_loss, datasets, loss_surface

pytestmark = pytest.mark.filterwarnings("error")

tenths = st.integers(-30, 30).map(lambda k: k / 10)
places = st.sampled_from([0, 0, 0, 900, 1e4, 1e8, 1e15, -1e15, 1e100])
scattered = st.lists(st.builds(lambda a, b: a + b, tenths, places), min_size=1, max_size=9)


@every_loss
@given(y=scattered, thetas=scattered, offset=st.sampled_from([0, 1e12]))
def test_curve_is_accurate_with_offsets_outliers_and_distant_clusters(loss, y, thetas, offset):
    y = np.add(y, offset)
    thetas = [*np.add(thetas, offset), *y]
    exact = [exact_average(loss, y, theta) for theta in thetas]
    assert average_loss(thetas, y, loss) == pytest.approx(exact, rel=1e-11, abs=0)


@every_loss
@pytest.mark.parametrize("outlier", [0, -1e15])
def test_curve_of_a_large_sample_is_the_mean_of_the_losses(loss, outlier):
    y = np.append(1e9 + np.random.default_rng(0).standard_t(2, 100_000), 1e9 + outlier)
    thetas = 1e9 + np.linspace(-5, 5, 9)
    direct = [loss(y, theta).mean() for theta in thetas]
    assert average_loss(thetas, y, loss) == pytest.approx(direct, rel=1e-12)


@pytest.mark.parametrize("loss", [Absolute(), Huber(1)])
def test_curve_survives_sums_that_overflow(loss):
    y, thetas = np.tile([-1e306, 1e306], 500), [-1e306, -1, 0, 1, 1e306]
    assert average_loss(thetas, y, loss) == pytest.approx([1e306] * 5)


@pytest.mark.parametrize(
    ("loss", "best"), [(Squared(), 16.0804), (Absolute(), 15.5779), (Huber(1), 15.5779)]
)
def test_grid_search_on_the_tips(loss, best):
    grid = np.linspace(0, 50, 200)
    curve = average_loss(grid, datasets.tips()["pct_tip"], loss)
    assert grid[curve.argmin()] == pytest.approx(best, abs=5e-5)


@every_loss
def test_result_has_the_shape_of_theta(loss):
    assert type(average_loss(1, [1, 2], loss)) is float
    assert average_loss([1], [1, 2], loss).shape == (1,)
    assert average_loss(np.ones((3, 4)), [1, 2], loss).shape == (3, 4)


@every_loss
@pytest.mark.parametrize("plain", [False, True])
def test_curve_never_holds_a_loss_for_every_pair(loss, plain):
    y, thetas = np.random.default_rng(0).normal(size=20_000), np.linspace(-1, 1, 300)
    tracemalloc.start()
    average_loss(thetas, y, (lambda y, t: loss.of_residual(y - t)) if plain else loss)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * y.nbytes


@every_loss
@given(st.lists(st.tuples(st.integers(-4, 4), tenths), min_size=1, max_size=6))
def test_surface_is_the_average_loss_of_each_line(loss, points):
    intercepts, slopes = [-1, 0, 0.5, 2, 3], [-2, 0.25]
    exact = [
        [
            exact_average(loss, [Fraction(y) - Fraction(b * x) for x, y in points], a)
            for a in intercepts
        ]
        for b in slopes
    ]
    for same in loss, lambda y, y_hat: loss(y, y_hat):
        surface = loss_surface(intercepts, slopes, *zip(*points, strict=True), same)
        assert surface == pytest.approx(np.array(exact, dtype=float), rel=1e-12, abs=1e-14)


@every_loss
def test_surface_in_several_blocks_and_beside_timestamps(loss):
    x = 1_750_000_000 + np.arange(20_000.0)
    y = x / 4 + np.random.default_rng(0).integers(-8, 8, len(x)) / 4
    intercepts, slopes = np.arange(-2.0, 3), [0.25, 0.25 + 2**-30, 0.5]
    direct = [[loss(y - b * x, a).mean() for a in intercepts] for b in slopes]
    assert loss_surface(intercepts, slopes, x, y, loss) == pytest.approx(np.array(direct))


def test_a_loss_of_nan_is_refused():
    with pytest.raises(ValueError, match="nan at position 1, where y = 5 and y_hat = 2"):
        average_loss([1, 2], [1, 5], lambda y, t: np.where(y * t > 9, np.nan, 0))


def test_a_huge_surface_is_refused_before_any_work():
    grid = np.arange(1e5)
    with pytest.raises(ValueError, match="100,000 intercepts by 100,000 slopes is over the limit"):
        loss_surface(grid, grid, [1, 2], [1, 2])
