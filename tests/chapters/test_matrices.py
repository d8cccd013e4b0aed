"""The primer's worked example, by SymPy."""

import sympy


def test_the_worked_example(chapter):
    X, y = sympy.Matrix([[1, 0], [1, 1], [1, 2]]), sympy.Matrix([1, 5, 3])
    page = chapter("matrices")
    for matrix in X, X.T * y, X.T * X, 6 * (X.T * X).inv(), X.solve_least_squares(y):
        rows = r" \\ ".join(" & ".join(map(str, row)) for row in matrix.tolist())
        assert page.says(rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}")
    assert page.says("residuals [-1. 2. -1.] orthogonal to the columns: True")
