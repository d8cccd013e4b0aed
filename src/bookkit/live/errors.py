"""Tracebacks that show only the reader's own lines."""

import traceback

KEPT = 2000  # characters at each end of a long one


def own_traceback(error: BaseException, filename: str) -> str:
    """Return the error's traceback, without the frames that lie outside one file."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if frame.filename == filename]
    text = "".join(report.format(chain=False)).rstrip()
    return text if len(text) <= 2 * KEPT else f"{text[:KEPT]}\n…\n{text[-KEPT:]}"
