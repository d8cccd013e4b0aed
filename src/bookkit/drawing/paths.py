"""Short SVG path data. Coordinates are whole tenths of a point, and y runs downward."""

from collections import defaultdict
from functools import lru_cache

import numpy as np
from matplotlib.path import Path
from numpy.typing import NDArray

UNITS = 10
Points = NDArray[np.float64]
_COMMANDS = {1: ("m", 1), 2: ("l", 1), 3: ("q", 2), 4: ("c", 3)}  # by Matplotlib's path code
_CIRCLE = np.asarray(Path.unit_circle().vertices)


def to_units(points: Points) -> NDArray[np.int64]:
    """Convert from Matplotlib's points."""
    return np.rint(points * (UNITS, -UNITS)).astype(np.int64)


def outline(path: Path) -> str:
    """Return a cleaned path as steps, each from the end of the one before."""
    points = to_units(np.asarray(path.vertices)).tolist()
    codes = np.asarray(path.codes).tolist()
    steps, last = [], ""
    x, y = start = 0, 0
    index = 0
    while index < len(codes) and codes[index] != Path.STOP:
        command, count = _COMMANDS.get(codes[index], ("z", 1))
        if command == "z":
            steps.append("z")
            x, y = start
        else:
            numbers = " ".join(f"{px - x} {py - y}" for px, py in points[index : index + count])
            steps.append((" " if command == last != "m" else command) + numbers)
            x, y = points[index + count - 1]
            if command == "m":
                start = x, y
        last = command
        index += count
    return "".join(steps).replace(" -", "-")


def marker_outline(marker: Path) -> str:
    """Return the steps that draw a marker around the current point. A circle is two arcs."""
    vertices = np.asarray(marker.vertices)
    radius = -vertices[0, 1] if len(vertices) else 0
    if vertices.shape == _CIRCLE.shape and np.allclose(vertices, _CIRCLE * radius):
        r = round(abs(radius) * UNITS)
        return f"m-{r} 0a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0-{2 * r} 0"
    return outline(marker.cleaned(curves=True))


@lru_cache(maxsize=64)
def stamped(shape: str, centers: bytes, width: int, height: int) -> tuple[str, ...]:
    """Return a few paths that together put a shape of a given size at every center.

    One path for all would hide where translucent marks pile up, and one for each would swell
    the page. So marks that may touch go into different paths.
    """
    layers: dict[int, list[str]] = defaultdict(list)
    taken: dict[tuple[int, int], set[int]] = defaultdict(set)
    for x, y in np.frombuffer(centers, np.int64).reshape(-1, 2).tolist():
        column, row = x // width, y // height
        near = taken[column, row]
        layer = min(set(range(len(near) + 1)) - near)
        layers[layer].append(f"M{x} {y}{shape}".replace(" -", "-"))
        for i in column - 1, column, column + 1:
            for j in row - 1, row, row + 1:
                taken[i, j].add(layer)
    return tuple("".join(marks) for marks in layers.values())
