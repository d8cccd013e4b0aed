"""Gradient descent: its path, and its verdict on how the run ended."""

import math

import numpy as np
import pandas as pd
import pytest

from estimation import Absolute, Huber, Squared, datasets, fit_linear, gradient_descent

pytestmark = pytest.mark.filterwarnings("error")

Y = np.array([20.0, 21, 22, 29, 33])


def constant_model(loss):
    return lambda theta: loss.derivative(Y, theta).mean()


@pytest.mark.parametrize("eta", [0.1, 0.9, 1, 1.2])
def test_the_error_is_multiplied_by_one_less_twice_the_step_size(eta):
    run = gradient_descent(constant_model(Squared()), 0, eta, steps=12)
    assert run.path == pytest.approx(25 - 25 * (1 - 2 * eta) ** np.arange(13))
    assert type(run.theta) is float


@pytest.mark.parametrize(
    ("gradient", "start", "eta", "steps", "status"),
    [
        (constant_model(Squared()), 0, 0.3, 100, "converged"),
        (constant_model(Squared()), 0, 0.5, 1, "converged"),
        (constant_model(Squared()), 25, 9, 0, "converged"),
        (constant_model(Squared()), 0, 1e-12, 100, "out of steps"),
        (constant_model(Squared()), 0, 0.999, 100, "out of steps"),
        (constant_model(Squared()), 0.1, 1, 100, "out of steps"),
        (constant_model(Squared()), 0, 1.000001, 100, "diverged"),
        (constant_model(Squared()), 0, 1.1, 1, "diverged"),
        (constant_model(Squared()), 25.001, 1.01, 20, "diverged"),
        (constant_model(Squared()), 0, 1e6, 100, "diverged"),
        (constant_model(Squared()), 0, 2, 5000, "diverged"),
        (constant_model(Absolute()), 0.3, 2, 100, "out of steps"),
        (constant_model(Absolute()), 0.3, 500, 101, "out of steps"),
        (constant_model(Huber(10)), 25.001, 2.05, 100, "out of steps"),
        (constant_model(Huber(10)), 25.001, 3, 100, "out of steps"),
        (lambda t: t**3 - t, 1e-6, 0.01, 100, "out of steps"),
        (lambda t: t**3 - t, 0.5, 1.4, 100, "out of steps"),
        (lambda t: -2 * t, 1, 0.01, 100, "diverged"),
        (lambda t: 4 * t**3, 2, 1, 100, "diverged"),
        (lambda t: math.sinh(t), 3, 2, 100, "diverged"),
        (lambda t: np.log(t), 3, 9, 100, "diverged"),
        (lambda t: [1, 100] * t, [5, 1e-3], 0.0205, 100, "diverged"),
        (lambda t: [1, 100] * t, [5, 1], 0.02, 100, "out of steps"),
    ],
)
def test_status(gradient, start, eta, steps, status):
    run = gradient_descent(gradient, start, eta, steps)
    assert run.status == status
    assert np.isfinite(run.path).all()
    assert len(run.path) <= steps + 1


def test_a_line_converges_to_least_squares_or_diverges_quietly():
    x, y = datasets.dugongs().to_numpy().T
    design = np.column_stack([np.ones(len(x)), x])

    def gradient(theta):
        return Squared().derivative(y, design @ theta) @ design / len(y)

    run = gradient_descent(gradient, pd.Series([0, 0]), 0.14, steps=10_000)
    assert run.status == "converged"
    assert run.theta == pytest.approx(fit_linear(x, y).theta.to_numpy())
    assert gradient_descent(gradient, [0, 0], 5, steps=1000).status == "diverged"


def test_the_gradient_cannot_change_the_start_or_the_path():
    def gradient(theta):
        theta *= 2
        return theta

    start = np.array([4.0, 8.0])
    assert gradient_descent(gradient, start, 0.25, 1).path.tolist() == [[4, 8], [2, 4]]
    assert start.tolist() == [4, 8]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"step_size": 0}, "step_size must be positive"),
        ({"steps": -1}, "steps must be a whole number"),
        ({"tolerance": -1}, "tolerance must not be negative"),
        ({"start": np.nan}, "start has a missing value"),
        ({"start": [[1, 2]]}, "a number or a vector"),
        ({"gradient": lambda t: Y - t}, "Average it over the observations"),
        ({"gradient": lambda t: None}, "must return real numbers"),
        ({"gradient": lambda t: np.nan}, "gradient at the start has a missing value"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        gradient_descent(**{"gradient": lambda t: t, "start": 1, "step_size": 0.1, **arguments})


def test_an_exact_minimum_converges_with_a_tolerance_of_zero():
    run = gradient_descent(lambda theta: 2 * (theta - 3), 0, step_size=0.5, tolerance=0)
    assert run.status == "converged"
    assert run.path.tolist() == [0, 3]
