"""Coding exercises, each proved as it is made."""

import inspect
import json
import linecache
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from bookkit.live.checking import attempt, check
from bookkit.live.stubs import blanked, preamble, source_of, unmarked
from bookkit.live.values import leaves, plain
from bookkit.output import Output, markdown_bundle, required

Function = Callable[..., Any]

FEWEST_CASES = 3
LONGEST_CASE = 400
LARGEST_CHECKER = 20_000


@dataclass(frozen=True)
class _Between:
    low: float
    high: float


def between(low: float, high: float) -> _Between:
    """Stand for an expected value when any number from ``low`` to ``high`` is right."""
    if not -math.inf < low <= high < math.inf:
        raise ValueError(f"between needs finite ends in order, not {low!r} and {high!r}")
    return _Between(float(low), float(high))


def coding(
    solution: Function,
    *,
    cases: Sequence[Any],
    expected: Function,
    hints: Sequence[str],
    mistakes: Mapping[str, tuple[str, str] | Function],
    tolerance: float = 1e-6,
    avoid: Sequence[str] = (),
) -> Output:
    """Ask the reader to write a function. See docs/live-code.md.

    Raises unless the solution passes, and its stub and each mistake fail with their own message.
    """
    marked, name = source_of(solution), solution.__name__
    if not solution.__doc__:
        raise ValueError(f"{name} needs a docstring, which tells the reader what to return")
    if len(cases) < FEWEST_CASES:
        raise ValueError(f"{name} needs at least {FEWEST_CASES} cases, a tie among them")
    if isinstance(hints, str) or isinstance(avoid, str) or len(hints) < 2 or not mistakes:
        raise ValueError(f"{name} needs a list of two or more hints, and at least one mistake")
    if expected is solution:
        raise ValueError(f"the expected values of {name} must come from other code than its own")
    if not 0 <= tolerance < math.inf:
        raise ValueError(f"tolerance must be a number from 0 up, but it is {tolerance!r}")

    head, body = preamble(marked, solution.__globals__), unmarked(marked)
    stub, solved = f"{head}\n\n\n{blanked(marked)}", f"{head}\n\n\n{body}"
    calls = [_arguments(case) for case in cases]
    setup = preamble("\n".join(f"print({call})" for call in calls), solution.__globals__)
    wrong = {
        required("a mistake's message", message): (
            how if callable(how) else _define(f"{head}\n\n\n{_edited(body, *how)}", name)
        )
        for message, how in mistakes.items()
    }
    exercise = {
        "name": name,
        "avoid": list(avoid),
        "setup": setup,
        "cases": calls,
        "expected": [_expected(expected, call, setup) for call in calls],
        "tolerance": tolerance,
        "mistakes": {
            message: [attempt(function, call, setup).value for call in calls]
            for message, function in wrong.items()
        },
    }
    checker = json.dumps(exercise, ensure_ascii=False)
    if len(checker) > LARGEST_CHECKER:
        raise ValueError(f"the answers of {name} are too long for the page. Use smaller cases")
    _prove(checker, _define(solved, name), _define(stub, name), wrong)
    content = {
        "kind": "coding",
        "name": name,
        "stub": stub,
        "solution": solved,
        "definition": body,
        "hints": [required("a hint", hint) for hint in hints],
        "checker": checker,
    }
    return Output(content, [markdown_bundle(f"````python\n{stub}\n````")])


def _prove(checker: str, solution: Function, stub: Function, wrong: dict[str, Function]) -> None:
    if not (verdict := check(solution, checker)):
        raise ValueError(f"the solution fails its own check:\n{verdict}")
    if "`...`" not in (verdict := check(stub, checker)).message:
        raise ValueError(f"the stub must fail for its blanks, but it is told:\n{verdict}")
    for message, function in wrong.items():
        if (verdict := check(function, checker)).message != message:
            raise ValueError(f"no case singles out the mistake {message!r}. It is told:\n{verdict}")


def _define(code: str, name: str) -> Function:
    filename = f"<exercise {hash(code)}>"
    linecache.cache[filename] = (len(code), None, code.splitlines(keepends=True), filename)
    namespace: dict[str, Function] = {}
    exec(compile(code, filename, "exec"), namespace)
    return namespace[name]


def _edited(code: str, old: str, new: str) -> str:
    if (count := code.count(old)) != 1:
        raise ValueError(f"a mistake replaces {old!r}, which the solution has {count} times")
    return code.replace(old, new)


def _expected(expected: Function, call: str, setup: str) -> Any:
    def stored(value: Any) -> Any:
        if isinstance(value, _Between):
            return {"between": [value.low, value.high]}
        if isinstance(value, list | tuple):
            return [stored(entry) for entry in value]
        for leaf in leaves(plain(value)):
            if not isinstance(leaf, str | int | float) or leaf != leaf:
                raise ValueError(f"for ({call}) an expected value is {leaf}, not a number or text")
        return plain(value)

    namespace = {"expected": expected}
    exec(setup, namespace)
    return stored(eval(f"expected({call})", namespace))


def _arguments(case: Any) -> str:
    """Return the source of a case's arguments, which the reader sees if she fails it."""
    if not isinstance(case, str):
        case = ", ".join(map(_literal, case if isinstance(case, tuple) else (case,)))
    if len(case) > LONGEST_CASE:
        raise ValueError(f"a case is too long to read. Write it as text that makes it: {case[:60]}")
    return str(case)


def _literal(value: Any) -> str:
    if isinstance(value, list):
        array = np.array(value)
        value = array.astype(float) if array.dtype.kind == "i" else array
    if hasattr(value, "__array__") and np.ndim(value):
        return f"np.array({np.asarray(value).tolist()!r})"
    if inspect.isfunction(value):
        if not value.__name__.isidentifier():
            raise ValueError('write a case that has a lambda as text: "lambda t: 2 * t, 5"')
        return value.__name__
    return repr(value.item() if isinstance(value, np.generic) else value)
