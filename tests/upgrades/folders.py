"""The games folders in tests/released, and what was typed to make them."""

import datetime
import json
import os
import shutil
from pathlib import Path

RELEASED = Path(__file__).parents[1] / "released"
RELEASES = FIRST, SECOND, THIRD, FOURTH = ("a8cde5b", "31941b2", "c5937c0", "f0f16f0")

CORRECTED = "2025-03-07-mille-north-south"
FINISHED = "2025-03-08-mille-north-east"
FROM_PAPER = "2025-03-09-mille-east-south"
ENDED = "2025-03-10-militaire-north-east"
DELETED = "2025-03-11-mille-south-west"
REPLACED = "2025-03-13-mille-east-west"
TABLE_1, TABLE_2 = "2025-03-21-mille-grey-red", "2025-03-21-mille-blue-green"
DISPUTED = "2025-03-24-mille-west-north"
BEING_ENTERED = "2025-03-28-militaire-north-east-south"


def season(*rows):
    """Each row is a day of 2025, and then the totals."""
    return {
        f"2025-{day}-militaire-north-east-south": {"North": north, "East": east, "South": south}
        for day, north, east, south in rows
    }


SEASON = season(
    ("01-08", 510, 320, 275),
    ("01-15", 400, 520, 130),
    ("01-22", 150, 200, 505),
    ("01-29", 530, 90, 60),
)
UPDATED_SEASON = season(
    ("01-08", 510, 320, 275),
    ("01-15", 400, 525, 130),
    ("01-29", 530, 90, 60),
    ("02-05", 45, 515, 380),
)
WINS = {f"undated-mille-north-south{end}": {"North": 1, "South": 0} for end in ("", "-2", "-3")}

# The totals of each release's games, by name.
GAMES = {}
GAMES[FIRST] = {
    CORRECTED: {"North": 400 + 100, "West": -35 + 60},
    FINISHED: {"North": 1300, "East": 700},
    FROM_PAPER: {"East": 110 + 25, "South": 45 + 220},
}
GAMES[SECOND] = GAMES[FIRST] | {
    ENDED: {"North": 10 + 30, "East": 20 + 25, "West": 50 + 15},
    REPLACED: {"East": 5, "West": 10},
}
_SINCE_THIRD = GAMES[SECOND] | WINS | {BEING_ENTERED: {"North": 10, "East": 20, "South": 30}}
GAMES[THIRD] = _SINCE_THIRD | SEASON
GAMES[FOURTH] = {
    **_SINCE_THIRD,
    **UPDATED_SEASON,
    TABLE_1: {"Grey": 1300, "Red": 900},
    TABLE_2: {"Blue": 1250, "Green": 750},
    DISPUTED: {"West": 60 + 100, "North": 40 + 200},
}


def since(release):
    return RELEASES[RELEASES.index(release) :]


def unpack(release, home, folder="games"):
    """Its sheets and zips go in the working folder."""
    shutil.copytree(RELEASED / release / folder, home)
    for path in RELEASED.joinpath(release).glob("*.*"):
        shutil.copy(path, path.name)
    place = json.dumps(f"{home}{os.sep}").removesuffix('"').encode()
    for path in home.rglob("*.json"):
        path.write_bytes(path.read_bytes().replace(b'"/games/', place))
    (home / "dot-scorekeep").rename(home / ".scorekeep")
    # Git keeps no times, and a game that was saved just now would look like one of tonight's.
    saved = datetime.datetime(2025, 4, 4, 20).timestamp()
    for path in home.rglob("*"):
        os.utime(path, (saved, saved))


def games(sk):
    return {game["name"]: game["totals"] for game in sk("games --json").json["games"]}


def totals_after(sk, command, path):
    return sk(command, "--json", "--file", path.with_suffix(".toml")).json["totals"]


def payments(listed):
    return [(each["payer"], each["payee"], each["amount"]) for each in listed]


def owed(sk):
    return sorted(payments(sk("paid --json").json["owed"]))
