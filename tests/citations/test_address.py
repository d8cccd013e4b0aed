import pytest
from sphinx.errors import ConfigError

from bookbuild.address import Address, locate

URL = "https://github.com/Some-One/My.Book"


@pytest.mark.parametrize("url", [URL, f"{URL}/", f"{URL}.git"])
def test_the_site_follows_from_the_repository(url):
    assert locate(url, "main", {}) == Address(URL, "https://some-one.github.io/My.Book/", "main")


@pytest.mark.parametrize(
    ("environ", "site"),
    [
        ({"GITHUB_REPOSITORY": "Fork/Notes"}, "https://fork.github.io/Notes/"),
        ({"GITHUB_REPOSITORY": "Fork/fork.GitHub.io"}, "https://fork.github.io/"),
        ({"GITHUB_REPOSITORY": "Fork/x.github.io"}, "https://fork.github.io/x.github.io/"),
        ({"BOOK_SITE": "https://example.org/book"}, "https://example.org/book/"),
        ({"GITHUB_REPOSITORY": "", "BOOK_SITE": ""}, "https://some-one.github.io/My.Book/"),
    ],
)
def test_the_environment_overrides_the_setting(environ, site):
    assert locate(URL, "main", environ).site == site


def test_a_release_is_the_ref():
    assert locate(URL, "main", {"BOOK_RELEASE": "v1"}).ref == "v1"


@pytest.mark.parametrize(
    ("url", "environ", "cause"),
    [
        ("github.com/a/b", {}, "repository.url"),
        (URL, {"GITHUB_REPOSITORY": "no-owner"}, "GITHUB_REPOSITORY"),
        (URL, {"BOOK_SITE": "example.org"}, "BOOK_SITE"),
    ],
)
def test_a_bad_address_is_named(url, environ, cause):
    with pytest.raises(ConfigError, match=cause):
        locate(url, "main", environ)
