"""Which names some code needs, and which of them the page can import."""

import symtable
import sys

PACKAGES = {"numpy", "estimation", *sys.stdlib_module_names}
HELPERS = {"bookkit.chosen_csv": "bookkit.live.files", "bookkit.draw": "bookkit.live.sketch"}
NEEDS_MATPLOTLIB = "estimation.plots"


def in_the_page(dotted: str) -> bool:
    """Tell whether the page can import a module, or a name in one."""
    if dotted.startswith(NEEDS_MATPLOTLIB):
        return False
    return dotted in HELPERS or dotted.partition(".")[0] in PACKAGES


def global_names(code: str) -> tuple[set[str], set[str]]:
    """Return the global names that some code reads, and those that it binds."""
    top = symtable.symtable(code, "<code>", "exec")
    read, tables = set(), [top]
    while tables:
        table = tables.pop()
        tables += table.get_children()
        read |= {s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()}
    return read, {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}


def free_names(code: str) -> set[str]:
    """Return the global names that some code reads and never binds."""
    read, bound = global_names(code)
    return read - bound
