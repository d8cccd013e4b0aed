"""The build, beside the time that the chapters' code takes to run."""

import os
import re
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from myst_parser.config.main import MdParserConfig

from benchmarks.book import STRICT, build, copy_of_the_book
from benchmarks.tables import duration, table
from bookbuild.execution import read_steps
from bookbuild.execution.kernel import run_steps
from bookbuild.execution.steps import Step

EDITED = "book/mean.md"
EDITS = {
    "Cold build": "",
    "After an edit to one chapter's code": "\n```{code-cell} python\n1 + 1\n```\n",
    "After an edit to one chapter's prose": "\nOne more sentence.\n",
}


def seconds_of(call: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - start


def time_of_the_code(book: Path) -> tuple[float, float, int]:
    """Run the pages in turn. Return the time in code, the time starting kernels, and a count."""
    config = MdParserConfig(enable_extensions={"colon_fence", "dollarmath"})
    pages = [steps for page in sorted(book.glob("*.md")) if (steps := read_steps(page, config))]
    whole = sum(seconds_of(run_steps, steps, book, 300) for steps in pages)
    idle = sum(seconds_of(run_steps, [Step("pass", 0, 1)], book, 300) for _ in pages)
    return whole - idle, idle, len(pages)


def run() -> Iterator[str]:
    rows = []
    with copy_of_the_book() as root:
        code, kernels, count = time_of_the_code(root / "book")
        for case, addition in EDITS.items():
            with (root / EDITED).open("a", encoding="utf-8") as page:
                page.write(addition)
            start = time.perf_counter()
            log = build(root, *STRICT)
            seconds = time.perf_counter() - start
            ran = len(re.findall(r"^running book/", log, re.MULTILINE))
            rows.append([case, str(ran), duration(seconds), f"**{seconds / code:.2f}×**"])
    yield table(
        "Building the book",
        ["Case", "Pages run", "Time", "As a multiple of the code's time"],
        rows,
        f"The code of the {count} pages that have any takes {duration(code)}, run one page after "
        f"another with its imports. That leaves out {duration(kernels)} for starting the kernels, "
        f"which the build's time includes. The build had {os.cpu_count()} cores.",
    )
