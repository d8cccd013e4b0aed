"""Time one call and find its peak memory, in a child process that can be stopped."""

import multiprocessing
import time
import tracemalloc
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

CAP = 5  # seconds that one call may take
_REPEAT_FOR = 0.15  # seconds
_RERUN_UP_TO = 1  # seconds; a slower call is made only once, and its memory is not traced

Call = Callable[[], Any]
Objective = Callable[[Any], float]


@dataclass(frozen=True)
class Timed:
    """What a call returns if it runs another program, and so must time itself."""

    seconds: float
    value: Any


@dataclass(frozen=True)
class Measurement:
    """A call's best time, the most bytes that Python and NumPy held for it, and its objective."""

    seconds: float
    peak: int | None
    objective: float | None


def measure(call: Call, objective: Objective | None = None) -> Measurement | None:
    """Measure a call, or return None if it runs past the cap."""
    context = multiprocessing.get_context("fork")
    reader, writer = context.Pipe(duplex=False)
    child = context.Process(target=_report, args=(call, objective, writer))
    child.start()
    writer.close()
    try:
        if not reader.poll(CAP):
            return None
        reader.recv()  # The first call has ended.
        measurement: Measurement = reader.recv()
        return measurement
    finally:
        child.kill()
        child.join()


def _once(call: Call) -> tuple[float, Any]:
    start = time.perf_counter()
    value = call()
    return value.seconds if isinstance(value, Timed) else time.perf_counter() - start, value


def _report(call: Call, objective: Objective | None, writer: Connection) -> None:
    warnings.simplefilter("ignore")  # A peer that stops early shows it in its objective.
    best, value = _once(call)
    writer.send(None)
    peak = None
    if isinstance(value, Timed):
        value = value.value
    elif best < _RERUN_UP_TO:
        times = [_once(call)[0]]
        while sum(times) < _REPEAT_FOR:
            times.append(_once(call)[0])
        best = min(best, *times)
        tracemalloc.start()
        call()
        peak = tracemalloc.get_traced_memory()[1]
    writer.send(Measurement(best, peak, objective(value) if objective else None))
