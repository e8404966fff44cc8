"""The games that were played lately. They offer players and house rules for the next."""

from contextlib import suppress
from pathlib import Path

from scorekeep.model.problems import Refusal
from scorekeep.records.finding import current_ledger
from scorekeep.records.folder import GamesFolder
from scorekeep.records.game_file import GameFile
from scorekeep.records.versions import standings_of
from scorekeep.referee.standings import Standings
from scorekeep.storage.paths import saved_at


def recent_games(folder: GamesFolder, most: int) -> dict[Path, Standings]:
    """The current game, then the sound games that were saved last."""
    games = {}
    if current := current_ledger(folder):
        with suppress(Refusal):
            games[current] = GameFile(current, folder).standings()
    catalog = folder.catalog()
    counted = (game.counted for game in catalog.games.values() if not game.is_deleted)
    latest_first = sorted(
        counted, key=lambda copy: (saved_at(copy.source), copy.source), reverse=True
    )
    for copy in latest_first[:most]:
        with suppress(Refusal):
            games[copy.path] = standings_of(folder, catalog, copy)
    return games
