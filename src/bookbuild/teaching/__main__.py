"""The commands behind `make homework` and `make grades`."""

import argparse
import sys
from pathlib import Path

from bookbuild.teaching.grading import grade
from bookbuild.teaching.homework import write_homework


def _homework(arguments: argparse.Namespace) -> str:
    folder = write_homework(arguments.build, arguments.chapters, arguments.seed)
    return (
        f"Hand out {folder / 'problems.html'}. Beside it, key.html and quiz.zip have the answers."
    )


def _grades(arguments: argparse.Namespace) -> str:
    labs = {file.stem: file for file in sorted(arguments.build.glob("html/labs/*.ipynb"))}
    lab = labs.get(arguments.lab, Path(arguments.lab).expanduser())
    if not lab.is_file():
        raise ValueError(f"There is no lab {arguments.lab!r}. Name a file, or: {', '.join(labs)}")
    folder = Path(arguments.submissions).expanduser()
    if not (arguments.submissions and folder.is_dir()):
        raise ValueError(f"There is no folder of submissions {arguments.submissions!r}.")
    scores = arguments.csv or arguments.build / "grades" / f"{lab.stem}.csv"
    count = grade(lab, folder, scores, arguments.seconds)
    return f"The scores of {count} submissions are in {scores}"


def main() -> None:
    """Run a command, and exit with its reason if it fails."""
    parser = argparse.ArgumentParser(prog="python -m bookbuild.teaching")
    commands = parser.add_subparsers(required=True)
    homework = commands.add_parser("homework", help="write a problem set, its key and its quiz")
    homework.add_argument("chapters", nargs="*", help="by name or number")
    homework.add_argument("--seed", required=True, help="a phrase that you keep to yourself")
    grades = commands.add_parser("grades", help="score a folder of submitted labs")
    grades.add_argument("lab", help="a chapter's name, or the file that you handed out")
    grades.add_argument("submissions", help="a folder")
    grades.add_argument("--csv", type=Path, help="default: _build/grades/<lab>.csv")
    grades.add_argument("--seconds", type=int, default=20, help="the limit for one cell")
    for command, run in ((homework, _homework), (grades, _grades)):
        command.add_argument("--build", type=Path, default=Path("_build"), help="the built book")
        command.set_defaults(run=run)
    arguments = parser.parse_args()
    if not (arguments.build / "html").is_dir():
        sys.exit(f"There is no built book in {arguments.build}. Run: make book")
    try:
        print(arguments.run(arguments))
    except ValueError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
