"""Draws an axis once for all the frames that have it alike. Ticks are most of a frame's cost."""

from collections.abc import Sequence
from functools import partial

from matplotlib.axes import Axes
from matplotlib.axis import Axis

from bookkit.drawing.paths import Points
from bookkit.drawing.renderer import SvgRenderer


def share_axes(frames: Sequence[Axes], renderer: SvgRenderer) -> None:
    """Make each axis of these frames reuse the drawing of an earlier one that looks the same."""
    drawings: dict[str, tuple[list[str], Points]] = {}

    def draw(axis: Axis, given: SvgRenderer) -> None:
        if given is not renderer:
            return type(axis).draw(axis, given)
        if (look := _look(axis)) not in drawings:
            alone = SvgRenderer(renderer.colors)
            type(axis).draw(axis, alone)
            drawings[look] = alone.take()
        return renderer.paste(*drawings[look])

    for ax in frames:
        for axis in ax.xaxis, ax.yaxis:
            # Matplotlib makes ticks when they are first asked for. One that exists may be styled.
            if len(axis.majorTicks) == len(axis.minorTicks) == 1:
                axis.draw = partial(draw, axis)  # type: ignore[method-assign]


def _look(axis: Axis) -> str:
    """Describe all that decides the drawing of an axis whose ticks nobody has touched."""
    ax, label = axis.axes, axis.label
    places = list(axis.get_majorticklocs()), list(axis.get_minorticklocs())
    formatters = axis.get_major_formatter(), axis.get_minor_formatter()
    look = (
        *(type(axis), axis.get_visible(), ax.bbox.bounds, ax.viewLim.bounds),
        [(at, each.format_ticks(at)) for at, each in zip(places, formatters, strict=True)],
        [axis.get_tick_params(which) for which in ("major", "minor")],
        *(ax.get_xscale(), ax.get_yscale(), formatters[0].get_offset()),
        [(spine.get_visible(), spine.get_position()) for spine in ax.spines.values()],
        *(label.get_text(), label.get_color(), label.get_alpha(), hash(label.get_fontproperties())),
        *(label.get_visible(), label.get_rotation(), axis.labelpad, axis.get_label_position()),
        label.get_position(),
    )
    return repr(look)
