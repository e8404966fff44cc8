"""The games. A new one is a package here, and a line in GAMES."""

from collections.abc import Iterable
from functools import lru_cache

from scorekeep.games.base import Game
from scorekeep.games.house_rules import Rules, Setting, read_house_rules
from scorekeep.games.militaire import Militaire
from scorekeep.games.mille import Mille
from scorekeep.model.english import did_you_mean, listed, quoted
from scorekeep.model.names import folded
from scorekeep.model.problems import unreadable

GAMES: dict[str, type[Game]] = {game.name: game for game in (Militaire, Mille)}


def find_game(name: str, house_rules: Iterable[tuple[str, object]] = ()) -> Game:
    """The game of this name, under these house rules. Of two for one key, the later holds."""
    kind = GAMES.get(folded(name))
    if kind is None:
        remedy = f"{did_you_mean(name, GAMES)}The games are {listed(GAMES)}."
        raise unreadable("unknown-game", f"{quoted(name)} is not a game.", remedy)
    settings = read_house_rules(kind.rulebook, house_rules) if house_rules else {}
    return _shared_game(kind, tuple(settings.items()))


@lru_cache(maxsize=64)
def _shared_game(kind: type[Game], settings: tuple[tuple[str, Setting], ...]) -> Game:
    # Ledgers with the same rules share one game, and with it the melds already read.
    return kind(Rules(kind.rulebook, dict(settings)))
