"""Questions with one version: a choice, or a number."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from string import ascii_lowercase
from typing import Any

from bookkit.markdown import literal
from bookkit.marking import MOST_DIGITS, Precision
from bookkit.output import Output, markdown_bundle, required

PLACES = (
    "the nearest whole number",
    "one decimal place",
    *(f"{count} decimal places" for count in ("two", "three", "four", *range(5, MOST_DIGITS + 1))),
)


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
    tolerance: float | None = None,
    why: str = "",
    mistakes: Mapping[float, str] | None = None,
    *,
    digits: int = 2,
    unit: str = "",
) -> Output:
    """Ask for a number, correctly rounded. ``mistakes`` explains likely wrong ones.

    An absolute ``tolerance`` takes the place of ``digits`` where the reader can only estimate.
    """
    precision = Precision(digits, tolerance)
    content = entry(answer, required("why", why), (mistakes or {}).items(), label, unit, precision)
    return Output(content, [markdown_bundle(content["plain"])])


def entry(
    answer: float,
    why: str,
    mistakes: Iterable[tuple[float, str]],
    label: str,
    unit: str,
    precision: Precision,
) -> dict[str, Any]:
    """Describe the field for a number. The first of its cases is the answer."""
    cases = [(float(answer), why and required("why", why))]
    for value, reason in mistakes:
        cases.append((float(value), required(f"the explanation of {value}", reason)))
    precision.require_distinct([value for value, _ in cases])
    label, unit = required("label", label), unit and required("unit", unit)
    if precision.needs_rounding(cases[0][0]):
        label += f", to {PLACES[precision.digits]}"
    plain = literal(f"{label}: {'_' * 12} {unit}".strip())
    field = {"label": label, "unit": unit, "cases": cases, "plain": plain}
    return {"kind": "number", **field, **asdict(precision)}
