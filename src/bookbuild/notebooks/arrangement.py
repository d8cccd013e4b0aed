"""A chapter's notebook: its text, with its code put back in order and a blank for each task."""

import ast
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from IPython.core.inputtransformer2 import TransformerManager

from bookbuild.notebooks.blocks import Block, Code
from bookbuild.notebooks.cells import (
    IMPORT,
    SPOILERS,
    Cell,
    blank,
    code_cell,
    executed_cell,
    markdown_cell,
    paragraphs,
    setup_cells,
)
from bookkit.answers import key_of
from bookkit.live.names import names_in


def chapter_cells(blocks: Sequence[Block], executed: Sequence[Cell]) -> list[Cell]:
    """Return the setup and `blocks`, given the cells that the build executed."""
    cells: list[Cell] = []
    needed: set[str] = set()
    for cell in reversed(list(_in_order(blocks, executed))):
        if isinstance(cell, _Secret):
            if kept := _statements_for(needed, cell.code):
                cells.append(code_cell(f"{SPOILERS['exercise']}\n{kept}", collapsed=True))
            continue
        cells.append(cell)
        if cell["cell_type"] == "code":
            reads, binds = names_in(_parsed(cell["source"].removeprefix(SPOILERS["solution"])))
            needed = (needed - binds) | reads
    return cells[::-1]


@dataclass(frozen=True)
class _Secret:
    """Code that made a task, or a hidden solution. Only what later cells need of it is kept."""

    code: str


def _in_order(blocks: Sequence[Block], executed: Sequence[Cell]) -> Iterator[Cell | _Secret]:
    tasks = [block.task for block in blocks if isinstance(block, Code) and block.task]
    if keys := {task.name: key_of(task.content) for task in tasks}:
        code = f"{IMPORT}\n\nKEYS = {json.dumps(keys, indent=4)}"
        yield code_cell(f"# What checks your answers.\n{code}", collapsed=True)
    waiting = [i for i, cell in enumerate(executed) if cell["cell_type"] == "code"]
    setup = Code(max(setup_cells(executed), default=-1))
    for block in paragraphs([setup, *blocks, Code(len(executed))]):
        if isinstance(block, str):
            yield markdown_cell(block)
            continue
        # Cells that the page leaves out altogether have no mark, and go in ahead of the next one.
        while waiting and waiting[0] <= block.index:
            index = waiting.pop(0)
            cell = executed[index]
            if index < block.index:
                hidden = _in_solution(executed[:index])
                yield _Secret(cell["source"]) if hidden else executed_cell(cell, "")
            elif task := block.task:
                code, name = blank(task)
                gap = "\n\n\n" if task.content["kind"] == "coding" else "\n"
                yield code_cell(f'{code}{gap}check_answer({name}, KEYS["{task.name}"])')
                *before, _ = _parsed(cell["source"]).body
                yield _Secret("\n".join(map(ast.unparse, before)))
            else:
                yield executed_cell(cell, block.within)


def _in_solution(before: Sequence[Cell]) -> bool:
    gates = re.findall(r"\{solution-(start|end)\}", "".join(cell["source"] for cell in before))
    return gates[-1:] == ["start"]


def _parsed(code: str) -> ast.Module:
    try:
        return ast.parse(TransformerManager().transform_cell(code))  # type: ignore[no-untyped-call]
    except SyntaxError:  # in a cell that is there to raise it
        return ast.parse("")


def _statements_for(needed: set[str], code: str) -> str:
    """Return the statements that bind the needed names, and add the names that they need."""
    kept = []
    for statement in reversed(_parsed(code).body):
        reads, binds = names_in(statement)
        if binds & needed:
            needed |= reads
            kept.append(ast.unparse(statement))
    return "\n".join(reversed(kept))
