"""Numbers, tables and source code, as the book prints them."""

from __future__ import annotations

import ast
import inspect
import math
import re
import textwrap
from collections.abc import Callable, Hashable, Iterable, Mapping
from decimal import ROUND_HALF_UP, Context, Decimal
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, SupportsFloat

from bookkit.markdown import literal_with_math
from bookkit.output import Output, markdown_bundle

if TYPE_CHECKING:
    import pandas as pd

DIGITS = 2
MOST_DIGITS = 8


class _Unquoted(str):
    """Text that a notebook shows without quotes."""

    def __repr__(self) -> str:
        return str(self)


def num(value: SupportsFloat, digits: int = DIGITS) -> str:
    """Write a number for prose, with a fixed count of decimals. Halves round away from zero.

    >>> num(-1234.5), num(12345.678, 1), num(-0.001), num(0.125)
    (−1234.50, 12,345.7, 0.00, 0.13)
    """
    if not isinstance(digits, Integral) or digits < 0:
        raise ValueError(f"digits must be a whole number from 0 up, but it is {digits!r}")
    if isinstance(value, str) or getattr(value, "ndim", 0) or not math.isfinite(value):
        raise ValueError(f"num needs one finite number, but it got {value!r}")
    exact = Decimal(int(value) if isinstance(value, Integral) else repr(float(value)))
    rounded = exact.quantize(Decimal(10) ** -int(digits), ROUND_HALF_UP, Context(prec=1000))
    commas = "," if abs(rounded) >= 10_000 else ""
    return _Unquoted(f"{rounded:z{commas}f}".replace("-", "−"))


def table(
    dataframe: pd.DataFrame | Mapping[Any, Any], digits: int | Mapping[Any, int] | None = None
) -> Output:
    """Show a DataFrame or a dict of columns. Its text is shown as it is, but for ``$math$``.

    ``digits`` may differ by column. Without it there are two decimals, or as many as the smallest
    numbers need. Integers have no decimals unless ``digits`` names their column.
    """
    import pandas as pd

    if not isinstance(dataframe, pd.DataFrame | Mapping):
        given = type(dataframe).__name__
        raise TypeError(f"table needs a DataFrame or a dict of columns, but it got {given}")
    frame = pd.DataFrame(dataframe if isinstance(dataframe, pd.DataFrame) else dict(dataframe))
    named, usual = (digits, None) if isinstance(digits, Mapping) else ({}, digits)
    if unknown := [name for name in named if name not in frame.columns]:
        raise ValueError(f"digits names columns that the table does not have: {unknown}")
    if usual is None:
        usual = _enough_digits(frame.drop(columns=list(named)).to_numpy(object).flat)

    def cell(value: Any, column: Hashable) -> str:
        if isinstance(value, bool) or not isinstance(value, Real) or not math.isfinite(value):
            return _text(value)
        return num(value, named.get(column, 0 if isinstance(value, Integral) else usual))

    index = frame.index
    stubs = 0 if isinstance(index, pd.RangeIndex) and index.name is None else index.nlevels
    columns = [
        ["" if name is None else _text(name), ":--", *map(_text, index.get_level_values(level))]
        for level, name in enumerate(index.names[:stubs])
    ]
    for name, values in frame.items():
        cells = [cell(value, name) for value in values]
        numeric = all(re.fullmatch(r"[−—∞\d.,%]*", text) for text in cells)
        columns.append([_text(name), "--:" if numeric else ":--", *cells])
    text = "\n".join(f"| {' | '.join(row)} |" for row in zip(*columns, strict=True))
    return Output({"kind": "table", "markdown": text, "stubs": stubs}, [markdown_bundle(text)])


def _enough_digits(values: Iterable[Any]) -> int:
    """Return the fewest decimals, from the usual two, that move no number by more than 5%.

    A number too small for any such count is taken for a zero with rounding error.
    """
    numbers = [float(value) for value in values if isinstance(value, Real)]
    counts = range(DIGITS, MOST_DIGITS + 1)
    return max(
        (next((n for n in counts if abs(round(x, n) - x) <= abs(x) / 20), DIGITS) for x in numbers),
        default=DIGITS,
    )


def _text(value: Any) -> str:
    """Return the Markdown of a heading, or of a cell that holds no finite number."""
    import pandas as pd

    if isinstance(value, tuple):
        return ", ".join(map(_text, value))
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return "—"
    if isinstance(value, float):
        return f"{value:.12g}".replace("-", "−").replace("inf", "∞")
    return literal_with_math(" ".join(str(value).split()))


def source(function: Callable[..., Any], *more: Callable[..., Any]) -> Output:
    """Show the source of functions, methods or classes, without their docstrings."""
    code = "\n\n\n".join(_without_docstrings(each) for each in (function, *more))
    bundle = {"text/markdown": f"````python\n{code}\n````", "text/plain": code}
    return Output({"kind": "source", "code": code}, [bundle])


def _without_docstrings(function: Callable[..., Any]) -> str:
    code = textwrap.dedent(inspect.getsource(function))
    lines = code.splitlines()
    dropped: set[int] = set()
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
            first, last = node.body[0].lineno - 1, node.body[0].end_lineno or 0
            blank_follows = last < len(lines) and not lines[last].strip()
            dropped.update(range(first, last + blank_follows))
    return "\n".join(line for index, line in enumerate(lines) if index not in dropped)
