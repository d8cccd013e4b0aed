"""The ways to a notebook besides today's Binder link, and the real nbgitpuller and nbgrader."""

import csv
import re
import shutil

import nbformat
import pytest
from support.toc import CHAPTERS

from bookbuild.teaching import bank

NAME = CHAPTERS[0].removeprefix("book/")
NOTEBOOK, LAB = f"notebooks/{NAME}.ipynb", f"labs/{NAME}.ipynb"


@pytest.fixture(scope="module")
def peers(world):
    return world.install("peers", "peers-teaching")


def test_an_older_link_to_the_main_branch_still_opens_its_notebook(site, world, image):
    world.run("git", "clone", "--quiet", "--branch", "main", world.origin, "main")
    world.run(".binder/postBuild", cwd="main", **image[1])
    assert (world.folder / "main" / NOTEBOOK).read_bytes() == (site / NOTEBOOK).read_bytes()


def test_the_first_cell_gets_a_newcomer_all_the_way(site, world):
    (world.folder / "newcomer").mkdir()
    shutil.copy(site / NOTEBOOK, world.folder / "newcomer")
    commands = re.search(
        r"```sh\n(.*?)```", nbformat.read(site / NOTEBOOK, 4).cells[0].source, re.S
    )
    unattended = commands[1].replace("jupyter lab ", "jupyter lab --version; jupyter execute ")
    assert re.search(r"\n\d+\.\d+\.\d+\n$", world.run("bash", "-ec", unattended, cwd="newcomer"))


def test_a_hub_pulls_a_lab_which_installs_the_package_and_nbgrader_grades_it(site, world, peers):
    world.run("gitpuller", world.origin, "notebooks", "pulled", **peers)
    world.run("jupyter", "execute", f"pulled/{LAB}", **peers)

    lab = nbformat.read(world.folder / "pulled" / LAB, 4)
    course = world.folder / "course"
    for folder in ("source", "submitted/ada", "submitted/ben"):
        (course / folder / "lab").mkdir(parents=True)
        nbformat.write(lab, course / folder / "lab/lab.ipynb")
    problems = bank.load(site.parent)[1][0].problems
    numbers = {p.name: p.content["cases"][0][0] for p in problems if "cases" in p.content}
    text = nbformat.writes(lab)
    for name, answer in numbers.items():
        variable = f"answer_{name.replace('.', '_')}"
        text = text.replace(f"{variable} = ...", f"{variable} = {answer}")
    (course / "submitted/ada/lab/lab.ipynb").write_text(text, encoding="utf-8")
    (course / "nbgrader_config.py").write_text("c.ClearSolutions.enabled = False\n")
    for step in (["generate_assignment", "lab"], ["autograde", "lab"], ["export"]):
        world.run("nbgrader", *step, cwd="course", **peers)
    with (course / "grades.csv").open(encoding="utf-8") as sheet:
        scores = {row["student_id"]: float(row["score"]) for row in csv.DictReader(sheet)}
    assert scores == {"ada": len(numbers), "ben": 0}
    assert numbers
