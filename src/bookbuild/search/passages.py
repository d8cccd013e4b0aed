"""Cut a page into the passages that a search can lead to."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from docutils import nodes
from sphinx import addnodes
from sphinx.environment import BuildEnvironment

from bookbuild.outline import aside, chapter_number, is_aside, number, numbers

UNREAD = (nodes.raw, nodes.comment, nodes.literal_block, nodes.footnote_reference, nodes.label)
# The index of results repeats the chapters, and the vocabulary has passages of its own.
REPEATED = {"statement", "index-chapter", "glossary", "notation", "explained"}
NUMBERED = {"figure": "Figure", "table": "Table"}


@dataclass
class Passage:
    """A stretch of a page. A search for one of its `names` puts it first.

    In `title` and `text`, a formula is its TeX between \\( and \\). `code` has the words of the
    passage's code, which can be found but are never quoted.
    """

    kind: str
    page: str
    anchor: str
    title: str
    names: list[str] = field(default_factory=list)
    text: str = ""
    code: str = ""


def prose(parts: Iterable[nodes.Node]) -> str:
    """Return the nodes as one line of a passage."""
    return " ".join("".join(map(_prose, parts)).split())


def _prose(node: nodes.Node) -> str:
    if isinstance(node, nodes.math):
        return rf"\({node.astext()}\)"
    if not isinstance(node, nodes.Element):
        return node.astext()
    if isinstance(node, UNREAD) or REPEATED.intersection(node["classes"]):
        return ""
    return "".join(map(_prose, node.children))


class Cutter:
    """Makes the `passages` of a resolved page: one for each section, box, figure and function."""

    def __init__(self, env: BuildEnvironment, page: str, doctree: nodes.document) -> None:
        self.env, self.page = env, page
        title, chapter = prose(env.titles[page].children), chapter_number(env, page)
        names = [title, f"Chapter {chapter}"] if chapter else [title]
        self.passages = [Passage("page", page, "", title, names)]
        self._read(doctree, self.passages[0], in_cell=False)

    def _read(self, node: nodes.Node, passage: Passage, in_cell: bool) -> None:
        if not isinstance(node, nodes.Element) or REPEATED.intersection(node["classes"]):
            return
        if "question" in node:  # Its replies and its other versions would give answers away.
            return
        in_cell = (in_cell or "nb_element" in node) and "question-prompt" not in node["classes"]
        if isinstance(node, nodes.math_block) and not in_cell:
            # A display is part of its sentence, unless it has too many lines for an excerpt.
            passage.text += "… " if r"\begin" in node.astext() else rf"\({node.astext()}\) "
        if new := self._begin(node):
            self.passages.append(new)
            passage = new
        if isinstance(node, nodes.literal_block):
            words = re.findall(r"[A-Za-z_]\w+", f"{passage.code} {node.astext()}")
            passage.code = " ".join(dict.fromkeys(words))
        elif isinstance(node, nodes.caption) or (new and isinstance(node, nodes.table)):
            caption = node[0] if isinstance(node, nodes.table) else node
            passage.text += prose([caption]) + " "
        elif isinstance(node, nodes.paragraph | nodes.term) and not in_cell:
            # A cell's own paragraphs are a figure's prompt or a table's numbers.
            passage.text += prose([node]) + " "
        else:
            for child in node.children:
                self._read(child, passage, in_cell)

    def _begin(self, node: nodes.Element) -> Passage | None:
        """Return the passage that begins at this node, if one does."""
        env, page = self.env, self.page
        if isinstance(node, addnodes.desc) and (
            ids := next(node.findall(nodes.TextElement))["ids"]
        ):
            short = ids[0].rpartition(".")[2]
            # One word, such as Huber or bootstrap, asks for the idea.
            names = [ids[0], short] if re.search("_|.[A-Z]", short) else [ids[0]]
            return Passage("code", page, ids[0], ids[0], names)
        if not node["ids"]:
            return None
        anchor = node["ids"][0]
        if isinstance(node, nodes.section) and isinstance(node.parent, nodes.section):
            return Passage("section", page, anchor, prose(node[0].children))
        if isinstance(node, nodes.citation):
            return Passage("source", page, anchor, "Bibliography")
        if isinstance(node, nodes.math_block) and node.get("label"):
            digits = numbers(env, page, "displaymath").get(anchor, "")
            heading = f"Equation ({digits})"
            names = [heading, f"Eq. {digits}", f"({digits})", node["label"], digits]
            return Passage("equation", page, anchor, heading, names, rf"\({node.astext()}\)")
        if node.tagname in NUMBERED and (digits := number(env, page, node.tagname, node)):
            heading = f"{NUMBERED[node.tagname]} {digits}"
            return Passage("figure", page, anchor, heading, [heading])
        return self._box(node, anchor) if is_aside(node) else None

    def _box(self, node: nodes.Element, anchor: str) -> Passage | None:
        box = aside(self.env, self.page, node)
        title = re.sub(r"\A\((.*)\)\Z", r"\1", prose(box.title))
        heading = f"{box.heading}: {title}" if title else box.heading
        match box.kind:
            case "result":
                names = [box.heading, box.name, title, box.heading.partition(" ")[2]]
                return Passage("result", self.page, anchor, heading, [n for n in names if n])
            case "exercise" | "solution":
                return Passage(box.kind, self.page, anchor, heading, [box.heading])
        return None
