"""The folder that is built."""

import gzip
import json
import re
import subprocess
import sys

from PIL import Image

from tests.examples import ROOT


def test_it_is_at_most_8_mb_compressed(built):
    files = [path for path in built.rglob("*") if path.is_file()]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) <= 8_000_000


def test_the_page_names_only_files_in_its_folder(built):
    links = re.findall(r'(?:href|src)="([^"]*)"', (built / "index.html").read_text("utf-8"))
    assert "manifest.json" in links
    files = {path.relative_to(built).as_posix() for path in built.rglob("*")}
    assert [link for link in links if link not in files and not link.startswith("data:")] == []


def test_the_manifest_has_what_a_home_screen_needs(built):
    manifest = json.loads((built / "manifest.json").read_text("utf-8"))
    wanted = {"name": "scorekeep", "start_url": "./", "display": "standalone"}
    assert wanted.items() <= manifest.items()
    assert [icon["sizes"] for icon in manifest["icons"]] == ["192x192", "512x512"]
    for icon in manifest["icons"]:
        with Image.open(built / icon["src"]) as image:
            assert (image.format, f"{image.width}x{image.height}") == ("PNG", icon["sizes"])


def test_another_site_is_not_built_over(tmp_path):
    (tmp_path / "index.html").write_text("The club")
    command = [sys.executable, "-m", "pocket_builder", tmp_path]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert "has an index.html of its own" in result.stderr
    assert (result.returncode, (tmp_path / "index.html").read_text()) == (1, "The club")
