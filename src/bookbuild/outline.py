"""The book's parts, numbers and headings which the site and the other formats share."""

from dataclasses import dataclass
from typing import TypeGuard

from docutils import nodes
from sphinx import addnodes
from sphinx.environment import BuildEnvironment


@dataclass(frozen=True)
class Part:
    """One part of `_toc.yml`. The back matter is a part that is not numbered."""

    caption: str
    numbered: bool
    pages: list[str]


def parts(env: BuildEnvironment) -> list[Part]:
    """Return the book's parts, in order."""
    return [
        Part(tree["caption"] or "", bool(tree["numbered"]), tree["includefiles"])
        for tree in env.tocs[env.config.root_doc].findall(addnodes.toctree)
    ]


def chapter_number(env: BuildEnvironment, page: str) -> str:
    """Return a page's number, or "" if it has none."""
    return ".".join(map(str, env.toc_secnumbers.get(page, {}).get("", ())))


def numbers(env: BuildEnvironment, page: str, kind: str) -> dict[str, str]:
    """Return the numbers, such as 5.2, of one kind of thing in a page, by anchor."""
    found = env.toc_fignumbers.get(page, {}).get(kind, {})
    return {anchor: ".".join(map(str, digits)) for anchor, digits in found.items()}


def number(env: BuildEnvironment, page: str, kind: str, node: nodes.Element) -> str:
    """Return the number of a result, exercise, figure, table or equation, or "" if it has none."""
    known = numbers(env, page, kind)
    return next((known[anchor] for anchor in node["ids"] if anchor in known), "")


@dataclass(frozen=True)
class Aside:
    """Something set off from the running text.

    `kind` is "result", "proof", "exercise", "solution" or "note". `heading` reads like
    "Theorem 5.2", and `title` is what the author added to it. `name` is a result's permanent name.
    """

    kind: str
    heading: str
    title: list[nodes.Node]
    body: list[nodes.Node]
    folded: bool
    name: str = ""


def is_aside(node: nodes.Node) -> TypeGuard[nodes.Element]:
    """Tell whether the node is an admonition. To Sphinx, an entry of the reference is one too."""
    return isinstance(node, nodes.Admonition) and not isinstance(node, addnodes.desc)


def aside(env: BuildEnvironment, page: str, node: nodes.Element) -> Aside:
    """Take apart any admonition of a resolved doctree, sphinx-proof's and sphinx-exercise's too."""
    if node.tagname == "proof_node":
        return aside(env, page, next(node.findall(nodes.admonition)))
    titles = [child for child in node.children if isinstance(child, nodes.title)]
    title = list(titles[0].children) if titles else []
    body = [child for child in node.children if not isinstance(child, nodes.title)]
    folded = "dropdown" in node["classes"]
    if "realtype" in node:
        heading = f"{node['realtype'].title()} {number(env, page, node['countertype'], node)}"
        return Aside("result", heading.strip(), title, body, folded, name=node["label"])
    if "proof" in node["classes"]:
        return Aside("proof", "Proof", [], body, folded)
    if "target_label" in node:
        exercise = env.sphinx_exercise_registry[node["target_label"]]  # type: ignore[attr-defined]
        heading = aside(env, exercise["docname"], exercise["node"]).heading
        return Aside("solution", f"Solution to {heading}", [], body, folded=True)
    if node.tagname.startswith("exercise"):
        heading = f"Exercise {number(env, page, 'exercise', node)}"
        # sphinx-exercise starts the title with its own heading for some builders only.
        own = bool(title) and title[0].astext().startswith("Exercise")
        return Aside("exercise", heading.strip(), title[own:], body, folded)
    return Aside("note", "" if titles else node.tagname.title(), title, body, folded)
