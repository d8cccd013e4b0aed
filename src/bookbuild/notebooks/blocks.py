"""A resolved chapter as Markdown blocks, with a mark wherever a code cell stands."""

import html
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from docutils import nodes
from sphinx.environment import BuildEnvironment

from bookbuild import outline
from bookbuild.notebooks.inline import Linker, fenced, inline, one_line
from bookbuild.notebooks.tasks import Task, task_in

RULES = {"text-left": ":--", "text-center": ":-:", "text-right": "--:"}


@dataclass(frozen=True)
class Code:
    """The place of the chapter's cell `index`. `within` is the kind of aside that holds it."""

    index: int
    within: str = ""
    task: Task | None = None


Block = str | Code


@dataclass(frozen=True)
class Writer:
    """Writes the blocks of one page."""

    env: BuildEnvironment
    page: str
    link: Linker

    def blocks(self, children: Iterable[nodes.Node]) -> Iterator[Block]:
        """Yield the blocks of these nodes, in order."""
        for child in children:
            yield from filter(None, self._blocks(child))

    def _blocks(self, node: nodes.Node) -> Iterator[Block]:
        match node:
            case nodes.container() if node.get("nb_element") == "cell_code":
                yield from self._cell(node)
            case _ if outline.is_aside(node):
                yield from self._aside(node)
            case nodes.Invisible() | nodes.raw():
                pass
            case nodes.title() if isinstance(node.parent, nodes.section):
                yield self._heading(node)
            case nodes.math_block():
                number = outline.number(self.env, self.page, "displaymath", node)
                tag = rf" \tag{{{number}}}" if number else ""
                yield f"$${one_line(node.astext())}{tag}$$"
            case nodes.literal_block() | nodes.doctest_block():
                yield fenced(node.astext(), node.get("language", ""))
            case nodes.term() | nodes.rubric() | nodes.title():
                yield f"**{self._inline(node)}**"
            case nodes.TextElement():
                # Text that merely starts like a heading or a list item must not become one.
                yield re.sub(r"^(\d*)([#+.)-])(?=#| )", r"\1\\\2", self._inline(node))
            case nodes.bullet_list() | nodes.enumerated_list():
                yield self._list(node)
            case nodes.block_quote():
                yield _quote(self._text(node))
            case nodes.tgroup():
                yield self._table(node)
            case nodes.image():
                yield node["standalone"]
            case nodes.transition():
                yield "---"
            case _:
                yield from self.blocks(node.children)

    def _cell(self, cell: nodes.Element) -> Iterator[Block]:
        task = task_in(cell, self.env, self.page, self.link)
        if task:
            yield task.content.get("plain" if task.content["kind"] == "choice" else "prompt", "")
        yield Code(cell["cell_index"], task=task)
        if task:
            yield from self.blocks(cell.findall(nodes.admonition))  # a coding exercise's hints

    def _inline(self, node: nodes.Element) -> str:
        return inline(node.children, self.link).strip()

    def _text(self, node: nodes.Node) -> str:
        return "\n\n".join(block for block in self.blocks(node.children) if isinstance(block, str))

    def _heading(self, title: nodes.title) -> str:
        depth, section = 0, title.parent
        while isinstance(section, nodes.section):
            depth, section = depth + 1, section.parent
        number = f"{outline.chapter_number(self.env, self.page)}. " if depth == 1 else ""
        return f"{'#' * depth} {number}{self._inline(title)}"

    def _list(self, node: nodes.Element) -> str:
        items = []
        for count, item in enumerate(node.children, node.get("start", 1)):
            marker = f"{count}. " if isinstance(node, nodes.enumerated_list) else "- "
            items.append(marker + textwrap.indent(self._text(item), " " * len(marker)).lstrip())
        return ("\n\n" if any("\n" in item for item in items) else "\n").join(items)

    def _table(self, group: nodes.tgroup) -> str:
        rows = [list(row.findall(nodes.entry)) for row in group.findall(nodes.row)]
        lines = [
            [re.sub(r"(?<!\\)\|", r"\\|", self._text(entry)).replace("\n", " ") for entry in row]
            for row in rows
        ]
        if not group.next_node(nodes.thead):
            lines.insert(0, [""] * len(rows[0]))
        lines.insert(1, [RULES.get(" ".join(entry["classes"]), ":--") for entry in rows[0]])
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)

    def _aside(self, node: nodes.Element) -> Iterator[Block]:
        aside = outline.aside(self.env, self.page, node)
        body = list(self.blocks(aside.body))
        title = inline(aside.title, self.link)
        if aside.kind == "proof":
            body = _proof(body, labeled=not aside.folded)
        if aside.folded:
            label = html.escape(aside.heading + "".join(part.astext() for part in aside.title))
            first, later = _folder(label), _folder(f"{label}, continued")
        elif aside.kind == "proof":
            first = later = str
        else:
            heading = aside.heading
            if anchor := node["ids"][0] if aside.kind == "exercise" else aside.name:
                heading = f"[{heading}](<{self.link(nodes.reference(refid=anchor))}>)"
            body.insert(0, f"**{(heading + title).strip()}**")
            first = later = _quote
        # A code cell cannot stand inside Markdown, so the aside closes before it and opens again.
        wrap = first
        for is_text, run in groupby(body, lambda block: isinstance(block, str)):
            if is_text:
                yield wrap("\n\n".join(map(str, run)))
                wrap = later
            else:
                yield from (replace(b, within=aside.kind) for b in run if isinstance(b, Code))


def _proof(body: list[Block], labeled: bool) -> list[Block]:
    """Mark the proof's end, and its start if it has no other label."""
    if labeled:
        body = [f"*Proof.* {body[0]}", *body[1:]]
    if isinstance(last := body[-1], str) and last.endswith("."):
        return [*body[:-1], f"{last} ∎"]
    return [*body, "∎"]


def _quote(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))


def _folder(label: str) -> Callable[[str], str]:
    return lambda text: f"<details>\n<summary><b>{label}</b></summary>\n\n{text}\n\n</details>"
