"""Freeze editions onto GitHub releases, and put them back into the site on every deploy."""


class PublishError(Exception):
    """Going on would lose or change something that has been published."""


class UnavailableError(PublishError):
    """A server did not answer, for a reason that may well pass."""

    def __init__(self, cause: object) -> None:
        super().__init__(f"{cause}. That is likely to pass: run the workflow again")
