"""The panels of a figure in the PDF, converted from the SVG that the site shows."""

import hashlib
from functools import cache
from pathlib import Path

from docutils import nodes
from sphinx.writers.latex import LaTeXTranslator

# Shares of the line's width, by the number of panels. Any other number is set two to a row.
WIDTHS = {1: 0.56, 3: 0.33}
HALF = 0.48


class Stills(nodes.General, nodes.Element):
    """Has the SVG of each panel in ``pictures``, ``alt``, and a slider's ``setting`` as text."""


def print_stills(translator: LaTeXTranslator, node: Stills) -> None:
    """Write each panel to a PDF file, and set them in rows."""
    width = WIDTHS.get(len(node["pictures"]), HALF)
    panels = [
        rf"\raisebox{{-\height}}{{\includegraphics[width={width}\linewidth]{{{name}}}}}"
        for name in (_write(svg, Path(translator.builder.outdir)) for svg in node["pictures"])
    ]
    translator.body.append("\n\\noindent" + "\\hspace{0pt}%\n".join(panels) + "\\par\n")
    if node["setting"]:
        translator.body.append(
            f"\\smallskip{{\\small {translator.encode(node['setting'])}\\par}}\n"
        )
    raise nodes.SkipNode


def _write(svg: str, folder: Path) -> str:
    import vl_convert

    _register_font()
    name = f"panel-{hashlib.sha256(svg.encode()).hexdigest()[:16]}.pdf"
    (folder / name).write_bytes(vl_convert.svg_to_pdf(svg))
    return name


@cache
def _register_font() -> None:
    """Use the font that the panels were laid out with, whatever the machine has."""
    import matplotlib
    import vl_convert

    vl_convert.register_font_directory(str(Path(matplotlib.get_data_path(), "fonts", "ttf")))
