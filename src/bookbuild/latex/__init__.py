"""The printed book: settings for Sphinx's LaTeX builder, and the site's link to the PDF."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.builders.latex.transforms import BibliographyTransform
from sphinx.config import Config
from sphinx.util import texescape
from sphinx.util.typing import ExtensionMetadata

from bookbuild.latex.translator import BookTranslator
from bookbuild.pdf import TEX


def _configure(app: Sphinx, config: Config) -> None:
    texescape.init()
    title, author, edition = (
        texescape.escape(text, config.latex_engine)
        for text in (config.html_title, config.author, str(config.book_edition))
    )
    site = config.html_baseurl.replace("%", r"\%")
    config.latex_documents = [(config.root_doc, TEX, title, author, "manual")]
    config.latex_additional_files = [str(Path(__file__).with_name("book.sty"))]
    config.latex_domain_indices = False
    config.latex_use_xindy = False
    config.latex_elements = {
        "extraclassoptions": "oneside,openany",
        "passoptionstopackages": r"\PassOptionsToPackage{hypertexnames=false}{hyperref}",
        "geometry": r"\usepackage[hmargin=1.35in, vmargin=1.1in]{geometry}",
        "preamble": r"\usepackage{book}",
        # Jupyter Book replaces the title above with its own, so the title page is given it again.
        "maketitle": rf"\booktitlepage{{{title}}}{{{edition[:1].upper()}{edition[1:]}}}{{{site}}}",
        **dict.fromkeys(("fncychap", "fontpkg", "makeindex", "printindex"), ""),
    }


def setup(app: Sphinx) -> ExtensionMetadata:
    """Set up the LaTeX builder, and the link to the PDF."""
    app.connect("config-inited", _configure, priority=950)
    app.set_translator("latex", BookTranslator)
    # Sphinx would move the references from their own page to the end of the book.
    app.registry.post_transforms.remove(BibliographyTransform)
    app.setup_extension(f"{__name__}.link")
    return {"parallel_read_safe": True}
