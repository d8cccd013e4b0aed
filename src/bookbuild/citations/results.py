"""The results and numbered equations in each page, collected as it is read."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.domains import Domain
from sphinx.environment import BuildEnvironment
from sphinx.transforms import SphinxTransform
from sphinx.util import logging
from sphinx_proof.nodes import proof_node

from bookbuild.outline import numbers

from .register import Key, is_valid
from .tex import as_latex, as_text

logger = logging.getLogger(__name__)

KINDS = ("definition", "theorem", "lemma", "proposition", "corollary", "axiom")


@dataclass(frozen=True)
class Result:
    """A definition or theorem. `uses` names the results that its proof refers to."""

    name: str
    kind: str
    counter: str
    page: str
    title: str
    latex_title: str
    uses: tuple[str, ...]


class Catalog(Domain):
    """Everything citable, by page."""

    name = label = "citable"
    initial_data: dict[str, Any] = {"results": {}, "equations": {}}  # noqa: RUF012

    def clear_doc(self, docname: str) -> None:
        for part in self.initial_data:
            self.data[part].pop(docname, None)

    def resolve_any_xref(self, *args: Any) -> list[tuple[str, nodes.Element]]:
        return []

    def process_doc(self, env: BuildEnvironment, docname: str, document: nodes.document) -> None:
        self.data["results"][docname] = [
            _result(node, docname, env.config.proof_title_format)
            for node in result_nodes(document)
            if _is_named(node, "result")
        ]
        self.data["equations"][docname] = [
            node["label"]
            for node in document.findall(nodes.math_block)
            if node.get("number") or node.get("label")
            if _is_named(node, "equation")
        ]

    @property
    def results(self) -> dict[str, Result]:
        """Every result by name, in reading order."""
        by_page = self.data["results"]
        pages = [*self.env.collect_relations(), *sorted(by_page)]
        return {result.name: result for page in pages for result in by_page.get(page, ())}

    def places(self) -> dict[Key, str]:
        """Return the page of everything that belongs in the register."""
        places: dict[Key, str] = {("page", page): page for page in sorted(self.env.found_docs)}
        places |= {("result", name): result.page for name, result in self.results.items()}
        for page, labels in sorted(self.data["equations"].items()):
            places |= {("equation", label): page for label in labels}
        return places

    def heading(self, result: Result) -> str:
        """Return a result's kind and number, such as Theorem 5.2."""
        number = numbers(self.env, result.page, result.counter).get(result.name, "")
        return f"{result.kind.title()} {number}".strip()


def catalog(env: BuildEnvironment) -> Catalog:
    """Return the book's catalog."""
    domain = env.get_domain(Catalog.name)
    assert isinstance(domain, Catalog)
    return domain


def result_nodes(tree: nodes.Node) -> Iterator[nodes.Element]:
    """Yield the nodes that sphinx-proof made for results."""
    return (node for node in tree.findall(nodes.Element) if node.get("realtype") in KINDS)


def statement_of(node: nodes.Element) -> nodes.Element:
    """Return the part of a result that follows its title."""
    content = f"{node['realtype']}-content"
    return next(part for part in node.findall(nodes.Element) if content in part["classes"])


def _lacks_label(node: nodes.Element) -> bool:
    """Say whether the label is one that the parser made up, with a serial number or at random."""
    label = node["label"] or ""
    if isinstance(node, nodes.math_block):
        return not label or ":" in label or "amsmath" in node["classes"]
    return label.removeprefix(f"{node['realtype']}-").isdigit()


def _is_named(node: nodes.Element, kind: str) -> bool:
    name, made_up = node["label"], _lacks_label(node)
    if made_up or not is_valid((kind, name)):
        problem = "has no label of its own" if made_up else f"has the label {name!r}"
        logger.warning(
            "this %s %s; its permanent name must be lower-case words joined by hyphens",
            kind,
            problem,
            location=node,
            type="register",
        )
        return False
    return True


def _result(node: nodes.Element, page: str, title_format: str) -> Result:
    before, _, after = (part.strip() for part in title_format.partition("%t"))
    title, latex_title = (
        " ".join(form(node[0]).split()).removeprefix(before).removesuffix(after).strip()
        for form in (as_text, as_latex)
    )
    name = node["label"]
    uses = dict.fromkeys(
        link["reftarget"]
        for proof in _proofs(node)
        for link in proof.findall(addnodes.pending_xref)
        if link["refdomain"] == "prf" and link["reftarget"] != name
    )
    return Result(
        name, node["realtype"], node["countertype"], page, title, latex_title, tuple(uses)
    )


def _proofs(result: nodes.Element) -> Iterator[nodes.Element]:
    """Yield the proofs between a result and the next result or section."""
    for node in result.parent.children[result.parent.index(result) + 1 :]:
        if isinstance(node, proof_node):
            yield node
        elif isinstance(node, nodes.section) or any(result_nodes(node)):
            return


class ReserveAnchors(SphinxTransform):
    """Give way to results: a section called Squared loss must not take `#squared-loss`."""

    default_priority = 200  # before anything refers to a section by its id

    def apply(self, **kwargs: Any) -> None:
        document = self.document
        for name in [node["label"] for node in result_nodes(document)]:
            section = document.ids.get(name)
            if isinstance(section, nodes.section):
                anchor = section["ids"][section["ids"].index(name)] = f"section-{name}"
                document.ids[anchor] = document.ids.pop(name)
                document.nameids |= {k: anchor for k, v in document.nameids.items() if v == name}
