"""A real server, and phones that use its entry page."""

import http.client
import json
import subprocess
import uuid
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.examples import PROGRAM

expect.set_options(timeout=15_000)

SETTLED = """(button) => new Promise((done) => {
  const isSettling = () => button.isConnected && "settling" in button.dataset;
  const look = () => (isSettling() ? setTimeout(look, 10) : done());
  look();
})"""


def fetch(url, method="GET", body=None, **headers):
    address = urlsplit(url)
    with closing(http.client.HTTPConnection(address.netloc, timeout=30)) as connection:
        connection.request(method, url.partition(address.netloc)[2], body, headers)
        answer = connection.getresponse()
        text = answer.read().decode()
        return SimpleNamespace(status=answer.status, tag=answer.headers["ETag"], text=text)


class Server:
    def __init__(self, *options):
        command = [*PROGRAM, "serve", "--json", *map(str, options)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        first_line = self.process.stdout.readline()
        assert first_line, self.kill()
        self.keys = json.loads(first_line)
        self.url, self.entry_url = self.keys["url"], self.keys.get("entry_url")

    def kill(self):
        """Gives what it wrote to standard error."""
        self.process.kill()
        return "" if self.process.stderr.closed else self.process.communicate()[1].decode()

    def view(self, query=""):
        return json.loads(fetch(f"{self.entry_url}/view{query}").text)

    def game(self):
        return self.view()["game"]

    def request(self, game=None, **values):
        game = game or self.game()
        return {"id": str(uuid.uuid4()), "game": game["id"], "round": game["round"]["id"], **values}

    def seen(self, game=None):
        """The version of each entry, as a save names them."""
        seats = (game or self.game())["round"]["seats"]
        return {seat["id"]: seat["versions"][0] if seat["versions"] else "" for seat in seats}

    def post(self, action, request, status=200):
        headers = {"Content-Type": "application/json"}
        answer = fetch(f"{self.entry_url}/{action}", "POST", json.dumps(request), **headers)
        assert answer.status == status, answer.text
        return json.loads(answer.text)

    def enter(self, player, melds="", hand="", status=200, **values):
        taps = {"melds": melds.split(), "hand": hand.split()}
        return self.post("enter", self.request(player=player, **taps | values), status)


def _click(button):
    """Playwright waits for a new button to settle too, but looks only twice a second."""
    button.evaluate(SETTLED)
    button.click()


class Phone:
    def __init__(self, page):
        self.page = page

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=True)

    def seat(self, player):
        return self.page.locator(".seat", has_text=player)

    def press(self, *labels):
        for label in labels:
            _click(self.button(label))

    def tap(self, player, keys):
        _click(self.seat(player))
        self.press(*(key.replace("_", " ") for key in keys.split()))

    def enter(self, player, keys):
        self.tap(player, keys if keys == "Nothing" else f"{keys} Done")
        expect(self.seat(player)).to_be_visible()

    def sees(self, words):
        expect(self.page.locator("body")).to_contain_text(words, use_inner_text=True)
