"""Which saved game, if any, each row of a sheet is."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from pathlib import Path

from scorekeep.league.results import GameResult
from scorekeep.league.season import Doubt, SeasonRow
from scorekeep.model.names import folded
from scorekeep.records.catalog import Catalog
from scorekeep.records.seasons_file import KnownSheet, Origin
from scorekeep.referee.ledger import rekeyed
from scorekeep.sheets.seasons import comparing
from scorekeep.sheets.seasons.comparing import Key, Likeness, Pairing, scores_of

_MOST_FOR_A_PLACING = 20  # a sheet of wins or places has no figure above this


def row_of_game(game: GameResult) -> SeasonRow:
    return SeasonRow(game.date, {name: share.total for name, share in game.shares.items()})


def as_called(catalog: Catalog, row: SeasonRow) -> SeasonRow:
    return row._replace(totals=rekeyed(row.totals, catalog.people.at_one_table(row.totals)))


class Origins:
    """Call `follow` for the sheet's own games, and then `borrow` for any others."""

    def __init__(
        self,
        name: str,
        rows: Sequence[SeasonRow],
        sheets: Mapping[str, KnownSheet],
        catalog: Catalog,
        here: Collection[str],
        deleted: Collection[str],
    ) -> None:
        self._catalog = catalog
        self._rows = [as_called(catalog, row) for row in rows]
        self._sheets = {
            key: sheet._replace(origins=[each for each in sheet.origins if each.row.totals])
            for key, sheet in sheets.items()
        }
        self._here = here
        self._deleted = deleted
        self._claimed: set[str] = set()
        self.namesakes = [key for key in sheets if _stem(sheets[key].name) == _stem(name)]
        self.sheet_id: str | None = None  # None for a new season
        self.doubt: Doubt | None = None
        self.by_place: dict[int, Origin] = {}
        self.without_row: list[Origin] = []  # the sheet's games whose rows are gone
        self.copy_of: list[str] = []

    def follow(self, is_same_season: bool | None, answered: Collection[str]) -> None:
        """`answered` are the sheets that these rows were said to correct, at an earlier import."""
        likenesses = {key: self._likeness(key) for key in reversed(self.namesakes)}
        if is_same_season is False:
            # The command that started a season may be run again.
            likenesses = {key: each for key, each in likenesses.items() if each.carries_on}
        settled = [key for key, each in likenesses.items() if each.carries_on or key in answered]
        best = max(
            settled or likenesses,
            key=lambda key: (likenesses[key].unchanged, len(likenesses[key].pairs)),
            default=None,
        )
        if best is None or not (settled or is_same_season or likenesses[best].pairs):
            return
        self.sheet_id = best
        own = self._sheets[best].origins
        remembered = self._remembered(own)
        if remembered and not (settled or is_same_season):
            self.doubt = likenesses[best].doubt
        self._claimed = {each.id for each in remembered}
        pairs = likenesses[best].pairs.items()
        self.by_place = {new: own[old] for new, old in pairs if own[old].id in self._claimed}
        with_row = {each.id for each in self.by_place.values()}
        self.without_row = [o for o in own if o.id in self._here and o.id not in with_row]

    def borrow(self, games: Mapping[str, GameResult]) -> None:
        """Rows are not doubled if their games came from elsewhere."""
        for key, sheet in self._sheets.items():
            if key not in self.namesakes and self._is_copy_of(sheet):
                theirs = [Origin(each.id, each.row) for each in self._remembered(sheet.origins)]
                if self._take(theirs, _same_game, *_CORRECTIONS):
                    self.copy_of.append(sheet.name)

        sheet_of = {
            each.id: key
            for key, sheet in self._sheets.items()
            for each in sheet.origins
            if each.is_own
        }
        in_order = sorted(games, key=lambda game_id: games[game_id].started)
        saved = [Origin(game_id, row_of_game(games[game_id])) for game_id in in_order]
        of_no_sheet = [each for each in saved if each.id not in sheet_of]
        shares_a_row = self._take(of_no_sheet, _same_game) > 0
        self._take([o for o in saved if sheet_of.get(o.id) not in self.namesakes], _surely_same)
        self._take(saved, _same_on_its_own_date)
        # An imported game of no known sheet may be from this one, with its row corrected since.
        imported = [each for each in of_no_sheet if games[each.id].totals_only]
        self._take([each for each in imported if each.row.date or shares_a_row], *_CORRECTIONS)
        undated = [each.row._replace(date=None) for each in imported]
        if comparing.starts_with(self._rows, undated):
            self._take(imported, comparing.but_for_date)

    def _likeness(self, key: str) -> Likeness:
        return comparing.compare(self._rows, self._by_place(self._sheets[key].origins))

    def _by_place(self, origins: Sequence[Origin]) -> dict[int, SeasonRow]:
        """If one of two equal rows is gone, it is the one whose game is gone too."""
        places = sorted(range(len(origins)), key=lambda at: origins[at].id not in self._here)
        return {place: as_called(self._catalog, origins[place].row) for place in places}

    def _is_copy_of(self, sheet: KnownSheet) -> bool:
        old = [as_called(self._catalog, each.row) for each in sheet.origins]
        shared = set(map(_surely_same, old)).intersection(map(_surely_same, self._rows))
        return bool(shared - {None}) or comparing.starts_with(self._rows, old)

    def _take(self, origins: Sequence[Origin], *keys: Key) -> int:
        left = {at: row for at, row in enumerate(self._rows) if at not in self.by_place}
        free = [each for each in origins if each.id not in self._claimed] if left else []
        pairing = Pairing(left, self._by_place(free))
        pairing.by(*keys)
        for place, old_place in pairing.pairs.items():
            self.by_place[place] = free[old_place]
            self._claimed.add(free[old_place].id)
        return len(pairing.pairs)

    def _remembered(self, origins: Sequence[Origin]) -> list[Origin]:
        """A deleted game stays deleted, unless they all were. One that was lost comes back."""
        if not any(each.id in self._here for each in origins):
            return []
        return [each for each in origins if each.id in self._here or each.id in self._deleted]


def _is_wins_or_places(row: SeasonRow) -> bool:
    """Such figures come again every week, so without a date they do not tell which game it is."""
    return all(abs(score) <= _MOST_FOR_A_PLACING for score in row.totals.values())


def _same_game(row: SeasonRow) -> Hashable:
    return row.date, scores_of(row)


def _surely_same(row: SeasonRow) -> Hashable:
    return None if not row.date and _is_wins_or_places(row) else _same_game(row)


def _same_on_its_own_date(row: SeasonRow) -> Hashable:
    return _same_game(row) if row.own_date else None


def _surely_same_but_for_date(row: SeasonRow) -> Hashable:
    return None if _is_wins_or_places(row) else comparing.but_for_date(row)


_CORRECTIONS = comparing.but_for_scores, comparing.but_for_players, _surely_same_but_for_date


def _stem(name: str) -> str:
    """A sheet is the same whether it is saved as season.csv or as Season.xlsx."""
    return folded(Path(name).stem)
