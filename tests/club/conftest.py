import datetime
import json
import os
import re
from pathlib import Path

import pytest

from scorekeep.club.keeper import Club
from scorekeep.records.folder import GamesFolder


@pytest.fixture
def club():
    return Club(GamesFolder.of_the_user())


@pytest.fixture
def later(home):
    """Let some hours pass, by moving every stored time back."""

    def pass_(hours):
        gap = datetime.timedelta(hours=hours)

        def earlier(found):
            return found[1] + str(datetime.datetime.fromisoformat(found[2]) - gap)

        for path in home.glob("*.toml"):
            saved = path.stat().st_mtime - gap.total_seconds()
            path.write_text(re.sub(r"(?m)^((?:time|date) = )(.*)", earlier, path.read_text()))
            os.utime(path, (saved, saved))
        for path in home.glob(".scorekeep/undo/*.json"):
            history = json.loads(path.read_text())
            for patch in history["done"]:
                patch[1] -= gap.total_seconds()
            if history["started"]:
                history["started"] = str(datetime.datetime.fromisoformat(history["started"]) - gap)
            path.write_text(json.dumps(history))

    return pass_


@pytest.fixture
def win(sk):
    """A game of Mille at 1-3. Won by 1200 to 600, it pays 3 for the game and 6 for the margin."""

    def play(winner, loser, points=1200):
        path = sk("new mille --rule stakes=1-3 --json", winner, loser).json["file"]
        sk(f"round {winner}={points} {loser}=600")
        return Path(path)

    return play
