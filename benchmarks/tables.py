"""Tables that set our calls beside the peers', in Markdown."""

from collections.abc import Iterable, Mapping, Sequence

from benchmarks.measuring import CAP, Call, Measurement, Objective, measure


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]], note: str = "") -> str:
    """Return a heading, a table and a note under it."""
    lines = [f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)]
    return "\n\n".join([f"### {title}", "\n".join(lines), note]).strip()


def figure(value: float) -> str:
    """Return a positive number to two or three digits."""
    return f"{value:,.0f}" if value >= 10 else f"{value:#.2g}".rstrip(".")


def duration(seconds: float) -> str:
    """Return a time in the unit that suits it."""
    return f"{figure(seconds)} s" if seconds >= 1 else f"{figure(seconds * 1e3)} ms"


class Comparison:
    """A table with a row for each case. Add the cases from small to large.

    Our cell holds a time, and a peer's holds its time as a multiple of ours. Peak memory
    follows, and then the relative gap to the best objective in the row.
    """

    def __init__(self, title: str, note: str = "") -> None:
        self.title, self.note = title, note
        self.rows: list[dict[str, str]] = []
        self.capped: set[str] = set()

    def add(
        self, case: str, ours: Call, peers: Mapping[str, Call], objective: Objective | None = None
    ) -> None:
        """Measure one case. ``objective`` turns what a call returns into a number to minimize."""
        own = measure(ours, objective)
        if own is None:
            raise TimeoutError(f"{self.title}, {case}: our own call took more than {CAP} s.")
        results = {
            name: measure(call, objective)
            for name, call in peers.items()
            if name not in self.capped
        }
        scores = [m.objective for m in (own, *results.values()) if m and m.objective is not None]
        best = min(scores, default=0.0)
        row = {"Case": case, "Ours": _cell(duration(own.seconds), own, best)}
        row |= dict.fromkeys(peers, "skipped")
        for name, result in results.items():
            if result is None:
                self.capped.add(name)
                row[name] = f"capped, over {figure(CAP / own.seconds)}×"
            else:
                row[name] = _cell(f"**{figure(result.seconds / own.seconds)}×**", result, best)
        self.rows.append(row)

    def __str__(self) -> str:
        header = list(dict.fromkeys(name for row in self.rows for name in row))
        rows = [[row.get(name, "") for name in header] for row in self.rows]
        cap = f" A peer was stopped at {CAP} s, and skipped after that." if self.capped else ""
        return table(self.title, header, rows, (self.note + cap).strip())


def _cell(speed: str, result: Measurement, best: float) -> str:
    parts = [speed]
    if result.peak is not None:
        parts.append(f"{figure(result.peak / 1e6)} MB")
    if result.objective is not None:
        gap = (result.objective - best) / (abs(best) or 1)
        parts.append("gap 0" if gap < 1e-14 else f"gap {gap:.0e}")
    return ", ".join(parts)
