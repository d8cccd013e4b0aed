"""The cells that notebooks and labs are made of."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import takewhile
from typing import Any

from bookbuild.notebooks.blocks import Block, Code
from bookbuild.notebooks.files import data_address, image
from bookbuild.notebooks.inline import fenced
from bookbuild.notebooks.tasks import Task
from bookkit.output import MIME_TYPE

Cell = dict[str, Any]

HIDDEN = {"remove-cell", "remove-input", "hide-input", "hide-cell"}
IMPORT = "from bookkit.answers import check_answer"

# A collapsed cell still shows its first line, which must give nothing away.
SETUP = "# Setup for this chapter."
DISPLAY = "# The code behind what is shown below."
SPOILERS = {
    "exercise": "# This exercise's code, which may give the answer away.",
    # Collapsing is not enough here, since running a cell brings its output into view.
    "solution": "%%capture hidden_solution\n# Delete the line above to see this solution's output.",
}


def markdown_cell(text: str) -> Cell:
    """Return a cell of text."""
    return {"cell_type": "markdown", "metadata": {}, "source": text}


def code_cell(source: str, collapsed: bool = False, **metadata: Any) -> Cell:
    """Return a cell that has not been run. ``cellView`` is Colab's way to collapse it."""
    hidden = {"jupyter": {"source_hidden": True}, "cellView": "form"} if collapsed else {}
    unrun: Cell = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "metadata": hidden | metadata, "source": source, **unrun}


def paragraphs(blocks: Iterable[Block]) -> Iterator[Block]:
    """Join the text into cells, which end at code, at a heading, and before a box."""
    text: list[str] = []
    for block in blocks:
        if text and (isinstance(block, Code) or block.startswith(("#", "> **", "<details>"))):
            yield "\n\n".join(text)
            text = []
        if isinstance(block, str):
            text.append(block)
        else:
            yield block
    if text:
        yield "\n\n".join(text)


def blank(task: Task) -> tuple[str, str]:
    """Return the code that the reader fills in, and the name that it gives to her answer."""
    if task.content["kind"] == "coding":
        return task.content["stub"].rstrip(), task.content["name"]
    name = f"answer_{task.name.replace('.', '_')}"
    wanted = task.content.get("label", 'A letter in quotes, such as "a"')
    if unit := task.content.get("unit"):
        wanted += f", in {unit}"
    return f"{name} = ...  # {wanted}", name


def setup_cells(executed: Sequence[Cell]) -> list[int]:
    """Return the places of the hidden cells that a chapter's code starts with."""
    code = (i for i, cell in enumerate(executed) if cell["cell_type"] == "code")
    return list(takewhile(lambda i: "remove-cell" in _tags(executed[i]), code))


def _tags(cell: Cell) -> set[str]:
    return {tag.replace("_", "-") for tag in cell["metadata"].get("tags", [])}


def executed_cell(cell: Cell, within: str) -> Cell:
    """Return one of the chapter's cells, which stands in an aside of the kind `within`."""
    tags = _tags(cell)
    if "remove-cell" in tags:
        cover = SETUP
    elif within == "solution" or tags & HIDDEN:
        cover = SPOILERS.get(within, DISPLAY)
    else:
        cover = ""
    # A cell magic works only on the first line.
    covered = cover and not cell["source"].startswith("%%")
    made = code_cell(f"{cover}\n{cell['source']}" if covered else cell["source"], bool(cover))
    if "raises-exception" in tags:
        made["metadata"]["tags"] = ["raises-exception"]
    if within != "solution":
        made["outputs"] = _outputs(cell)
    return made


def as_text(cell: Cell) -> str:
    """Return what the page shows of a code cell, as Markdown, for use away from the chapter."""
    parts = [] if _tags(cell) & HIDDEN else [fenced(cell["source"], "python")]
    for output in _outputs(cell):
        data = output.get("data", {})
        rich = data.get("text/markdown") or data.get("text/html")
        parts.append(rich or fenced(data.get("text/plain") or output.get("text", "")))
    return "\n\n".join(parts)


def _outputs(cell: Cell) -> list[dict[str, Any]]:
    silent = _tags(cell) & {"remove-cell", "remove-output"}
    return [] if silent else [_still(output) for output in cell["outputs"]]


def _still(output: dict[str, Any]) -> dict[str, Any]:
    """Return an output as it can be shown before the notebook is run or trusted."""
    if "data" not in output:
        return output
    # What the build was told is of no use to Jupyter.
    data = dict(output["data"])
    content = data.pop(MIME_TYPE, {})
    if "stills" in content:
        html = "".join(_image(svg, content["alt"]) for svg in content["stills"])
        if content.get("setting"):
            html += f"<p>{escape(content['setting'])}</p>"
        data = {
            "text/html": f'<div class="mathjax_ignore">{html}</div>',
            "text/plain": content["alt"],
        }
    return {"output_type": "display_data", "data": data, "metadata": {}}


def _image(svg: str, alt: str) -> str:
    # Jupyter strips an untrusted output of inline SVG, but leaves an image.
    svg = svg.replace("<svg ", '<svg style="background:white" ', 1)
    return image(data_address("image/svg+xml", svg.encode()), alt, "380")
