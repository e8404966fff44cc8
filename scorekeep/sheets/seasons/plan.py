"""What importing a season's sheet would do to the games folder. Nothing is written here."""

import datetime
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from scorekeep.games.game import Game
from scorekeep.league.season import Comparison, Difference, Hold, SeasonRow
from scorekeep.model.names import folded
from scorekeep.model.problems import Refusal
from scorekeep.notation.house_rules import find_game, split_rule
from scorekeep.records.catalog import Catalog
from scorekeep.records.deleting import deleted_at
from scorekeep.records.deletions_file import DELETIONS
from scorekeep.records.folder import GamesFolder
from scorekeep.records.identities import id_by_row
from scorekeep.records.seasons_file import KnownSheet, Origin, known_sheets
from scorekeep.records.versions import body_of_copy
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.standings import get_standings
from scorekeep.sheets.ledgers import game_of_totals
from scorekeep.sheets.seasons.answers import answered
from scorekeep.sheets.seasons.comparing import scores_of
from scorekeep.sheets.seasons.origins import Origins, as_called, row_of_game
from scorekeep.storage.digests import random_name
from scorekeep.storage.writer import ledger_text


class Season(NamedTuple):
    """A sheet as it has just been read."""

    name: str  # of its file
    game: str
    ledgers: Sequence[Ledger]
    places: Sequence[str]  # of each game in the sheet, such as "Row 5"
    rules: Sequence[str] = ()  # as typed
    date_was_given: bool = False
    is_same_season: bool | None = None  # as the earlier sheet of its name; None if nobody has said


class Plan:
    """It holds only for as long as nobody else changes the games folder."""

    def __init__(self, folder: GamesFolder, season: Season, *, update: bool) -> None:
        self.season = season
        self._folder = folder
        self._update = update
        self.catalog = folder.catalog()
        self.unread = self.catalog.skipped
        counted = (game.counted for game in self.catalog.games.values())
        self._games = {
            each.identity.id: each.result
            for each in counted
            if each.result and each.result.game == season.game
        }
        self._broken = _broken_games(folder, self.catalog)
        self._here = self._games.keys() | self._broken.keys()
        self._deleted = _deleted_by_their_owner(folder)
        self.sheets = known_sheets(folder)
        self._ledgers = _in_order_within_each_day(season.ledgers)
        self.rows = [_row_of(ledger, season.date_was_given) for ledger in season.ledgers]
        sheets = {key: each for key, each in self.sheets.items() if each.game == season.game}
        found = Origins(season.name, self.rows, sheets, self.catalog, self._here, self._deleted)
        found.follow(season.is_same_season, answered(folder, sheets, self.rows))
        found.borrow(self._games)
        self.doubt = found.doubt  # the plan is not to be carried out until this is settled
        self.sheet_id = found.sheet_id or random_name()
        earlier_rules = sheets[found.sheet_id].rules if found.sheet_id else ()
        self._game_for_new_rows = self._game_under(earlier_rules)

        self.new: dict[str, Ledger] = {}  # by id
        self.rewritten: dict[str, Ledger | None] = {}  # by id; None removes a game
        self._origins: dict[int, Origin] = {}
        self._awaiting_removal: list[Origin] = []
        self._changed: list[Difference] = []
        self._deleted_here: list[Difference] = []
        others = (sheet for key, sheet in self.sheets.items() if key != self.sheet_id)
        claimed = [*(each for sheet in others for each in sheet.origins), *found.by_place.values()]
        self._taken = {each.id for each in claimed} | self._here
        self._free_ids: dict[str, Iterator[str]] = {}
        self._has_games = any(each.id in self._here for each in found.by_place.values())
        for place in range(len(self.rows)):
            self._take_row(place, found.by_place.get(place))
        removed = list(map(self._take_missing_row, found.without_row))

        called = self.catalog.people.name_for
        known = {folded(name) for game in self.catalog.results for name in game.shares}
        names = dict.fromkeys(name for row in self.rows for name in row.totals)
        typed = self._game_under(()).rules.house_as_typed
        inherited = [rule for rule in _rules_of(self._game_for_new_rows) if rule not in typed]
        self.comparison = Comparison(
            rows=len(self.rows),
            new=len(self.new),
            new_names=[name for name in names if folded(called(name)) not in known],
            changed=self._changed,
            removed=removed,
            deleted_here=self._deleted_here,
            is_update=update,
            has_a_namesake=bool(found.namesakes) and not found.sheet_id,
            copy_of=found.copy_of,
            inherited_rules=inherited if self.new else [],
        )

    def sheet_after(self) -> KnownSheet:
        """What is to be remembered of the sheet."""
        rules = _rules_of(self._game_for_new_rows)
        in_order = [self._origins[place] for place in sorted(self._origins)]
        return KnownSheet(
            self.season.name, self.season.game, rules, in_order + self._awaiting_removal
        )

    def _take_row(self, place: int, origin: Origin | None) -> None:
        row = self.rows[place]
        if origin and origin.id in self._here:
            self._origins[place] = self._compared(place, origin)
            return
        if not (origin and _reads_the_same(row, origin.row)):
            origin = Origin(self._free_id(row), row, True, _rules_of(self._game_for_new_rows))
        self._origins[place] = origin
        if origin.id in self._deleted and self._has_games:
            difference = Difference(self._path(origin), origin.row, self.season.places[place])
            self._deleted_here.append(difference)
        else:
            self.new[origin.id] = _under(self._game_for_new_rows, self._ledgers[place])

    def _free_id(self, row: SeasonRow) -> str:
        ids = (id_by_row(self.season.game, row.date, row.totals, number) for number in count())
        first = id_by_row(self.season.game, row.date, row.totals, 0)
        return next(
            each for each in self._free_ids.setdefault(first, ids) if each not in self._taken
        )

    def _compared(self, place: int, origin: Origin) -> Origin:
        """Note how a row differs from its game, and give the origin that the game is to have."""
        row = self.rows[place]
        game = self._game_under(origin.rules)
        aspects = as_called(self.catalog, row).differences(as_called(self.catalog, origin.row))
        if origin.is_own and set(_rules_of(game)) != set(origin.rules):
            aspects.append("rules")
        if not aspects:
            # The game keeps its names as written, so its row does too.
            return origin._replace(row=row._replace(totals=origin.row.totals))
        updated = Origin(origin.id, row, True, _rules_of(game))
        hold = self._hold_on(origin)
        if hold == "changed" and not self._hold_on(updated):
            return updated  # the same correction was made in both places
        if hold and self._agrees(origin.id, row):
            origin = origin._replace(row=row)
            aspects = [aspect for aspect in aspects if aspect == "rules"]
        if aspects:
            where = self.season.places[place]
            difference = Difference(self._path(origin), origin.row, where, tuple(aspects), hold)
            self._changed.append(difference)
        if hold or not self._update:
            return origin
        self.rewritten[origin.id] = self._ledger_for(updated)
        return updated

    def _take_missing_row(self, origin: Origin) -> Difference:
        hold = self._hold_on(origin)
        if not self._update:
            self._awaiting_removal.append(origin)
        elif not hold:
            self.rewritten[origin.id] = None
        return Difference(self._path(origin), origin.row, hold=hold)

    def _hold_on(self, origin: Origin) -> Hold | None:
        if not origin.is_own:
            return "foreign"
        if origin.id not in self._games:
            return "changed"
        game = self.catalog.games[origin.id]
        is_as_imported = body_of_copy(self._folder, game.counted) == ledger_text(
            self._ledger_for(origin)
        )
        is_sole = len(game.sides) == 1 and not game.counted.path.is_symlink()
        return None if is_as_imported and is_sole else "changed"

    def _ledger_for(self, origin: Origin) -> Ledger:
        """A corrected game keeps its time of day, which is its place among that day's games."""
        row = origin.row
        ledger = game_of_totals(
            _game_with(self.season.game, origin.rules), row.totals, row.date, row.note
        )
        time = self._games[origin.id].time if row.date else None
        return replace(ledger, time=time).with_dealers_stated()

    def _path(self, origin: Origin) -> str:
        """It is empty for a game that was deleted on another device."""
        if saved := self._games.get(origin.id):
            return saved.source or ""
        return self._broken.get(origin.id) or str(deleted_at(self._folder, origin.id) or "")

    def _agrees(self, game_id: str, row: SeasonRow) -> bool:
        if game_id not in self._games:
            return False
        saved = row_of_game(self._games[game_id])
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


