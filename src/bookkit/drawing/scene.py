"""A surface's data, checked, and described for Plotly."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from numpy.typing import ArrayLike

from bookkit import markup
from bookkit.drawing import perspective
from bookkit.drawing.paths import Points
from bookkit.drawing.style import book_style
from bookkit.palette import PAPER, themed

PLOTLY_TYPE = "application/vnd.plotly.v1+json"
MOST_POINTS = 200 * 200
STEP = 5  # degrees
DISTANCE = 2.9  # from which the ticks and titles fit a phone


class Scene:
    """Heights over a grid, with labels for the three axes and perhaps a marked point."""

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        z: ArrayLike,
        labels: Sequence[str],
        mark: ArrayLike | None,
        color: str,
    ) -> None:
        self.x, self.y, self.z = (np.asarray(values, dtype=float) for values in (x, y, z))
        self.mark = None if mark is None else np.asarray(mark, dtype=float)
        self.labels, self.color = labels, _hex(color)
        for name, values in ("x", self.x), ("y", self.y):
            if values.ndim != 1 or len(values) < 2 or not (np.diff(values) > 0).all():
                raise ValueError(f"{name} must be two or more increasing numbers")
        if self.z.shape != (shape := (len(self.y), len(self.x))):
            raise ValueError(f"z must have shape (len(y), len(x)) = {shape}, not {self.z.shape}")
        if self.z.size > MOST_POINTS:
            raise ValueError(f"a surface has at most {MOST_POINTS:,} points: use a coarser grid")
        if not np.isfinite(self.z).all() or not np.ptp(self.z):
            raise ValueError("z must be finite, and not the same everywhere")
        if len(labels) != 3:
            raise ValueError(f"labels must name the three axes, but they are {labels!r}")
        if self.mark is not None and not (
            self.mark.shape == (3,)
            and self.x[0] <= self.mark[0] <= self.x[-1]
            and self.y[0] <= self.mark[1] <= self.y[-1]
            and np.isfinite(self.mark[2])
        ):
            raise ValueError(f"mark must be a point (x, y, z) over the grid, but it is {mark!r}")

    def still(self) -> Axes:
        """Return the still picture."""
        return perspective.still(self.x, self.y, self.z, self.labels, self.mark, self.color)

    def controls(self) -> str:
        """Return the HTML that opens and turns the 3-D view on the site."""
        ranges = [
            ("Turn", range(-180, 181, STEP), perspective.TURN),
            ("Tilt", range(15, 86, STEP), perspective.TILT),
        ]
        inputs = "".join(
            markup.control(label, [f"{a}°".replace("-", "−") for a in angles], angles.index(start))
            for label, angles, start in ranges
        )
        return (
            f'<div class="figure-controls">{inputs}</div>'
            '<div class="figure-open"><button type="button">Turn it in 3-D</button>'
            f'<span role="status"></span></div>{markup.data(self._plot(themed))}'
        )

    def for_jupyter(self) -> dict[str, Any]:
        """Return the plot with a gray ink that shows on a light page and on a dark one."""
        return self._plot(lambda color: "#7d8590" if color == PAPER["ink"] else color)

    def _plot(self, paint: Callable[[str], str]) -> dict[str, Any]:
        color, ink, highlight = (paint(_hex(name)) for name in (self.color, "black", "C4"))
        floor = perspective.floor_height(self.z)
        gap = np.full((1, 2), np.nan)
        lines = perspective.contours(self.x, self.y, self.z)
        rings = np.concatenate([part for line in lines for part in (line, gap)])
        traces = [
            {
                "type": "surface",
                "x": _short(self.x),
                "y": _short(self.y),
                "z": _short(self.z),
                "colorscale": [[0, "#c9d3dd"], [0.25, color], [1, color]],
                "showscale": False,
                "opacity": 0.85,
                "contours": {axis: {"highlight": False} for axis in "xyz"},
            },
            {
                "type": "scatter3d",
                "mode": "lines",
                "x": _short(rings[:, 0]),
                "y": _short(rings[:, 1]),
                "z": [floor] * len(rings),
                "line": {"color": color, "width": 2},
            },
        ]
        if self.mark is not None:
            x, y, z = self.mark.tolist()
            traces.append(
                {
                    "type": "scatter3d",
                    "x": [x, x],
                    "y": [y, y],
                    "z": [floor, z],
                    "marker": {"color": highlight, "size": [6, 12], "opacity": 1},
                    "line": {"color": highlight, "width": 3},
                }
            )
        return {
            "data": [{**trace, "hoverinfo": "skip"} for trace in traces],
            "layout": self._layout(ink),
            "config": {"displayModeBar": False, "responsive": True, "scrollZoom": False},
        }

    def _layout(self, ink: str) -> dict[str, Any]:
        turn, tilt = np.radians([perspective.TURN, perspective.TILT])
        eye = np.array([np.sin(turn) * np.cos(tilt), -np.cos(turn) * np.cos(tilt), np.sin(tilt)])
        look = {"gridcolor": "rgba(128,136,146,0.4)", "zeroline": False, "showspikes": False}
        # The floor is below the surface, where the heights would mean nothing, so it has no tick.
        # A title beside the upright axis would fall outside a narrow view, so it stands above.
        *floor_titles, height_title = (escape(label, quote=False) for label in self.labels)
        axes = {
            f"{name}axis": {
                **look,
                "title": {"text": title, "font": {"size": 11}},
                "tickvals": perspective.round_ticks(values.min(), values.max()),
            }
            for name, title, values in zip(
                "xyz", (*floor_titles, ""), (self.x, self.y, self.z), strict=True
            )
        }
        corner = {"xref": "paper", "yref": "paper", "x": 0, "y": 1, "showarrow": False}
        return {
            "paper_bgcolor": "rgba(0,0,0,0)",
            "font": {"color": ink, "size": 12},
            "margin": dict.fromkeys("lrtb", 0),
            "showlegend": False,
            "annotations": [{**corner, "text": f"Height: {height_title}", "font": {"size": 14}}],
            "scene": {
                **axes,
                "aspectratio": {"x": 1, "y": 1, "z": perspective.BOX_HEIGHT},
                "camera": {
                    "eye": dict(zip("xyz", (DISTANCE * eye).round(4).tolist(), strict=True)),
                    "center": {"x": 0, "y": 0, "z": -0.15},
                },
                "dragmode": "turntable",
                "hovermode": False,
            },
        }


@book_style()
def _hex(color: str) -> str:
    return to_hex(color)


def _short(values: Points) -> Any:
    """Round to a ten-thousandth of the range or better, and write a gap as None."""
    spread = np.nanmax(values) - np.nanmin(values) or 1
    rounded = values.round(4 - int(np.floor(np.log10(spread))))
    return np.where(np.isnan(rounded), np.array(None), rounded).tolist()
