"""Reads the controls that an author gives a slider."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from numbers import Real
from typing import Any

from bookkit.output import required
from bookkit.text import num

MOST_FRAMES = 250


@dataclass(frozen=True)
class Control:
    """One range input: the values it passes to ``draw``, their text, and where it starts."""

    label: str
    values: list[Any]
    shown: list[str]
    start: int


def read_controls(
    controls: Mapping[str, Iterable[Any]], start: Sequence[Any] | None
) -> list[Control]:
    """Check the controls, and find where each starts."""
    if not 1 <= len(controls) <= 2:
        raise ValueError(f"a slider has one or two controls, not {len(controls)}")
    if start is not None and (not isinstance(start, tuple | list) or len(start) != len(controls)):
        raise ValueError(f"start must be a tuple with one value for each control, not {start!r}")
    keys = {label: list(islice(given, MOST_FRAMES + 1)) for label, given in controls.items()}
    if math.prod(map(len, keys.values())) > MOST_FRAMES:
        raise ValueError(f"a slider has at most {MOST_FRAMES} frames: give it fewer values")

    result = []
    for index, (label, given) in enumerate(controls.items()):
        shown = _texts(keys[label])
        if len(shown) < 2:
            raise ValueError(f"the control {label!r} needs at least two values")
        values = list(given.values()) if isinstance(given, Mapping) else keys[label]
        first = 0 if start is None else _position(start[index], label, keys[label], shown, values)
        result.append(Control(required("a control's label", label), values, shown, first))
    return result


def _texts(values: list[Any]) -> list[str]:
    """Write numbers with the fewest decimals that give each to 3 digits and tell them apart."""
    if not all(isinstance(value, Real) and not isinstance(value, bool) for value in values):
        return [str(value) for value in values]
    noise = 1e-12 * max(map(abs, values), default=0)
    for digits in range(16):
        rounded = [round(float(value), digits) for value in values]
        close = all(
            math.isclose(short, value, rel_tol=5e-3 if digits > 1 else 0, abs_tol=noise)
            for short, value in zip(rounded, values, strict=True)
        )
        if close and len(set(rounded)) == len(set(values)):
            break
    return [re.sub(r"\.0*$|(\.\d*?)0+$", r"\1", num(value, digits)) for value in values]


def _position(start: Any, label: str, *candidates: list[Any]) -> int:
    for values in candidates:
        for index, value in enumerate(values):
            if isinstance(start, Real) and isinstance(value, Real):
                if math.isclose(start, value, abs_tol=1e-12):
                    return index
            elif value is start or (value == start) is True:
                return index
    raise ValueError(f"start {start!r} is not among the values of {label!r}")
