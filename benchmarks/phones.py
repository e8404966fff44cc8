"""The entry page: how many taps a round takes, and how soon other phones see an entry."""

import json
import subprocess
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from scorekeep.entry.keypad import END_OF_MELD, Grid, grid, keys, seat_of, taps_for
from scorekeep.games.game import Game
from scorekeep.model.cards import Card, Cards
from scorekeep.model.melds import Entry
from scorekeep.notation.cutting import outcome

_PLAYERS = "NESWX"


def taps(game: Game, entry: Entry) -> int:
    """From the player's button to Done, with End meld or a choice where the cards need one."""
    if keys_for_sets := grid(game):
        return 1 + len(grid_presses(game, keys_for_sets, entry)) + 1
    entry = Entry(tuple(game.judge(meld.cards) for meld in entry.melds), entry.hand)
    exact = taps_for(game, entry)
    bare = exact._replace(melds=[tap for tap in exact.melds if tap != END_OF_MELD])
    readings = [outcome(game, each) for each in seat_of(game, bare).readings]
    meant = outcome(game, game.with_suits_inferred(entry))
    melds = len(bare.melds) + (len(readings) > 1) if meant in readings else len(exact.melds)
    return 1 + melds + (1 + len(exact.hand) if exact.hand else 0) + 1


def grid_presses(game: Game, keys_for_sets: Grid, entry: Entry) -> list[str]:
    """The names of the keys that enter these cards. A browser test presses them."""
    labels = keys(game)
    by_rank: dict[int, Cards] = {}
    for meld in entry.melds:
        ranks = [card.rank for card in meld.cards if card.rank != game.rulebook.wild.rank]
        rank = ranks[0] if ranks else game.rulebook.wild.rank
        by_rank[rank] = by_rank.get(rank, ()) + meld.cards
    presses = []
    for rank, cards in by_rank.items():
        (row,) = (row for row in keys_for_sets["rows"] if row["plain"] == Card(rank).ascii)
        size = sum(card.rank == rank for card in cards)
        (key,) = (key for key in row["sets"] if key["size"] == size)
        presses += [key["name"], *[row["wildKey"]] * (len(cards) - size)]
        presses += [labels[card.ascii] for card in cards if card in game.rules.named_cards]
    if entry.hand:
        presses += ["Hand", *(labels[tap] for tap in taps_for(game, entry).hand)]
    return presses


def delays(program: Path, phones: int, entries: int) -> list[float]:
    """For each entry and each phone that waits as the page does, the seconds until it shows."""
    subprocess.run([program, "new", "militaire", *_PLAYERS], check=True, capture_output=True)
    command = [str(program), "serve", "--entry", "--json", "--port", "0"]
    with (
        ThreadPoolExecutor(phones) as pool,
        subprocess.Popen(command, stdout=subprocess.PIPE) as server,
    ):
        try:
            assert server.stdout
            url = urlsplit(json.loads(server.stdout.readline())["entry_url"])
            watching = [pool.submit(_times_shown, url, entries) for _ in range(phones)]
            sent = _times_sent(url, entries)
            shown = [phone.result() for phone in watching]
        finally:
            server.terminate()
    return [end - start for times in shown for start, end in zip(sent, times, strict=True)]


def _times_sent(url: SplitResult, entries: int) -> list[float]:
    """The first entry is 1 point, the second is 2, and so on."""
    times = []
    with closing(HTTPConnection(url.netloc)) as link:
        link.request("GET", f"{url.path}/view")
        game = json.load(link.getresponse())["game"]
        for points in range(1, entries + 1):
            time.sleep(0.3)
            seat = game["round"]["seats"][points % len(_PLAYERS)]
            request = {"id": str(uuid.uuid4()), "game": game["id"], "round": game["round"]["id"]}
            entry = {"player": seat["id"], "replaces": seat["versions"], "points": points}
            body = json.dumps(request | entry)
            times.append(time.monotonic())
            link.request("POST", f"{url.path}/enter", body, {"Content-Type": "application/json"})
            game = json.load(link.getresponse())["view"]["game"]
    return times


def _times_shown(url: SplitResult, entries: int) -> list[float]:
    times: list[float] = []
    headers = {"If-None-Match": '""', "Prefer": "wait=25"}  # as in http.js
    with closing(HTTPConnection(url.netloc)) as link:
        while len(times) < entries:
            link.request("GET", f"{url.path}/view", headers=headers)
            reply = link.getresponse()
            headers["If-None-Match"] = reply.headers["ETag"]
            if body := reply.read():
                seats = json.loads(body)["game"]["round"]["seats"]
                latest = max(seat["taps"]["points"] or 0 for seat in seats)
                times += [time.monotonic()] * (latest - len(times))
    return times
