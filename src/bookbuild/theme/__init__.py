"""The site's look: a small Sphinx theme, in place of Jupyter Book's own."""

from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

from bookbuild.theme import boxes, contents
from bookbuild.theme.line_breaks import keep_together
from bookbuild.theme.previews import mark_previewed
from bookbuild.theme.translator import BookTranslator

# Files that Sphinx and its extensions add to every site, and that the theme's make needless.
REPLACED = (
    "exercise.css",
    "mystnb.*.css",
    "proof.css",
    "pygments.css",
    "documentation_options.js",
    "doctools.js",
    "sphinx_highlight.js",
)


def configure(app: Sphinx, config: Config) -> None:
    """Select the theme, and turn off the pages that it has no use for."""
    config.html_theme = "bookkit"
    config.html_theme_options = {}  # Jupyter Book fills these in for its own theme.
    config.html_permalinks_icon = "#"
    config.html_copy_source = False
    config.html_use_index = False
    config.html_domain_indices = False
    config.toc_object_entries_show_parents = "hide"
    config.exercise_style = "solution_follow_exercise"
    config.numfig_format = {**config.numfig_format, "figure": "Figure %s"}


def link_needed_assets(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    """Keep the replaced files off every page."""
    for kind in ("css_files", "script_files"):
        context[kind] = [
            asset
            for asset in context[kind]
            if not any(fnmatch(str(asset.filename), f"_static/{name}") for name in REPLACED)
        ]


def delete_replaced_assets(app: Sphinx, error: Exception | None) -> None:
    """Leave the replaced files out of the site."""
    for name in REPLACED:
        for file in Path(app.outdir, "_static").glob(name):
            file.unlink()


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the theme."""
    app.setup_extension("bookbuild.finding")
    app.add_html_theme("bookkit", str(Path(__file__).parent / "templates"))
    app.set_translator("html", BookTranslator)
    app.add_js_file("book.js", loading_method="defer")
    boxes.register(app)
    # Last, so that whatever else is made from the page sees it whole.
    app.connect("doctree-resolved", keep_together, priority=950)
    app.connect("doctree-resolved", mark_previewed, priority=950)
    app.connect("config-inited", configure, priority=700)
    app.connect("html-page-context", contents.add_to_page)
    app.connect("html-page-context", link_needed_assets, priority=900)
    app.connect("build-finished", delete_replaced_assets, priority=600)
    return {"parallel_read_safe": True}
