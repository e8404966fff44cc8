"""The Python that the pocket edition needs, compiled by the Pyodide that is to run it."""

import modulefinder
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
PYODIDE = ROOT / "node_modules" / "pyodide"
# Each of these works without its compiled parts.
LIBRARIES = (
    "charset-normalizer",
    "jinja2",
    "markupsafe",
    "openskill",
    "tomli",
    "tomli-w",
    "tomlkit",
)
_TEMPLATES = ("scorekeep/views/templates/*", "scorekeep/web/pages/templates/rules.html")


def compiled() -> tuple[bytes, bytes]:
    """A zip of scorekeep with its libraries, and one of the standard library."""
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        for path, original in [*_own_files(), *_library_files()]:
            copy = work / "source" / path
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, copy)
        script = HERE / "within_pyodide.py"
        subprocess.run(["node", HERE / "run_in_pyodide.mjs", script, work], check=True)
        return (work / "python.zip").read_bytes(), (work / "python_stdlib.zip").read_bytes()


def _own_files() -> Iterator[tuple[Path, Path]]:
    finder = modulefinder.ModuleFinder(path=[str(ROOT)])
    finder.import_hook("scorekeep.web.pocket")
    files = (getattr(module, "__file__", None) for module in finder.modules.values())
    modules = [Path(file) for file in files if file]
    for path in [*modules, *(path for pattern in _TEMPLATES for path in ROOT.glob(pattern))]:
        yield path.relative_to(ROOT), path


def _library_files() -> Iterator[tuple[Path, Path]]:
    for library in LIBRARIES:
        for file in distribution(library).files or ():
            is_module = file.suffix == ".py" and not {"cli", "__main__.py"} & set(file.parts)
            if is_module or file.name.startswith("LICENSE"):
                yield Path(file), Path(file.locate())
