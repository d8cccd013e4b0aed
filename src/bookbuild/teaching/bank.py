"""The questions of a built book, from which quizzes are written and homework is drawn."""

import json
from collections.abc import Iterator
from contextlib import chdir
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from docutils import nodes

from bookbuild import outline
from bookbuild.notebooks.blocks import Code
from bookbuild.notebooks.cells import as_text, setup_cells
from bookbuild.notebooks.chapter import Chapter
from bookbuild.notebooks.tasks import resolved
from bookkit.seeded_questions import Seeded

FILE = "questions.json"


@dataclass(frozen=True)
class Problem:
    """A question with its whole prompt. A seeded one keeps its cell's ``source``."""

    name: str
    title: str
    address: str
    content: dict[str, Any]
    references: dict[str, str]
    source: str

    def version(self, question: Seeded, seed: str) -> "Problem":
        """Return the private version for a seed."""
        try:
            return replace(self, content=resolved(question.private(seed), self.references))
        except KeyError as role:
            error = f"Exercise {self.name} must use {role} in all of its versions or in none"
            raise ValueError(error) from role


@dataclass(frozen=True)
class ChapterQuestions:
    """``setup`` is the code that the chapter starts with, which runs in ``folder``."""

    name: str
    number: str
    title: str
    folder: str
    setup: str
    problems: list[Problem]

    def seeded(self) -> Iterator[tuple[Problem, Seeded]]:
        """Run the setup and each seeded question's cell, and nothing else of the chapter."""
        with chdir(self.folder):
            shared: dict[str, Any] = {}
            exec(self.setup, shared)
            for problem in self.problems:
                if problem.source:
                    names = dict(shared)
                    exec(compile(problem.source, f"Exercise {problem.name}", "exec"), names)
                    yield problem, names[problem.content["name"]]


def questions_of(chapter: Chapter) -> ChapterQuestions:
    """Return the choices and numeric questions in a chapter's exercises."""
    env, page = chapter.writer.env, chapter.writer.page
    return ChapterQuestions(
        name=chapter.name,
        number=outline.chapter_number(env, page),
        title=env.titles[page].astext(),
        folder=str(Path(env.doc2path(page)).parent),
        setup="\n".join(chapter.executed[i]["source"] for i in setup_cells(chapter.executed)),
        problems=[problem for node in chapter.exercises() for problem in _problems(chapter, node)],
    )


def _problems(chapter: Chapter, exercise: nodes.Element) -> Iterator[Problem]:
    writer = chapter.writer
    aside = outline.aside(writer.env, writer.page, exercise)
    title = "".join(part.astext() for part in aside.title).strip().removeprefix("(")
    left_out = {"others", "solution"} if writer.env.config.book_hides_solutions else {"others"}
    text: list[str] = []
    for block in writer.blocks(aside.body):
        if not isinstance(block, Code):
            text += [] if block.startswith("<details>") else [block]
        elif not (task := block.task):
            text.append(as_text(chapter.executed[block.index]))
        elif task.content["kind"] != "coding":
            if task.content["kind"] == "choice":
                text.pop()  # the choices, which a quiz has its own way to show
            content = {key: value for key, value in task.content.items() if key not in left_out}
            yield Problem(
                name=task.name,
                title=title.removesuffix(")"),
                address=f"{chapter.address}#{exercise['ids'][0]}",
                content=content | {"prompt": "\n\n".join(text)},
                references=task.references,
                source=chapter.executed[block.index]["source"] if "name" in content else "",
            )


def save(build: Path, credit: str, chapters: list[ChapterQuestions]) -> None:
    """Write the bank into `_build`, beside the site and not in it."""
    stored = {"credit": credit, "chapters": [asdict(chapter) for chapter in chapters]}
    (build / FILE).write_text(json.dumps(stored), encoding="utf-8")


def load(build: Path) -> tuple[str, list[ChapterQuestions]]:
    """Return the book's name and edition, and its chapters in order."""
    stored = json.loads((build / FILE).read_bytes())
    chapters = [
        ChapterQuestions(**chapter | {"problems": [Problem(**p) for p in chapter["problems"]]})
        for chapter in stored["chapters"]
    ]
    return stored["credit"], sorted(chapters, key=lambda c: [*map(int, c.number.split("."))])
