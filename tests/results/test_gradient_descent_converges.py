"""Each step of descent on the MSE multiplies the error by 1 − 2η, so it converges for 0 < η < 1.

SymPy differentiates the MSE of symbolic data and takes the steps. It then solves for the step
sizes that shrink the error. Long walks in exact fractions try both ends of that range.
"""

from fractions import Fraction

import sympy
from hypothesis import given
from results.exact import (
    close_to,
    edge_samples,
    exact,
    floats,
    mean,
    numbers,
    risk,
    samples,
    squared,
)

from estimation import Squared, gradient_descent


def walk(y, start, eta, steps):
    """Return the guesses. A central difference gives the exact slope of a parabola."""
    path = [start]
    for _ in range(steps):
        slope = (risk(squared, y, path[-1] + 1) - risk(squared, y, path[-1] - 1)) / 2
        path.append(path[-1] - eta * slope)
    return path


def test_gradient_descent_converges():
    start, eta = sympy.symbols("theta eta", real=True)
    for n in 1, 2, 3:
        y = sympy.symarray("y", n)
        step = start - eta * sympy.diff(risk(squared, y, start), start)
        theta = start
        for t in 1, 2, 3:
            theta = sympy.expand(step.subs(start, theta))
            assert sympy.expand(theta - mean(y) - (1 - 2 * eta) ** t * (start - mean(y))) == 0
        multiplier = sympy.cancel((step - mean(y)) / (start - mean(y)))
        assert sympy.solveset(multiplier**2 < 1, eta, sympy.Reals) == sympy.Interval.open(0, 1)

    y = exact([2, 4, 9])
    for tenths in -1, 0, 1, 5, 9, 10, 11:
        error = abs(walk(y, 6, Fraction(tenths, 10), 100)[-1] - 5)
        assert error < 1e-9 if 0 < tenths < 10 else error >= 1


@given(y=samples, start=numbers)
@edge_samples(start=1)
def test_package_agrees(y, start):
    def gradient(theta):
        return Squared().derivative(floats(y), theta).mean()

    for eta, status in ("0.1", "converged"), ("1", "out of steps"), ("1.1", "diverged"):
        run = gradient_descent(gradient, float(start), float(eta), steps=8)
        assert run.path == close_to(walk(y, start, Fraction(eta), len(run.path) - 1))
        run = gradient_descent(lambda t: 2 * (t - float(mean(y))), float(start), float(eta), 150)
        assert run.status == ("converged" if start == mean(y) else status)
