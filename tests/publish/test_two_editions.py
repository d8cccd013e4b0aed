"""Two editions and the current text, between which chapters and results move and go."""

import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pybtex.database
import pytest
from support.github import FakeGitHub, contents


def theorem(name, statement):
    return f":::{{prf:theorem}}\n:label: {name}\n{statement}\n:::\n\n"


# The number of the result that these refer to changes from one edition to the next.
STEADY = theorem("steady", "By {prf:ref}`kept`, $f(0.5) = 1$.")
MENDED = theorem("mended", "As {prf:ref}`kept` says, $f(0.5) = 1$.")


def run_publish(command, built, github, **env):
    return subprocess.run(
        [sys.executable, "-m", "bookbuild.publish", command, built.html],
        env={**os.environ, **github.env, **env},
        capture_output=True,
        text=True,
    )


@pytest.fixture(scope="module")
def history(tiny_book, tmp_path_factory, serve):
    frozen = tmp_path_factory.mktemp("frozen")
    with FakeGitHub() as github:

        def step(command, tag="", day=""):
            env = {"BOOK_RELEASE": tag, "BOOK_RELEASE_DATE": day, "BOOK_SITE": github.site}
            built = book.build(env=env)
            assert built.status == 0, built.log
            if tag:
                github.release(tag)
                shutil.copytree(built.html, frozen / tag)
            done = run_publish(command, built, github)
            assert done.returncode == 0, done.stderr
            return built

        def edit_register(line, fate):
            text = (book.root / "register.txt").read_text()
            book.write("register.txt", text.replace(f"{line}\n", f"{line} {fate}\n"))

        old = theorem("kept", "First.") + theorem("wrong", "No.") + STEADY + MENDED
        book = tiny_book({"old": "# Old\n" + old})
        step("freeze", "v1.0", "2026-01-02T23:30:00Z")

        new = theorem("added", "Yes.") + theorem("kept", "Second.") + STEADY
        book.set_pages({"new": "# New\n" + new + MENDED.replace("0.5", "0.6")})
        edit_register("page book/old", "moved to book/new")
        edit_register("result wrong", "withdrawn: It fails when n < 2 & <b>ties</b> occur.")
        step("freeze", "book/2", "2026-06-07")

        book.set_pages(
            {
                "start": "# Start\n" + theorem("added", "Yes."),
                "newest": "# Newest\n" + theorem("kept", "Third.") + STEADY + MENDED,
            }
        )
        edit_register("page book/new", "moved to book/newest")
        built = step("site")
        yield SimpleNamespace(github=github, built=built, frozen=frozen, site=serve(built.html))


@pytest.mark.parametrize(("tag", "folder"), [("v1.0", "v1.0"), ("book/2", "book-2")])
def test_an_edition_is_served_byte_for_byte(history, tag, folder):
    assert contents(history.built.html / "v" / folder) == contents(history.frozen / tag)


def test_a_citation_from_a_release_names_it_and_points_there(history):
    entries = (history.frozen / "v1.0/results.bib").read_text()
    assert "edition v1.0" in entries
    assert f"\\url{{{history.github.site}v/v1.0/r/kept/}}" in entries


def test_two_editions_of_a_result_have_keys_of_their_own(history):
    entries = "".join(
        (history.frozen / tag / "results.bib").read_text() for tag in ("v1.0", "book/2")
    )
    assert {"kept:v1.0", "kept:book-2"} < set(
        pybtex.database.parse_string(entries, "bibtex").entries
    )


def test_the_cite_control_leads_to_the_newest_edition_with_the_same_statement(history, visit):
    page = visit(f"{history.site}book/newest.html").page
    assert page.locator("#kept .cite-edition").count() == 0
    for name, place in [("steady", "v/book-2/book/new.html"), ("mended", "v/v1.0/book/old.html")]:
        page.goto(f"{history.site}book/newest.html")
        page.locator(f"#{name} .cite summary").click()
        page.locator(f"#{name} .cite-edition a").click()
        page.wait_for_url(f"{history.site}{place}#{name}")


@pytest.mark.parametrize(
    ("address", "place", "number", "words"),
    [
        ("v/v1.0/r/kept/", "v/v1.0/book/old.html", "1.1", "First."),
        ("v/book-2/r/kept/", "v/book-2/book/new.html", "1.2", "Second."),
        ("v/book-2/book/old.html#kept", "v/book-2/book/new.html", "1.2", "Second."),
        ("r/kept/", "book/newest.html", "2.1", "Third."),
        ("book/old.html#kept", "book/newest.html", "2.1", "Third."),
    ],
)
def test_each_address_leads_to_its_own_text(history, visit, address, place, number, words):
    tab = visit(history.site + address)
    tab.page.wait_for_url(f"{history.site}{place}#kept")
    text = tab.page.locator("#kept").inner_text()
    assert f"Theorem {number}" in text
    assert words in text
    assert tab.missing == tab.outside == []


@pytest.mark.parametrize("script", [True, False])
@pytest.mark.parametrize(
    ("link", "place"),
    [("#kept .cite-current", "book/newest.html#kept"), (".edition-banner a", "book/newest.html")],
)
def test_an_edition_leads_to_the_current_text(history, visit, link, place, script):
    page = visit(f"{history.site}v/v1.0/book/old.html", java_script_enabled=script).page
    page.locator(link).first.click()
    page.wait_for_url(history.site + place)
    assert "Third." in page.locator("#kept").inner_text()
    assert page.locator(".edition-banner").count() == 0


def test_a_withdrawn_result_gives_the_reason_and_the_way_to_old_editions(history, visit):
    page = visit(f"{history.site}v/v1.0/book/old.html").page
    page.locator("#wrong .cite-current").click()
    page.wait_for_url(f"{history.site}r/wrong/")
    assert "It fails when n < 2 & <b>ties</b> occur." in page.inner_text("main")

    page.get_by_role("link", name="list of editions").click()
    page.wait_for_url(f"{history.site}v/")
    listed = page.locator("main li").all_inner_texts()
    assert listed == ["Edition book/2, 2026-06-07", "Edition v1.0, 2026-01-02"]
    assert page.locator("nav a", has_text="Newest").count()  # the theme's list of chapters
    page.get_by_role("link", name="v1.0").click()
    page.wait_for_url(f"{history.site}v/v1.0/book/index.html")


def test_the_command_fails_with_the_cause(history):
    done = run_publish("site", history.built, history.github, GITHUB_REPOSITORY="no/such")
    assert done.returncode == 1
    assert done.stderr.startswith("Nothing was published: GitHub answered 404")
