"""Markup for a page that explains citing, so that its examples are those the build really makes.

- `{citation} FORM [NAME]` shows the `link`, `reference` or `bibtex` of a result, or of the book.
- {site}`text <address>` links to a file that the build writes, such as `results.bib`.
"""

from typing import Any

from docutils import nodes
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging
from sphinx.util.docutils import ReferenceRole, SphinxDirective

from .citation import cite
from .results import catalog

logger = logging.getLogger(__name__)

FORMS = ("link", "reference", "bibtex")


class pending_citation(nodes.General, nodes.Element):
    """Stands for a citation until the results have their numbers."""


class pending_address(nodes.Inline, nodes.TextElement):
    """Stands for a link to a file of the site, which is relative on the site alone."""


class CitationExample(SphinxDirective):
    """Show one form of a citation."""

    required_arguments = optional_arguments = 1

    def run(self) -> list[nodes.Node]:
        form, name = [*self.arguments, ""][:2]
        if form not in FORMS:
            raise self.error(f"a citation's form is one of {', '.join(FORMS)}, not {form!r}")
        node = pending_citation(form=form, name=name)
        self.set_source_info(node)
        return [node]


class SiteLink(ReferenceRole):
    """Link to a file of the site."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        return [pending_address("", self.title, target=self.target, page=self.env.docname)], []


class FillExamples(SphinxPostTransform):
    """Replace the stand-ins."""

    default_priority = 1

    def run(self, **kwargs: Any) -> None:
        for example in list(self.document.findall(pending_citation)):
            example.replace_self(self._example(example))
        for link in list(self.document.findall(pending_address)):
            link.replace_self(nodes.reference("", link.astext(), refuri=self._address(link)))

    def _example(self, node: pending_citation) -> list[nodes.Element]:
        result = catalog(self.env).results.get(node["name"])
        if node["name"] and not result:
            logger.warning("there is no result %r to cite", node["name"], location=node)
            return []
        text = getattr(cite(self.env, result), node["form"])
        return [nodes.literal_block(text, text, language="text", classes=["citation-example"])]

    def _address(self, link: pending_address) -> str:
        # The list of editions belongs to the whole site, and all else to this edition.
        shared, config = link["target"].startswith("v/"), self.config
        if self.app.builder.format == "html":
            root = "../" * link["page"].count("/") + (config.book_edition.way_up if shared else "")
        else:
            root = config.book_site if shared else config.html_baseurl
        return f"{root}{link['target']}"
