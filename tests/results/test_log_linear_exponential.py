"""log y = θ₀ + θ₁x exactly when y = C·exp(kx), and adding d to x multiplies y by exp(kd).

SymPy solves the first equation for y > 0, and its only solution must be the curve. For the
converse, it takes the logarithm of the curve.
"""

import sympy
from hypothesis import given
from results.exact import close_to, floats, small

from estimation import back_transform, fit_linear, ladder

x, d, theta_0, theta_1 = sympy.symbols("x d theta_0 theta_1", real=True)
C, k = sympy.exp(theta_0), theta_1
curve = C * sympy.exp(k * x)


def test_log_linear_exponential():
    y = sympy.Symbol("y", positive=True)
    (solution,) = sympy.solve(sympy.log(y) - (theta_0 + theta_1 * x), y)
    assert sympy.simplify(solution - curve) == 0
    assert sympy.expand_log(sympy.log(curve)) == theta_0 + theta_1 * x
    assert sympy.simplify(curve.subs(x, x + d) / curve) == sympy.exp(k * d)


@given(intercept=small, slope=small)
def test_package_agrees(intercept, slope):
    y = floats([curve.subs({theta_0: intercept, theta_1: slope, x: at}) for at in (-1, 0, 2, 5)])
    fit = fit_linear([-1, 0, 2], ladder(y[:3], 0))
    assert fit.theta.to_numpy() == close_to([intercept, slope])
    assert back_transform(fit, [5]) == close_to(y[3:])
