"""Copies on one origin keep their games apart, and lose none that they used to share."""

import shutil

from playwright.sync_api import expect

from tests.pocket.hosting import PATH
from tests.upgrades.folders import FOURTH, RELEASED
from tests.web.steps import hand_in, sees_in

FOLDER = "/scorekeep-games"
# As the last release stored them, with its tab still open.
STORE_AS_RELEASED = """([files, used]) => new Promise((resolve) => {
  navigator.locks.request("scorekeep games", () => new Promise(() => {}));
  localStorage.setItem(`scorekeep ${used} view`, "{}");
  const opening = indexedDB.open("/scorekeep-games", 21);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("FILE_DATA");
    store.createIndex("timestamp", "timestamp");
    const timestamp = new Date(2025, 3, 4, 20);
    for (const [path, bytes] of files) {
      const kind = bytes ? { mode: 0o100666, contents: new Uint8Array(bytes) } : { mode: 0o40777 };
      store.put({ timestamp, ...kind }, path);
    }
  };
  opening.onsuccess = () => resolve();
})"""


def released_files():
    root = RELEASED / FOURTH / "pocket"
    for path in sorted(root.rglob("*")):
        name = path.relative_to(root).as_posix().replace("dot-scorekeep", ".scorekeep")
        if path.is_dir():
            yield f"{FOLDER}/{name}", None
        else:
            yield (
                f"{FOLDER}/{name}",
                list(path.read_bytes().replace(b"/games/", b"%s/" % FOLDER.encode())),
            )


def test_shared_games_go_to_the_first_copy_and_each_used_one_and_then_part(tab, host, built):
    host.move_into("first")
    for name in ("used", "unused"):
        shutil.copytree(built, host.folder / name)
    (host.folder / "index.html").write_text("The last release")
    released = tab()
    released.page.evaluate(STORE_AS_RELEASED, [list(released_files()), f"{PATH}used/"])

    first = tab(path="first/")
    first.sees("open in another tab")
    released.page.close()
    sees_in(first.started(), "North", "400 points")
    hand_in(first, "South", "Points 2 0")
    first.press("No marks")
    expect(first.button("No marks")).to_have_count(0)
    first.press("Save round")
    first.sees_totals(400, 20)

    used = tab(path="used/").started()
    used.sees_totals(0, 0)
    sees_in(used, "North", "400 points")
    used.press("Games")
    used.sees("South paid North")
    used.sees("last sent on 4 April 2025")
    used.page.close()

    unused = tab(path="unused/").started()
    expect(unused.page.locator("body")).not_to_contain_text("North")
    unused.new_game("Militaire", "East", "West")

    first.page.reload()
    first.started().sees_totals(400, 20)
    first.press("Games")
    first.sees("South paid North")
    expect(first.page.locator("body")).not_to_contain_text("East")
