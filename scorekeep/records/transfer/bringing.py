"""Games and records from other places, taken in as one change that can be taken back."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from scorekeep.games import GAMES
from scorekeep.league.people import Renaming
from scorekeep.league.results import GameResult
from scorekeep.model.english import counted, listed
from scorekeep.model.names import close_to, folded
from scorekeep.model.problems import Problem, Refusal, illegal
from scorekeep.records.debts import Bookkeeper
from scorekeep.records.deletions_file import DELETIONS
from scorekeep.records.folder import GamesFolder
from scorekeep.records.names_file import NAMES
from scorekeep.records.renaming import near_miss
from scorekeep.records.transfer import records
from scorekeep.records.transfer.games import Games
from scorekeep.records.transfer.report import Report
from scorekeep.storage.digests import digest
from scorekeep.storage.transaction import OWN_FOLDER, Write

_REFUSED = "not-brought"
_LATEST = "brought"
_MOST_TO_UNDO = 5
_MOST_NAMED = 5


class Question(NamedTuple):
    """Something that the owner of the games here may not want."""

    keys: tuple[str, ...]  # of the deletions, or the renaming
    news: str
    words: str


def questions(here: GamesFolder, sources: Sequence[GamesFolder]) -> list[Question]:
    """No lock is held while someone thinks, so `bring` checks that these are still all."""
    refused = _refused_before(here)
    asked = []
    if games := Games(here, sources, refused).to_be_deleted():
        catalog = here.catalog()
        held = [next(c for c in game.older if c.source and not c.place) for game in games]
        titles = [_title(catalog.result_of(copy)) for copy in held[:_MOST_NAMED]]
        if more := len(games) - len(titles):
            titles.append(f"and {more} more")
        keys = tuple(copy.identity.versions[0] for game in games for copy in game.newest)
        them = "it" if len(games) == 1 else "them"
        news = f"The other place deleted {counted(len(games), 'game')}: {'; '.join(titles)}."
        asked.append(Question(keys, news, f"Delete {them} here too?"))
    for renamings, changes in _new_names(here, _renamings(sources, refused, Report())):
        if changes:
            names = listed(f"{old} to {new}" for old, new in changes)
            keys = tuple(map(records.key_of, renamings))
            asked.append(Question(keys, f"The other place renamed {names}.", "Do that here too?"))
    return asked


def bring(
    here: GamesFolder, sources: Sequence[GamesFolder], answers: Mapping[str, bool] | None = None
) -> Report:
    """The answers go by the questions' keys. With none at all, as for a script, each is yes.

    A bad file is in the report. Refusal is raised only if the games folder cannot be changed.
    """
    report = Report()
    for source in sources:
        report.problems += source.catalog().skipped
    known = here.catalog().players  # the slow first reading keeps no other writer waiting
    with here.changing():
        if answers is not None:
            _check_all_answered(here, sources, answers)
        earlier_writes = dict(here.store.writes)
        refused = _refused_before(here) | {key for key, yes in (answers or {}).items() if not yes}
        here.remember(_REFUSED, sorted(refused) or None)
        _take_names(here, sources, refused, report)
        if any(each.copies_of(DELETIONS.name) for each in sources):
            records.ours(here, DELETIONS, report)
        games = Games(here, sources, refused)
        games.carry_out(report)
        taken = {key for key, game in games.merged.items() if game.counted.place}
        for source in sources:
            records.bring_payments(here, source, report)
            records.bring_nights(here, source, report)
            records.bring_seasons(here, source, taken, report)
        writes = here.store.writes.items()
        _note(here, {path: each for path, each in writes if earlier_writes.get(path) != each})
    report.problems[:] = dict.fromkeys(report.problems)
    report.warnings += _doubts(here, known)
    return report


def can_be_undone(here: GamesFolder) -> bool:
    notes = _notes(here)
    return bool(notes) and not _changed_since(here, notes[-1])


def undo_bring(here: GamesFolder) -> list[str]:
    """Put every file back as it was. That makes no versions, so it does not travel."""
    with here.changing():
        notes = _notes(here)
        if not notes:
            cause = "Nothing has been brought that could be taken back."
            raise illegal("nothing-to-undo", cause, "To take out one game, delete it.")
        *earlier, latest = notes
        if changed := _changed_since(here, latest):
            cause = "This file has changed since the latest bring, so that cannot be taken back."
            remedy = "Delete or correct the games one by one."
            raise Refusal(*(Problem("changed-since", cause, remedy).at(file=f) for f in changed))
        for name, (before, _) in latest.items():
            data = None if before is None else before.encode(errors="surrogateescape")
            here.store.write(here.path / name, data)
        here.remember(_LATEST, earlier or None)
    return [name for name in latest if not name.startswith(OWN_FOLDER)]


_Note = dict[str, tuple[str | None, str | None]]  # by file: its text before, and its digest after


def _note(here: GamesFolder, writes: Mapping[Path, Write]) -> None:
    note: _Note = {}
    for path, (before, after, _) in writes.items():
        text = None if before is None else before.decode(errors="surrogateescape")
        note[here.name_of(path)] = text, None if after is None else digest(after)
    if note:
        here.remember(_LATEST, [*_notes(here), note][-_MOST_TO_UNDO:])


def _notes(here: GamesFolder) -> list[_Note]:
    here.settle()
    try:
        return [{name: (a, b) for name, (a, b) in each.items()} for each in here.recall(_LATEST)]
    except (TypeError, ValueError, AttributeError):
        return []


def _changed_since(here: GamesFolder, note: _Note) -> list[str]:
    def digest_now(name: str) -> str | None:
        data = here.store.read(here.path / name)
        return None if data is None else digest(data)

    own = {name: after for name, (_, after) in note.items() if not name.startswith(OWN_FOLDER)}
    return [str(here.path / name) for name, after in own.items() if digest_now(name) != after]


def _refused_before(here: GamesFolder) -> set[str]:
    """So that the same question is not asked every week."""
    here.settle()
    stored = here.recall(_REFUSED)
    return set(map(str, stored)) if isinstance(stored, list) else set()


def _check_all_answered(
    here: GamesFolder, sources: Sequence[GamesFolder], answers: Mapping[str, bool]
) -> None:
    if any(key not in answers for question in questions(here, sources) for key in question.keys):
        cause = "The games were changed while you were being asked, so nothing was brought."
        raise illegal("changed-elsewhere", cause, "Bring them again.")


def _renamings(
    sources: Sequence[GamesFolder], refused: Collection[str], report: Report
) -> list[Renaming]:
    brought = records.renamings_in(sources, report)
    return [each for each in brought if records.key_of(each) not in refused]


def _take_names(
    here: GamesFolder, sources: Sequence[GamesFolder], refused: Collection[str], report: Report
) -> None:
    brought = _renamings(sources, refused, report)
    if brought and (record := records.ours(here, NAMES, report)):
        report.renamed += [pair for each in _new_names(here, brought) for pair in each.changes]
        record.save(brought)


def _new_names(here: GamesFolder, brought: Sequence[Renaming]) -> list[records.NewName]:
    own = []
    with suppress(Refusal):  # if that record is broken, only what is brought will count
        own = here.record(NAMES).entries
    results = (game.counted.result for game in here.catalog().games.values())
    as_written = dict.fromkeys(name for each in results if each for name in each.totals)
    return list(records.new_names(own, brought, as_written))


def _doubts(here: GamesFolder, known: Sequence[str]) -> list[Problem]:
    """Whatever in the records now needs a person's word."""
    catalog = here.catalog()
    try:
        doubts = list(Bookkeeper(here).look().warnings)
    except Refusal:  # the payments are broken, and that has been said if it mattered
        doubts = catalog.doubts()
    earlier = {folded(name): name for name in map(catalog.people.name_for, known)}
    for name in (each for each in catalog.players if folded(each) not in earlier):
        met = {folded(n) for game in catalog.results if name in game.totals for n in game.totals}
        others = [each for key, each in earlier.items() if key not in met]
        doubts += [near_miss(name, guess) for guess in close_to(name, others)[:1]]
    return doubts


def _title(game: GameResult) -> str:
    totals = ", ".join(f"{name} {total}" for name, total in game.totals.items())
    day = f" on {game.date}" if game.date else ""
    return f"{GAMES[game.game].title}{day}, {totals}"