@lru_cache(maxsize=64)
def _game_with(name: str, rules: tuple[str, ...]) -> Game:
    return find_game(name, list(map(split_rule, rules)))


def _rules_of(game: Game) -> tuple[str, ...]:
    return tuple(game.rules.house_as_typed)


def _under(game: Game, ledger: Ledger) -> Ledger:
    """A row is a finished game, whether or not anyone reached the target of these rules."""
    if game != ledger.game:
        ledger = replace(ledger, game=game, ended=False)
        ledger = replace(ledger, ended=not get_standings(ledger).over)
    return ledger.with_dealers_stated()


def _in_order_within_each_day(ledgers: Sequence[Ledger]) -> list[Ledger]:
    """A microsecond apart from midnight. Nothing comes from the clock, so devices agree."""
    earlier: Counter[datetime.date | None] = Counter()
    timed = []
    for ledger in ledgers:
        earlier[ledger.date] += 1
        time = datetime.time(microsecond=earlier[ledger.date]) if ledger.date else None
        timed.append(replace(ledger, time=time))
    return timed


def _deleted_by_their_owner(folder: GamesFolder) -> set[str]:
    """And not by taking back an import, or by an update."""
    stored = folder.record(DELETIONS).by_id
    deleted = (game for game in folder.catalog().games.values() if game.is_deleted)
    return {game.id for game in deleted if not stored[game.counted.identity.versions[0]].by_import}


def _broken_games(folder: GamesFolder, catalog: Catalog) -> dict[str, str]:
    """By id, the files that cannot be counted but still show which game they are."""
    found = {}
    for path in catalog.broken:
        with suppress(Refusal):
            stated = re.search(rb'identity\.id = "(\w+)"', folder.store.read_existing(Path(path)))
            found[
                stated[1].decode() if stated else folder.findings().ids.get(catalog.files[path], "")
            ] = path
    return found
