"""Tables that set our calls beside the peers', in Markdown."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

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


class Lead(NamedTuple):
    """The fastest peer's time in one case, as a multiple of ours."""

    ratio: float
    seconds: float
    case: str
    capped: bool

    def __str__(self) -> str:
        return f"{'over ' * self.capped}{figure(self.ratio)}×"


class Comparison:
    """A table with a row for each case. Add the cases from small to large.

    Our cell holds a time, and a peer's holds its time as a multiple of ours. Peak memory
    follows, and then the relative gap to the best objective in the row.
    """

    def __init__(self, title: str, note: str = "") -> None:
        self.title, self.note = title, note
        self.rows: list[dict[str, str]] = []
        self.capped: set[str] = set()
        self.leads: dict[str, list[Lead]] = {}

    def add(
        self,
        case: str,
        ours: Call,
        peers: Mapping[str, Call],
        objective: Objective | None = None,
        group: str = "",
    ) -> None:
        """Measure one case. ``objective`` turns what a call returns into a number to minimize.

        The cases of one ``group`` share a line in the closing table of ranges.
        """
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
        fastest = min((result.seconds for result in results.values() if result), default=CAP)
        lead = Lead(fastest / own.seconds, own.seconds, case, fastest == CAP)
        self.leads.setdefault(group, []).append(lead)

    def __str__(self) -> str:
        header = list(dict.fromkeys(name for row in self.rows for name in row))
        rows = [[row.get(name, "") for name in header] for row in self.rows]
        cap = f" A peer was stopped at {CAP} s, and skipped after that." if self.capped else ""
        return table(self.title, header, rows, (self.note + cap).strip())


def ranges(comparisons: Iterable[Comparison]) -> str:
    """Return a table with the range of our times, and of our lead, for each group of cases."""
    rows = []
    for comparison in comparisons:
        for group, leads in comparison.leads.items():
            times = [duration(seconds) for seconds in sorted(lead.seconds for lead in leads)]
            job = ", ".join(filter(None, [comparison.title, group]))
            rows.append([job, _span(times), _span(sorted(leads)), min(leads).case])
    return table("Ranges", ["Job", "Our time", "Lead over the fastest peer", "Least in"], rows)


def _span(ordered: Sequence[object]) -> str:
    return " to ".join(dict.fromkeys([str(ordered[0]), str(ordered[-1])]))


def _cell(speed: str, result: Measurement, best: float) -> str:
    parts = [speed]
    if result.peak is not None:
        parts.append(f"{figure(result.peak / 1e6)} MB")
    if result.objective is not None:
        gap = (result.objective - best) / (abs(best) or 1)
        parts.append("gap 0" if gap < 1e-14 else f"gap {gap:.0e}")
    return ", ".join(parts)
