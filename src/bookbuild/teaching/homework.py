"""A problem set, its key and its quiz, drawn from a seed that the instructor keeps."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from bookbuild.slides.inlined import math_styles
from bookbuild.teaching import bank
from bookbuild.teaching.markup import fill, typesetter
from bookbuild.teaching.qti import quiz


def write_homework(build: Path, wanted: Sequence[str], seed: str) -> Path:
    """Write the set for some chapters, given by name or number, and return its folder."""
    if not seed.strip():
        raise ValueError("Give a seed: any phrase that your students cannot guess.")
    credit, chapters = bank.load(build)
    chosen = _chosen(chapters, wanted)
    problems = [
        problem.version(question, seed)
        for chapter in chosen
        for problem, question in chapter.seeded()
    ]
    # The code pairs a set with its key. It comes from what the set shows, and not from the seed.
    prompts = repr([problem.content["prompt"] for problem in problems])
    code = hashlib.sha256(prompts.encode()).hexdigest()[:6]
    title = f"Problem set {code}"
    subjects = [f"Chapter {chapter.number}: {chapter.title}" for chapter in chosen]
    values = {"title": title, "subjects": subjects, "credit": credit, "problems": problems}
    folder = build / "homework" / code
    folder.mkdir(parents=True, exist_ok=True)
    with typesetter() as html:
        for name, key in {"problems.html": False, "key.html": True}.items():
            page = fill("handout.html", key=key, html=html, math_styles=math_styles, **values)
            (folder / name).write_text(page, encoding="utf-8")
    with typesetter(mathml=True) as html:
        (folder / "quiz.zip").write_bytes(quiz(title, credit, problems, html))
    return folder


def _chosen(
    chapters: list[bank.ChapterQuestions], wanted: Sequence[str]
) -> list[bank.ChapterQuestions]:
    usable = [c for c in chapters if any(problem.source for problem in c.problems)]
    asked = {name for text in wanted for name in text.replace(",", " ").split()}
    unknown = asked.difference(*((c.name, c.number) for c in usable))
    if unknown or not asked:
        fault = f"No chapter {min(unknown)!r} has seeded questions" if asked else "Name a chapter"
        raise ValueError(f"{fault}. There are: {', '.join(f'{c.number} {c.name}' for c in usable)}")
    return [chapter for chapter in usable if asked & {chapter.name, chapter.number}]
