"""Finds a chapter's live cells."""

from collections.abc import Container, Iterator
from dataclasses import dataclass

from nbformat import NotebookNode

from bookbuild.live.dependencies import Chapter
from bookkit.output import MIME_TYPE

NOT_SHOWN = {"remove-cell", "remove-input", "skip-execution"}


@dataclass(frozen=True)
class LiveCell:
    """A cell that the page can run.

    ``earlier`` are the statements that it needs as written. ``needs`` has those that make each
    name that the reader has met so far, since she may edit any of them in.
    """

    index: int
    earlier: list[int]
    needs: dict[str, list[int]]
    reads_a_file: bool


def live_cells(
    cells: list[NotebookNode], chapter: Chapter, secret: Container[int] = ()
) -> Iterator[LiveCell]:
    """Yield the live cells among those that the build executed, as `chapter` reads them.

    `secret` has the places of the cells whose code must stay out of the page.
    """
    met = {"np"}
    for index, cell in enumerate(cells):
        own = chapter.read(cell.source, index in secret) if cell.cell_type == "code" else None
        if not own or NOT_SHOWN.intersection(cell.metadata.get("tags", ())):
            continue
        statements = chapter.statements[own.start :]
        met = met.union(*(each.reads | each.reads_later | each.binds for each in statements))
        earlier = chapter.needed(own)
        if earlier is None or not all(map(_is_plain, cell.outputs)):
            continue
        makers = {name: chapter.makers(name, own.start) for name in sorted(met)}
        needs = {
            name: sorted(made) for name, made in makers.items() if made and chapter.can_run(made)
        }
        yield LiveCell(index, earlier, needs, "chosen_csv(" in cell.source)


def _is_plain(output: NotebookNode) -> bool:
    """Tell whether an output is text or a sketch, which is all that the page can show."""
    data = output.get("data", {})
    return set(data) <= {"text/plain"} or data.get(MIME_TYPE, {}).get("kind") == "sketch"
