"""The mean squared error of a constant θ is σ² + (ȳ − θ)².

SymPy expands both sides for n = 1 to 6, with symbols for θ and for each observation.
"""

import sympy
from hypothesis import given
from results.exact import (
    close_to,
    edge_samples,
    floats,
    mean,
    numbers,
    risk,
    samples,
    squared,
    variance,
)

from estimation import average_loss


def test_mse_decomposition():
    theta = sympy.Symbol("theta")
    for n in range(1, 7):
        y = sympy.symarray("y", n)
        decomposed = variance(y) + (mean(y) - theta) ** 2
        assert sympy.expand(risk(squared, y, theta) - decomposed) == 0


@given(y=samples, theta=numbers)
@edge_samples(theta=3)
def test_package_agrees(y, theta):
    assert average_loss(float(theta), floats(y)) == close_to(variance(y) + (mean(y) - theta) ** 2)
