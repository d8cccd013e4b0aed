"""A lab's cells: the exercises that check themselves, with no solutions, in nbgrader's format."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from bookbuild.notebooks.blocks import Block, Code
from bookbuild.notebooks.cells import (
    IMPORT,
    Cell,
    as_text,
    blank,
    code_cell,
    markdown_cell,
    paragraphs,
)
from bookbuild.notebooks.tasks import Task
from bookkit.answers import key_of

CHECK = """\
# Run this cell to check your answer to Exercise {number}.
{imports}

check_answer({name}, "{key}")"""


def lab_cells(blocks: Iterable[Block], executed: Sequence[Cell]) -> Iterator[Cell]:
    """Yield each exercise's text, a cell to fill in, and a cell that checks it for one point."""
    shown = (
        as_text(executed[block.index]) if isinstance(block, Code) and not block.task else block
        for block in blocks
    )
    for block in paragraphs(filter(None, shown)):
        if isinstance(block, str):
            yield markdown_cell(block)
        elif block.task:
            yield from _graded(block.task)


def _graded(task: Task) -> Iterator[Cell]:
    code, name = blank(task)
    anchor = task.name.replace(".", "-")
    yield code_cell(code, nbgrader=_nbgrader(f"answer-{anchor}", solution=True))
    yield code_cell(
        CHECK.format(number=task.name, imports=IMPORT, name=name, key=key_of(task.content)),
        collapsed=True,
        editable=False,
        deletable=False,
        nbgrader=_nbgrader(f"exercise-{anchor}", grade=True, locked=True, points=1),
    )


def _nbgrader(grade_id: str, **settings: Any) -> dict[str, Any]:
    neither = dict.fromkeys(["grade", "locked", "solution", "task"], False)
    return {"schema_version": 3, "grade_id": grade_id, **neither, **settings}
