"""The source that a reader is given: a function with its blanks, under what it needs."""

import ast
import builtins
import inspect
import re
import sys
import textwrap
from collections.abc import Callable
from types import ModuleType
from typing import Any

from bookkit.live.names import free_names, in_the_page

BLANK = re.compile(r"\s*# blank(?::\s*(?P<note>.*))?$")


def source_of(function: Callable[..., Any]) -> str:
    """Return a function's definition."""
    if not inspect.isfunction(function) or not function.__name__.isidentifier():
        raise TypeError(f"{function!r} must be a function made with def")
    return textwrap.dedent(inspect.getsource(function)).rstrip()


def unmarked(code: str) -> str:
    """Return code without its ``# blank`` marks."""
    return "\n".join(BLANK.sub("", line) for line in code.splitlines())


def blanked(code: str) -> str:
    """Put ``...`` in each line marked ``# blank``, or, if none is, in place of the whole body."""
    lines = code.splitlines()
    (function,) = ast.parse(code).body
    assert isinstance(function, ast.FunctionDef)
    marks = {n: mark for n, line in enumerate(lines, 1) if (mark := BLANK.search(line))}
    if not marks:
        return "\n".join([*lines[: function.body[0].end_lineno], "    return ..."])
    parts = {
        line: part
        for node in ast.walk(function)
        if isinstance(node, ast.Assign | ast.AugAssign | ast.Return | ast.If)
        and (part := node.test if isinstance(node, ast.If) else node.value)
        for line in range(part.lineno, (part.end_lineno or 0) + 1)
    }
    for number in sorted(marks, reverse=True):
        if number not in parts:
            raise ValueError(f"only =, return and if can be blank, not: {lines[number - 1]}")
        part, note = parts[number], marks[number]["note"]
        first, last = part.lineno - 1, (part.end_lineno or 0) - 1
        # Python counts columns in bytes.
        before = lines[first].encode()[: part.col_offset].decode()
        after = BLANK.sub("", lines[last].encode()[part.end_col_offset :].decode())
        lines[first : last + 1] = [f"{before}...{after}" + (f"  # {note}" if note else "")]
    return "\n".join(lines)


def preamble(code: str, namespace: dict[str, Any]) -> str:
    """Return the imports and the chapter's own functions that some code needs to run alone."""
    imports = {"import numpy as np"}
    helpers: dict[str, str] = {}
    waiting = sorted(free_names(code))
    while waiting:
        name = waiting.pop()
        if name == "np" or name in helpers or (name in vars(builtins) and name not in namespace):
            continue
        if name not in namespace:
            raise NameError(f"the exercise uses {name}, which is not defined")
        value = namespace[name]
        if inspect.isfunction(value) and value.__globals__ is namespace:
            helpers[name] = unmarked(source_of(value))
            waiting += sorted(free_names(helpers[name]))
        else:
            imports.add(_import_of(name, value))
    head = "\n".join(sorted(imports, key=lambda line: (line.startswith("from"), line)))
    return "\n\n\n".join([head, *reversed(helpers.values())])


def _import_of(name: str, value: object) -> str:
    if isinstance(value, ModuleType):
        module, _, own = value.__name__.rpartition(".")
    else:
        module, own = getattr(value, "__module__", ""), getattr(value, "__name__", "")
        package = module.partition(".")[0]
        if not own or package in ("", "__main__"):
            raise ValueError(f"the exercise uses the chapter's {name}. Pass it as an argument")
        if getattr(sys.modules[package], own, None) is value:
            module = package
    if not in_the_page(f"{module}.{own}".lstrip(".")):
        raise ValueError(f"the exercise uses {name}, which the page does not have")
    return f"from {module} " * bool(module) + f"import {own}" + f" as {name}" * (name != own)
