"""The register's rules, and a book that is edited from one build to the next."""

import pytest

from bookbuild.citations import register

PRESENT = {("page", "book/a"): "book/a", ("result", "one"): "book/a"}
ONE = ":::{prf:theorem} One\n:label: one\nIt holds.\n\n$$ x $$ (ex)\n:::\n\n"
TWO = ":::{prf:theorem} Two\n:label: two\nSo does this.\n:::\n\n"
STILL = "# Still\n\nSee {prf:ref}`one` and {eq}`ex`.\n\n```{result-index}\n```\n"
STRICT = {"BOOK_REGISTER": ""}


@pytest.fixture
def problems(tmp_path, monkeypatch):
    def find(lines):
        found = []
        monkeypatch.delenv("BOOK_REGISTER", raising=False)
        monkeypatch.setattr(register, "_warn", lambda message, _: found.append(message))
        (path := tmp_path / "register.txt").write_text(f"# Note\r\n\r\n page  book/a \r\n{lines}")
        register.reconcile(path, PRESENT)
        return found

    return find


@pytest.mark.parametrize(
    "lines",
    [
        "",
        "page book/c moved to book/b\npage book/b moved to book/a",
        "result three moved to two\nresult two withdrawn: It was #2: wrong.",
        "edition v1/x withdrawn: It was no book.",
    ],
)
def test_a_sound_register(problems, lines):
    assert problems(f"result one\n{lines}") == []


@pytest.mark.parametrize(
    ("lines", "problem"),
    [
        ("", "lacks the line 'result one'"),
        ("result one withdrawn: No.", "never reuse a name"),
        ("result one\nresult one", "listed twice"),
        ("result one\nresult two", "'result two withdrawn: REASON'"),
        ("result one\nresult two withdrawn:", "cannot read"),
        ("result one\npage ../up moved to book/a", "cannot read"),
        ("result one\npage book/b moved to book/c", "leads to nothing"),
        ("result one\npage book/b moved to book/b", "leads to nothing"),
        ("result one\nedition v1", "only to withdraw it"),
    ],
)
def test_each_fault_gets_one_message(problems, lines, problem):
    [message] = problems(lines)
    assert problem in message


def test_numbers_and_links_follow_a_result_that_moves_between_builds(tiny_book):
    book = tiny_book({"a": "# A\n", "b": "# B\n" + ONE, "still": STILL})
    assert book.build().status == 0
    book.set_pages({"a": "# A\n" + TWO + ONE.replace("holds", "moved"), "b": "# B", "still": STILL})
    lines = (book.root / "register.txt").read_text()
    book.write("register.txt", lines + "result two\nedition v/0 withdrawn: A slip.\n")
    built = book.build(env=STRICT)
    assert built.status == 0, built.log

    page = built.page("still")
    assert [(link.text, link["href"]) for link in page.select("main p a")][:2] == [
        ("Theorem 1.2", "a.html#one"),
        ("(1.1)", "a.html#equation-ex"),
    ]
    assert "It moved." in page.select(".statement")[1].text
    assert "book/a.html#one" in (built.html / "r/one/index.html").read_text()
    assert "A slip." in (built.html / "v/v-0/index.html").read_text()


def test_the_build_fails_on_what_is_unnamed_unregistered_or_lost(tiny_book):
    unnamed = ":::{prf:definition}\nNo label.\n:::\n\n```{math}\n:label:\nx\n```\n\n"
    book = tiny_book({"a": "# A\n" + ONE + unnamed + TWO.replace("two", "Bad_Name")})
    book.write("register.txt", "page book/index\nresult lost\npage book/gone\n")
    for _ in range(2):
        built = book.build(env=STRICT)
        assert built.status != 0
        for problem in (
            "lacks the line 'page book/a'",
            "lacks the line 'result one'",
            "lacks the line 'equation ex'",
            "register.txt:2: WARNING: result lost is no longer in the book",
            "page book/gone is no longer in the book",
            "this result has no label",
            "this equation has no label",
            "this result has the label 'Bad_Name'",
        ):
            assert problem in built.log
        assert built.page("a").select("#one .cite")
