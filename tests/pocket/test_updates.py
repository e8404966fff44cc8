"""A new edition is taken whole or not at all."""

import pytest

from pocket_builder import __main__ as builder
from tests.pocket.hosting import READY
from tests.web.steps import CONTRACT, hand_in

NEW_WORDS = "The new edition is ready."
# Gives how the browser's attempt at the edition on the host ended.
UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (!["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve));
  }
  return worker.state;
}"""


@pytest.fixture
def rebuild(built, monkeypatch):
    """Build again, without the wait for Python to be compiled."""
    zips = [next(built.glob(f"*/{name}.zip")).read_bytes() for name in ("python", "python_stdlib")]
    monkeypatch.setattr(builder, "compiled", lambda: zips)
    return builder.build


@pytest.fixture
def new_edition(rebuild, monkeypatch):
    old, new = READY.encode(), NEW_WORDS.encode()
    scripts = {path: data.replace(old, new) for path, data in builder._scripts().items()}
    monkeypatch.setattr(builder, "_scripts", lambda: scripts)
    return rebuild()


def folders_used(phone):
    names = phone.page.evaluate("performance.getEntriesByType('resource').map((e) => e.name)")
    return {part for name in names for part in name.split("/") if part.startswith("app-")}


def test_an_update_is_used_only_when_whole_and_from_the_next_opening(tab, host, new_edition):
    (old_folder,) = (path.name for path in host.folder.glob("app-*"))
    (python,) = (path for path in new_edition if path.endswith("/python.zip"))
    phone = tab().started()
    phone.new_game("Militaire", "North", "East")
    hand_in(phone, "North", CONTRACT)

    half_published = {path: data for path, data in new_edition.items() if path != python}
    for files in (half_published, new_edition | {python: new_edition[python][:-1]}):
        builder.write(files, host.folder)
        assert phone.page.evaluate(UPDATE) == "redundant"
    phone.page.close()
    phone = tab().started(READY)
    assert folders_used(phone) == {old_folder}
    assert phone.page.evaluate(UPDATE) == "redundant"
    phone.page.close()

    # Opening the page is enough to fetch it.
    builder.write(new_edition, host.folder)
    host.asked.clear()
    phone = tab("navigator.serviceWorker.oncontrollerchange = () => { window.isFetched = true; };")
    phone.started(READY)
    phone.page.wait_for_function("() => window.isFetched")
    host.stop()
    assert [path for path in host.asked if "pyodide-" in path] == []
    hand_in(phone, "East", "J J J")
    phone.press("Save round")
    phone.sees_totals(60, 30)
    assert folders_used(phone) == {old_folder}
    phone.page.close()

    phone = tab().started(NEW_WORDS)
    phone.sees_totals(60, 30)
    assert folders_used(phone) == {python.partition("/")[0]}
    assert len(phone.page.evaluate("caches.keys()")) == 1


def test_a_change_to_the_service_worker_alone_is_a_new_version(rebuild, monkeypatch, tmp_path):
    """An installation begins by clearing its version's files, which must not be those in use."""

    def version():
        return rebuild()["offline.js"].partition(b",")[0]

    before = version()
    (tmp_path / "offline.js").write_text("// changed")
    scripts = builder._scripts()
    monkeypatch.setattr(builder, "_scripts", lambda: scripts)
    monkeypatch.setattr(builder, "_SERVICE_WORKER", tmp_path / "offline.js")
    assert b"version" in before
    assert version() != before
