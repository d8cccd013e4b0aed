"""Running text as Markdown that JupyterLab and VS Code both read the same way."""

import re
from collections.abc import Callable, Iterable

from docutils import nodes

from bookkit.markdown import for_jupyter, literal, without_bars

Linker = Callable[[nodes.reference], str]


def escape(text: str) -> str:
    """Return Markdown that shows `text` as it is."""
    return for_jupyter(literal(re.sub(r"\s*\n\s*", " ", text)))


def one_line(tex: str) -> str:
    """Return TeX without comments or line ends, so that it survives inside a quote or a list."""
    return " ".join(re.sub(r"(\\.)|%.*", lambda m: m[1] or "", tex).split())


def fence(code: str, shortest: int) -> str:
    """Return a run of backticks that is longer than any in `code`."""
    return "`" * max(shortest, 1 + max(map(len, re.findall("`+", code)), default=0))


def fenced(code: str, language: str = "") -> str:
    """Return a block of code."""
    return f"{fence(code, 3)}{language}\n{code.rstrip()}\n{fence(code, 3)}"


def inline(children: Iterable[nodes.Node], link: Linker) -> str:
    """Return the Markdown of a run of inline nodes. `link` gives each reference's address."""
    text = ""
    for child in children:
        piece = _piece(child, link)
        # VS Code does not take a dollar that touches a letter or a digit for the edge of math.
        if re.fullmatch(r"\w\$|\$[\w$]", text[-1:] + piece[:1]):
            text += "<!-- -->"
        text += piece
    return text


def _piece(node: nodes.Node, link: Linker) -> str:
    match node:
        case nodes.Text():
            return escape(node.astext())
        case nodes.math():
            return f"${without_bars(one_line(node.astext()))}$"
        case nodes.image():
            return str(node["standalone"])
        case nodes.literal():
            code = node.astext().replace("\n", " ")
            pad = " " if "`" in code else ""
            return f"{fence(code, 1)}{pad}{code}{pad}{fence(code, 1)}"
        case nodes.emphasis():
            return f"*{inline(node.children, link)}*"
        case nodes.strong():
            return f"**{inline(node.children, link)}**"
        case nodes.reference():
            return f"[{inline(node.children, link)}](<{link(node)}>)"
        case nodes.subscript() | nodes.superscript():
            return f"<{node.tagname[:3]}>{inline(node.children, link)}</{node.tagname[:3]}>"
        case nodes.footnote_reference():
            return f"<sup>{escape(node.astext())}</sup>"
        case nodes.raw():
            return node.astext().strip() if node["format"] == "html" else ""
        case _:
            return inline(node.children, link)
