"""Rounds and ledgers that many tests use. Their scores were worked out from the rules."""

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
