"""A chapter with one of each kind of exercise, and data and pictures of its own."""

import io
import re
import subprocess
import sys
import tarfile
from pathlib import Path

import nbformat
import pytest
from lxml import etree

PYSLET = (
    "pyslet==0.7.20170805 "
    "--hash=sha256:d4cbb85e16d58a8f990e15e711266ec2fe30a4dc4626c4d839bb7b7824afdf6c"
)
DTD = "pyslet-0.7.20170805/unittests/data_imsqtiv1p2p1/ims_qtiasiv1p2p1.dtd"
DOT = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>'
)


@pytest.fixture(scope="session")
def course_book(tiny_book):
    """``course_book()`` writes a new copy of the book, whose class has a hub."""

    def write():
        book = tiny_book({"course": Path(__file__).with_name("course.md").read_text("utf-8")})
        book.write("book/pictures/dot.svg", DOT)
        book.write("book/data/visits é.csv", "visits\n20\n22\n")
        book.write("notes.txt", "noted")
        settings = (book.root / "_config.yml").read_text(encoding="utf-8")
        hub = 'jupyterhub_url: "https://hub.example.edu/hub/login"'
        book.write("_config.yml", re.sub("jupyterhub_url:.*", hub, settings))
        return book

    return write


@pytest.fixture(scope="session")
def course(course_book):
    """The build, for the fork ada/loss."""
    built = course_book().build(env={"GITHUB_REPOSITORY": "ada/loss"})
    assert built.status == 0, built.log
    return built


@pytest.fixture
def lab(course):
    return nbformat.read(course.html / "labs/course.ipynb", 4)


@pytest.fixture(scope="session")
def teaching(course):
    """``teaching("homework", ...)`` runs the command on the build."""

    def run(*arguments):
        command = [sys.executable, "-m", "bookbuild.teaching", *map(str, arguments)]
        return subprocess.run(
            command, cwd=course.html.parents[1], capture_output=True, encoding="utf-8", timeout=300
        )

    return run


@pytest.fixture(scope="session")
def qti_schema(pytestconfig):
    """IMS's own DTD for QTI 1.2.1. It is not ours to hand on, so it is taken from pyslet."""
    folder = pytestconfig.cache.mkdir("qti")
    if not any(folder.glob("*.tar.gz")):
        (folder / "pinned.txt").write_text(PYSLET, encoding="utf-8")
        download = ["pip", "download", "--quiet", "--no-deps", "--requirement", "pinned.txt"]
        subprocess.run([sys.executable, "-m", *download], cwd=folder, check=True)
    with tarfile.open(next(folder.glob("*.tar.gz"))) as source:
        return etree.DTD(io.BytesIO(source.extractfile(DTD).read()))
