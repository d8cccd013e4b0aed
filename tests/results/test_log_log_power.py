"""log y = θ₀ + θ₁·log x exactly when y = C·xᵏ, and multiplying x by c multiplies y by cᵏ.

SymPy solves the first equation for y > 0, and its only solution must be the power law. For the
converse, it takes the logarithm of the power law.
"""

import sympy
from results.exact import close_to

from estimation import back_transform, fit_linear, ladder


def test_log_log_power():
    x, y, c = sympy.symbols("x y c", positive=True)
    theta_0, k = sympy.symbols("theta_0 theta_1", real=True)
    line, law = theta_0 + k * sympy.log(x), sympy.exp(theta_0) * x**k
    (solution,) = sympy.solve(sympy.log(y) - line, y)
    assert sympy.simplify(solution - law) == 0
    assert sympy.expand_log(sympy.log(law)) == line
    assert sympy.simplify(law.subs(x, c * x) / law) == c**k


def test_package_agrees():
    fit = fit_linear(ladder([1, 4, 9], 0), ladder([5 * x**1.5 for x in (1, 4, 9)], 0))
    assert fit.theta.to_numpy() == close_to([sympy.log(5), 1.5])
    assert back_transform(fit, ladder([100], 0)) == close_to([5 * 100**1.5])
