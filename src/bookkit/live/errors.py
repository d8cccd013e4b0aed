"""Tracebacks that show only the reader's own lines."""

import traceback


def own_traceback(error: BaseException, filename: str) -> str:
    """Return the error's traceback, without the frames that lie outside one file."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if frame.filename == filename]
    return "".join(report.format(chain=False)).rstrip()
