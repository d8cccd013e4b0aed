"""Typeset math during the build, so that a page needs no script to show it."""

from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.math import get_node_equation_number
from sphinx.util.typing import ExtensionMetadata
from sphinx.writers.html5 import HTML5Translator

from bookbuild.math.katex import KaTeX, TeXError
from bookbuild.strict import place

logger = logging.getLogger(__name__)

# Each font, and the markup that shows that a page uses it.
COMMON_FONTS = {"Main-Regular": 'class="katex"', "Math-Italic": 'class="mord mathnormal"'}


class Math:
    """Sphinx's math renderer for HTML pages."""

    katex: KaTeX

    def start(self, app: Sphinx) -> None:
        """Start KaTeX, if this build writes HTML."""
        if app.builder.format == "html":
            self.katex = KaTeX()
            self.katex.copy_assets(Path(app.outdir, "_static/katex"))
            app.connect("html-page-context", link_assets)
            app.connect("build-finished", lambda *_: self.katex.close(), priority=900)

    def html(self, node: nodes.Element, display: bool) -> str:
        """The typeset formula. Bad TeX is a warning at its place in the source."""
        try:
            return self.katex.typeset(node.astext(), display)
        except TeXError as error:
            logger.warning("bad TeX: %s", error, location=place(node))
            return ""

    def visit_inline(self, writer: HTML5Translator, node: nodes.math) -> None:
        """Write a formula within a line."""
        writer.body += [writer.starttag(node, "span", "", CLASS="math"), self.html(node, False)]
        writer.body.append("</span>")
        raise nodes.SkipNode

    def visit_block(self, writer: HTML5Translator, node: nodes.math_block) -> None:
        """Write a displayed formula, with its number if it has a label."""
        writer.body.append(writer.starttag(node, "div", CLASS="math"))
        if node.get("number"):
            writer.body.append(f'<span class="eqno">({get_node_equation_number(writer, node)})')
            writer.add_permalink_ref(node, "Link to this equation")
            writer.body.append("</span>")
        writer.body += [self.html(node, True), "</div>\n"]
        raise nodes.SkipNode


def link_assets(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    """Link KaTeX's files from a page with math in its text or in the list of chapters."""
    in_a_title = any(title.next_node(nodes.math) for title in app.env.titles.values())
    body = context.get("body", "")
    if in_a_title or 'class="katex"' in body:
        app.add_css_file("katex/katex.css", priority=100)
    # A browser asks for a font only once it has laid the page out, and must then do so again.
    for font, sign in COMMON_FONTS.items():
        if sign in body:
            address = context["pathto"](f"_static/katex/fonts/KaTeX_{font}.woff2", True)
            context["metatags"] += f'\n<link rel="preload" href="{address}" as="font" crossorigin>'


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the renderer, which Sphinx then prefers to MathJax."""
    math = Math()
    app.add_html_math_renderer("katex", (math.visit_inline, None), (math.visit_block, None))
    app.connect("builder-inited", math.start)
    return {"parallel_read_safe": True}
