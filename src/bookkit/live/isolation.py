"""Undoes what a run did to the modules that every run shares."""

import builtins
import sys
import warnings
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from operator import is_
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

import numpy as np

# Besides these packages' modules, their classes are put back too.
OWN = ("estimation", "bookkit")
OTHERS = ("numpy", "builtins", "math", "random", "statistics", "itertools", "json", "time")


@contextmanager
def isolated() -> Iterator[None]:
    """Run in an empty folder, and then restore settings and whatever was patched."""
    owners: list[object] = []
    for name, module in list(sys.modules.items()):
        package = name.partition(".")[0]
        if package in OWN or (package in OTHERS and "._" not in name):
            owners.append(module)
        if package in OWN:
            classes = (value for value in vars(module).values() if isinstance(value, type))
            owners += (each for each in classes if each.__module__ == name)
    saved = [(owner, dict(vars(owner))) for owner in owners]
    built_in, limit, path = dict(vars(builtins)), sys.getrecursionlimit(), list(sys.path)
    with (
        TemporaryDirectory() as folder,
        chdir(folder),
        warnings.catch_warnings(),
        np.printoptions(),
        np.errstate(),
    ):
        try:
            yield
        finally:
            builtins.__dict__.update(built_in)  # first, since the rest needs them
            for owner, before in saved:
                _restore(owner, before)
            sys.setrecursionlimit(limit)
            sys.path[:] = path


def _restore(owner: object, before: dict[str, Any]) -> None:
    now = vars(owner)
    if len(now) == len(before) and all(map(is_, now.values(), before.values())):
        return
    for name, value in before.items():
        if now.get(name, before) is not value:
            setattr(owner, name, value)
    for name in now.keys() - before.keys():
        # A submodule that was imported meanwhile stays imported.
        if not isinstance(now[name], ModuleType):
            delattr(owner, name)
