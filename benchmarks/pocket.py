"""How soon the pocket edition opens in Chromium, beside a Pyodide that does nothing."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import BrowserContext, sync_playwright

import dev
from pocket_builder.__main__ import Files, build, compressed_size, service_worker, write
from pocket_builder.python_files import PYODIDE

_READY = "Ready to work with no network."
_BARE_PAGE = f"""<!doctype html><body><script type="module">
await navigator.serviceWorker.register("offline.js");
await navigator.serviceWorker.ready;
new Worker("bare.js", {{type: "module"}}).onmessage = () => document.body.append("{_READY}");
</script>"""
_BARE_WORKER = """import { loadPyodide } from "./pyodide.mjs";
loadPyodide().then((pyodide) => postMessage(pyodide.runPython("1")));"""
# The page times itself from the start of its navigation, to the frame that shows each thing.
_STOPWATCH = f"""window.times = {{}};
const note = (name) => requestAnimationFrame(() => {{ times[name] ??= performance.now() / 1000; }});
new MutationObserver(() => {{
  if (document.querySelector(".scores b")) note("score");
  if (document.body?.innerText.includes("{_READY}")) note("ready");
}}).observe(document, {{subtree: true, childList: true, characterData: true}});"""


class Openings(NamedTuple):
    """The least times, in seconds."""

    last_score: float
    python_ready: float
    bare_pyodide: float
    compressed_bytes: int


def openings(chromium: str, folder: Path, ledger: Path, times: int) -> Openings:
    """Each has been visited before, so its files come from its service worker."""
    dev.install_node_packages("Measuring the pocket edition")
    write(edition := build(), folder / "site" / "pocket")
    write(_bare_pyodide(), folder / "site" / "bare")
    with _hosted(folder / "site") as site, sync_playwright() as playwright:
        phone = playwright.chromium.launch_persistent_context(
            folder / "profile", executable_path=chromium, args=["--no-proxy-server"]
        )
        phone.set_default_timeout(120_000)
        phone.add_init_script(_STOPWATCH)
        ours, bare = f"{site}/pocket/", f"{site}/bare/"
        _open_the_game(phone, ours, ledger)
        _opening(phone, bare)
        turns = [(_opening(phone, ours), _opening(phone, bare)) for _ in range(times)]
    return Openings(
        min(pocket["score"] for pocket, _ in turns),
        min(pocket["ready"] for pocket, _ in turns),
        min(peer["ready"] for _, peer in turns),
        compressed_size(edition),
    )


def find_chromium() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def _bare_pyodide() -> Files:
    """As npm has it, with the pocket edition's own service worker."""
    names = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
    files = {name: (PYODIDE / name).read_bytes() for name in (*names, "python_stdlib.zip")}
    files["bare.js"] = _BARE_WORKER.encode()
    offline = service_worker({"index.html": _BARE_PAGE}, files)
    return files | {"index.html": _BARE_PAGE.encode(), "offline.js": offline.encode()}


def _open_the_game(phone: BrowserContext, url: str, ledger: Path) -> None:
    with phone.new_page() as page:
        page.goto(url)
        page.get_by_role("button", name="Games", exact=True).click()
        page.locator("#chooser").set_input_files(ledger)
        page.get_by_role("button", name="Mille to").click()
        page.locator(".scores").wait_for()


def _opening(phone: BrowserContext, url: str) -> dict[str, float]:
    with phone.new_page() as page:
        page.goto(url)
        page.wait_for_function("() => times.ready", polling=250)
        return dict(page.evaluate("times"))


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        """A line for each file would bury the results."""


@contextmanager
def _hosted(folder: Path) -> Iterator[str]:
    handler = partial(_QuietHandler, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
