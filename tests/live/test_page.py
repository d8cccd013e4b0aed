"""A small book's live cells and exercises, used as a reader uses them.

Python takes seconds to start, so the tests that only run code share one tab.
"""

import json
import re
import shutil

import pytest
import yaml
from playwright.sync_api import expect
from support import ROOT
from support.browser import caching_pages, open_tab, transfers
from support.server import SUB_PATH

CHAPTER = '''
# Sample

```{code-cell} python
:tags: [remove-cell]

import numpy as np
from bookkit import choice, chosen_csv, coding, draw, right, wrong
from estimation import average_loss, fit_constant

y = np.array([1.0, 2, 6])
```

```{code-cell} python
fit = fit_constant(y)
print("the best constant is", fit.theta)
```

```{code-cell} python
table = chosen_csv(otherwise={"tip": y})
draw(points=(table["tip"], 0), xlabel="<b>tip</b>")
print(fit_constant(table["tip"]).theta)
```

```{exercise-start} The MSE
:label: ex-mse
```

```{code-cell} python
:tags: [remove-input]

def mse(theta, y):
    """Return the MSE."""
    return np.mean((y - theta) ** 2)

coding(
    mse, cases=[(3, [1, 2, 6]), (2, [2, 2]), (0, [4])], expected=average_loss,
    hints=["Subtract.", "Square."], mistakes={"That is a <b>sum</b>.": ("mean", "sum")},
)
```

```{exercise-end}
```

:::{solution} ex-mse
:class: dropdown

No loop is needed.
:::

```{code-cell} python
mse(0, y)
```

```{exercise-start} Even
:label: ex-even
```

```{code-cell} python
:tags: [remove-input]

choice(wrong("Three", "Odd."), right("Four", "Even."))
```

```{exercise-end}
```
'''
PAGES = {"sample": CHAPTER, "other": "# Other\n\n```{code-cell} python\n6 * 7\n```\n"}
SOLVED = "def mse(t, y):\n    return sum((y - t) ** 2) / len(y)"
PREFIX = f"book-work {SUB_PATH} "
PATIENCE = 60_000


class Block:
    """A live cell or an exercise."""

    def __init__(self, page, place):
        self.box = page.locator(".live").nth(place)
        self.field = self.box.get_by_role("textbox")
        self.status = self.box.get_by_role("status")
        self.output = self.box.locator(".live-output")

    def press(self, name):
        self.box.get_by_role("button", name=name, exact=True).click()

    def start(self, code=None):
        if code is not None:
            self.field.fill(code)
        self.box.locator(".live-run").click()

    def run(self, code=None):
        self.start(code)
        return self.result()

    def result(self):
        expect(self.box.get_by_role("button", name="Stop")).to_be_hidden(timeout=PATIENCE)
        return self.output.inner_text().strip()


def blocks(page):
    return [Block(page, place) for place in range(3)]


def store(page, name, record):
    page.evaluate("([k, v]) => localStorage.setItem(k, v)", [name, json.dumps(record)])


@pytest.fixture(scope="module")
def book(tiny_book):
    return tiny_book(PAGES)


@pytest.fixture(scope="module")
def folder(book, tmp_path_factory):
    built = book.build()
    assert built.status == 0, built.log
    return shutil.copytree(built.html, tmp_path_factory.mktemp("site") / "html")


@pytest.fixture(scope="module")
def address(folder, serve):
    return serve(folder) + "book/sample.html"


@pytest.fixture(scope="module")
def page(browser, address):
    with open_tab(browser, address) as tab:
        tab.page.goto(address)
        yield tab.page
        assert tab.outside + tab.errors == []


def test_a_cell_runs_alone_and_can_be_reset(page):
    cell, *_ = blocks(page)
    assert cell.run() == "the best constant is 3.0"
    assert cell.run("y.max()") == "np.float64(6.0)"
    expect(cell.box.locator(".cell_output")).to_be_hidden()
    cell.press("Reset")
    expect(cell.field).to_contain_text("fit_constant(y)")
    expect(cell.box.locator(".cell_output")).to_have_text("the best constant is 3.0")
    cell.press("Undo reset")
    expect(cell.field).to_have_text("y.max()")


def test_output_is_text(page):
    cell, drawing, exercise = blocks(page)
    assert cell.run("print('<b>bold</b>')") == "<b>bold</b>"
    assert "<b>tip</b>" in drawing.run()
    assert "That is a <b>sum</b>." in exercise.run(SOLVED.removesuffix(" / len(y)"))
    assert page.locator(".live b").count() == 0


def test_a_huge_array_is_an_error_and_no_more(page):
    cell, *_ = blocks(page)
    assert "MemoryError" in cell.run("np.ones((10_000, 10_000))")
    assert cell.run("1 + 1") == "2"


