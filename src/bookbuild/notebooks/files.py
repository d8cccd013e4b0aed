"""A chapter's own data and pictures, packed into its notebook so that it needs no other file."""

import json
import mimetypes
import os
import re
import zlib
from base64 import b64encode
from html import escape
from pathlib import Path

from docutils import nodes
from sphinx.environment import BuildEnvironment

UNPACK = """\
# Writes this chapter's data beside the notebook, unless the files are there already.
def _unpack(files):
    import base64, pathlib, zlib

    for name, packed in files.items():
        if not (file := pathlib.Path(name)).exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(zlib.decompress(base64.b64decode(packed)))


_unpack({files})"""


def unpacking_code(env: BuildEnvironment, page: str, sources: list[str]) -> str:
    """Return code that writes the project's files that a chapter reads, or "" if it reads none."""
    root = Path(env.srcdir).resolve()
    folder = (root / page).parent
    record = Path(env.doctreedir).parent / "executed" / f"{page}.json"
    opened = json.loads(record.read_bytes())["opened"] if record.exists() else []
    # Python does not see a compiled library open a file, nor a module that comes from its cache.
    code = "\n".join(sources)
    named = [name for _, name in re.findall(r"""(["'])([^"'\n\0]{1,200}\.\w{1,9})\1""", code)]
    named += [f"{name}.py" for name in re.findall(r"^(?:from|import) (\w+)", code, re.MULTILINE)]
    candidates = {*(root / name for name in opened), *(folder / name for name in named)}
    packed = {
        Path(os.path.relpath(file, folder)).as_posix(): _text(zlib.compress(file.read_bytes()))
        for file in sorted({Path(os.path.normpath(file)) for file in candidates})
        if file.is_relative_to(root) and os.path.isfile(file)  # noqa: PTH113 (any name is safe)
    }
    return UNPACK.format(files=json.dumps(packed, indent=4, ensure_ascii=False)) if packed else ""


def embed_pictures(doctree: nodes.document, root: Path) -> None:
    """Give each image node the HTML that shows it in a notebook, as ``standalone``."""
    for node in doctree.findall(nodes.image):
        address, file = node["uri"], root / node["candidates"].get("*", "")
        if file.is_file():
            address = data_address(mimetypes.guess_type(file)[0] or "image/png", file.read_bytes())
        width = node.get("width", "").removesuffix("px")
        node["standalone"] = image(address, node["alt"], width)


def image(address: str, alt: str, width: str = "") -> str:
    """Return a picture as HTML on one line."""
    size = f' width="{escape(width)}"' if width else ""
    # Jupyter would take two dollars for math, and a table a bar for the end of a cell.
    described = escape(" ".join(alt.split())).replace("$", "&#36;").replace("|", "&#124;")
    return f'<img src="{escape(address)}" alt="{described}"{size}>'


def data_address(kind: str, data: bytes) -> str:
    """Return an address that holds its own file."""
    return f"data:{kind};base64,{_text(data)}"


def _text(data: bytes) -> str:
    return b64encode(data).decode()
