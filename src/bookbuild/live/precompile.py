"""Compiles the modules that the page imports as it starts, which saves it most of that time.

Bytecode is particular to a version of Python, so Pyodide runs this file, in a folder that has the
unpacked packages in `packages`. It leaves the standard library there as `python_stdlib.zip`.
"""

import importlib
import py_compile
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

FIRST_IMPORTS = ("numpy.random", "numpy.ma", "numpy.typing", "narwhals", "importlib.resources")
FROM_THE_LIBRARY = ("csv", "dataclasses", "fractions", "html", "json", "statistics", "tarfile")


def _compile(source: Path) -> str:
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    return str(py_compile.compile(str(source), None, source.name, True, 0, unchecked))


def main() -> None:
    """Add bytecode to the packages, and put it in place of source in the standard library."""
    packages = Path("packages").resolve()
    sys.path.append(str(packages))
    for name in (*FIRST_IMPORTS, *FROM_THE_LIBRARY):
        importlib.import_module(name)
    used = {Path(getattr(module, "__file__", None) or "") for module in sys.modules.values()}
    for file in used:
        if file.suffix == ".py" and file.is_relative_to(packages):
            _compile(file)
    library = next(Path(entry) for entry in sys.path if entry.endswith(".zip"))
    with (
        zipfile.ZipFile(library) as old,
        zipfile.ZipFile("python_stdlib.zip", "w") as new,
        TemporaryDirectory() as scratch,
    ):
        for name in old.namelist():
            if library / name in used:
                compiled = _compile(Path(old.extract(name, scratch)))
                new.writestr(zipfile.ZipInfo(f"{name}c"), Path(compiled).read_bytes())
            else:
                new.writestr(zipfile.ZipInfo(name), old.read(name))


if __name__ == "__main__":
    main()