def test_her_own_file_is_fitted_and_sent_nowhere(page):
    _, cell, _ = blocks(page)
    cell.run()
    requests = []
    page.context.on("request", requests.append)
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": b"day,tip\nSun,10\nMon,15\n"}
    cell.box.get_by_label("Your own CSV file").set_input_files(file)
    expect(cell.output).to_contain_text("12.5")
    assert requests == []


def test_the_keyboard_edits_runs_and_leaves(page):
    cell, *_ = blocks(page)
    cell.field.fill("")
    page.keyboard.type("if y.size:\nprint(“a”, 4 / 2)")
    page.keyboard.press("Shift+Enter")
    assert cell.result() == "a 2.0"
    page.keyboard.press("Tab")
    expect(cell.box.locator("button:focus")).to_have_count(1)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_editors_and_verdicts_are_accessible(page, theme):
    page.emulate_media(color_scheme=theme)
    blocks(page)[2].run("def mse(t, y):\n    return 'one' / 2  # wrong")
    page.add_script_tag(path=ROOT / "node_modules/axe-core/axe.min.js")
    assert page.evaluate("axe.run('main').then(found => found.violations)") == []


def test_print_has_the_code_and_no_controls(page):
    *_, exercise = blocks(page)
    exercise.field.fill("# mine")
    page.emulate_media(media="print")
    printed = page.locator("#ex-mse").inner_text()
    page.emulate_media(media="screen")
    assert "# mine" in printed
    assert "Hint 2" in printed
    assert "Run" not in printed


def test_print_has_no_verdict_on_an_answer_that_it_leaves_out(visit, address):
    page = visit(address).page
    page.get_by_label("Four").check()
    page.get_by_role("button", name="Check", exact=True).click()
    reply = page.locator(".question-reply")
    expect(reply).to_be_visible()
    page.emulate_media(media="print")
    expect(reply).to_be_hidden()


def test_an_endless_flood_is_stopped_even_with_no_connection(page):
    cell, _, exercise = blocks(page)
    cell.start("while True: print('again')")
    expect(cell.output).to_contain_text("Only the first", timeout=PATIENCE)
    exercise.start()
    expect(exercise.status).to_contain_text("Waiting")
    page.context.set_offline(True)
    cell.press("Stop")
    expect(cell.field).to_have_text("while True: print('again')")
    assert exercise.run(SOLVED).startswith("Right.")
    page.context.set_offline(False)
    expect(page.locator("#book-contents .progress")).to_have_text("1/2")


def test_python_is_fetched_on_request_after_a_failure_and_once(visit, address, folder):
    page = visit(address).page
    assert not [name for name in transfers(page) if re.search("python|editor", name)]
    cell, *_ = blocks(page)
    page.context.route("**/packages.tar*", lambda route: route.fulfill(body="Log in"), times=1)
    cell.run()
    expect(cell.status).to_contain_text("could not be downloaded")
    page.evaluate("""() => new MutationObserver(([{ target }]) => window.shown ||= target.value)
        .observe(document.querySelector("progress"), { attributeFilter: ["value"] })""")
    assert cell.run() == "the best constant is 3.0"
    assert page.evaluate("window.shown") > 0
    page.context.route("**/*.bin", lambda route: route.abort())
    page.goto(address.replace("sample", "other"))
    assert Block(page, 0).run() == "42"
    files = [*folder.glob("_static/python/*"), folder / "_static/editor.js"]
    assert sum(file.stat().st_size for file in files) < 13e6


def test_it_all_works_without_storage_or_the_editor(browser, address):
    with open_tab(browser, address) as tab:
        tab.page.add_init_script("""for (const name of ["localStorage", "sessionStorage"])
            Object.defineProperty(window, name, { get() { throw new DOMException("denied") } })""")
        tab.page.route("**/editor.js", lambda route: route.fulfill(status=404))
        tab.page.route(
            "**/worker.js",
            lambda route: route.fulfill(
                body=f"delete WorkerGlobalScope.prototype.caches;{route.fetch().text()}"
            ),
        )
        tab.page.goto(address)
        *_, exercise = blocks(tab.page)
        exercise.field.fill(SOLVED)
        expect(exercise.status).to_contain_text("not saving")
        assert exercise.run().startswith("Right.")
        assert [error for error in tab.errors if "404" not in error] == []


def test_work_survives_a_reload_shows_in_another_tab_and_is_cleared(visit, address):
    page = visit(address).page
    second = page.context.new_page()
    second.goto(address)
    store(page, "book-work /another-book/ ex-mse", {"format": 1, "code": "theirs"})
    cell, _, exercise = blocks(page)
    cell.field.fill("# edited")
    exercise.field.fill("# begun")
    page.get_by_label("Four").check()
    page.get_by_role("button", name="Check", exact=True).click()
    page.reload()
    for tab in (page, second):
        expect(Block(tab, 0).field).to_have_text("# edited")
        expect(Block(tab, 2).field).to_have_text("# begun")
        expect(tab.locator(".question-reply")).to_contain_text("Right.")
        expect(tab.locator("#book-contents .progress")).to_have_text("1/2")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Clear my work").click()
    for tab in (page, second):
        expect(Block(tab, 2).field).to_contain_text("return ...")
        expect(tab.get_by_label("Four")).not_to_be_checked()
        expect(tab.locator(".progress")).to_have_count(0)
    assert page.evaluate("Object.keys(localStorage)") == ["book-work /another-book/ ex-mse"]


