"""CITATION.cff, and the edition that a citation names."""

import subprocess
import sys

import pytest
import yaml
from sphinx.errors import ConfigError
from support import ROOT
from support.history import commit_all

from bookbuild.citations.citation import Citation
from bookbuild.citations.edition import Edition, find_edition, folder_of
from bookbuild.citations.work import Author, Work, read_work

CFF = "title: T\nauthors: [{name: A}]\n"


def test_citation_cff_validates_against_its_schema():
    schema = ("--builtin-schema", "vendor.citation-file-format", "--default-filetype", "yaml")
    command = [sys.executable, "-m", "check_jsonschema", *schema, ROOT / "CITATION.cff"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_github_can_cite_the_book_with_a_year_and_an_address():
    book = yaml.safe_load((ROOT / "CITATION.cff").read_text(encoding="utf-8"))["preferred-citation"]
    config = yaml.safe_load((ROOT / "_config.yml").read_text(encoding="utf-8"))
    assert book["year"] >= 2027
    unset = "YOUR-REPOSITORY"
    assert (unset in book["url"]) <= (unset in config["repository"]["url"]), (
        "Set url in CITATION.cff."
    )


@pytest.mark.parametrize(
    "addition",
    [
        "doi: 10.1234/a",
        "identifiers: [{type: url, value: x}, {type: doi, value: 10.1234/a}]",
        "doi: 10.1234/software\npreferred-citation: {doi: 10.1234/a}",
    ],
)
def test_a_doi_is_found_wherever_the_format_allows_it(tmp_path, addition):
    (path := tmp_path / "CITATION.cff").write_text(CFF + addition)
    assert read_work(path) == Work("T", (Author("A"),), "10.1234/a")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "needs a title"),
        ("title: [", "cannot be read"),
        ("title: T\nauthors: []", "needs authors"),
        (CFF + "doi: https://doi.org/10.1234/a", "from 10. on"),
    ],
)
def test_bad_metadata_is_refused_with_the_cause(tmp_path, text, cause):
    (path := tmp_path / "CITATION.cff").write_text(text)
    with pytest.raises(ConfigError, match=cause):
        read_work(path)


def test_an_edition_is_a_release_or_a_commit_or_says_that_it_is_neither(tmp_path):
    (page := tmp_path / "page").write_text("one")
    assert str(find_edition(tmp_path, {})) == "unversioned copy"

    commit = commit_all(tmp_path, "2026-03-04")[:10]
    (download := tmp_path / "download").mkdir()
    assert str(find_edition(download, {})) == "unversioned copy"
    assert str(find_edition(tmp_path, {})) == f"commit {commit}, 2026-03-04"

    release = {"BOOK_RELEASE": "v1", "BOOK_RELEASE_DATE": "2026-05-06T07:08:09Z"}
    assert str(find_edition(tmp_path, release)) == "edition v1, 2026-05-06"
    with pytest.raises(ConfigError, match="BOOK_RELEASE_DATE"):
        find_edition(tmp_path, {"BOOK_RELEASE": "v1"})

    page.write_text("two")
    assert str(find_edition(tmp_path, {})).endswith("with unpublished changes, 2026-03-04")


def test_a_copy_with_no_history_invents_no_date():
    citation = Citation(Work("T", (Author("A"),)), Edition(), "https://example.org/")
    assert citation.reference == "A (n.d.). T, unversioned copy. https://example.org/"
    assert "year" not in citation.bibtex


def test_the_oddest_tags_get_folders_of_their_own():
    folders = {folder_of(tag) for tag in ("..", "第一版", "第二版", "index.html", "editions.json")}
    assert len(folders) == 5
    assert all(folder.isascii() and folder.isalnum() for folder in folders)
