"""A plain static host, and a phone that has the pocket edition."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from tests.phones import Phone

PATH = "/club/cards/"
READY = "Ready to work with no network."
STARTING_TIME = 90_000  # milliseconds; Python is slow to start on a busy computer


class _Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        self.server.asked.append(self.path)


class Host:
    def __init__(self, root):
        self.folder = root / PATH.strip("/")
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=root))
        self.asked = self._server.asked = []
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.url = self.origin + PATH
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def move_into(self, name):
        """Puts the edition in a folder of its own, which leaves room for other sites."""
        aside = self.folder.rename(self.folder.with_name("aside"))
        self.folder.mkdir()
        aside.rename(self.folder / name)

    def stop(self):
        self._server.shutdown()
        self._server.server_close()


class PocketPhone(Phone):
    def started(self, words=READY):
        expect(self.page.locator("#readiness")).to_have_text(words, timeout=STARTING_TIME)
        return self

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)

    def new_game(self, kind, *players, **rules):
        self.press("New game", kind)
        for name in players:
            self.fill("Name", name)
            self.press("Add")
        for label, value in rules.items():
            self.fill(label, value)
        self.press("Start")
        self.sees("Round 1")

    def sees_totals(self, *totals):
        expect(self.page.locator(".scores b")).to_have_text([str(total) for total in totals])

    def download(self, label, folder):
        with self.page.expect_download() as download:
            self.press(label)
        path = folder / download.value.suggested_filename
        download.value.save_as(path)
        return path

    def bring(self, *paths):
        with self.page.expect_file_chooser() as chooser:
            self.press("Bring games")
        chooser.value.set_files(paths)

    def in_the_worker(self, script):
        return self.page.workers[-1].evaluate(script)
