"""What publishing does when releases and their archives are not as they should be."""

import io
import re
import stat
from zipfile import ZipFile, ZipInfo

import pytest
from support.github import RELEASES, REPOSITORY, FakeGitHub, contents

from bookbuild.citations.manifest import Manifest
from bookbuild.citations.markup import render
from bookbuild.publish import PublishError, archive
from bookbuild.publish import deploy as deploying
from bookbuild.publish.editions import assemble, freeze
from bookbuild.publish.github import GitHub


@pytest.fixture
def github():
    with FakeGitHub() as fake:
        yield fake


@pytest.fixture
def make_site(github, tmp_path_factory):
    def make(release="", pages=("a.html",), withdrawn=(), address=github.site):
        site = tmp_path_factory.mktemp("site")
        for page in pages:
            (site / page).write_text(f"words of {release}")
        Manifest("Book", address, release, "2026-01-02", [*pages], [*withdrawn]).write(site)
        return site

    return make


@pytest.fixture
def edition(make_site):
    return lambda tag, **options: archive.pack(make_site(tag, **options))


@pytest.fixture
def deploy(github, make_site):
    def run(**options):
        site = make_site(**options)
        assemble(site, GitHub(github.env))
        return sorted(folder.name for folder in (site / "v").iterdir() if folder.is_dir())

    return run


@pytest.fixture
def assert_refused(github, make_site, edition):
    """Check that a deploy fails, and adds not even the sound edition that is listed first."""
    github.release("sound", edition("sound"))

    def check(message):
        site = make_site()
        before = contents(site)
        with pytest.raises(PublishError, match=message):
            assemble(site, GitHub(github.env))
        assert contents(site) == before

    return check


def test_a_fork_with_no_releases_deploys(deploy):
    assert deploy() == []


def test_every_page_of_releases_is_served_with_prereleases_and_without_drafts(
    github, edition, deploy
):
    github.release("v3", draft=True)
    github.release("v2-rc.1", edition("v2-rc.1"), prerelease=True)
    github.release("v1+$(x)", edition("v1+$(x)"))
    assert deploy() == ["v1-x", "v2-rc.1"]


def test_a_retagged_release_keeps_its_address(github, edition, deploy):
    github.release("other", edition("v1"))
    assert deploy() == ["v1"]


def test_a_release_whose_archive_is_not_there_yet(github, assert_refused):
    github.release("v1")
    assert_refused("v1 cannot be served: it has no complete site.zip")


def test_a_download_that_is_gone(github, edition, assert_refused):
    github.release("v1", edition("v1"))
    github.files["/storage/1"] = 404
    assert_refused("v1 cannot be served: GitHub answered 404")


@pytest.mark.parametrize("status", [429, 500, 502])
@pytest.mark.parametrize("path", ["/storage/0", RELEASES, "/live/v/editions.json"])
def test_a_passing_failure_advises_running_again(github, assert_refused, path, status):
    github.files[path] = status
    assert_refused(rf"^(?!.*withdrawn).* answered {status}.*run the workflow again$")


def test_a_download_that_differs_from_the_upload(github, edition, assert_refused):
    github.release("v1", edition("v1"))
    github.files["/storage/1"] = edition("v1", pages=())
    assert_refused("not the file that was uploaded")


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:-30], lambda data: data[:40] + b"\0\0\0" + data[43:], lambda data: b""],
)
def test_a_corrupt_archive(github, edition, assert_refused, damage):
    github.release("v1", damage(edition("v1")))
    assert_refused("corrupt")


def test_an_archive_that_lacks_a_page(github, make_site, assert_refused):
    site = make_site("v1")
    (site / "a.html").unlink()
    github.release("v1", archive.pack(site))
    assert_refused("archive lacks a.html")


@pytest.mark.parametrize("name", ["../x", "/x", "a\\..\\..\\x", "C:x", "link"])
def test_an_archive_with_a_path_outside_the_site(github, edition, assert_refused, name):
    buffer, member = io.BytesIO(edition("v1")), ZipInfo(name)
    member.external_attr = (stat.S_IFLNK if name == "link" else stat.S_IFREG) << 16
    with ZipFile(buffer, "a") as zip_file:
        zip_file.writestr(member, "x")
    github.release("v1", buffer.getvalue())
    assert_refused("no file of a site")


