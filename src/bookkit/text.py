"""Numbers, tables and source code, as the book prints them."""

from __future__ import annotations

import ast
import inspect
import math
import re
import textwrap
from collections.abc import Callable, Hashable, Mapping
from decimal import ROUND_HALF_UP, Context, Decimal
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, SupportsFloat

from bookkit.output import Output, markdown_bundle, split_math

if TYPE_CHECKING:
    import pandas as pd

DIGITS = 2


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


def table(dataframe: pd.DataFrame, digits: int | Mapping[Any, int] = DIGITS) -> Output:
    """Show a table. Text in it is Markdown, and ``digits`` may differ by column.

    Integers have no decimals unless ``digits`` names their column.
    """
    import pandas as pd

    if not isinstance(dataframe, pd.DataFrame):
        raise TypeError(f"table needs a DataFrame, but it got {type(dataframe).__name__}")
    named, usual = (digits, DIGITS) if isinstance(digits, Mapping) else ({}, digits)
    if unknown := [name for name in named if name not in dataframe.columns]:
        raise ValueError(f"digits names columns that the table does not have: {unknown}")

    def cell(value: Any, column: Hashable) -> str:
        if pd.api.types.is_scalar(value) and pd.isna(value):
            return "—"
        if isinstance(value, bool) or not isinstance(value, Real):
            return _escaped(value)
        if math.isinf(value):
            return "∞" if float(value) > 0 else "−∞"
        return num(value, named.get(column, 0 if isinstance(value, Integral) else usual))

    index = dataframe.index
    stubs = 0 if isinstance(index, pd.RangeIndex) and index.name is None else index.nlevels
    columns = [
        [_escaped(index.names[level]), ":--", *map(_escaped, index.get_level_values(level))]
        for level in range(stubs)
    ]
    for name, values in dataframe.items():
        cells = [cell(value, name) for value in values]
        numeric = all(re.fullmatch(r"[−—∞\d.,%]*", text) for text in cells)
        columns.append([_escaped(name), "--:" if numeric else ":--", *cells])
    text = "\n".join(f"| {' | '.join(row)} |" for row in zip(*columns, strict=True))
    return Output({"kind": "table", "markdown": text, "stubs": stubs}, [markdown_bundle(text)])


def _escaped(value: object) -> str:
    """Return text on one line, with no bar that could end a cell."""
    if isinstance(value, tuple):
        return ", ".join(map(_escaped, value))
    if isinstance(value, float):
        return f"{value:.12g}".replace("-", "−")
    parts = split_math("" if value is None else " ".join(str(value).split()))
    parts[::2] = [re.sub(r"\\?\|", r"\\|", prose) for prose in parts[::2]]
    parts[1::2] = [tex.replace(r"\|", r"\Vert{}").replace("|", r"\vert{}") for tex in parts[1::2]]
    return "".join(parts)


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
