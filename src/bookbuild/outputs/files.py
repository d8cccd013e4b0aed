"""Copies styles and scripts into the site, and links each from the pages that need it."""

import shutil
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from bookbuild.checkout import NODE_MODULES
from bookbuild.outputs.elements import Html
from bookkit.assets import STATIC, asset

PLOTLY = NODE_MODULES / "plotly.js-gl3d-dist-min"


def write_assets(app: Sphinx) -> None:
    """Write the files before any page, whose links carry their checksums."""
    if app.builder.format == "html":
        static = Path(app.outdir, "_static")
        static.mkdir(parents=True, exist_ok=True)
        for file in STATIC.glob("*.*"):
            (static / file.name).write_text(asset(file.name), encoding="utf-8")
        shutil.copy(PLOTLY / "plotly-gl3d.min.js", static)


def link_assets(
    app: Sphinx,
    _name: str,
    _template: str,
    _context: dict[str, Any],
    doctree: nodes.document | None,
) -> None:
    """Link the files that this page's outputs ask for."""
    needed = {name for node in doctree.findall(Html) for name in node["assets"]} if doctree else ()
    for name in sorted(needed):
        if name.endswith(".css"):
            app.add_css_file(name)
        else:
            app.add_js_file(name, loading_method="defer")
