"""A notebook's cells: the chapter's text, with all of its code put back in order."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from html import escape
from itertools import takewhile
from typing import Any

from bookbuild.notebooks.blocks import Block, Code
from bookkit.output import MIME_TYPE
from bookkit.palette import on_paper

Cell = dict[str, Any]

PAPER = "background:white;font-family:DejaVu Sans,Verdana,sans-serif"

# A collapsed cell still shows its first line, which must give nothing away.
SETUP = "# Setup for this chapter."
DISPLAY = "# The code behind what is shown below."
SPOILERS = {
    "exercise": "# This exercise's code, which may give the answer away.",
    # Collapsing is not enough here, since running a cell brings its output into view.
    "solution": "%%capture hidden_solution\n# Delete the line above to see this solution's output.",
}


def cells(opening: str, blocks: Iterable[Block], executed: list[Cell]) -> Iterator[Cell]:
    """Yield the opening, the setup and `blocks`, given the cells that the build executed."""
    waiting = [i for i, cell in enumerate(executed) if cell["cell_type"] == "code"]
    setup = max(takewhile(lambda i: "remove-cell" in _tags(executed[i]), waiting), default=-1)
    text: list[str] = []
    for block in [opening, Code(setup), *blocks, Code(len(executed))]:
        if text and (isinstance(block, Code) or block.startswith(("#", "> **", "<details>"))):
            yield {"cell_type": "markdown", "metadata": {}, "source": "\n\n".join(text)}
            text = []
        if isinstance(block, str):
            text.append(block)
            continue
        # Cells that the page leaves out altogether have no mark, and go in ahead of the next one.
        while waiting and waiting[0] <= block.index:
            index = waiting.pop(0)
            yield _code(executed[index], block.within if index == block.index else "")


def _tags(cell: Cell) -> set[str]:
    return {tag.replace("_", "-") for tag in cell["metadata"].get("tags", [])}


def _code(cell: Cell, within: str) -> Cell:
    tags = _tags(cell)
    if "remove-cell" in tags:
        cover = SETUP
    elif within == "solution" or tags & {"remove-input", "hide-input", "hide-cell"}:
        cover = SPOILERS.get(within, DISPLAY)
    else:
        cover = ""
    silent = within == "solution" or tags & {"remove-cell", "remove-output"}
    metadata: dict[str, Any] = {"jupyter": {"source_hidden": True}} if cover else {}
    if "raises-exception" in tags:
        metadata["tags"] = ["raises-exception"]
    # A cell magic works only on the first line.
    covered = cover and not cell["source"].startswith("%%")
    return {
        "cell_type": "code",
        "metadata": metadata,
        "execution_count": None,
        "source": f"{cover}\n{cell['source']}" if covered else cell["source"],
        "outputs": [] if silent else [_still(output) for output in cell["outputs"]],
    }


def _still(output: dict[str, Any]) -> dict[str, Any]:
    """Return an output as it can be shown before the notebook is run or trusted."""
    if "data" not in output:
        return output
    # What the build was told holds a question's answer, and is of no use to Jupyter.
    data = dict(output["data"])
    content = data.pop(MIME_TYPE, {})
    if "stills" in content:
        html = "".join(_image(svg, content["alt"]) for svg in content["stills"])
        if "setting" in content:
            html += f"<p>{escape(content['setting'])}</p>"
        data = {
            "text/html": f'<div class="mathjax_ignore">{html}</div>',
            "text/plain": content["alt"],
        }
    return {"output_type": "display_data", "data": data, "metadata": {}}


def _image(svg: str, alt: str) -> str:
    # Jupyter strips an untrusted output of inline SVG, but leaves an image.
    svg = on_paper(svg).replace("<svg ", f'<svg style="{PAPER}" ', 1)
    address = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return f'<img src="{address}" alt="{escape(alt)}" width="380">'
