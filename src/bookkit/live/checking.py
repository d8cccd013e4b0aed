"""Checks a reader's function, in the page and in a lab alike.

A checker is JSON text, which holds inputs and values but no solution:

- ``name``, and in ``avoid`` the names that the function may not use;
- ``cases``, each the source of a call's arguments, and ``setup``, the code that they need;
- ``expected``, a value for each case, and ``tolerance``;
- ``mistakes``, which maps a message to the values that earn it.
"""

import ast
import inspect
import io
import json
import math
import textwrap
import warnings
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from types import CodeType
from typing import Any

from bookkit.live.errors import own_traceback
from bookkit.live.values import agrees, form, leaves, plain, shown

MOST_PRINTED = 2000

# What a slip multiplies every answer by, given the number of observations.
FACTORS: dict[str, Callable[[int], float]] = {
    "Every answer has the wrong sign.": lambda n: -1,
    "Every answer is twice what it should be. Is a half missing?": lambda n: 2,
    "Every answer is half of what it should be. Is a 2 missing?": lambda n: 1 / 2,
    "Every answer is n times too large. Did you take a sum for a mean?": lambda n: n,
    "Every answer is n times too small. Did you take a mean for a sum?": lambda n: 1 / n,
    "You seem to divide by n − 1 where n is wanted (`ddof=0`).": lambda n: n / max(n - 1, 1),
    "You seem to divide by n where n − 1 is wanted (`ddof=1`).": lambda n: (n - 1) / n,
    "The SD here divides by n, not n − 1 (`ddof=0`).": lambda n: math.sqrt(n / max(n - 1, 1)),
    "The SD here divides by n − 1, not n (`ddof=1`).": lambda n: math.sqrt((n - 1) / n),
}


@dataclass(frozen=True)
class Verdict:
    """Whether a function passed, why, and the first call that failed. It is true if it passed."""

    passed: bool
    message: str
    details: str = ""

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        heading = "Right." if self.passed else "Not yet."
        return f"{heading} {self.message}\n\n{self.details}".rstrip()


@dataclass(frozen=True)
class Attempt:
    """What one call did. If it raised, its value is ``{"raised": the error's name}``."""

    value: Any
    printed: str
    traceback: str
    changed_input: bool
    observations: int


class _Capped(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_PRINTED - self.tell())])
        return len(text)


def attempt(function: Callable[..., Any], case: str, setup: str) -> Attempt:
    """Call a function on arguments that are made afresh."""
    names: dict[str, Any] = {"arguments": lambda *args, **kwargs: (args, kwargs)}
    exec(setup, names)
    args, kwargs = eval(f"arguments({case})", names)
    before = plain([*args, *kwargs.values()])
    printed, traceback = _Capped(), ""
    try:
        with redirect_stdout(printed), warnings.catch_warnings(action="ignore"):
            value = plain(function(*args, **kwargs))
    except (Exception, SystemExit) as error:
        value = {"raised": type(error).__name__}
        code = getattr(function, "__code__", None)
        traceback = own_traceback(error, code.co_filename if code else "")
    changed = not agrees(plain([*args, *kwargs.values()]), before, 0)
    size = next((len(given) for given in before if isinstance(given, list) and given), 1)
    return Attempt(value, printed.getvalue(), traceback, changed, size)


def check(function: object, checker: str) -> Verdict:
    """Try a function on an exercise's cases, up to the first that it fails."""
    exercise = json.loads(checker)
    name, cases, tolerance = exercise["name"], exercise["cases"], exercise["tolerance"]
    if not callable(function):
        return Verdict(False, f"Define a function named `{name}`.")
    if used := sorted(set(exercise["avoid"]) & set(_names(getattr(function, "__code__", None)))):
        return Verdict(False, f"Build this one yourself, without `{used[0]}`.")

    @cache
    def tried(index: int) -> Attempt:
        return attempt(function, cases[index], exercise["setup"])

    for index, wanted in enumerate(exercise["expected"]):
        result = tried(index)
        if result.changed_input or not agrees(result.value, wanted, tolerance):
            message = _unfinished(function, result) or _diagnosis(exercise, tried, index)
            heading = f"Input {index + 1} of {len(cases)}:\n{name}({cases[index]})"
            return Verdict(False, message, _details(heading, wanted, result))
    return Verdict(True, f"`{name}` gave the expected answer on all {len(cases)} inputs.")


def _names(code: object) -> Iterator[str]:
    if isinstance(code, CodeType):
        yield from code.co_names
        for constant in code.co_consts:
            yield from _names(constant)


def _unfinished(function: Callable[..., Any], result: Attempt) -> str:
    """Return the message for a stub that still has a blank, or else nothing."""
    try:
        lines, first = inspect.getsourcelines(function)
        tree = ast.parse(textwrap.dedent("".join(lines)))
    except (OSError, TypeError, SyntaxError):  # a grader may run code that has no source
        return ""
    blanks = [
        first + node.lineno - 1
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign | ast.AugAssign | ast.Return | ast.If)
        and getattr(node.test if isinstance(node, ast.If) else node.value, "value", None) is ...
    ]
    if blanks and result.printed and result.value == plain(...):
        return f"You printed an answer. Return it instead, in place of `...` on line {min(blanks)}."
    return f"Line {min(blanks)} still has a `...` to fill in." if blanks else ""


def _diagnosis(exercise: dict[str, Any], tried: Callable[[int], Attempt], failed: int) -> str:
    """Name the mistake that explains every case, or else say what is wrong with the failed one."""
    result, expected = tried(failed), exercise["expected"]
    if result.changed_input:
        return "Your function changed its input. Work on a copy, and leave the caller's data alone."

    def fits(index: int, wanted: Any) -> bool:
        return agrees(tried(index).value, wanted, exercise["tolerance"])

    # The failed case comes first, so that the others are run only if they may matter.
    order = [failed, *range(len(expected))]
    for message, values in exercise["mistakes"].items():
        if all(fits(i, values[i]) for i in order):
            return str(message)
    if result.traceback:
        return f"Your function raised {result.value['raised']}."
    if result.value is None:
        if result.printed:
            return "You printed an answer. Use `return` to hand it back."
        return "Your function returned nothing. Does every path through it end in `return`?"
    if form(result.value) != form(expected[failed]):
        return f"The answer should be {form(expected[failed])}, but it is {form(result.value)}."
    if _undefined(result):
        return (
            "The answer is not a finite number. Look for a division by zero, the mean of nothing, "
            "or the root or logarithm of a negative number."
        )
    for message, factor in FACTORS.items():
        scaled = ((i, _times(expected[i], factor(tried(i).observations))) for i in order)
        if all(fits(i, wanted) or _undefined(tried(i)) for i, wanted in scaled):
            return message
    if agrees(result.value, expected[failed], max(0.005, exercise["tolerance"])):
        return "That is close, but not close enough. Do not round, or stop a search, too soon."
    return "The answer differs on this input. Try working it by hand."


def _undefined(result: Attempt) -> bool:
    floats = (leaf for leaf in leaves(result.value) if isinstance(leaf, float))
    return bool(result.traceback) or not all(map(math.isfinite, floats))


def _times(value: Any, factor: float) -> Any:
    if isinstance(value, list):
        return [_times(entry, factor) for entry in value]
    return value * factor if isinstance(value, int | float) else value


def _details(heading: str, wanted: Any, result: Attempt) -> str:
    lines = [heading, f"Expected: {shown(wanted)}"]
    lines.append(result.traceback or f"Returned: {shown(result.value)}")
    if result.printed:
        lines.append(f"Printed:\n{result.printed.rstrip()}")
    return "\n".join(lines)
