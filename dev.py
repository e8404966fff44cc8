"""Set up .venv, then run something in it. Needs nothing but Python 3.11 or later.

python3 dev.py run ARGUMENT...   scorekeep itself
python3 dev.py test [OPTION...]  the tests, on every core, with pytest's options
python3 dev.py lint              ruff, mypy, import-linter, Biome and tsc; this one needs Node too
python3 dev.py package           the wheel, and the lowest versions that it allows
python3 dev.py bench [OPTION...] the benchmark
python3 dev.py pocket DIR        build the pocket edition in a folder; this needs Node too
"""

from __future__ import annotations

import importlib.util
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# Each task's optional dependencies, and its commands as arguments to Python.
TASKS = {
    "run": ("", [["-m", "scorekeep"]]),
    "test": ("test", [["-m", "pytest", "--numprocesses=auto", "--dist=worksteal"]]),
    "lint": (
        "lint",
        [
            ["-m", "ruff", "check", "."],
            ["-m", "ruff", "format", "--check", "."],
            ["-m", "mypy", "--strict"],
            ["-c", "from importlinter.cli import lint_imports_command as main; main()"],
        ],
    ),
    "package": ("lint", [[".ci/check_package.py"]]),
    "bench": ("bench", [["-m", "benchmarks"]]),
    "pocket": ("pocket", [["-m", "pocket_builder"]]),
}

# The checks of the pages' scripts and styles, as arguments to Node.
PAGE_CHECKS = [
    ["node_modules/@biomejs/biome/bin/biome", "check", "--error-on-warnings"],
    ["node_modules/typescript/bin/tsc"],
    ["node_modules/typescript/bin/tsc", "--project", "tsconfig.workers.json"],
]


def call(*command: str | Path, cwd: Path | None = ROOT) -> None:
    if status := subprocess.run(command, cwd=cwd).returncode:
        sys.exit(status)


def install(extra: str) -> None:
    """Install the project and an extra, unless that was done for this very pyproject.toml."""
    stamp = VENV / f"installed-{extra or 'base'}"
    wanted = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Setting up .venv ...", file=sys.stderr)
    # Debian ships pip and venv's copy of it as two packages, and either will do.
    has_own_pip = importlib.util.find_spec("ensurepip") is not None
    if not has_own_pip and importlib.util.find_spec("pip") is None:
        sys.exit("This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv")
    venv.create(VENV, with_pip=has_own_pip, symlinks=os.name != "nt")
    pip: list[str | Path] = (
        [PYTHON, "-m", "pip"] if has_own_pip else [sys.executable, "-m", "pip", "--python", PYTHON]
    )
    project = f".[{extra}]" if extra else "."
    call(*pip, "install", "--quiet", "--disable-pip-version-check", "--editable", project)
    stamp.write_bytes(wanted)


def install_node_packages(purpose: str) -> str:
    """Install them, unless that was done for these very pins. Gives Node's path."""
    node = shutil.which("node")
    npm = shutil.which("npm")
    if not node or not npm:
        sys.exit(
            f"{purpose} needs Node 18 or later, with npm.\n"
            "On Debian or Ubuntu: sudo apt install nodejs npm. Elsewhere: https://nodejs.org"
        )
    stamp = ROOT / "node_modules" / ".installed"
    wanted = (ROOT / "package.json").read_bytes() + (ROOT / "package-lock.json").read_bytes()
    if not stamp.exists() or stamp.read_bytes() != wanted:
        print("Setting up node_modules ...", file=sys.stderr)
        call(npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund")
        stamp.write_bytes(wanted)
    return node


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what an old Python meets first
        sys.exit("scorekeep needs Python 3.11 or later.")
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(__doc__)
    task, *arguments = sys.argv[1:]
    extra, commands = TASKS[task]
    install(extra)
    if task == "pocket":
        install_node_packages("Building the pocket edition")
    for command in commands:
        call(PYTHON, *command, *arguments, cwd=None if task in ("run", "pocket") else ROOT)
    if task == "lint":
        node = install_node_packages("The Python checks passed, but checking the pages")
        for command in PAGE_CHECKS:
            call(node, *command)


if __name__ == "__main__":
    main()
