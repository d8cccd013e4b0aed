"""A progress bar that appears only for long work, and only if someone is watching."""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from typing import TypeVar

Step = TypeVar("Step")

PATIENCE = 2.0  # seconds before the bar appears


def progress(steps: Sequence[Step], title: str) -> Iterator[Step]:
    """Yield the steps, with a bar on standard error once they have taken a while."""
    remaining, deadline = iter(steps), time.monotonic() + PATIENCE
    for done, step in enumerate(remaining, start=1):
        yield step
        if done < len(steps) and time.monotonic() > deadline and _watched():
            from tqdm import tqdm

            yield from tqdm(remaining, title, len(steps), initial=done, leave=False)


def _watched() -> bool:
    terminal = sys.stderr is not None and sys.stderr.isatty()
    wanted = (terminal or "ipykernel" in sys.modules) and not os.environ.get("TQDM_DISABLE")
    return wanted and find_spec("tqdm") is not None  # Python in a web page has no tqdm.
