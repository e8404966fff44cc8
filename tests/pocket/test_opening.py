"""Whatever goes wrong on opening is said, and it is ready only when it is."""

import pytest
from playwright.sync_api import expect

from tests.pocket.hosting import READY, STARTING_TIME
from tests.web.steps import CONTRACT, hand_in, sees_in

FORGET_PYODIDE = """async () => {
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const file of await cache.keys()) {
      if (file.url.includes("/pyodide-")) await cache.delete(file);
    }
  }
}"""
EMPTY_THE_CACHES = (
    "async () => { for (const name of await caches.keys()) await caches.delete(name); }"
)
ANOTHER_WORKER = """
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => event.respondWith(fetch(event.request)));
"""
LET_IT_CONTROL = """() => new Promise((resolve) => {
  navigator.serviceWorker.oncontrollerchange = () => resolve();
  navigator.serviceWorker.register("other.js");
})"""


def sees_failure(phone, words):
    expect(phone.page.locator("#failure")).to_contain_text(words, timeout=STARTING_TIME)
    expect(phone.page.locator("body")).not_to_contain_text(READY)


@pytest.mark.parametrize(
    "lack", ["delete String.prototype.isWellFormed", "delete self.WebAssembly"]
)
def test_a_browser_that_is_too_old_is_told_before_the_download(tab, host, lack):
    phone = tab(lack)
    sees_failure(phone, "Safari 16.4, Chrome 112")
    expect(phone.page.get_by_role("button")).to_have_count(0)
    assert [path for path in host.asked if "pyodide-" in path or "offline.js" in path] == []


def test_a_broken_download_is_told_and_can_be_tried_again(tab, host):
    files = [next(host.folder.glob(name)) for name in ("*/static/store.js", "*/*.wasm")]
    script, wasm = (path.read_bytes() for path in files)
    files[0].unlink()
    files[1].write_bytes(wasm[: len(wasm) // 2])
    phone = tab()
    phone.page.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
    sees_failure(phone, "scorekeep could not be fetched")

    files[0].write_bytes(script)
    phone.press("Try again")
    sees_failure(phone, "The referee could not be fetched")

    files[1].write_bytes(wasm)
    phone.press("Try again")
    phone.started()
    expect(phone.button("Try again")).to_have_count(0)


def test_a_start_that_never_ends_is_told(tab):
    phone = tab("Worker.prototype.postMessage = () => { window.isHeld = true; };")
    phone.page.clock.install()
    phone.page.wait_for_function("() => window.isHeld", timeout=STARTING_TIME)
    phone.page.reload()
    phone.page.wait_for_function("() => window.isHeld")
    phone.page.clock.fast_forward("02:00")
    sees_failure(phone, "has still not started")
    expect(phone.button("Try again")).to_be_visible()


def test_cleared_files_are_fetched_again_and_it_is_not_ready_without_them(tab, host):
    phone = tab().started()
    phone.new_game("Militaire", "North", "East")
    phone.page.evaluate(FORGET_PYODIDE)
    (wasm,) = host.folder.glob("*/*.wasm")
    away = wasm.rename(wasm.with_suffix(".away"))
    phone.page.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
    phone.page.reload()
    sees_failure(phone, "The referee could not be fetched")
    phone.tap("North", f"{CONTRACT} Done")

    away.rename(wasm)
    phone.page.evaluate(EMPTY_THE_CACHES)
    phone.page.close()
    phone = tab().started()
    host.stop()
    phone.page.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
    phone.page.reload()
    sees_in(phone.started(), "North", "60 points")


def test_another_sites_worker_is_not_taken_for_ours(tab, host):
    """That site is at the top, and ours is in a folder within it."""
    host.move_into("cards")
    (host.folder / "other.js").write_text(ANOTHER_WORKER)
    (host.folder / "index.html").write_text("Another site")
    tab().page.evaluate(LET_IT_CONTROL)

    phone = tab(path="cards/").started()
    host.stop()
    phone.page.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
    phone.page.reload()
    phone.started().new_game("Militaire", "North", "East")
    hand_in(phone, "North", CONTRACT)
