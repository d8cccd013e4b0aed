"""What a chapter asks the kernel to do: its code cells and ``{eval}`` expressions, in order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from markdown_it import MarkdownIt
from nbformat import NotebookNode

DIRECTIVE = re.compile(r"\s*\{([^}\s]+)\}(.*)")
VERBATIM = {"code", "code-block", "code-cell", "eval-rst", "math", "raw", "sourcecode"}
TAGS_THAT_AFFECT_THE_RUN = {"raises-exception", "skip-execution"}


@dataclass(frozen=True)
class Step:
    """A code cell, or an expression in the prose of the notebook's cell number ``cell``."""

    code: str
    cell: int
    line: int
    is_expression: bool = False
    tags: tuple[str, ...] = ()


def find_steps(notebook: NotebookNode, text: str, parser: MarkdownIt) -> list[Step]:
    """List the steps of a notebook that was read from the Markdown ``text``."""
    lines = text.splitlines()
    steps = []
    for index, (cell, start) in enumerate(
        zip(notebook.cells, notebook.metadata.source_map, strict=True)
    ):
        if cell.cell_type == "code":
            tags = sorted(TAGS_THAT_AFFECT_THE_RUN.intersection(cell.metadata.get("tags", ())))
            steps.append(Step(cell.source, index, start, tags=tuple(tags)))
        elif cell.cell_type == "markdown":
            while not lines[start]:  # the cell's source has lost its leading blank lines
                start += 1
            steps += [
                Step(code, index, line, is_expression=True)
                for code, line in _expressions(cell.source, start + 1, parser)
            ]
    return steps


def _expressions(markdown: str, first_line: int, parser: MarkdownIt) -> Iterator[tuple[str, int]]:
    """Each expression, inside directives too, with the line on which its paragraph starts."""
    if "{eval}" not in markdown:
        return
    line = first_line
    for token in parser.parse(markdown):
        if token.map:
            line = first_line + token.map[0]
        for child in token.children or ():
            if child.type == "myst_role" and child.meta["name"] == "eval":
                yield child.content, line
        directive = DIRECTIVE.match(token.info)
        if token.type == "colon_fence" or (token.type == "fence" and directive):
            name, title = directive.groups() if directive else ("div", "")
            if name not in VERBATIM:
                yield from _expressions(title.strip(), line, parser)
                yield from _expressions(token.content, line + 1, parser)
