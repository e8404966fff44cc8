"""The folder that is built."""

import gzip
import json
import re
import subprocess
import sys

from PIL import Image
from playwright.sync_api import expect

from tests.examples import ROOT


def test_it_is_at_most_8_mb_compressed(built):
    files = [path for path in built.rglob("*") if path.is_file()]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) <= 8_000_000


def test_the_page_names_only_files_in_its_folder(built):
    links = re.findall(
        r'(?:href|src|data-main)="([^"]*)"', (built / "index.html").read_text("utf-8")
    )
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


def test_the_licences_are_linked_whole_and_open_with_no_network(tab, host):
    phone = tab().started()
    host.stop()
    phone.press("Games")
    with phone.page.expect_popup() as popup:
        phone.page.get_by_role("link", name="Licences").click()
    page = popup.value
    expect(page.locator("a[href^='https://github.com/pyodide/pyodide/']")).to_be_visible()
    for name, heading in (
        ("Pyodide", "Mozilla Public License Version 2.0"),
        ("Python", "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2"),
    ):
        with page.expect_navigation() as opened:
            page.get_by_role("link", name=name).click()
        text = (ROOT / "pocket_builder" / "licences" / f"{name.lower()}.txt").read_bytes()
        assert heading.encode() in text
        assert opened.value.body() == text
        page.go_back()


def test_no_licence_is_empty(built):
    sizes = {path.stem: path.stat().st_size for path in built.glob("app-*/licences/*")}
    assert {"jinja2", "tomlkit"} <= sizes.keys()
    assert [name for name, size in sizes.items() if size == 0] == []


def test_another_site_is_not_built_over(tmp_path):
    (tmp_path / "index.html").write_text("The club")
    command = [sys.executable, "-m", "pocket_builder", tmp_path]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert "has an index.html of its own" in result.stderr
    assert (result.returncode, (tmp_path / "index.html").read_text()) == (1, "The club")
