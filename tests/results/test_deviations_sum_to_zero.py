"""Deviations from the mean sum to zero.

SymPy expands the sum for n = 1 to 8, with a symbol for each observation.
"""

import sympy
from hypothesis import given
from results.exact import close_to, edge_samples, floats, mean, samples

from estimation import fit_constant


def test_deviations_sum_to_zero():
    for n in range(1, 9):
        y = sympy.symarray("y", n)
        assert sympy.expand(sum(y - mean(y))) == 0


@given(y=samples)
@edge_samples()
def test_package_agrees(y):
    assert fit_constant(floats(y)).residuals == close_to(y - mean(y))
