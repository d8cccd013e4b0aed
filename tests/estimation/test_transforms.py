"""Standard units, correlation, the ladder of powers, bulges and back-transformation."""

import numpy as np
import pandas as pd
import pytest

import estimation as es

pytestmark = pytest.mark.filterwarnings("error")

LENGTH, AGE = es.datasets.dugongs()["length"], es.datasets.dugongs()["age"]


@pytest.mark.parametrize(
    ("x_power", "y_power", "r"),
    [(1, 1, 0.829647), (1, 0, 0.954044), (1, 0.5, 0.916443), (3, 1, 0.859302), (0, 0, 0.956233)],
)
def test_correlations_of_the_dugongs(x_power, y_power, r):
    found = es.correlation(es.ladder(LENGTH, x_power), es.ladder(AGE, y_power))
    assert found == pytest.approx(r, abs=5e-7)


@pytest.mark.parametrize(("offset", "scale"), [(1e15, 1), (0, 1e-300), (0, 1e300), (5, -2)])
def test_standard_units_and_correlation_ignore_offset_and_scale(offset, scale):
    x, y = np.array([1.0, 2, 4]), [3, 1, 8]
    moved, sign = offset + scale * x, np.sign(scale)
    assert es.standard_units(moved) == pytest.approx(sign * (x - x.mean()) / x.std(), rel=1e-14)
    assert es.correlation(moved, y) == pytest.approx(sign * np.corrcoef(x, y)[0, 1], rel=1e-14)


def test_correlation_never_passes_one():
    samples = np.random.default_rng(0).normal(size=(50, 7))
    assert all(1 - 1e-15 < es.correlation(x, 3 * x) <= 1 for x in samples)


@pytest.mark.parametrize(
    ("call", "arguments", "message"),
    [
        (es.standard_units, ([0.1] * 7,), "x is constant"),
        (es.correlation, ([1, 2], [3, 3]), "y is constant"),
        (es.correlation, ([1, 2], [1, 2, 3]), "different lengths"),
        (es.correlation, (LENGTH, AGE[::-1]), "indexes of x and y differ"),
        (es.ladder, (AGE - 1, 0), r"'age'\) has 0 at position 1 \(label 1\).*the log\. Add"),
        (es.ladder, (pd.DataFrame({"a": [1, 2], "b": [3, -4]}), 0), r"'b'\) has -4 at position 1"),
        (es.ladder, ([1, -4], 0.5), "-4 at position 1, outside the domain of power 0.5"),
        (es.ladder, ([1, 0], -1), "outside the domain of power -1"),
        (es.ladder, ([1e200], 2), "too large for float64"),
        (es.ladder, ([1e-200], 2), "too small for float64"),
        (es.ladder, ([1], np.nan), "power has a missing value"),
        (es.ladder_inverse, ([1, -2], 0.5), "-2 at position 1, which power 0.5 never gives"),
        (es.ladder_inverse, ([-2], 2), "never gives"),
        (es.ladder_inverse, ([0], -1), "never gives"),
        (es.ladder_inverse, ([1000], 0), "too large for float64"),
        (es.bulge, ([1, 2, 3, 4], [0.3, 0.6, 0.9, 1.2]), "bend neither up nor down"),
        (es.bulge, ([-1, 0, 1], [1, 0, 1]), "neither rise nor fall"),
        (es.bulge, ([0, 0, 1, 1], [1, 2, 5, 9]), "two distinct values"),
    ],
)
def test_refusals(call, arguments, message):
    with pytest.raises(ValueError, match=message):
        call(*arguments)


@pytest.mark.parametrize("power", [-2, -1, -0.5, 0, 1 / 3, 0.5, 1, 2, 3])
def test_the_inverse_undoes_the_ladder_and_a_series_keeps_its_labels(power):
    age = AGE.set_axis(AGE.index[::-1])
    moved = es.ladder(age, power)
    pd.testing.assert_series_equal(moved, age**power if power else np.log(age))
    pd.testing.assert_series_equal(es.ladder_inverse(moved, power), age, rtol=1e-14)


def test_whole_powers_take_negative_numbers_and_integers_do_not_wrap():
    assert es.ladder_inverse(es.ladder([-2, 0, 3], 3), 3) == pytest.approx([-2, 0, 3])
    assert es.ladder(np.array([200], "uint8"), 2).tolist() == [40_000]
    assert es.ladder([2], -1).tolist() == [0.5]


@pytest.mark.parametrize(
    ("x_sign", "y_sign", "direction", "moves"),
    [
        (-1, 1, "up-left", ("down", "up")),
        (1, 1, "up-right", ("up", "up")),
        (-1, -1, "down-left", ("down", "down")),
        (1, -1, "down-right", ("up", "down")),
    ],
)
def test_each_quarter_of_a_circle_bulges_its_own_way(x_sign, y_sign, direction, moves):
    angle = np.linspace(0, np.pi / 2, 9)
    x, y = 2 + x_sign * np.cos(angle), 2 + y_sign * np.sin(angle)
    found = es.bulge(x, y)
    assert (found.direction, (found.x, found.y)) == (direction, moves)
    power = {"up": 2, "down": 0}
    for moved in (es.ladder(x, power[found.x]), y), (x, es.ladder(y, power[found.y])):
        assert abs(es.correlation(*moved)) > abs(es.correlation(x, y))


def test_the_dugongs_bulge_down_and_right():
    assert es.bulge(LENGTH, AGE).direction == "down-right"


@pytest.mark.parametrize(("smearing", "rmse"), [(False, 3.757788), (True, 3.805350)])
def test_back_transformed_dugongs(smearing, rmse):
    fit = es.fit_linear(LENGTH, es.ladder(AGE, 0))
    errors = AGE - es.back_transform(fit, LENGTH, smearing=smearing)
    assert es.smearing_factor(fit) == pytest.approx(1.040591, abs=5e-7)
    assert np.sqrt(np.mean(errors**2)) == pytest.approx(rmse, abs=5e-7)


def test_smearing_a_constant_turns_the_geometric_mean_into_the_mean():
    fit = es.fit_constant(es.ladder([1, 4], 0))
    assert es.back_transform(fit, [0, 0]) == pytest.approx([2, 2])
    assert es.back_transform(fit, [0], smearing=True) == pytest.approx([2.5])


def test_back_transform_under_another_power():
    fit = es.fit_linear([1, 2, 3], es.ladder([1, 4, 9], 0.5))
    assert es.back_transform(fit, [5], power=0.5) == pytest.approx([25])
    with pytest.raises(ValueError, match="prediction has -1 at position 0"):
        es.back_transform(fit, [-1], power=0.5)
    with pytest.raises(ValueError, match="for logs"):
        es.back_transform(fit, [5], power=0.5, smearing=True)


@pytest.mark.parametrize("call", [es.smearing_factor, lambda fit: es.back_transform(fit, [1])])
def test_values_in_place_of_a_fit_are_refused(call):
    with pytest.raises(ValueError, match="result of fit_linear or fit_constant"):
        call(AGE)
