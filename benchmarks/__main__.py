"""Run the chosen jobs, and print their tables as Markdown, and then a range for each."""

import argparse
import importlib
import os
import pkgutil
import platform
import re
from importlib.metadata import version
from pathlib import Path

from threadpoolctl import threadpool_info, threadpool_limits

from benchmarks import jobs
from benchmarks.tables import Comparison, ranges

PACKAGES = ("numpy", "scipy", "pandas", "scikit-learn", "statsmodels")
ON_REQUEST = ("coverage",)  # a long simulation, which times nothing


def machine() -> str:
    """Describe the hardware and the software, on Linux."""
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    kernels = {pool["architecture"] for pool in threadpool_info() if "architecture" in pool}
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GiB. "
        f"BLAS on one thread, with its {' and '.join(sorted(kernels))} kernels. "
        f"Python {platform.python_version()}, "
        f"{', '.join(f'{name} {version(name)}' for name in PACKAGES)}."
    )


def main() -> None:
    known = [module.name for module in pkgutil.iter_modules(jobs.__path__)]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    default = f"all but {', '.join(ON_REQUEST)}"
    parser.add_argument("job", nargs="*", help=f"any of {', '.join(known)} (default: {default})")
    chosen = parser.parse_args().job or [name for name in known if name not in ON_REQUEST]
    if unknown := sorted(set(chosen) - set(known)):
        parser.error(f"there is no job {unknown[0]!r}; choose from {', '.join(known)}")
    importlib.import_module("scipy.linalg")  # Load both copies of BLAS, so that both are limited.
    modules = [importlib.import_module(f"{jobs.__name__}.{name}") for name in chosen]
    comparisons = []
    with threadpool_limits(1):
        print(machine(), end="\n\n", flush=True)
        for module in modules:
            for result in module.run():
                print(result, end="\n\n", flush=True)
                if isinstance(result, Comparison):
                    comparisons.append(result)
    if comparisons:
        print(ranges(comparisons))


if __name__ == "__main__":
    main()
