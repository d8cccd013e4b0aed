"""Checks an answer in a chapter's notebook or in a lab.

A key is a question's answer, packed so that it is not read by accident. Keys stand in notebooks
that readers have downloaded, so every later release must go on reading them.
"""

import json
import zlib
from base64 import b64decode, b64encode
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from string import ascii_lowercase
from typing import Any

import numpy as np

from bookkit.live.checking import check
from bookkit.markdown import for_jupyter
from bookkit.marking import MOST_DIGITS, Precision

FIELDS = {"choice": ["options"], "number": ["cases", "digits", "tolerance"], "coding": ["checker"]}


@dataclass(frozen=True)
class Reply:
    """What the reader is told. As plain text it is the score, which is what nbgrader reads."""

    markdown: str
    right: bool = False

    def __bool__(self) -> bool:
        return self.right

    def __repr__(self) -> str:
        return str(int(self.right))

    def _repr_markdown_(self) -> str:
        return self.markdown


def key_of(content: dict[str, Any]) -> str:
    """Return the key of a question or a coding exercise. It holds no solution."""
    kept = {name: content[name] for name in ("kind", *FIELDS[content["kind"]])}
    return b64encode(zlib.compress(json.dumps(kept).encode())).decode()


def check_answer(answer: object, key: str) -> Reply:
    """Mark a choice's letter, a number or a function."""
    question = json.loads(zlib.decompress(b64decode(key)))
    if answer is ...:
        return Reply("Put your answer in place of `...`, and run this again.")
    return {"choice": _choice, "number": _number, "coding": _coding}[question["kind"]](
        answer, question
    )


def _marked(right: bool, why: str) -> Reply:
    return Reply(f"**{'Right.' if right else 'Not quite.'}** {why}".strip(), right)


def _choice(answer: object, question: dict[str, Any]) -> Reply:
    options = dict(zip(ascii_lowercase, question["options"], strict=False))
    if option := options.get(str(answer).lower().strip("(). ")):
        return _marked(option["correct"], option["why"])
    return Reply(f'Give one letter in quotes, from `"a"` to `"{max(options)}"`.')


def _number(answer: Any, question: dict[str, Any]) -> Reply:
    if isinstance(answer, np.ndarray) and not answer.ndim:
        answer = answer.item()
    if isinstance(answer, bool) or not isinstance(answer, Real | Decimal):
        return Reply("Give a single number, such as `3904` or `1 / 3`: no quotes, commas or unit.")
    value = float(answer)
    precision = Precision(question["digits"], question["tolerance"])
    # A value that the reader computed and did not round may come from a numerical search.
    slack = 0 if value == round(value, MOST_DIGITS) else 1e-6 * abs(value)
    for index, (case, why) in enumerate(question["cases"]):
        ranges = [*precision.ranges(case), (case, slack)]
        if any(abs(value - center) <= half_width for center, half_width in ranges):
            return _marked(index == 0, why)
    if value in precision.too_short(question["cases"][0][0]):
        return Reply("Give more decimal places.")
    return _marked(False, "Check your steps and your rounding, and try again.")


def _coding(answer: object, question: dict[str, Any]) -> Reply:
    verdict = check(answer, question["checker"])
    details = "".join(f"\n    {line}" for line in verdict.details.splitlines())
    return _marked(verdict.passed, f"{for_jupyter(verdict.message)}\n{details}")
