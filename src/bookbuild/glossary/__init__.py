"""Link each term of the glossary, and each symbol, to the place that explains it."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.nodes import make_refnode
from sphinx.util.typing import ExtensionMetadata

from bookbuild.glossary.mentions import mentions
from bookbuild.glossary.vocabulary import Place, entries, notation_tables, rows, vocabulary
from bookbuild.outline import chapter_number


class AnchorExplanations(SphinxPostTransform):
    """Give an anchor to each mention that explains a term or first uses a symbol."""

    default_priority = 0  # while the page is as it was read, so that its mentions count the same
    formats = ("html",)

    def run(self, **kwargs: Any) -> None:
        known, found = vocabulary(self.env), list(mentions(self.document))
        for place in dict.fromkeys([*known.terms.values(), *known.symbols.values()]):
            if place.page == self.env.docname and place.mention is not None:
                found[place.mention]["ids"].append(place.anchor)


class LinkToExplanations(SphinxPostTransform):
    """End each entry with a link, and give each notation table the column "First used"."""

    default_priority = 2

    def run(self, **kwargs: Any) -> None:
        known = vocabulary(self.env)
        for names, definition in entries(self.document):
            if place := known.terms.get(names[0].rawsource.lower()):
                where = nodes.inline("", " Explained in ", classes=["explained"])
                where += [self.link(place), nodes.Text(".")]
                list(definition.findall(nodes.paragraph))[-1].append(where)
        for table in notation_tables(self.document):
            columns = next(table.findall(nodes.tgroup))
            columns["cols"] += 1
            columns.insert(0, columns[0].deepcopy())
            next(table.findall(nodes.row)).append(
                nodes.entry("", nodes.paragraph("", "First used"))
            )
            for symbols, row in rows(table):
                places = [known.symbols[symbol] for symbol in symbols if symbol in known.symbols]
                links = [self.link(known.earliest(places))] if places else []
                row += nodes.entry("", nodes.paragraph("", "", *links))

    def link(self, place: Place) -> nodes.reference:
        """Return a link that names the place's chapter. On paper it leads to the chapter."""
        number = chapter_number(self.env, place.page)
        label = f"Chapter {number}" if number else self.env.titles[place.page].astext()
        anchor = place.anchor if self.app.builder.format == "html" else ""
        here = self.env.docname
        return make_refnode(self.app.builder, here, place.page, anchor, nodes.inline("", label))


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the two transforms."""
    app.setup_extension("bookbuild.citations")
    app.add_post_transform(AnchorExplanations)
    app.add_post_transform(LinkToExplanations)
    return {"parallel_read_safe": True}
