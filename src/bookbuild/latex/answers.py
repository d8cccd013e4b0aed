"""The hints and solutions, which the printed book keeps for its last pages."""

from collections import defaultdict


class Answers:
    """One closing chapter. Each entry links to its exercise, which links to the entry."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.entries: dict[str, list[str]] = defaultdict(list)

    def link(self, exercise: str, text: str) -> str:
        """Return the LaTeX that leads from an exercise to its entry."""
        return rf"\bookpagelink{{{self.title}:{exercise}}}{{{text}}}"

    def add(self, chapter: str, exercise: str, heading: str, body: str, room: str) -> None:
        """Keep an entry under its chapter's heading. `room` keeps its start together."""
        self.entries[chapter].append(
            f"{room}\\begin{{bookanswer}}{{{heading}}}"
            f"{{{self.title}:{exercise}}}{{exercise:{exercise}}}\n{body}\n\\end{{bookanswer}}\n"
        )

    def __str__(self) -> str:
        sections = "".join(
            f"\n\\Needspace*{{18\\baselineskip}}\\section*{{{chapter}}}\n{''.join(entries)}"
            for chapter, entries in self.entries.items()
        )
        return sections and f"\n\\bookunnumbered\\chapter{{{self.title}}}\n{sections}"
