from scorekeep.games import GAMES
from scorekeep.games.militaire import Militaire
from scorekeep.model.melds import Meld
from scorekeep.model.problems import Problem


class WithLayOffs(Militaire):
    """Differs from both real games in each way that code outside games/ might take for granted."""

    name, title = "layoffs", "Lay-offs"
    rulebook = Militaire.rulebook._replace(seats=range(2, 9))

    def judge(self, cards):
        return Meld(cards, "lay-off") if len(cards) == 1 else super().judge(cards)

    def round_faults(self, entries):
        melds = [meld.cards for entry in entries.values() for meld in entry.melds]
        return [
            Problem("stray", f"{card[0]} fits no meld.")
            for card in melds
            if len(card) == 1 and not any(self.judge(meld + card).kind for meld in melds)
        ]


def test_a_new_game_is_one_class_and_one_line(sk, monkeypatch):
    monkeypatch.setitem(GAMES, "layoffs", WithLayOffs)
    sk("new layoffs P1 P2 P3 P4 P5 P6 P7 P8")
    assert "2♥ fits no meld" in sk("round P1: 456S, 9999 P8: 7S, 2H", status=1).text
    assert sk("round P1: 456S, 9999 P8: 7S, 3S --json").json["totals"]["P8"] == 10
    assert "H = P8" in sk("standings --chart").text
    assert "LAY-OFFS" in sk("stats").out
    assert "Militaire, Mille or Lay-offs?" in sk("play -f other.toml", stdin="\n").out
