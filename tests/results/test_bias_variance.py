"""The expected squared error of an estimate is its variance plus its squared bias.

SymPy expands both sides for an estimate with one to four possible values, with symbols for the
values and their chances. It does the same for a continuous estimate, by integrating.
"""

import sympy

truth = sympy.Symbol("theta")


def difference(E, estimate):
    variance, bias = E((estimate - E(estimate)) ** 2), E(estimate) - truth
    return sympy.expand(E((estimate - truth) ** 2) - (variance + bias**2))


def test_bias_variance():
    for k in range(1, 5):
        others = sympy.symarray("p", k - 1)
        chances = [*others, 1 - sum(others)]
        assert difference(lambda Z, p=chances: Z @ p, sympy.symarray("v", k)) == 0

    u, a, b = sympy.symbols("u a b")  # u is uniform from 0 to 1
    assert difference(lambda Z: sympy.integrate(sympy.expand(Z), (u, 0, 1)), a + b * u**2) == 0
