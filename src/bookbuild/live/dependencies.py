"""Finds the earlier statements that a cell needs, and whether the page can run them."""

import ast
import builtins
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from bookkit.live.names import in_the_page, names_in

NEED_PANDAS_OR_MATPLOTLIB = {"summary", "prediction_interval", "residual_plot"}
CHANGE_THEIR_OWNER = {
    "add",
    "append",
    "extend",
    "fill",
    "insert",
    "pop",
    "remove",
    "sort",
    "update",
}


@dataclass(frozen=True)
class Statement:
    """One top-level statement. ``reads_later`` are the names that a function reads when called."""

    code: str
    reads: set[str]
    reads_later: set[str]
    binds: set[str]
    runs_in_page: bool


class Chapter:
    """A chapter's statements, as far as they have been read."""

    def __init__(self) -> None:
        self.statements: list[Statement] = []
        self.generators: set[str] = set()
        self.makers = cache(self._makers)

    def read(self, cell: str, secret: bool) -> range | None:
        """Add a cell, and return the numbers of its statements, or None if it is not Python.

        Nothing of a secret cell may go into the page, except for its imports.
        """
        try:
            body = ast.parse(cell).body
        except SyntaxError:  # IPython's magics
            return None
        start = len(self.statements)
        for node in body:
            self.statements += (self._statement(*part, secret) for part in _parts(node, cell))
        return range(start, len(self.statements))

    def needed(self, cell: range) -> list[int] | None:
        """Return the earlier statements that a cell needs, or None if the page cannot run it."""
        numbers = set(cell)
        for number in cell:
            statement = self.statements[number]
            for names, before in (statement.reads, number), (statement.reads_later, cell.stop):
                for name in names:
                    if not (makers := self.makers(name, before)) and name not in vars(builtins):
                        return None
                    numbers |= makers
        return sorted(numbers - set(cell)) if self.can_run(numbers) else None

    def can_run(self, numbers: set[int] | frozenset[int]) -> bool:
        """Tell whether the page can run all of these statements."""
        return all(self.statements[number].runs_in_page for number in numbers)

    def _makers(self, name: str, before: int) -> frozenset[int]:
        """Return the statements that give a name the value that it has before some statement."""
        found: set[int] = set()
        waiting, seen = [name], {name}
        while waiting:
            wanted = waiting.pop()
            binders = (n for n in reversed(range(before)) if wanted in self.statements[n].binds)
            if (number := next(binders, None)) is None:
                continue
            statement = self.statements[number]
            found = found.union([number], *(self.makers(read, number) for read in statement.reads))
            waiting += statement.reads_later - seen
            seen |= statement.reads_later
        return frozenset(found)

    def _statement(self, node: ast.stmt, code: str, secret: bool) -> Statement:
        reads, binds = names_in(node)
        secret &= not isinstance(node, ast.Import | ast.ImportFrom)
        runs = not secret and not any(map(_needs_more, ast.walk(node)))
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            now = names_in(node.args)[0] if isinstance(node, ast.FunctionDef) else set()
            later = reads & names_in(ast.Module(node.body, []))[0]
            return Statement(code, now | (reads - later), later, binds, runs)
        # To draw from a generator of random numbers is to change it.
        changed = reads & (self.generators | set(_changed(node)))
        self.generators -= binds
        if isinstance(node, ast.Assign) and _called(node.value) == "default_rng":
            self.generators |= binds
        perhaps_kept = binds if isinstance(node, ast.If) else set()
        return Statement(code, reads | perhaps_kept, set(), binds | changed, runs)


def _parts(node: ast.stmt, cell: str) -> Iterator[tuple[ast.stmt, str]]:
    """Yield a statement with its code. An import is split, since the page may have only some."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        for alias in node.names:
            one = type(node)(**{**dict(ast.iter_fields(node)), "names": [alias]})
            yield one, ast.unparse(one)
    elif getattr(node, "decorator_list", None):
        yield node, ast.unparse(node)
    else:
        yield node, ast.get_source_segment(cell, node) or ""


def _called(node: ast.AST) -> str:
    """Return the last name of what a call calls."""
    match node:
        case ast.Call(ast.Attribute(attr=name) | ast.Name(name)):
            return name
    return ""


def _changed(statement: ast.stmt) -> Iterator[str]:
    """Yield the names whose values a statement changes in place."""
    for node in ast.walk(statement):
        match node:
            case ast.Subscript(owner, ctx=ast.Store()) | ast.Attribute(owner, ctx=ast.Store()):
                while isinstance(owner, ast.Subscript | ast.Attribute):
                    owner = owner.value
                if isinstance(owner, ast.Name):
                    yield owner.id
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), method))):
                if method in CHANGE_THEIR_OWNER or method == "set_printoptions":
                    yield name


def _needs_more(node: ast.AST) -> bool:
    """Tell whether a piece of code needs a package that the page lacks."""
    match node:
        case ast.Import([*aliases]):
            return not all(in_the_page(alias.name) for alias in aliases)
        case ast.ImportFrom(module, aliases):
            return not all(in_the_page(f"{module}.{alias.name}") for alias in aliases)
        case ast.Call(ast.Attribute(ast.Name("datasets") | ast.Attribute(attr="datasets"))):
            return "as_frame=False" not in map(ast.unparse, node.keywords)
    return _called(node) in NEED_PANDAS_OR_MATPLOTLIB
