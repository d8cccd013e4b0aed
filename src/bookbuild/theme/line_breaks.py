"""Keep together what a typesetter would never split across lines."""

import re

from docutils import nodes
from sphinx.application import Sphinx

NUMBERED = re.compile(r"\w+ [\d.]+")
FIRST_WORD, LAST_WORD = re.compile(r"\A\S+"), re.compile(r"\S+\Z")


def cut(parent: nodes.Element, place: int, word: re.Pattern[str]) -> str:
    """Take a word off the child at this place, if that is text, and return the word."""
    text = parent[place] if 0 <= place < len(parent) else None
    if not isinstance(text, nodes.Text) or not (found := word.search(text)):
        return ""
    parent[place] = nodes.Text(word.sub("", text))
    return found[0]


def keep_together(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Bind "Theorem" to its number, and a formula to the comma or bracket that touches it."""
    if app.builder.format != "html":
        return
    for link in doctree.findall(nodes.reference):
        if NUMBERED.fullmatch(link.astext()):
            link["classes"].append("unbroken")
    for math in list(doctree.findall(nodes.math)):
        parent = math.parent
        place = parent.index(math)
        before, after = cut(parent, place - 1, LAST_WORD), cut(parent, place + 1, FIRST_WORD)
        if before or after:
            run = (nodes.Text(before), math, nodes.Text(after))
            parent[place] = nodes.inline("", "", *run, classes=["unbroken"])
