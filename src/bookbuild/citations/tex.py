"""Text and statements as LaTeX that needs only amsmath and amssymb, and as plain text."""

import re
import textwrap
import unicodedata

from docutils import nodes
from pylatexenc.latex2text import LatexNodes2Text
from pylatexenc.latexencode import (
    RULE_DICT,
    UnicodeToLatexConversionRule,
    UnicodeToLatexEncoder,
)
from sphinx.util import logging

logger = logging.getLogger(__name__)

# BibTeX counts even escaped braces, so they are spelled out.
SPELLED = {"{": r"\textbraceleft", "}": r"\textbraceright", "|": r"\textbar", "ȳ": r"\=y"}
MARKED = re.compile("(\\w)([\u0302\u0304])")
MARKS = {"\u0302": "hat", "\u0304": "bar"}
INLINE: dict[type[nodes.Node], str] = {
    nodes.emphasis: "emph",
    nodes.strong: "textbf",
    nodes.literal: "texttt",
    nodes.subscript: "textsubscript",
    nodes.superscript: "textsuperscript",
}
BLOCKS: dict[type[nodes.Node], str] = {
    nodes.bullet_list: "itemize",
    nodes.enumerated_list: "enumerate",
    nodes.definition_list: "description",
    nodes.block_quote: "quote",
}


def _unknown(character: str) -> str:
    logger.warning("%r has no LaTeX form for a citation; write it as math", character)
    return character


ENCODER = UnicodeToLatexEncoder(
    conversion_rules=[
        UnicodeToLatexConversionRule(RULE_DICT, {ord(c): tex for c, tex in SPELLED.items()}),
        "defaults",
    ],
    replacement_latex_protection="braces-all",
    unknown_char_policy=_unknown,
    unknown_char_warning=False,
)


def escape(text: str) -> str:
    """Return LaTeX that prints `text`, in ASCII, and that is safe inside a BibTeX field."""
    plain, *rest = MARKED.split(unicodedata.normalize("NFC", text))
    tex: str = ENCODER.unicode_to_latex(plain)
    for letter, mark, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        tex += rf"{{\ensuremath{{\{MARKS[mark]}{{{escape(letter)}}}}}}}{escape(after)}"
    return tex


def as_text(node: nodes.Node) -> str:
    """Return a line of prose as plain text, with its math in Unicode."""
    if isinstance(node, nodes.math):
        return str(LatexNodes2Text().latex_to_text(f"${node.astext()}$"))
    if isinstance(node, nodes.Text):
        return node.astext()
    return "".join(map(as_text, node.children))


def as_latex(node: nodes.Node, numbers: dict[str, str] | None = None) -> str:
    """Return a node as LaTeX. Equations keep the `numbers` given for their anchors."""
    tex = re.sub(r"\n{3,}", "\n\n", _convert(node, numbers or {}))
    # A blank line before a display would start a new paragraph.
    return re.sub(r"\n+(?=\\begin\{equation\*\}|\\end\{)", "\n", tex).strip()


def _convert(node: nodes.Node, numbers: dict[str, str]) -> str:
    match node:
        case nodes.Text():
            return escape(node.astext())
        case nodes.math():
            return f"${_formula(node)}$"
        case nodes.math_block():
            tags = [f"\n\\tag{{{numbers[id_]}}}" for id_ in node["ids"] if id_ in numbers]
            return _environment("equation*", _formula(node) + "".join(tags))
        case nodes.literal_block():
            return _environment("verbatim", node.astext())
        case nodes.raw() | nodes.comment() | nodes.footnote_reference():
            return ""
    parts = [_convert(child, numbers) for child in node.children]
    body = "".join(parts)
    if type(node) in INLINE:
        return rf"\{INLINE[type(node)]}{{{body}}}"
    if type(node) in BLOCKS:
        return _environment(BLOCKS[type(node)], body)
    match node:
        case nodes.paragraph():
            return body if isinstance(node.parent, nodes.entry) else f"{body}\n\n"
        case nodes.list_item():
            # The braces keep a leading bracket from being read as an option.
            return f"\\item{'{}' * body.startswith('[')} {body.strip()}\n"
        case nodes.term():
            return rf"\item[{{{body}}}] "
        case nodes.row():
            return f"\\relax {' & '.join(parts)} \\\\\n"
        case nodes.tgroup():
            return _environment("tabular", body, f"{{{'l' * node['cols']}}}") + "\n"
    return body


def _formula(node: nodes.Element) -> str:
    lines = [line for line in textwrap.dedent(node.astext()).splitlines() if line.strip()]
    return re.sub(r"[^\x00-\x7f]+", lambda match: escape(match[0]), "\n".join(lines))


def _environment(name: str, body: str, argument: str = "") -> str:
    return f"\\begin{{{name}}}{argument}\n{body}\n\\end{{{name}}}\n"
