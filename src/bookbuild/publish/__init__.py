"""Freeze editions onto GitHub releases, and put them back into the site on every deploy."""


class PublishError(Exception):
    """Going on would lose or change something that has been published."""
