"""A fork that leaves chapters out and hides the solutions."""

import json

import pytest
import yaml
from support import ROOT
from support.toc import CHAPTERS

from bookbuild import shorter
from bookbuild.citations import register

FULL = "https://original.github.io/book/"
PAGES = {
    "dropped": """\
(ch-dropped)=
# Dropped

```{code-cell}
raise SystemExit("A chapter that is left out is not run.")
```

:::{prf:theorem} A <b> theorem
:label: dropped-theorem

$$
a = a
$$ (eq-dropped)
:::

:::{exercise} Its exercise
:label: ex-dropped
Try.
:::
""",
    "kept": """\
# Kept

{numref}`ch-dropped`; {prf:ref}`dropped-theorem`; {eq}`eq-dropped`; {numref}`ex-dropped`;
{doc}`dropped`; [in *other* words](dropped.md); {ref}`so <ch-dropped>`.

:::{exercise}
:label: ex-plain
First?
:::

:::{solution} ex-plain
:class: dropdown
SECRET
:::

:::{exercise}
:label: ex-with-code
Second?
:::

```{solution-start} ex-with-code
:class: dropdown
```

```{code-cell}
print("SECRET")
```

```{solution-end}
```
""",
}


def fork(tiny_book, **settings):
    book = tiny_book(PAGES)
    config = yaml.safe_load((book.root / "_config.yml").read_text())
    config["repository"]["url"] = "https://github.com/original/book"
    config["sphinx"]["config"] |= {"book_full_site": "", **settings}
    book.write("_config.yml", yaml.safe_dump(config))
    lines = ["page book/dropped", "result dropped-theorem", "equation eq-dropped"]
    book.write("register.txt", "\n".join([*lines, "page book/index", "page book/kept"]))
    return book


def build(book, repository="teacher/book"):
    return book.build(env={"WHOLE_BOOK": "", "BOOK_REGISTER": "", "GITHUB_REPOSITORY": repository})


@pytest.fixture(scope="module")
def built(tiny_book):
    built = build(fork(tiny_book, book_leave_out=["dropped"], hide_solutions=True))
    assert built.status == 0, built.log
    return built


def test_references_lead_to_the_full_book(built):
    links = built.page("kept").select(f"main a[href^='{FULL}']")
    assert [(link.text, link["href"].removeprefix(FULL)) for link in links] == [
        ("“Dropped” (full book)", "book/dropped.html#ch-dropped"),
        ("“A <b> theorem” (full book)", "r/dropped-theorem/"),
        ("(dropped, full book)", "eq/eq-dropped/"),
        ("“Its exercise” (full book)", "book/dropped.html#ex-dropped"),
        ("“Dropped” (full book)", "book/dropped.html"),
        ("in other words", "book/dropped.html"),
        ("so", "book/dropped.html#ch-dropped"),
    ]


@pytest.mark.parametrize("address", ["book/dropped.html", "r/dropped-theorem/", "eq/eq-dropped/"])
def test_an_address_that_was_left_out_leads_there_too(built, address):
    file = built.html / (address + "index.html" * address.endswith("/"))
    assert f"url={FULL}{address}" in file.read_text()


def test_no_file_of_the_site_has_a_solution(built):
    assert len(built.page("kept").select(".exercise")) == 2
    assert json.loads((built.html / "notebooks/kept.ipynb").read_bytes())["cells"]
    files = [file for file in built.html.rglob("*") if file.is_file()]
    assert [file for file in files if b"SECRET" in file.read_bytes()] == []


def test_a_misspelled_chapter_is_named(tiny_book):
    built = build(fork(tiny_book, book_leave_out=["droped"]))
    assert built.status != 0
    assert "'droped'; it takes these: dropped, kept" in built.log


def test_a_book_cannot_be_its_own_full_book(tiny_book):
    built = build(fork(tiny_book, book_leave_out=["dropped"]), repository="original/book")
    assert built.status != 0
    assert "Set book_full_site" in built.log


def test_all_that_the_real_chapters_register_is_found_without_running_them():
    found = {
        (target.kind, name)
        for page in CHAPTERS
        for name, target in shorter._targets(page, (ROOT / f"{page}.md").read_text("utf-8"), FULL)
    }
    entries = register.read(ROOT / register.FILE)
    results = {key for key, entry in entries.items() if key[0] == "result" and not entry.reason}
    assert results <= found
