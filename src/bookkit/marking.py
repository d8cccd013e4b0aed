"""Which numbers answer a question: the exact value, and its correct roundings."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from numbers import Integral

MOST_DIGITS = 10

# Other ways to type a unit. Its singular needs no entry.
SYNONYMS = {
    "%": ["percent", "per cent"],
    "percentage points": ["points", "pp", "pts"],
    "dollars": ["$", "usd"],
    "cents": ["¢", "c"],
    "grams": ["g"],
    "kilograms": ["kg"],
    "millimeters": ["mm"],
    "meters": ["m"],
    "kilometers": ["km", "kilometres"],
    "minutes": ["min", "mins"],
    "hours": ["h", "hr", "hrs"],
    "years": ["y", "yr", "yrs"],
    "degrees": ["°"],
}


class DegenerateError(ValueError):
    """The values of a question cannot be marked fairly."""


@dataclass(frozen=True)
class Precision:
    """The decimals to round to, or else an absolute tolerance."""

    digits: int
    tolerance: float | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.digits, Integral) or not 0 <= self.digits <= MOST_DIGITS:
            raise ValueError(
                f"digits must be a whole number from 0 to {MOST_DIGITS}, but it is {self.digits!r}"
            )
        if self.tolerance is not None and not 0 <= self.tolerance < math.inf:
            raise ValueError(f"tolerance must be a number from 0 up, but it is {self.tolerance!r}")

    def ranges(self, value: float) -> list[tuple[float, float]]:
        """Return the center and half-width of each range of numbers that stand for ``value``."""
        if self.tolerance is not None:
            return [(value, self.tolerance + noise(value))]
        places = range(self.digits, MOST_DIGITS + 1)
        forms = {form for digits in places for form in roundings(value, digits)}
        return [(form, noise(value)) for form in sorted(forms)]

    def too_short(self, value: float) -> list[float]:
        """Return the correct roundings that have fewer decimals than were asked for."""
        places = range(self.digits if self.tolerance is None else 0)
        forms = {form for digits in places for form in roundings(value, digits)}
        return sorted(forms - {0, *roundings(value, self.digits)})

    def needs_rounding(self, value: float) -> bool:
        """Tell whether the reader must be told how to round."""
        return self.tolerance is None and abs(value - round(value, self.digits)) > noise(value)

    def require_distinct(self, values: Sequence[float]) -> None:
        """Refuse an answer and mistakes of which one could be taken for another."""
        if not all(map(math.isfinite, values)):
            raise DegenerateError("the answer and the mistakes must be finite numbers")
        for one, other in combinations(values, 2):
            if self.tolerance is None:
                same = bool(roundings(one, self.digits) & roundings(other, self.digits))
            else:
                same = abs(one - other) <= self.tolerance + noise(one)
            if same:
                raise DegenerateError(
                    f"the mistake {other:g} is too close to {one:g}, "
                    "so the two cannot be told apart"
                )


def units(unit: str, answer: float) -> dict[str, float]:
    """Return what may be typed beside the number, and what each multiplies it by."""
    if not unit:
        percent = ["%", *SYNONYMS["%"]] if abs(answer) <= 1 else []
        return {"": 1} | dict.fromkeys(percent, 0.01)
    # A rate may be typed without its "per", and a share without its "of".
    whole = unit.lower()
    head = re.split(" per | of ", whole)[0]
    names = {whole, head}
    for name, others in SYNONYMS.items():
        if head in (name, *others):
            names |= {name, *others}
    singulars = {re.sub(r"(?<=\w\w)s\b", "", name, count=1) for name in names}
    return dict.fromkeys(sorted({"", *names, *singulars}), 1)


def noise(value: float) -> float:
    """Return how far floating point may have moved a value that was worked out in a few steps."""
    return 6e-11 + 1e-13 * abs(value)


def roundings(value: float, digits: int) -> set[float]:
    """Return the rounded value, or both neighbors of one that lies halfway."""
    return {round(value + nudge, digits) + 0.0 for nudge in (-noise(value), noise(value))}
