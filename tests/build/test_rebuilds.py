"""One book, edited and rebuilt: what runs again, and that nothing stale stays on a page."""

import re
import shutil
from types import SimpleNamespace

import pytest

SHOUTING_PART = """
def setup(app):
    app.connect("source-read", lambda app, name, text: text.append(text.pop() + "\\n{word}\\n"))
"""
CODE = """\
# Code

```{code-cell}
:tags: [remove-cell]
import os
import helper
x = 1
```

First {eval}`x`, noted[^note].

[^note]: Note {eval}`x`.

```{code-cell}
x = 2
print("helper", helper.VALUE)
print(set("abcdefgh"))
```
:::{prf:definition} Title {eval}`x + 10`
:label: a-definition
Inside {eval}`x`.

$$
\\hat\\theta = \\bar y
$$ (an-equation)
:::
```{code-cell}
x = 3
```
Last {eval}`x`, and as typed `` {eval}`missing` ``.

| Column |
|---|
| Table {eval}`x * 2` |
"""
DATA = """\
# Data

```{code-cell}
from pathlib import Path
print("data", Path("../docs/value.md").read_text())
```
"""
LINKS = "# Links\n\nSee {prf:ref}`a-definition`, {eq}`an-equation` and {ref}`a-label`.\n"
PAGES = {"code": CODE, "data": DATA, "links": LINKS, "target": "(a-label)=\n# Target\n"}


def snapshot(book):
    """Build, and keep what later builds will overwrite."""
    built = book.build(env={"PYTHONPATH": str(book.root / "src")})
    files = {
        file.relative_to(built.html).as_posix(): file.read_bytes()
        for file in built.html.rglob("*")
        if file.is_file()
    }
    return SimpleNamespace(
        status=built.status,
        log=built.log,
        ran=set(re.findall(r"^running book/(\w+)\.md$", built.log, re.M)),
        files=files,
        text={page.stem: built.page(page.stem).get_text() for page in book.root.glob("book/*.md")},
    )


@pytest.fixture(scope="module")
def history(tiny_book):
    book = tiny_book(PAGES)
    book.write("src/helper.py", "VALUE = 'one'")
    book.write("src/a_part.py", SHOUTING_PART.format(word="Before."))
    book.write("docs/value.md", "first")
    config = (book.root / "_config.yml").read_text()
    book.write("_config.yml", config.replace("- bookbuild", "- bookbuild\n      - a_part"))
    first = snapshot(book)
    assert first.status == 0, first.log

    shutil.rmtree(book.root / "_build")
    again = snapshot(book)

    pages = PAGES | {
        "code": CODE.replace("# Code\n", "# Code\n\nA new sentence.\n"),
        "data": DATA.replace('"data"', '"read"'),
    }
    del pages["target"]
    book.set_pages(pages)
    edited = snapshot(book)

    book.write("src/helper.py", "VALUE = 'two'")
    book.write("src/a_part.py", SHOUTING_PART.format(word="Afterward."))
    new_source = snapshot(book)

    book.write("docs/value.md", "later")
    return SimpleNamespace(
        first=first, again=again, edited=edited, new_source=new_source, new_data=snapshot(book)
    )


@pytest.mark.parametrize("build", ["first", "edited"])
def test_an_expression_has_the_value_of_its_place_on_the_page(history, build):
    text = getattr(history, build).text["code"]
    for expected in ("First 1", "Note 1", "Title 12", "Inside 2", "Last 3", "Table 6"):
        assert expected in text


def test_two_cold_builds_give_the_same_pages(history):
    assert history.first.ran == history.again.ran == {"code", "data"}
    assert history.first.files.keys() == history.again.files.keys()
    assert [n for n, data in history.first.files.items() if data != history.again.files[n]] == []


def test_only_the_chapter_whose_code_changed_runs_again(history):
    assert history.edited.ran == {"data"}
    assert "read first" in history.edited.text["data"]
    assert "A new sentence." in history.edited.text["code"]
    assert "helper one" in history.edited.text["code"]


def test_a_reference_to_what_another_page_dropped_fails_every_build(history):
    for build in (history.edited, history.new_source):
        assert build.status != 0
        assert "links.md:3: WARNING: undefined label: 'a-label'" in build.log


def test_a_removed_chapter_leaves_nothing_behind(history):
    assert "book/target.html" in history.first.files
    assert [name for name in history.edited.files if "target" in name] == []


def test_a_change_in_the_source_reaches_the_page(history):
    assert "helper two" in history.new_source.text["code"]


def test_a_change_in_an_extension_reaches_a_page_that_was_not_edited(history):
    assert "Before." in history.edited.text["links"]
    assert "Afterward." in history.new_source.text["links"]


def test_a_change_in_a_data_file_reaches_the_page(history):
    assert "read first" in history.new_source.text["data"]
    assert "read later" in history.new_data.text["data"]
    assert history.new_data.ran == {"data"}
