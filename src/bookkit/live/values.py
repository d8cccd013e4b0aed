"""What a function returns, as plain data that can be stored, compared and shown."""

import math
from numbers import Real
from typing import Any

import numpy as np

MOST_SHOWN = 12
MOST_ENTRIES = 100_000


def plain(value: Any) -> Any:
    """Return numbers, text and lists of them. Anything else becomes ``{"object": its repr}``."""
    if isinstance(value, range):
        value = list(value[: MOST_ENTRIES + 1])
    if hasattr(value, "__array__") and not isinstance(value, type):
        array = np.asarray(value)
        if array.size > MOST_ENTRIES:
            return {"object": f"an array of shape {array.shape}"}
        value = array.tolist()
    if isinstance(value, list | tuple):
        if len(value) > MOST_ENTRIES:
            return {"object": f"a list of {len(value):,} entries"}
        return [plain(entry) for entry in value]
    if value is None or isinstance(value, int | str):
        return value
    if isinstance(value, Real):
        return float(value)
    return {"object": "..." if value is ... else repr(value)[:200]}


def agrees(value: Any, wanted: Any, tolerance: float) -> bool:
    """Tell whether a plain value is the wanted one, or lies in a wanted ``{"between": ends}``."""
    if isinstance(wanted, list):
        return (
            isinstance(value, list)
            and len(value) == len(wanted)
            and all(agrees(*pair, tolerance) for pair in zip(value, wanted, strict=True))
        )
    ends = wanted.get("between") if isinstance(wanted, dict) else (wanted, wanted)
    if not (ends and isinstance(ends[0], int | float) and isinstance(value, int | float)):
        return bool(value == wanted)
    low, high = ends
    if not math.isfinite(low):
        return repr(value) == repr(low)
    return bool(low - tolerance * max(1, abs(low)) <= value <= high + tolerance * max(1, abs(high)))


def leaves(value: Any) -> list[Any]:
    """Return the entries of nested lists, in order."""
    if isinstance(value, list):
        return [leaf for entry in value for leaf in leaves(entry)]
    return [value]


def form(value: Any) -> str:
    """Name the shape of a plain value: "one number", "3 values", "a 3 by 2 table"."""
    if isinstance(value, list):
        widths = {len(row) if isinstance(row, list) else None for row in value}
        if len(widths) == 1 and None not in widths:
            return f"a {len(value)} by {widths.pop()} table"
        return "a sequence of 1 value" if len(value) == 1 else f"{len(value)} values"
    if isinstance(value, dict) and "object" in value:
        return "another kind of object"
    return {str: "text", bool: "True or False"}.get(type(value), "one number")


def shown(value: Any) -> str:
    """Write a plain value on one line."""
    match value:
        case list():
            more = [f"… {len(value)} in all"] if len(value) > MOST_SHOWN else []
            return f"[{', '.join([*map(shown, value[:MOST_SHOWN]), *more])}]"
        case {"between": [low, high]}:
            return shown(low) if low == high else f"anything from {shown(low)} to {shown(high)}"
        case {"object": text}:
            return str(text)
        case float():
            return f"{value + 0:.8g}"
        case _:
            return repr(value)[:200]
