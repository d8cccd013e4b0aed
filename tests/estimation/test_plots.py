import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from estimation import Absolute, Huber, Quantile, Squared, fit_linear, plots

FOUR = [5, 10, 30, 40]


@pytest.fixture
def ax():
    return Figure().add_subplot()


def test_each_loss_has_its_own_color_and_line():
    styles = [plots.style(loss) for loss in (Squared(), Absolute(), Huber(), Quantile(0.3))]
    assert len({style["color"] for style in styles}) == 4
    assert len({style["linestyle"] for style in styles}) == 4


def test_a_loss_curve_passes_through_its_corners_and_marks_every_minimizer(ax):
    plots.loss_curve(ax, np.linspace(0, 45, 8), FOUR, Absolute(), divide=10)
    curve, minimizers = ax.lines
    assert dict(curve.get_xydata())[5] == pytest.approx((0 + 5 + 25 + 35) / 4 / 10)
    assert minimizers.get_xydata().tolist() == [[10, 1.375], [30, 1.375]]


def test_a_plain_function_can_be_drawn_as_a_loss(ax):
    plots.loss_curve(ax, [0, 1, 2, 3, 4], [1, 3], lambda y, y_hat: (y - y_hat) ** 4)
    curve, minimizers = ax.lines
    assert curve.get_ydata().tolist() == [41, 8, 1, 8, 41]
    assert minimizers.get_xdata() == pytest.approx([2, 2], abs=1e-3)


def test_a_derivative_has_a_gap_only_where_it_jumps(ax):
    for loss in Absolute(), Huber():
        plots.slope_curve(ax, np.arange(46), FOUR, loss)
    absolute, huber = (line.get_ydata() for line in ax.lines[1::2])
    assert np.flatnonzero(np.isnan(absolute)).tolist() == FOUR
    assert absolute[[0, 7, 20, 35, 45]].tolist() == [-1, -0.5, 0, 0.5, 1]
    assert np.isfinite(huber).all()


def test_a_bars_area_is_its_share_of_all_the_data(ax):
    plots.histogram(ax, [0.5, 1.5, 2.5, 100], [0, 1, 3])
    heights, edges, _ = ax.patches[0].get_data()
    assert (heights * np.diff(edges)).tolist() == [0.25, 0.5]


def test_a_rug_has_a_tick_for_each_value_and_leaves_the_scale_alone(ax):
    ax.plot([0, 50], [100, 200])
    plots.rug(ax, FOUR)
    assert ax.lines[-1].get_xdata()[::3].tolist() == FOUR
    assert ax.get_ylim()[0] > 90


GAP = pd.Series([1, np.nan, 3])


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda ax: plots.histogram(ax, GAP, [0, 2, 4]), "missing value"),
        (lambda ax: plots.histogram(ax, FOUR, GAP), "edges has a missing value"),
        (lambda ax: plots.box_plots(ax, {"Sat": FOUR, "Sun": GAP}), "'Sun' has a missing value"),
        (lambda ax: plots.rug(ax, GAP), "missing value"),
        (lambda ax: plots.scatter(ax, [1, 2, 3], GAP), "missing value"),
        (lambda ax: plots.slope_curve(ax, GAP, FOUR, Huber()), "missing value"),
        (lambda ax: plots.scatter(ax, pd.Series(FOUR), pd.Series(FOUR)[::-1]), "indexes"),
        (lambda ax: plots.residual_plot(ax, pd.Series(FOUR), pd.Series(FOUR)[::-1]), "indexes"),
    ],
)
def test_gaps_and_mispaired_rows_are_refused_before_anything_is_drawn(ax, draw, message):
    with pytest.raises(ValueError, match=message):
        draw(ax)
    assert not ax.has_data()


def test_a_fit_draws_its_own_residuals(ax):
    fit = fit_linear([0, 1, 2, 9], [0, 3, 0, 50], weights=[1, 1, 1, 0])
    assert fit.residual_plot(ax) is ax
    assert ax.lines[-1].get_xydata() == pytest.approx(np.array([[1, -1], [1, 2], [1, -1]]))


def test_residuals_can_be_drawn_against_dates_or_words():
    for x in pd.Series(pd.date_range("2024", periods=4)), pd.Series(list("abab")):
        plots.residual_plot(ax := Figure().add_subplot(), x, FOUR)
        assert ax.lines[-1].get_xydata()[:, 1].tolist() == FOUR
        with pytest.raises(ValueError, match="missing value"):
            plots.residual_plot(ax, x.where(x.index != 2), FOUR)
