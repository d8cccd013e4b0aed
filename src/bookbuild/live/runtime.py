"""Packs the Python that runs in the page: Pyodide, numpy, narwhals and the book's own packages.

Each file is gzipped, so that its size does not depend on the server, and is named by its hash, so
that a browser can keep it for as long as it is current. The worker is given their list.
"""

import gzip
import hashlib
import io
import json
import shutil
import subprocess
import sys
import tarfile
import tomllib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from importlib import metadata
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from sphinx.errors import ExtensionError

from bookbuild.checkout import NODE_MODULES, SOURCE
from bookbuild.live.bundles import bundle, node

PYODIDE = NODE_MODULES / "pyodide"
CACHE = NODE_MODULES / ".cache" / "bookbuild"
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
PRECOMPILE = Path(__file__).with_name("precompile.py")
IN_PYODIDE = """
require("pyodide").loadPyodide({ env: { PYTHONHASHSEED: "0" } }).then((pyodide) => {
  const [folder, code] = input;
  pyodide.mountNodeFS("/scratch", folder);
  pyodide.FS.chdir("/scratch");
  pyodide.runPython(code);
})
"""
UNUSED_FOLDERS = {"tests", "f2py", "include", "_examples"}
UNUSED_SUFFIXES = {".pyi", ".pxd", ".a"}

# In place of bookkit's own first file, which imports what the page lacks.
BOOKKIT = b"from bookkit.live.files import chosen_csv\nfrom bookkit.live.sketch import draw\n"
NOTICE = """\
These files are gzipped copies of Pyodide (MPL 2.0; source at https://github.com/pyodide/pyodide),
which holds Python (PSF license), and of NumPy and Narwhals, whose licenses are in packages.tar.
"""


def write(folder: Path) -> None:
    """Write the runtime into a folder of the site."""
    shutil.copytree(_third_party(), folder, dirs_exist_ok=True)
    _pack("book.tar", _tar(_own_files()), folder)
    files = {
        file.name.rsplit(".", 2)[0]: {"name": file.name, "size": file.stat().st_size}
        for file in sorted(folder.glob("*.bin"))
    }
    bundle(["worker.js"], folder, format="esm", define={"FILES": json.dumps(files)})
    (folder / "NOTICE.txt").write_text(NOTICE, encoding="utf-8")


def _own_files() -> dict[str, bytes]:
    paths = [*SOURCE.glob("estimation/**/*"), *SOURCE.glob("bookkit/**/*.py")]
    files = _contents((path for path in paths if "__pycache__" not in path.parts), SOURCE)
    return files | {"bookkit/__init__.py": BOOKKIT}


def _contents(paths: Iterable[Path], root: Path) -> dict[str, bytes]:
    return {p.relative_to(root).as_posix(): p.read_bytes() for p in paths if p.is_file()}


def _third_party() -> Path:
    """Return a folder with Pyodide and the packages, which is made once for their versions."""
    platform = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    wheel = _locked_numpy(platform["python"], platform["abi_version"])
    recipe = [file.read_bytes() for file in (PYODIDE / "package.json", Path(__file__), PRECOMPILE)]
    versions = wheel["hash"] + metadata.version("narwhals")
    folder = CACHE / _digest(b"".join([versions.encode(), *recipe]))
    if folder.exists():
        return folder
    CACHE.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=CACHE) as name:
        scratch = Path(name)
        packages, made = scratch / "packages", scratch / "made"
        shutil.unpack_archive(_download(wheel, scratch), packages, "zip")
        # Narwhals is pure Python, so the copy that is installed will do.
        for file in metadata.files("narwhals") or ():
            if file.suffix == ".py" or "LICENSE" in file.name:
                (packages / file).parent.mkdir(parents=True, exist_ok=True)
                (packages / file).write_bytes(file.read_binary())
        node(IN_PYODIDE, [str(scratch), PRECOMPILE.read_text(encoding="utf-8")])
        made.mkdir()
        for path in [*(PYODIDE / name for name in PYODIDE_FILES), scratch / "python_stdlib.zip"]:
            _pack(path.name, path.read_bytes(), made)
        _pack("packages.tar", _tar(_contents(packages.rglob("*"), packages)), made)
        # Without its list of packages, which Pyodide would fetch from another host.
        _pack("lock.json", json.dumps({"info": platform, "packages": {}}).encode(), made)
        with suppress(OSError):  # Another build was quicker.
            made.rename(folder)
    return folder


def _locked_numpy(python: str, abi: str) -> dict[str, str]:
    tag = "cp" + "".join(python.split(".")[:2])
    ending = f"-{tag}-{tag}-pyemscripten_{abi}_wasm32.whl"
    lock = tomllib.loads((SOURCE.parent / "uv.lock").read_text(encoding="utf-8"))
    for package in lock["package"]:
        for wheel in package["wheels"] if package["name"] == "numpy" else ():
            if wheel["url"].endswith(ending):
                return {"name": wheel["url"].rpartition("/")[2], "hash": wheel["hash"]}
    raise ExtensionError(f"uv.lock has no numpy*{ending}, which this version of Pyodide needs")


def _download(wheel: Mapping[str, str], scratch: Path) -> Path:
    """Fetch a wheel with pip, which checks its hash and knows the user's index and proxy."""
    if not (CACHE / wheel["name"]).exists():
        name, version, tag, _, platform = wheel["name"].removesuffix(".whl").split("-")
        wanted = scratch / "requirements.txt"
        wanted.write_text(f"{name}=={version} --hash={wheel['hash']}", encoding="utf-8")
        target = [f"--platform={platform}", f"--python-version={tag[2:]}", f"--abi={tag}"]
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--require-hashes"]
        done = subprocess.run(
            [*command, *target, "-r", wanted, "-d", scratch], capture_output=True, text=True
        )
        if done.returncode:
            raise ExtensionError(f"The first build must download {wheel['name']}:\n{done.stderr}")
        (scratch / wheel["name"]).replace(CACHE / wheel["name"])
    return CACHE / wheel["name"]


def _tar(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, content in sorted(files.items()):
            path = PurePosixPath(name)
            if path.suffix not in UNUSED_SUFFIXES and UNUSED_FOLDERS.isdisjoint(path.parts):
                entry = tarfile.TarInfo(name)
                entry.size = len(content)
                archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


def _pack(name: str, content: bytes, folder: Path) -> None:
    # Not .gz, which some servers declare as an encoding, so that the browser would unzip it too.
    (folder / f"{name}.{_digest(content)}.bin").write_bytes(gzip.compress(content, 6, mtime=0))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
