"""Maximizing a normal likelihood minimizes the MSE, and maximizing a Laplace one minimizes the MAE.

SymPy checks that each f is a density. It then takes any two sets of predictions, for n = 1 to 3.
The log of the ratio of their likelihoods must be a negative multiple of the difference of their
average losses, so that the likelihood ranks any two parameters in the reverse order of the loss.
"""

from math import prod

import sympy
from results.exact import risk, squared

b = sympy.Symbol("b", positive=True)


def normal(e):
    return sympy.exp(-(e**2) / (2 * b**2)) / (b * sympy.sqrt(2 * sympy.pi))


def laplace(e):
    return sympy.exp(-abs(e) / b) / (2 * b)


def test_loss_as_likelihood():
    size = sympy.Symbol("e", positive=True)
    for f, loss in (normal, squared), (laplace, abs):
        assert sympy.integrate(f(size) + f(-size), (size, 0, sympy.oo)) == 1
        for n in 1, 2, 3:
            y, first, second = (sympy.symarray(name, n, real=True) for name in "yuv")
            ratio = prod(map(f, y - first)) / prod(map(f, y - second))
            extra_loss = risk(loss, y, first) - risk(loss, y, second)
            assert sympy.cancel(sympy.expand_log(sympy.log(ratio)) / extra_loss).is_negative
