"""Make the whole book as a PDF: `python -m bookbuild.pdf [SOURCE] [--path-output FOLDER]`."""

import argparse
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

FOLDER = "pdf"
NAME = "models-loss-estimation.pdf"
TEX = "book.tex"
STAMP = "sources.sha256"

INSTALL = (
    "On Debian or Ubuntu, run: sudo apt-get install --no-install-recommends latexmk texlive-xetex "
    "texlive-fonts-recommended fonts-texgyre fonts-texgyre-math "
    "fonts-dejavu-core fonts-dejavu-extra\nElsewhere, install all of TeX Live or MacTeX."
)

# In TeX's log: an error with the lines that show where, and faults that it only notes.
ERRORS = re.compile(r"^! .*(?:(?:\n.*){0,12}?\nl\.\d+ .*)?", re.MULTILINE)
FAULTS = re.compile(r"^(?:Missing character: |LaTeX Warning: .* undefined on ).*", re.MULTILINE)
OVERFULL = re.compile(r"^Overfull \\[hv]box \((?:[3-9]|\d\d+)\.\d+pt.*", re.MULTILINE)


class PdfError(Exception):
    """The PDF cannot be made, or would be wrong."""


def make_pdf(source: Path, output: Path) -> Path:
    """Make the PDF of the book in `source`, under `output/_build`, and return its path."""
    if missing := [name for name in ("xelatex", "latexmk") if not shutil.which(name)]:
        raise PdfError(f"The PDF needs TeX, and {missing[0]} is not on PATH.\n{INSTALL}")
    latex, folder = output / "_build" / "latex", output / "_build" / FOLDER
    shutil.rmtree(folder, ignore_errors=True)  # The build clears its own folder.
    build = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build"]
    options = ["--builder", "latex", "--path-output", str(output), "-W", "-n", "--keep-going"]
    if subprocess.run([*build, str(source), *options], check=False).returncode:
        raise PdfError("The book's LaTeX could not be written. The cause is above.")
    typeset = _typeset(latex / TEX)
    folder.mkdir()
    shutil.copyfile(latex / STAMP, folder / STAMP)
    return shutil.copyfile(typeset, folder / NAME)


def _typeset(tex: Path) -> Path:
    print("Typesetting...", flush=True)
    done = subprocess.run(
        ["latexmk", "-norc", "-xelatex", "-interaction=batchmode", "-halt-on-error", tex.name],
        cwd=tex.parent,
        env={**os.environ, "max_print_line": "10000"},  # or TeX wraps the lines of its log
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    log_file = tex.with_suffix(".log")
    log = log_file.read_text(encoding="utf-8", errors="replace") if log_file.exists() else ""
    faults = "\n".join(dict.fromkeys(ERRORS.findall(log) or FAULTS.findall(log)))
    if faults or done.returncode:
        advice = f"\n{INSTALL}" if re.search("not (be )?found", faults) else ""
        raise PdfError(f"TeX found faults in {tex}:\n{faults or done.stderr}{advice}")
    for line in OVERFULL.findall(log):
        print(f"Something runs into the margin. {tex}: {line}", file=sys.stderr)
    return tex.with_suffix(".pdf")


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(prog="python -m bookbuild.pdf", description="Make the PDF.")
    parser.add_argument("source", nargs="?", type=Path, default=Path(), help="holds _config.yml")
    parser.add_argument("--path-output", type=Path, help="where _build goes (default: source)")
    arguments = parser.parse_args()
    try:
        pdf = make_pdf(arguments.source, arguments.path_output or arguments.source)
    except PdfError as error:
        sys.exit(str(error))
    print(f"The PDF is {pdf}")


if __name__ == "__main__":
    main()
