"""Check the package as users get it, and the lowest versions that it claims to work with."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BIN = "Scripts" if os.name == "nt" else "bin"
MILLE_ROUND = ("North: KKKK, 777, QS Q Q, 55555", "South: 999, AA2 / JD 3 3 4 6 8 8 10 K")


def uv(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True, cwd=ROOT)


def play_both_games(program: Path, folder: Path) -> None:
    def scorekeep(*arguments: str, typed: str = "") -> str:
        command = [str(program), *arguments]
        return subprocess.check_output(command, cwd=folder, input=typed, encoding="utf-8")

    scorekeep("new", "mille", "North", "South")
    for _ in range(3):
        scorekeep("round", *MILLE_ROUND)
    assert "North wins with 1200" in scorekeep("export", "--format", "html")
    assert "2s are wild" in scorekeep("rules")
    scorekeep("play", typed="militaire\nEast\nWest\n\n\n" + "789TJQKS\n\n" * 4)
    assert json.loads(scorekeep("standings", "--json"))["totals"] == {"East": 4 * 155, "West": 0}


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ.pop("SCOREKEEP_FILE", None)
        os.environ |= {
            "SCOREKEEP_HOME": str(folder / "games"),
            "UV_PYTHON": sys.executable,
            "UV_TOOL_DIR": str(folder / "tools"),
            "UV_TOOL_BIN_DIR": str(folder / "bin"),
            "PYTHONUTF8": "1",
        }
        uv("build", "--out-dir", folder)  # the wheel is built from the source archive
        (wheel,) = folder.glob("*.whl")
        for source in (str(wheel), f"git+{ROOT.as_uri()}"):
            uv("tool", "install", "--force", "--reinstall", source)
            play_both_games(folder / "bin" / "scorekeep", folder)
            print(f"Installed from {source}, and played both games.", flush=True)

        python = folder / "lowest" / BIN / "python"
        uv("venv", folder / "lowest")
        uv("pip", "install", "--python", python, "--resolution", "lowest-direct", "-e", ".[test]")
        # The browser tests take most of the time, and the server has other tests of its own.
        print("The tests that need no browser, on the lowest versions allowed:", flush=True)
        options = ["-q", "--numprocesses=auto", "--dist=worksteal", "-m", "not browser"]
        subprocess.run([python, "-m", "pytest", *options], check=True, cwd=ROOT)


if __name__ == "__main__":
    main()
