"""The entry page: how many taps a round takes, and how soon other phones see an entry."""

import json
import random
import subprocess
import threading
import time
import uuid
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from scorekeep.entry.keypad import END_OF_MELD, seat_of, taps_for
from scorekeep.games.game import Game
from scorekeep.model.melds import Entry
from scorekeep.notation.cutting import outcome

_POLL_EVERY = 0.4  # seconds, as in entry_link.js


def taps(game: Game, entry: Entry) -> int:
    """From the player's button to Done, with End meld or a choice where the cards need one."""
    entry = Entry(tuple(game.judge(meld.cards) for meld in entry.melds), entry.hand)
    exact = taps_for(game, entry)
    bare = exact._replace(melds=[tap for tap in exact.melds if tap != END_OF_MELD])
    readings = [outcome(game, each) for each in seat_of(game, bare).readings]
    meant = outcome(game, game.with_suits_inferred(entry))
    melds = len(bare.melds) + (len(readings) > 1) if meant in readings else len(exact.melds)
    return 1 + melds + (1 + len(exact.hand) if exact.hand else 0) + 1


def delays(program: Path, phones: int, entries: int) -> list[float]:
    """For each entry and each phone that polls as the page does, the seconds until it shows."""
    subprocess.run([program, "new", "militaire", *"NESWX"], check=True, capture_output=True)
    command = [str(program), "serve", "--entry", "--json", "--port", "0"]
    sent: dict[int, float] = {}
    seen: list[float] = []
    is_done = threading.Event()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        assert server.stdout
        url = urlsplit(json.loads(server.stdout.readline())["entry_url"])

        def ask(link: HTTPConnection, action: str, body: object = None) -> Any:
            method, data = ("POST", json.dumps(body)) if body else ("GET", None)
            link.request(method, f"{url.path}/{action}", data, {"Content-Type": "application/json"})
            return json.loads(link.getresponse().read())

        def phone() -> None:
            link, latest = HTTPConnection(url.netloc), 0
            time.sleep(random.random() * _POLL_EVERY)
            while not is_done.wait(_POLL_EVERY):
                shown = max(seat["points"] or 0 for seat in ask(link, "state")["seats"].values())
                seen.extend(time.monotonic() - sent[n] for n in range(latest + 1, shown + 1))
                latest = shown

        threads = [threading.Thread(target=phone) for _ in range(phones)]
        for thread in threads:
            thread.start()
        link = HTTPConnection(url.netloc)
        state = ask(link, "state")
        for number in range(1, entries + 1):
            time.sleep(0.3)
            player, sent[number] = "NESWX"[number % 5], time.monotonic()
            request = {"id": str(uuid.uuid4()), "game": state["game"], "token": state["token"]}
            entry = {"player": player, "version": state["seats"][player]["version"]}
            state = ask(link, "enter", request | entry | {"points": number})["state"]
        time.sleep(2)
        is_done.set()
        for thread in threads:
            thread.join()
        server.terminate()
    assert len(seen) == phones * entries
    return seen
