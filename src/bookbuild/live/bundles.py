"""Bundles the scripts in `static/` with esbuild."""

import json
import subprocess
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

from bookbuild.checkout import NODE_MODULES

STATIC = Path(__file__).parent / "static"


def write_on_arrival(app: Sphinx) -> None:
    """Write what pages link to, before any page, since the links carry checksums."""
    if app.builder.format == "html":
        edition = app.config.book_edition
        names = ["work.js", "live.css", *([] if edition.release else ["live.js"])]
        bundle(names, Path(app.outdir, "_static"), define={"WAY_UP": json.dumps(edition.way_up)})


def write_editor(folder: Path) -> None:
    """Write the editor, which is fetched when the reader asks."""
    license_ = (NODE_MODULES / "@codemirror/view/LICENSE").read_text(encoding="utf-8")
    bundle(["editor.js"], folder, banner={"js": f"/* CodeMirror and Lezer\n{license_}*/"})


def bundle(names: list[str], folder: Path, **more: object) -> None:
    """Write each file, with all that it imports, into a folder."""
    options = {
        "entryPoints": [str(STATIC / name) for name in names],
        "outdir": str(folder),
        "bundle": True,
        "minify": True,
        "charset": "utf8",
        **more,
    }
    node('require("esbuild").buildSync(input)', options)


def node(script: str, data: object) -> None:
    """Run a script beside `node_modules`, with the data as its `input`."""
    done = subprocess.run(
        ["node", "-e", f'const input = JSON.parse(require("fs").readFileSync(0));{script}'],
        input=json.dumps(data),
        cwd=NODE_MODULES.parent,
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode:
        raise ExtensionError(f"Node failed. Has `npm ci` been run?\n{done.stderr[-2000:]}")