def test_back_shows_what_was_cleared_meanwhile(browser, address):
    with caching_pages(browser) as caching, open_tab(caching, address) as tab:
        page = tab.page
        page.goto(address)
        Block(page, 2).field.fill("# begun")
        page.evaluate("""addEventListener("pageshow", () => setTimeout(() => console.log(
            "back:", document.querySelector(".coding pre").textContent)))""")
        page.goto(address.replace("sample", "other"))
        page.evaluate("localStorage.clear()")
        with page.expect_console_message(lambda message: "back:" in message.text) as heard:
            page.evaluate("history.back()")
        assert "return ..." in heard.value.text


def test_format_1_opens_and_follows_a_reworded_cell(visit, address):
    page = visit(address).page
    original = 'fit = fit_constant(y)\nprint("best constant:", fit.theta)'
    store(page, f"{PREFIX}book/sample 1f", {"format": 1, "code": "# kept", "original": original})
    store(page, f"{PREFIX}ex-mse", {"format": 1, "code": SOLVED, "original": "", "done": True})
    store(page, f"{PREFIX}ex-even", {"format": 1, "answer": {"version": 0, "answer": "a"}})
    page.reload()
    cell, drawing, exercise = blocks(page)
    expect(cell.field).to_have_text("# kept")
    expect(drawing.field).to_contain_text("chosen_csv")
    expect(exercise.status).to_contain_text("solved")
    expect(page.locator(".question-reply")).to_contain_text("Odd.")


def test_a_later_format_is_left_alone_and_junk_is_ignored(visit, address):
    tab = visit(address)
    store(tab.page, f"{PREFIX}ex-mse", {"format": 2, "code": ["later"]})
    tab.page.evaluate("key => localStorage.setItem(key, '{')", f"{PREFIX}book/sample 0")
    tab.page.reload()
    Block(tab.page, 2).field.fill("# now")
    assert "later" in tab.page.evaluate("key => localStorage.getItem(key)", f"{PREFIX}ex-mse")
    assert tab.errors == []


def test_hints_come_in_turn(visit, address):
    page = visit(address).page
    expect(page.get_by_text("Hint 2")).to_be_hidden()
    page.get_by_text("Hint 1").click()
    expect(page.get_by_text("Hint 2")).to_be_visible()


def test_without_scripts_an_exercise_is_an_ordinary_one(visit, address):
    page = visit(address, java_script_enabled=False).page
    exercise = page.locator("#ex-mse")
    assert re.search(r"return \.\.\.\s+Hint 1\s+Hint 2$", exercise.inner_text())
    assert exercise.locator("button").count() == 0
    assert "np.mean((y - theta) ** 2)" in page.locator("#ex-mse-solution").text_content()


def test_a_frozen_edition_has_no_python_and_leads_to_the_current_text(book, folder, address, visit):
    built = book.build(env={"BOOK_RELEASE": "v2", "BOOK_RELEASE_DATE": "2027-01-31"})
    assert built.status == 0, built.log
    assert not [*built.html.glob("_static/python"), *built.html.glob("_static/editor.js")]
    shutil.copytree(built.html, folder / "v/v2")
    page = visit(address.replace("book/sample", "v/v2/book/sample")).page
    assert page.get_by_role("button", name="Run").count() == 0
    page.get_by_label("Four").check()
    page.get_by_role("button", name="Check").click()
    page.locator("#ex-mse").get_by_role("link", name="the current text").click()
    expect(page).to_have_url(f"{address}#ex-mse")
    expect(page.get_by_label("Four")).to_be_checked()


def test_a_rebuild_needs_no_index_and_can_keep_solutions_out_of_the_page(book, folder):
    solution = "np.mean((y - theta) ** 2)"
    assert solution in (folder / "book/sample.html").read_text(encoding="utf-8")
    settings = yaml.safe_load((book.root / "_config.yml").read_bytes())
    settings["sphinx"]["config"]["hide_solutions"] = True
    book.write("hiding.yml", yaml.safe_dump(settings))
    built = book.build("--config", "hiding.yml", env={"WHOLE_BOOK": "", "PIP_NO_INDEX": "1"})
    assert built.status == 0, built.log
    page = built.page("sample")
    assert len(page.select(".live")) == 3
    assert solution not in str(page) + page.text
