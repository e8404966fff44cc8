"""Rounds, ledgers and helpers that many tests use. The scores were worked out from the rules."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "sample_games"
PROGRAM = [sys.executable, "-m", "scorekeep"]

NORTH = "KKKK, 777, QS Q Q, 55555"  # out with no wild 2: (40 + 15 + 120 + 25) × 2 = 400
SOUTH = "999, A A 2 / JD 3 3 4 6 8 8 10 K"  # 65 laid, 100 in hand: -35
ROUND = f'round "North: {NORTH}" "South: {SOUTH}"'
WILD_NORTH = '"North: KKKK, 772, QS Q Q, 55555"'  # 40 + 30 + 120 + 25 = 215

TYPED = """\
# On the train
game = "Mille"
players = ["North", "South"]
weather = "snow"

[[rounds]]  # over in minutes
[rounds.cards]
north = "kkkk, 777, q♠ q q, 55555"
south = "999, A A 2 / J♦ 3 3 4 6 8 8 10 K"
"""


def write_game(name, date, *rounds, game="mille"):
    tables = "".join(
        "[[rounds]]\n[rounds.scores]\n"
        + "".join(f'"{player}" = {n}\n' for player, n in scores.items())
        for scores in rounds
    )
    head = f'game = "{game}"\nplayers = {list(rounds[0])}\n' + (f"date = {date}\n" if date else "")
    Path(f"{name}.toml").write_text(head + tables, "utf-8")


def totals(sk):
    return list(sk("standings --json").json["totals"].values())


def without_identity(path):
    """A ledger's text without the lines that are new after every change and undo."""
    own_lines = r"(?m)^(?:\n# scorekeep tells this game's copies apart.*|identity\.\w+ = .*)\n"
    return re.sub(own_lines, "", Path(path).read_text("utf-8"))
