"""Questions that check themselves on the site, and are plain questions everywhere else."""

import math
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from itertools import combinations
from string import ascii_lowercase

from bookkit.output import Output, markdown_bundle, required


@dataclass(frozen=True)
class Option:
    """One answer to choose, and what the reader is told on choosing it."""

    text: str
    why: str
    correct: bool


def right(text: str, why: str) -> Option:
    """Return the right answer, with the reason that it is right."""
    return Option(required("a choice", text), required("an explanation", why), correct=True)


def wrong(text: str, why: str) -> Option:
    """Return a wrong answer, with the misconception behind it."""
    return Option(required("a choice", text), required("an explanation", why), correct=False)


def choice(*options: Option) -> Output:
    """Ask the reader to pick the one right answer. They are shown in the order given."""
    if not all(isinstance(option, Option) for option in options):
        raise TypeError("each choice must be made by right() or wrong()")
    if not 2 <= len(options) <= len(ascii_lowercase):
        raise ValueError(f"a question has 2 to 26 choices, not {len(options)}")
    if (count := sum(option.correct for option in options)) != 1:
        raise ValueError(f"a question has exactly one right choice, not {count}")
    if len({option.text for option in options}) < len(options):
        raise ValueError("two choices have the same text")
    plain = "\n\n".join(
        f"({letter}) {option.text}"
        for letter, option in zip(ascii_lowercase, options, strict=False)
    )
    content = {"kind": "choice", "options": [asdict(option) for option in options]}
    return Output({**content, "plain": plain}, [markdown_bundle(plain)])


def number(
    answer: float,
    label: str = "Your answer",
    tolerance: float = 0.01,
    why: str = "",
    mistakes: Mapping[float, str] | None = None,
) -> Output:
    """Ask for a number within an absolute tolerance. ``mistakes`` explains likely wrong ones."""
    label = required("label", label)
    if not 0 <= tolerance < math.inf:
        raise ValueError(f"tolerance must be a number from 0 up, but it is {tolerance!r}")
    cases = [(float(answer), required("why", why))]
    for value, reason in (mistakes or {}).items():
        cases.append((float(value), required(f"the explanation of {value}", reason)))
    if not all(math.isfinite(value) for value, _ in cases):
        raise ValueError("the answer and the mistakes must be finite numbers")
    for (one, _), (other, _) in combinations(cases, 2):
        if abs(one - other) <= tolerance * (1 + 1e-9):
            raise ValueError(
                f"the mistake {other:g} is within the tolerance of {one:g}, "
                "so the two cannot be told apart"
            )
    plain = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", label) + ": " + r"\_" * 12
    content = {"kind": "number", "label": label, "tolerance": float(tolerance), "cases": cases}
    return Output({**content, "plain": plain}, [markdown_bundle(plain)])
