"""The `result-index` directive: every result with its statement, chapter by chapter."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import docname_join
from sphinx.util.docutils import SphinxDirective

from bookbuild.outline import chapter_number

from .results import Result, catalog, result_nodes, statement_of


class result_index(nodes.General, nodes.Element):
    """Holds the index's place until every chapter has been read."""


class ResultIndex(SphinxDirective):
    """List every result."""

    def run(self) -> list[nodes.Node]:
        return [result_index(page=self.env.docname)]


class FillIndex(SphinxPostTransform):
    """Copy the statements from the chapters into the index."""

    default_priority = 1  # before references and computed values are resolved

    def run(self, **kwargs: Any) -> None:
        for node in list(self.document.findall(result_index)):
            node.replace_self(list(self._entries(node["page"])))

    def _entries(self, here: str) -> Iterator[nodes.Element]:
        results = catalog(self.env).results.values()
        for page, group in groupby(results, key=lambda result: result.page):
            number = chapter_number(self.env, page)
            title = [part.deepcopy() for part in self.env.titles[page].children]
            prefix = f"{number}. " if number else ""
            # A rubric, so that a search for a chapter's title finds the chapter first.
            heading = nodes.rubric("", prefix, *title, classes=["index-chapter"])
            heading["heading-level"] = 2
            yield heading
            originals = {node["label"]: node for node in result_nodes(self.env.get_doctree(page))}
            for result in group:
                yield self._entry(result, originals[result.name], here)

    def _entry(self, result: Result, original: nodes.Element, here: str) -> nodes.Element:
        link = addnodes.pending_xref(
            "", nodes.literal("", result.name), refdomain="prf", reftype="ref", refexplicit=False
        )
        link["reftarget"] = result.name
        heading = nodes.paragraph(classes=["statement-title"])
        heading += nodes.strong("", "", link)
        heading += original[0].deepcopy().children
        heading += [nodes.Text(" "), nodes.literal("", result.name, classes=["permanent-name"])]
        entry = nodes.container("", heading, classes=["statement", result.kind])
        entry += statement_of(original).deepcopy().children
        for node in list(entry.findall(nodes.Element)):
            self._detach(node, result.page, here)
        return entry

    def _detach(self, node: nodes.Element, source: str, here: str) -> None:
        """Make a copied node claim no anchor or number, and refer to what the original does."""
        node["ids"], node["names"] = [], []
        match node:
            case nodes.target() | nodes.footnote_reference():
                node.replace_self(node.children if isinstance(node, nodes.target) else [])
            case nodes.math_block():
                node["label"] = node["number"] = None
            case addnodes.pending_xref():
                node["refdoc"] = here
                if (node.get("refdomain"), node["reftype"]) == ("std", "doc"):
                    node["reftarget"] = "/" + docname_join(source, node["reftarget"])
            case nodes.reference() if "refid" in node:
                page = self.app.builder.get_relative_uri(here, source)
                node["refuri"] = f"{page}#{node.attributes.pop('refid')}"
