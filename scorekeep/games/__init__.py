"""The games. A new one is a package here, and a line in GAMES."""

from scorekeep.games.game import Game
from scorekeep.games.militaire import Militaire
from scorekeep.games.mille import Mille

GAMES: dict[str, type[Game]] = {game.name: game for game in (Militaire, Mille)}
