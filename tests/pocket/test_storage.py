"""A round is saved once or not at all, and cards are not lost, whatever storage does."""

import json
import shutil

from playwright.sync_api import expect

from scorekeep.storage.digests import digest
from tests.pocket.hosting import PocketPhone
from tests.web.steps import CONTRACT, hand_in, sees_cards, sees_in, sees_round

NOT_STORED = "storage is full or refused"
QUOTA = 30_000_000  # bytes, which is room for the edition and its games

# The write is begun and never ends.
STALL_THE_WRITE = """() => {
  const put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (...parts) {
    const stall = () => { this.count().onsuccess = stall; };
    stall();
    console.log("stalled");
    return put.apply(this, parts);
  };
}"""
# The write ends, and the page never hears of it.
LOSE_THE_ANSWER = """() => {
  const put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (...parts) {
    MessagePort.prototype.postMessage = () => console.log("stalled");
    return put.apply(this, parts);
  };
}"""
# Chromium refuses a whole write. Other browsers may refuse one file, and go on with the rest.
REFUSE_ALL_BUT_LEDGERS = """() => {
  const put = IDBObjectStore.prototype.put;
  self.relent = () => { IDBObjectStore.prototype.put = put; };
  IDBObjectStore.prototype.put = function (file, path) {
    if (/^\\/[^/]+\\/[^/]+\\.toml$/.test(path)) return put.call(this, file, path);
    put.call(this, file, path);
    return this.add(file, path); // it fails, as the file is there
  };
}"""
# Chromium remembers how much room there was, until a write needs more than that.
WRITE_TOO_MUCH = """(size) => new Promise((resolve) => {
  const bytes = new Uint8Array(size).map(() => Math.random() * 256);
  const opening = indexedDB.open("games of another kind");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files").put(bytes, 1);
  opening.onerror = opening.onsuccess = () => resolve(opening.error?.name);
})"""
# Notes how each write is begun, and can close the connection as Safari does.
WATCH_THE_CONNECTION = """() => {
  const transaction = IDBDatabase.prototype.transaction;
  self.writes = [];
  self.drops = [];
  IDBDatabase.prototype.transaction = function (stores, mode, options) {
    if (drops[0] === mode) {
      drops.shift();
      this.close();
    }
    const begun = transaction.call(this, stores, mode, options);
    if (mode === "readwrite") writes.push(begun.durability);
    return begun;
  };
}"""
# A headless browser shows every tab.
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
STORED_INDEX = """() => new Promise((resolve) => {
  indexedDB.open(`scorekeep ${location.pathname}`).onsuccess = ({ target }) => {
    const files = target.result.transaction("FILE_DATA").objectStore("FILE_DATA");
    files.get("/scorekeep-games/.scorekeep/index").onsuccess = ({ target }) =>
      resolve(new TextDecoder().decode(target.result?.contents));
  };
})"""


def begin_a_round(phone):
    """North has 60 and East 30."""
    hand_in(phone, "North", CONTRACT)
    hand_in(phone, "East", "J J J")


def test_a_tab_closed_in_mid_save_saves_the_round_once(tab):
    phone = tab().started()
    phone.new_game("Militaire", "North", "East")
    for number, mishap in enumerate((STALL_THE_WRITE, LOSE_THE_ANSWER), 1):
        begin_a_round(phone)
        phone.in_the_worker(mishap)
        with phone.page.expect_console_message(lambda line: line.text == "stalled"):
            phone.press("Save round")
        sees_round(phone, number)
        phone.page.close()

        phone = tab().started()
        sees_round(phone, number + 1)
        phone.sees_totals(60 * number, 30 * number)
        expect(phone.page.locator("#said, .seat.in")).to_have_count(0)


def test_the_index_is_kept_and_holds_only_for_the_edition_that_made_it(tab, host):
    phone = tab().started()
    phone.new_game("Militaire", "North", "East")
    begin_a_round(phone)
    check, _, body = phone.page.evaluate(STORED_INDEX).partition("\n")
    (program,) = host.folder.glob("app-*/python.zip")
    assert "North" in body
    assert check == digest((digest(program.read_bytes()) + body).encode())


def test_a_second_tab_waits_and_then_goes_on_from_the_first(tab):
    first = tab().started()
    first.new_game("Militaire", "North", "East")
    second = tab()
    second.sees("open in another tab")
    first.page.bring_to_front()
    begin_a_round(first)
    first.press("Save round")
    sees_round(first, 2)
    first.tap("East", "Q Q")
    expect(second.page.get_by_role("button")).to_have_count(0)

    first.page.close()
    second.started().sees_totals(60, 30)
    second.seat("East").click()
    sees_cards(second, "Q Q")


