"""What importing a season's sheet would do to the games folder. Nothing is written here."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from scorekeep.games.game import Game
from scorekeep.league.season import Aspect, Comparison, Difference, Hold, SeasonRow
from scorekeep.model.names import folded
from scorekeep.notation.house_rules import find_game, split_rule
from scorekeep.records.archive import Scan, read_archive
from scorekeep.records.folder import games_folder, name_within, saved_games
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.standings import get_standings
from scorekeep.sheets.seasons.matching import is_here, matches, row_of_game
from scorekeep.sheets.seasons.origins import (
    KnownSheet,
    Origin,
    checksum,
    checksum_of,
    known_sheets,
)
from scorekeep.sheets.seasons.pairing import scores_of
from scorekeep.storage.writer import ledger_text


class Season(NamedTuple):
    """A sheet as it has just been read."""

    name: str  # of its file
    game: str
    ledgers: Sequence[Ledger]
    places: Sequence[str]  # of each game in the sheet, such as "Row 5"
    rules: Sequence[str] = ()  # as typed
    date_was_given: bool = False


class Plan:
    """It holds only for as long as nobody else changes the games folder."""

    def __init__(self, season: Season, *, update: bool, scan: Scan = map) -> None:
        self.season = season
        self._update = update
        archive = read_archive(saved_games(), scan=scan)
        self.unread = archive.skipped
        games = (each for each in archive.results if each.game == season.game)
        self._games = {name_within(each.source or ""): each for each in games}
        self.sheets = known_sheets()
        self.rows = [_row_of(ledger, season.date_was_given) for ledger in season.ledgers]
        sheets = {key: each for key, each in self.sheets.items() if each.game == season.game}
        found = matches(season.name, self.rows, sheets, self._games)
        self.sheet_id = found.sheet_id or os.urandom(6).hex()
        earlier_rules = sheets[found.sheet_id].rules if found.sheet_id else ()
        self._game_for_new_rows = self._game_under(earlier_rules)

        self.new: dict[int, Ledger] = {}  # by place in the sheet
        self.rewritten: dict[str, bytes | None] = {}  # by file; None removes a game
        self._origins: dict[int, Origin] = {}
        self._awaiting_removal: list[Origin] = []
        self._changed: list[Difference] = []
        self._deleted_here: list[Difference] = []
        for place in range(len(self.rows)):
            self._take_row(place, found.by_place.get(place))
        removed = list(map(self._take_missing_row, found.without_row))

        known = {folded(name) for game in archive.results for name in game.shares}
        names = dict.fromkeys(name for row in self.rows for name in row.totals)
        typed = self._game_under(()).rules.house_as_typed
        inherited = [rule for rule in _rules_of(self._game_for_new_rows) if rule not in typed]
        self.comparison = Comparison(
            rows=len(self.rows),
            new=len(self.new),
            new_names=[name for name in names if folded(name) not in known],
            changed=self._changed,
            removed=removed,
            deleted_here=self._deleted_here,
            is_update=update,
            has_a_namesake=found.has_a_namesake,
            copy_of=found.copy_of,
            repeated=list(map(_path, found.repeated)),
            inherited_rules=inherited if self.new else [],
        )

    def sheet_after(self, new_files: Iterable[tuple[str, bytes]]) -> KnownSheet:
        """What is to be remembered of the sheet, given the name and text of each new game."""
        rules = _rules_of(self._game_for_new_rows)
        origins = dict(self._origins)
        for place, (file, data) in zip(self.new, new_files, strict=True):
            origins[place] = Origin(self.rows[place], file, checksum(data), rules)
        in_order = [origins[place] for place in sorted(origins)] + self._awaiting_removal
        return KnownSheet(self.season.name, self.season.game, rules, in_order)

    def _take_row(self, place: int, origin: Origin | None) -> None:
        row = self.rows[place]
        if origin and is_here(origin):
            self._origins[place] = self._compared(place, origin)
        elif origin and _reads_the_same(row, origin.row):
            self._origins[place] = origin
            difference = Difference(_path(origin), origin.row, self.season.places[place])
            self._deleted_here.append(difference)
        else:
            self.new[place] = _under(self._game_for_new_rows, self.season.ledgers[place])

    def _compared(self, place: int, origin: Origin) -> Origin:
        """Note how a row differs from its game, and give the origin that the game is to have."""
        row = self.rows[place]
        game = self._game_under(origin.rules)
        aspects: list[Aspect] = row.differences(origin.row)
        if origin.checksum and set(_rules_of(game)) != set(origin.rules):
            aspects.append("rules")
        if not aspects:
            return origin._replace(row=row)

        data = self._text_for(place, origin, game)
        updated = Origin(row, origin.file, checksum(data), _rules_of(game))
        hold = _hold_on(origin)
        if hold == "changed" and checksum_of(games_folder() / origin.file) == updated.checksum:
            return updated  # the same correction was made in both places
        if hold and self._agrees(origin.file, row):
            origin = origin._replace(row=row)
            aspects = [aspect for aspect in aspects if aspect == "rules"]
        if aspects:
            where = self.season.places[place]
            difference = Difference(_path(origin), origin.row, where, tuple(aspects), hold)
            self._changed.append(difference)
        if hold or not self._update:
            return origin
        self.rewritten[origin.file] = data
        return updated

    def _take_missing_row(self, origin: Origin) -> Difference:
        hold = _hold_on(origin)
        if not self._update:
            self._awaiting_removal.append(origin)
        elif not hold:
            self.rewritten[origin.file] = None
        return Difference(_path(origin), origin.row, hold=hold)

    def _text_for(self, place: int, origin: Origin, game: Game) -> bytes:
        """A corrected game keeps its time of day, which is its place among that day's games."""
        ledger = _under(game, self.season.ledgers[place])
        saved = self._games.get(origin.file)
        if ledger.date and saved and saved.time:
            ledger = replace(ledger, time=saved.time)
        return ledger_text(ledger.with_dealers_stated()).encode()

    def _agrees(self, file: str, row: SeasonRow) -> bool:
        if file not in self._games:
            return False
        saved = row_of_game(self._games[file])
        return saved.date == row.date and scores_of(saved) == scores_of(row)

    def _game_under(self, earlier_rules: Sequence[str]) -> Game:
        return _game_with(self.season.game, (*earlier_rules, *self.season.rules))


def _row_of(ledger: Ledger, date_was_given: bool) -> SeasonRow:
    (totals,) = ledger.rounds
    return SeasonRow(ledger.date, dict(totals.points), totals.note, date_was_given)


def _reads_the_same(row: SeasonRow, old: SeasonRow) -> bool:
    """Another date for the whole sheet is no correction of this row."""
    if row.date_was_given and old.date_was_given:
        old = old._replace(date=row.date)
    return not row.differences(old)


def _hold_on(origin: Origin) -> Hold | None:
    if not origin.checksum:
        return "foreign"
    return None if checksum_of(games_folder() / origin.file) == origin.checksum else "changed"


def _path(origin: Origin) -> str:
    return str(games_folder() / origin.file)


@lru_cache(maxsize=64)
def _game_with(name: str, rules: tuple[str, ...]) -> Game:
    return find_game(name, list(map(split_rule, rules)))


def _rules_of(game: Game) -> tuple[str, ...]:
    return tuple(game.rules.house_as_typed)


def _under(game: Game, ledger: Ledger) -> Ledger:
    """A row is a finished game, whether or not anyone reached the target of these rules."""
    if game == ledger.game:
        return ledger
    ledger = replace(ledger, game=game, ended=False)
    return replace(ledger, ended=not get_standings(ledger).over)
