"""A script that a chapter's kernel runs first, to list the files that its cells open."""

import json
import os
import sys
from pathlib import Path
from typing import Any, TextIO


def watch(listing: TextIO) -> None:
    """Write the path of each file that Python opens from now on, as a line of JSON."""
    libraries = tuple(prefix + os.sep for prefix in (sys.prefix, sys.base_prefix))

    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("open", "sqlite3.connect") and not isinstance(arguments[0], int):
            path = str(Path(os.fsdecode(arguments[0])).absolute())
            if not path.startswith((*libraries, "/proc/", "/sys/", "/dev/")):
                print(json.dumps(path), file=listing, flush=True)

    sys.addaudithook(note)


if __name__ == "__main__":
    watch(Path(os.environ["BOOK_OPENED"]).open("a", encoding="utf-8"))  # noqa: SIM115
