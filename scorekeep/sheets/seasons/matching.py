"""Which game in the games folder, if any, each row of a sheet is."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from scorekeep.league.results import GameResult
from scorekeep.league.season import SeasonRow
from scorekeep.model.names import folded
from scorekeep.records.seasons_file import KnownSheet, Origin
from scorekeep.sheets.seasons import pairing
from scorekeep.sheets.seasons.pairing import Likeness, is_telling, paired
from scorekeep.sheets.seasons.recognition import is_copy, repeats_scores, share_of_namesake


class Matches(NamedTuple):
    sheet_id: str | None  # None for a new sheet
    by_place: dict[int, Origin]
    without_row: list[Origin]  # the sheet's games whose rows are gone
    has_a_namesake: bool
    copy_of: list[str]
    repeated: list[Origin]  # saved games whose scores a new sheet has again, on other dates


def row_of_game(game: GameResult) -> SeasonRow:
    return SeasonRow(game.date, {name: share.total for name, share in game.shares.items()})


def matches(
    name: str,
    rows: Sequence[SeasonRow],
    sheets: Mapping[str, KnownSheet],
    games: Mapping[str, GameResult],
    here: Collection[str],
    deleted: Collection[str],
) -> Matches:
    """The sheet's own games come first, then those of a copy of it, and then any others."""
    sheets = {key: _with_rows(sheet) for key, sheet in sheets.items()}

    def is_here(origin: Origin) -> bool:
        return origin.id in here

    namesakes = [key for key, sheet in sheets.items() if _stem(sheet.name) == _stem(name)]
    shares = {key: share_of_namesake(rows, _rows(sheets[key])) for key in reversed(namesakes)}
    alike = [key for key, share in shares.items() if share]
    sheet_id = max(alike, key=lambda key: shares[key], default=None)
    own = _remembered(sheets[sheet_id], here, deleted) if sheet_id else []

    found = _Pairs(rows, here)
    found.add(own, pairing.WITHIN_A_SHEET)
    without_row = [origin for origin in own if origin.id not in found.files and is_here(origin)]
    found.files.update(origin.id for origin in own)

    copy_of = []
    for key, sheet in sheets.items():
        if found.unpaired and key not in namesakes and is_copy(rows, _rows(sheet)):
            borrowed = [
                Origin(origin.id, origin.row) for origin in _remembered(sheet, here, deleted)
            ]
            if found.add(borrowed, pairing.WITHIN_A_COPY):
                copy_of.append(sheet.name)

    of_no_sheet = _add_other_games(found, sheets.values(), games)
    has_a_namesake = bool(namesakes) and not sheet_id
    earlier = [(sheet.origins, key in namesakes) for key, sheet in reversed(list(sheets.items()))]
    repeated = [] if sheet_id else _repeated(found, [*earlier, (of_no_sheet, True)])
    return Matches(sheet_id, found.by_place, without_row, has_a_namesake, copy_of, repeated)


class _Pairs:
    """Rows and games, each paired at most once."""

    def __init__(self, rows: Sequence[SeasonRow], here: Collection[str]) -> None:
        self.here = here
        self.rows = rows
        self.unpaired = dict(enumerate(rows))
        self.by_place: dict[int, Origin] = {}
        self.files: set[str] = set()

    def add(self, origins: Sequence[Origin], likenesses: Iterable[Likeness]) -> int:
        free = [place for place, origin in enumerate(origins) if origin.id not in self.files]
        # If one of two equal rows is gone, it is the one whose game was deleted too.
        free.sort(key=lambda place: origins[place].id not in self.here)
        pairs = paired(self.unpaired, {place: origins[place].row for place in free}, likenesses)
        for place, old_place in pairs.items():
            del self.unpaired[place]
            self.by_place[place] = origins[old_place]
            self.files.add(origins[old_place].id)
        return len(pairs)


def _add_other_games(
    found: _Pairs, sheets: Iterable[KnownSheet], games: Mapping[str, GameResult]
) -> list[Origin]:
    """A game that was scored live, or came from another sheet, is a row's only if they are equal.

    An imported game of no known sheet may be from this one, so its row may have been corrected.
    Gives all such games.
    """
    with_a_sheet = {each.id for sheet in sheets for each in sheet.origins if each.is_own}
    others = []
    of_no_sheet = []
    for file in sorted(games, key=lambda file: games[file].started):
        game = games[file]
        origin = Origin(file, row_of_game(game))
        if file not in with_a_sheet or game.date or is_telling(origin.row.totals.values()):
            others.append(origin)
        if file not in with_a_sheet and game.totals_only:
            of_no_sheet.append(origin)
    found.add(others, [pairing.same_game])
    if found.unpaired and share_of_namesake(found.rows, [each.row for each in of_no_sheet]):
        found.add(of_no_sheet, _corrections_of(found.rows))
    found.add(of_no_sheet, [pairing.same_occasion])
    return of_no_sheet


def _repeated(found: _Pairs, earlier: Iterable[tuple[list[Origin], bool]]) -> list[Origin]:
    """Each earlier import is given with whether its sheet may have had this one's name."""
    new = list(found.unpaired.values())
    for origins, may_be_namesake in earlier:
        left = [each for each in origins if each.id not in found.files and each.id in found.here]
        if repeats_scores(new, [each.row for each in left], may_be_namesake=may_be_namesake):
            return left
    return []


def _corrections_of(rows: Sequence[SeasonRow]) -> list[Likeness]:
    """Games of no known sheet may be from many years, so ones and zeros need their dates."""
    by_scores = [] if any(row.own_date for row in rows) else [pairing.same_scores]
    return [*pairing.BY_TELLING_SCORES, *by_scores, pairing.same_occasion, pairing.one_other_player]


def _remembered(sheet: KnownSheet, here: Collection[str], deleted: Collection[str]) -> list[Origin]:
    """A game that was deleted stays deleted, unless they all were. One that was lost comes back."""
    if not any(each.id in here for each in sheet.origins):
        return []
    return [each for each in sheet.origins if each.id in here or each.id in deleted]


def _with_rows(sheet: KnownSheet) -> KnownSheet:
    return sheet._replace(origins=[each for each in sheet.origins if each.row.totals])


def _rows(sheet: KnownSheet) -> list[SeasonRow]:
    return [origin.row for origin in sheet.origins]


def _stem(name: str) -> str:
    """A sheet is the same whether it is saved as season.csv or as Season.xlsx."""
    return folded(Path(name).stem)
