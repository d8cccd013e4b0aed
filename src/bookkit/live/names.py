"""Which names some code needs, and which of them the page can import."""

import ast
import sys
from collections.abc import Iterator

PACKAGES = {"numpy", "estimation", *sys.stdlib_module_names}
HELPERS = {"bookkit.chosen_csv", "bookkit.draw"}
NEEDS_MATPLOTLIB = "estimation.plots"

FUNCTIONS = (ast.FunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# The parts of a node that Python evaluates before those written to their left.
EVALUATED_FIRST = ("generators", "iter", "value")


def in_the_page(dotted: str) -> bool:
    """Tell whether the page can import a module, or a name in one."""
    if dotted.startswith(NEEDS_MATPLOTLIB):
        return False
    return dotted in HELPERS or dotted.partition(".")[0] in PACKAGES


def names_in(node: ast.AST) -> tuple[set[str], set[str]]:
    """Return the global names that some code reads before it binds them, and those it binds."""
    bound: set[str] = set()
    return set(_reads(node, bound)), bound


def free_names(code: str) -> set[str]:
    """Return the global names that some code needs from elsewhere."""
    return names_in(ast.parse(code))[0]


def _reads(node: ast.AST, bound: set[str]) -> Iterator[str]:
    match node:
        case ast.Name(name, ast.Store()) | ast.arg(name) | ast.ExceptHandler(name=str(name)):
            bound.add(name)
        case ast.Name(name) | ast.AugAssign(ast.Name(name)) if name not in bound:
            yield name
        case ast.alias(name, other):
            bound.add(other or name.partition(".")[0])
        case ast.FunctionDef(name) | ast.ClassDef(name):
            bound.add(name)
        case ast.arguments():
            for default in filter(None, [*node.defaults, *node.kw_defaults]):
                yield from _reads(default, bound)
    if isinstance(node, (*FUNCTIONS, *COMPREHENSIONS, ast.ClassDef)):
        bound = set(bound)
    first = [field for field in EVALUATED_FIRST if field in node._fields]
    for field in dict.fromkeys([*first, *node._fields]):
        value = getattr(node, field, None)
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                yield from _reads(child, bound)
