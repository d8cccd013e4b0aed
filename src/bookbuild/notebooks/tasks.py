"""What a reader answers: a question or a coding exercise, as Markdown that can leave the site."""

from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any

from docutils import nodes
from sphinx.environment import BuildEnvironment

from bookbuild import outline
from bookbuild.notebooks.inline import Linker, inline
from bookbuild.outputs.questions import ROLE, exercises_around, rewritten
from bookkit.markdown import for_jupyter


@dataclass(frozen=True)
class Task:
    """``name`` is its exercise's number, and ``references`` has the Markdown of each role."""

    name: str
    content: dict[str, Any]
    references: dict[str, str]


def resolved(content: dict[str, Any], references: Mapping[str, str]) -> dict[str, Any]:
    """Return a question whose text is ordinary Markdown, with a link for each role."""
    return rewritten(content, lambda text: ROLE.sub(lambda m: references[m[0]], for_jupyter(text)))


def holders(node: nodes.Element) -> list[nodes.Element]:
    """Return the nodes below this one that stand for a task."""
    return [part for part in node.findall(nodes.Element) if "question" in part or "coding" in part]


def task_in(cell: nodes.Element, env: BuildEnvironment, page: str, link: Linker) -> Task | None:
    """Return the task that a code cell shows, if any."""
    if not (found := holders(cell)):
        return None
    node, name = found[-1], str(cell["cell_index"])
    if exercise := next(exercises_around(cell), None):
        name = outline.number(env, page, "exercise", exercise) or name
        if len(siblings := holders(exercise)) > 1:
            name += ascii_lowercase[siblings.index(node)]
    if "coding" in node:
        return Task(name, node["coding"], {})
    roles = [part for part in node.findall(nodes.inline) if "role" in part]
    references = {part["role"]: inline(part.children, link) for part in roles}
    return Task(name, resolved(node["question"], references), references)
