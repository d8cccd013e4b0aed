"""Where the theme's HTML differs from Sphinx's."""

from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.locale import admonitionlabels
from sphinx.writers.html5 import HTML5Translator

from bookbuild.theme import boxes

# What a browser must leave alone when it translates a page.
NOT_WORDS = (
    nodes.math,
    nodes.math_block,
    nodes.literal,
    nodes.literal_block,
    nodes.doctest_block,
    addnodes.desc_signature,
)


def is_in_box(node: nodes.Element) -> bool:
    """Tell whether the node is directly inside a result, an exercise or any other admonition."""
    return isinstance(node.parent, nodes.Admonition)


class BookTranslator(HTML5Translator):
    """Sphinx's HTML writer, with the book's titles, and tables that scroll by themselves."""

    def starttag(
        self,
        node: nodes.Element,
        tagname: str,
        suffix: str = "\n",
        empty: bool = False,
        **more: Any,
    ) -> str:
        if isinstance(node, NOT_WORDS):
            more["translate"] = "no"
        return super().starttag(node, tagname, suffix, empty, **more)

    def visit_admonition(self, node: nodes.Element, name: str = "") -> None:
        if name:
            node["classes"].append(name)
            node.insert(0, nodes.title(name, str(admonitionlabels[name])))
        boxes.open_box(self, node)

    def depart_admonition(self, node: nodes.Element | None = None) -> None:
        assert node is not None
        boxes.close_box(self, node)

    def visit_title(self, node: nodes.Element) -> None:
        if is_in_box(node):
            boxes.open_title(self, node.parent)
        else:
            super().visit_title(node)

    def depart_title(self, node: nodes.Element) -> None:
        if is_in_box(node):
            boxes.close_title(self, node.parent)
        else:
            super().depart_title(node)

    def visit_section(self, node: nodes.section) -> None:
        if is_in_box(node):
            # The extensions wrap each box's content in a section, and give them all one id.
            raise nodes.SkipDeparture
        super().visit_section(node)

    def add_secnumber(self, node: nodes.Element) -> None:
        number = self.get_secnumber(node)
        if number and len(number) == 1:
            self.body.append(f'<span class="chapter-number">Chapter {number[0]} </span>')
        else:
            super().add_secnumber(node)

    def visit_citation(self, node: nodes.citation) -> None:
        super().visit_citation(node)
        # ARIA has deprecated the role that docutils writes.
        self.body[-1] = self.body[-1].replace("doc-biblioentry", "listitem")

    def visit_table(self, node: nodes.Element) -> None:
        self.body.append('<div class="table-scroll">')
        super().visit_table(node)

    def depart_table(self, node: nodes.Element) -> None:
        super().depart_table(node)
        self.body.append("</div>\n")