def test_a_hidden_tab_gives_way_even_if_it_is_frozen_and_later_goes_on(tab):
    first = tab().started()
    first.new_game("Militaire", "North", "East")
    begin_a_round(first)
    first.page.evaluate(HIDE, True)
    tools = first.page.context.new_cdp_session(first.page)
    tools.send("Debugger.enable")
    tools.send("Debugger.pause")

    second = tab().started()
    second.press("Save round")
    second.sees_totals(60, 30)
    tools.send("Debugger.disable")
    first.sees("open in another tab")

    second.page.evaluate(HIDE, True)
    first.started().sees_totals(60, 30)
    sees_round(first, 2)


def test_a_dropped_connection_is_opened_again_and_writes_wait_for_the_disk(tab):
    phone = tab().started()
    phone.new_game("Militaire", "North", "East")
    phone.in_the_worker(WATCH_THE_CONNECTION)
    for number, mode in enumerate(("readonly", "readwrite"), 1):
        begin_a_round(phone)
        phone.in_the_worker(f"drops.push('{mode}')")
        phone.press("Save round")
        phone.sees_totals(60 * number, 30 * number)
        assert phone.in_the_worker("drops") == []
    assert set(phone.in_the_worker("writes")) == {"strict"}

    begin_a_round(phone)
    phone.in_the_worker("drops.push('readwrite', 'readwrite')")
    phone.press("Save round")
    phone.sees("lost touch with its storage")
    phone.page.reload()
    phone.started().sees_totals(120, 60)
    sees_in(phone, "North", "60 points")


def test_full_storage_is_told_and_loses_nothing(tab, host, sk, tmp_path):
    phone = tab()
    tools = phone.page.context.new_cdp_session(phone.page)

    def allow(size):
        tools.send("Storage.overrideQuotaForOrigin", {"origin": host.origin, "quotaSize": size})

    allow(QUOTA)
    phone.started().new_game("Militaire", "North", "East")
    begin_a_round(phone)
    phone.press("Save round")
    sees_round(phone, 2)
    begin_a_round(phone)
    allow(1)
    assert phone.page.evaluate(WRITE_TOO_MUCH, QUOTA)

    phone.press("Save round")
    phone.sees(NOT_STORED)
    phone.press("Games")
    sk("bring", phone.download("Send games", tmp_path))
    (game,) = sk("games --json").json["games"]
    assert sk("verify --json", game["file"]).json["totals"] == {"North": 60, "East": 30}
    phone.press("Back")
    sees_round(phone, 2)
    phone.sees_totals(60, 30)
    sees_in(phone, "North", "60 points")
    phone.tap("East", "J Done")
    phone.sees(NOT_STORED)
    sees_cards(phone, "J J J J")

    allow(QUOTA)
    phone.press("Done")
    sees_in(phone, "East", "40 points")
    phone.press("Save round")
    phone.sees_totals(60 + 60, 30 + 40)


def test_a_write_that_is_refused_in_part_is_taken_back_whole(tab):
    phone = tab().started()
    phone.new_game("Militaire", "North", "East")
    begin_a_round(phone)
    phone.in_the_worker(REFUSE_ALL_BUT_LEDGERS)
    phone.press("Save round")
    phone.sees(NOT_STORED)
    phone.press("Rules")
    phone.sees("contract")  # so the files have been read again
    phone.press("Back")
    sees_round(phone, 1)
    sees_in(phone, "North", "60 points")

    phone.in_the_worker("relent()")
    phone.press("Save round")
    phone.sees_totals(60, 30)


def test_a_browser_that_lets_no_site_store_data_is_told_so(host, chromium, tmp_path):
    (profile := tmp_path / "profile" / "Default").mkdir(parents=True)
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (profile / "Preferences").write_text(json.dumps(blocked))
    names = ("chromium", "chromium-browser", "google-chrome")
    with chromium.browser_type.launch_persistent_context(
        profile.parent,
        executable_path=next(filter(None, map(shutil.which, names))),
        args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"],
    ) as context:
        phone = PocketPhone(context.new_page())
        phone.page.goto(host.url)
        phone.sees("This browser refuses to store games")
        expect(phone.button("New game")).to_have_count(0)
