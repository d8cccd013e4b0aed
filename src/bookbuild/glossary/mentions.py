"""The places in a page's running text that may introduce a term or a symbol."""

import re
from collections.abc import Iterator

from docutils import nodes
from sphinx import addnodes

# Words, the names of environments, and spaces such as \, and \\[4pt].
NOT_SYMBOLS = re.compile(r"\\(?:text|begin|end)\{[^}]*\}|\\\\(?:\[[^]]*\])?|\\[,;!]")
TOKEN = re.compile(r"\\(?:operatorname\*?|mathrm)\{[^}]*\}|\\[a-zA-Z]+|\\?[^\s{}]")
# These are the same symbol whatever they are applied to.
OPERATORS = (r"\operatorname", r"\partial", r"\lfloor", r"\lceil", r"\lVert", r"\|")


def mentions(node: nodes.Node) -> Iterator[nodes.Element]:
    """Yield formulas, glossary links and stressed words, outside cells, exercises and outcomes."""
    if not isinstance(node, nodes.Element) or "nb_element" in node:
        return
    if node.tagname.startswith(("exercise", "solution")) or "outcomes" in node["classes"]:
        return
    stressed = isinstance(node, nodes.emphasis | nodes.strong)
    if stressed or is_formula(node) or linked_term(node):
        yield node
    for child in node.children:
        yield from mentions(child)


def is_formula(node: nodes.Element) -> bool:
    """Tell whether the node is math, within a line or displayed."""
    return isinstance(node, nodes.math | nodes.math_block)


def linked_term(node: nodes.Element) -> str:
    """Return the term that the node links to, in lower case, or "" if it links to none."""
    is_link = isinstance(node, addnodes.pending_xref) and node["reftype"] == "term"
    return str(node["reftarget"]).lower() if is_link else ""


def spelling(tex: str) -> str:
    """Return a formula's tokens between spaces, so that `in` finds one formula in another."""
    tokens = TOKEN.findall(NOT_SYMBOLS.sub(" ", tex))
    return f" {' '.join(token.replace('*{', '{') for token in tokens)} "


def pattern(symbol: str) -> str:
    """Return what the spelling of a formula contains if the formula uses the symbol."""
    whole = spelling(symbol)
    return f" {whole.split()[0]} " if symbol.startswith(OPERATORS) else whole
