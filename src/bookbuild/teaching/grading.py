"""Scores for a folder of submitted labs. The checks are the lab's own, never the student's copy."""

import csv
import os
import warnings
from dataclasses import dataclass, field
from functools import partial
from multiprocessing.pool import ThreadPool
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from bookbuild.execution.kernel import KERNEL_ENVIRONMENT

# In a notebook exit() ends the kernel after its cell, and the next cell would get the blame.
START = "from sys import exit, exit as quit; import bookkit"
FRESH_CHECKER = """\
for _name in [_name for _name in __import__("sys").modules if _name.split(".")[0] == "bookkit"]:
    del __import__("sys").modules[_name]
"""


@dataclass(frozen=True)
class Step:
    """A student's cell, or the check with the id ``check``. ``place`` names it in a note."""

    code: str
    place: str
    check: str = ""


@dataclass
class Result:
    """The points for each check that ran, and what the instructor should know."""

    points: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


class _Client(NotebookClient):
    """Keeps only a cell's value, so that a flood of output costs nothing."""

    def output(self, outs: Any, msg: Any, display_id: Any, cell_index: int) -> Any:
        if msg["msg_type"] == "execute_result":
            super().output(outs, msg, display_id, cell_index)


def grade(lab: Path, folder: Path, scores: Path, seconds: int) -> int:
    """Write a row for each file in the folder or below it, and return how many there are."""
    checks = {
        _grade_id(cell): cell.source
        for cell in nbformat.read(lab, 4).cells
        if cell.metadata.get("nbgrader", {}).get("grade")
    }
    if not checks:
        raise ValueError(f"{lab} is not a lab: it has no graded cells.")
    files = sorted(
        file
        for file in folder.rglob("*")
        if file.is_file()
        and file.resolve() != scores.resolve()
        and not any(part.startswith(".") for part in file.relative_to(folder).parts)
    )
    if not files:
        raise ValueError(f"There are no submissions in {folder}.")
    with ThreadPool(min(os.cpu_count() or 1, 8)) as pool:
        results = pool.map(partial(_grade, checks=checks, seconds=seconds), files, chunksize=1)
    scores.parent.mkdir(parents=True, exist_ok=True)
    with scores.open("w", encoding="utf-8", newline="") as sheet:
        writer = csv.writer(sheet)
        writer.writerow(["submission", "score", "possible", *checks, "notes"])
        for file, result in zip(files, results, strict=True):
            name = file.relative_to(folder).as_posix()
            points = [result.points.get(check, 0) for check in checks]
            # A spreadsheet would take a name that starts with a sign for a formula.
            name = name if name[0].isalnum() else f"./{name}"
            writer.writerow([name, sum(points), len(checks), *points, " ".join(result.notes)])
    return len(files)


def _grade_id(cell: NotebookNode) -> str:
    return str(cell.metadata.get("nbgrader", {}).get("grade_id", ""))


def _grade(file: Path, checks: dict[str, str], seconds: int) -> Result:
    try:
        steps = _steps(file, checks)
    except Exception:  # whatever a file that is no notebook makes the reader raise
        return Result(notes=["This file cannot be read as a notebook."])
    result = Result()
    while stuck := _run(steps, seconds, result):
        steps.remove(stuck)
    return result


def _steps(file: Path, checks: dict[str, str]) -> list[Step]:
    """Return the student's code, with each check where she has it, or else at the end."""
    waiting = {name: Step(FRESH_CHECKER + code, name, name) for name, code in checks.items()}
    steps = []
    with warnings.catch_warnings(action="ignore"):
        cells = nbformat.read(file, 4).cells
    for count, cell in enumerate(cells, 1):
        if _grade_id(cell) in waiting:
            steps.append(waiting.pop(_grade_id(cell)))
        elif cell.cell_type == "code":
            steps.append(Step(cell.source, f"cell {count}"))
    return [*steps, *waiting.values()]


def _run(steps: list[Step], seconds: int, result: Result) -> Step | None:
    """Run the steps in a new kernel and an empty folder. Return the first that does not end."""
    cells = [nbformat.v4.new_code_cell(code) for code in (START, *(step.code for step in steps))]
    client = _Client(
        nbformat.v4.new_notebook(cells=cells),
        kernel_name="python3",
        allow_errors=True,
        shutdown_kernel="immediate",
        extra_arguments=["--log-level=CRITICAL", "--HistoryManager.enabled=False"],
    )
    result.points.clear()
    environment = os.environ | KERNEL_ENVIRONMENT
    with (
        TemporaryDirectory() as folder,
        client.setup_kernel(cwd=folder, env=environment, stdout=DEVNULL, stderr=DEVNULL),
    ):
        client.execute_cell(cells[0], 0)
        client.timeout = seconds
        for index, step in enumerate(steps, 1):
            try:
                outputs = client.execute_cell(cells[index], index).outputs
            except (CellTimeoutError, DeadKernelError) as error:
                timed_out = isinstance(error, CellTimeoutError)
                fault = f"ran for over {seconds} seconds" if timed_out else "crashed Python"
                result.notes.append(f"Skipped {step.place}, which {fault}.")
                return step
            if step.check:
                result.points[step.check] = int(
                    bool(outputs) and outputs[-1].data["text/plain"] == "1"
                )
    return None