def test_an_archive_that_is_too_large(assert_refused, monkeypatch):
    monkeypatch.setattr(archive, "LARGEST_SITE", 10)
    assert_refused("more than the 1 GB")


def test_two_editions_for_one_address(github, edition, assert_refused):
    github.release("copy", edition("sound"))
    assert_refused("two releases hold an edition for v/sound/")


def test_a_line_deleted_from_the_register(github, edition, assert_refused):
    github.release("v1", edition("v1", pages=("a.html", "lost.html")))
    assert_refused("v1 leads to lost.html, which the current text lacks")


def test_a_release_deleted_after_it_was_served(github, assert_refused):
    github.files["/live/v/editions.json"] = b'["sound", "v1"]'
    assert_refused("v1 cannot be served: it is on the live site but has no release")


@pytest.mark.parametrize("answer", [403, b"<html>"])
def test_a_live_site_that_cannot_say_what_it_serves(github, assert_refused, answer):
    github.files["/live/v/editions.json"] = answer
    assert_refused("cannot read the live site")


def test_withdrawn_editions_do_not_stop_a_deploy(github, deploy):
    github.release("v2")
    github.files["/live/v/editions.json"] = b'["v1"]'
    assert deploy(withdrawn=["v1", "v2"]) == []


def test_freezing_again_leaves_the_first_archive(github, make_site):
    release = github.release("v1")
    freeze(make_site("v1"), GitHub(github.env))
    first = dict(github.files)
    assert "already frozen" in freeze(make_site("v1", pages=("b.html",)), GitHub(github.env))
    assert github.files == first
    assert len(release["assets"]) == 1


@pytest.mark.parametrize(
    ("tag", "message"),
    [
        ("", "no edition"),
        ("draft", "no published release"),
        ("a/b", "would take the address of a-b"),
        ("broken", "broke off"),
    ],
)
def test_what_cannot_be_frozen(github, make_site, edition, tag, message):
    github.release("draft", draft=True)
    github.release("a-b", edition("a-b"))
    github.release("a/b")
    github.release("broken", b"")["assets"][0]["state"] = "starter"
    with pytest.raises(PublishError, match=message):
        freeze(make_site(tag), GitHub(github.env))


def test_an_edition_is_never_deployed_as_the_current_text(deploy):
    with pytest.raises(PublishError, match="not the current text"):
        deploy(release="v1")


def test_an_edition_is_not_frozen_at_an_http_address(github, make_site):
    release = github.release("v1")
    with pytest.raises(PublishError, match="Enforce HTTPS"):
        freeze(make_site("v1", address="http://book.example/"), GitHub(github.env))
    assert release["assets"] == []
    assert "is frozen" in freeze(
        make_site("v1", address="https://book.example/"), GitHub(github.env)
    )


def test_editions_of_one_day_are_listed_by_version(github, edition, make_site):
    tags = ["v1.10", "v1.9", "v1.0", "v1.0-rc10", "v1.0-rc2", "spring"]
    for tag in sorted(tags):
        github.release(tag, edition(tag))
    site = make_site()
    (site / "v").mkdir()
    (site / "v/index.html").write_text(render("edition_list", title="Editions"))
    assemble(site, GitHub(github.env))
    assert re.findall("Edition (.*)</a>", (site / "v/index.html").read_text()) == tags


def test_an_old_run_may_not_deploy_over_a_newer_one(github):
    github.files[f"/repos/{REPOSITORY}/git/ref/heads/main"] = b'{"object": {"sha": "new"}}'
    assert "newest" in deploying.require_newest(GitHub(github.env), "main", "new")
    with pytest.raises(PublishError, match="main is now at new"):
        deploying.require_newest(GitHub(github.env), "main", "old")


def test_a_deploy_is_confirmed_only_once_the_live_site_lists_its_editions(github, monkeypatch):
    answers = iter([b"[]", 503, b'["v1"]'])
    monkeypatch.setattr(
        deploying.time,
        "sleep",
        lambda _: github.files.update({"/live/v/editions.json": next(answers, b'["v1"]')}),
    )
    assert "v1" in deploying.confirm(github.site, ["v1"])
    with pytest.raises(PublishError, match="push a new one"):
        deploying.confirm(github.site, ["v1", "v2"])
