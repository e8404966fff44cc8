"""Brought payments, nights, names and seasons. Each is merged with the record here."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from scorekeep.league.people import People, Renaming
from scorekeep.league.repeats import are_one
from scorekeep.model.names import folded
from scorekeep.model.problems import Action, Problem, Refusal
from scorekeep.records import seasons_file
from scorekeep.records.folder import GamesFolder
from scorekeep.records.names_file import NAMES
from scorekeep.records.nights_file import NIGHTS, night_record
from scorekeep.records.payments_file import PAYMENTS
from scorekeep.records.record_file import E, Record, RecordFormat
from scorekeep.records.seasons_file import KnownSheet
from scorekeep.records.transfer.report import Report
from scorekeep.records.transfer.sending import sheets_to_send
from scorekeep.storage.digests import random_name


def bring_payments(here: GamesFolder, source: GamesFolder, report: Report) -> None:
    theirs = _theirs(lambda: source.record(PAYMENTS), report)
    if not theirs or not (record := ours(here, PAYMENTS, report)):
        return
    before = dict(record.by_id)
    record.save(theirs.entries, theirs.owners_keys)
    in_full = [each for each in before.values() if each.in_full and not each.undone]
    for key in theirs.by_id:
        old, new = before.get(key), record.by_id[key]
        if new.undone:
            report.payments_undone += bool(old and not old.undone)
        elif old and (old.terms, old.apart_from) != (new.terms, new.apart_from):
            report.payments_updated += 1
        elif old or any(are_one(new, each) for each in in_full):
            report.payments_already_there += 1
        else:
            report.payments_added += 1


def bring_nights(here: GamesFolder, source: GamesFolder, report: Report) -> None:
    theirs = _theirs(lambda: night_record(source), report)
    if not theirs or not (record := ours(here, NIGHTS, report)):
        return
    before = dict(record.by_id)
    record.save([*night_record(here).entries, *theirs.entries], theirs.owners_keys)
    report.nights += len({each.night for each in theirs.entries if each.id not in before})


def renamings_in(sources: Sequence[GamesFolder], report: Report) -> list[Renaming]:
    records = (_theirs(partial(source.record, NAMES), report) for source in sources)
    return [renaming for record in records if record for renaming in record.entries]


def key_of(renaming: Renaming) -> str:
    return f"{renaming.id} undone" if renaming.undone else renaming.id


class NewName(NamedTuple):
    """What brought renamings would do to one person, or to people whom they join or part."""

    renamings: list[Renaming]
    changes: list[tuple[str, str]]  # each player's name as it is, and as it would be


def new_names(
    own: Sequence[Renaming], brought: Sequence[Renaming], players: Collection[str]
) -> Iterator[NewName]:
    """Each can be taken or refused without the others. The players are named as written."""
    known = {*map(key_of, own), *(each.id for each in own if each.undone)}
    new = [each for each in brought if key_of(each) not in known]
    ever_linked = People(each._replace(undone=False) for each in [*own, *new])
    by_person = defaultdict(list)
    for renaming in new:
        by_person[ever_linked.name_for(renaming.old)].append(renaming)
    before = _people(own)
    for renamings in by_person.values():
        after = _people([*own, *renamings])
        pairs = dict.fromkeys((before.name_for(name), after.name_for(name)) for name in players)
        yield NewName(renamings, [(old, new) for old, new in pairs if old != new])


def _people(renamings: Sequence[Renaming]) -> People:
    undone = {each.id for each in renamings if each.undone}
    standing = (each for each in renamings if each.id not in undone)
    return People(sorted(standing, key=lambda each: (each.order, each.id)))


def bring_seasons(
    here: GamesFolder, source: GamesFolder, taken: Collection[str], report: Report
) -> None:
    """`taken` are the ids of the games for which a brought version now counts."""
    try:
        theirs = sheets_to_send(source)
        sheets = seasons_file.known_sheets(here) if theirs else {}
    except Refusal as refusal:
        report.refuse(refusal)
        return
    before = dict(sheets)
    for key, sheet in theirs.items():
        key = next((key for key, own in sheets.items() if _are_one_sheet(own, sheet)), key)
        if key in sheets and _each_has_its_own_games(sheets[key], sheet, here):
            report.warnings.append(_imported_twice(sheet))
        sheets[key] = _merged(sheets[key], sheet, taken) if key in sheets else sheet
    if sheets != before:
        seasons_file.save_sheets(here, sheets)


def ours(here: GamesFolder, form: RecordFormat[E], report: Report) -> Record[E] | None:
    """A broken file is moved out of the way, so that a backup can restore what it held."""
    while True:
        try:
            return here.record(form)
        except Refusal as refusal:
            fault = refusal.problems[0]
            if fault.code in ("newer-format", "unreadable-file", "too-large"):
                report.refuse(refusal)
                return None
            path = Path(fault.place.file or "")
            aside = path.with_name(f"{path.stem}-broken-{random_name(4)}.txt")
            here.store.write(aside, here.store.read(path))
            here.store.write(path, None)
            cause = f"{path.name} was broken, so it was renamed {aside.name}. {fault.cause}"
            remedy = "Only what was brought now counts. Look in it for anything later."
            report.warnings.append(Problem("broken-record", cause, remedy))


def _theirs(read: Callable[[], Record[E]], report: Report) -> Record[E] | None:
    """None if it holds nothing, or is refused."""
    try:
        record = read()
    except Refusal as refusal:
        report.refuse(refusal)
        return None
    return record if record.by_id else None


def _are_one_sheet(one: KnownSheet, other: KnownSheet) -> bool:
    ids = {origin.id for origin in one.origins}
    has_its_name = folded(Path(one.name).stem) == folded(Path(other.name).stem)
    return has_its_name and any(origin.id in ids for origin in other.origins)


def _each_has_its_own_games(one: KnownSheet, other: KnownSheet, here: GamesFolder) -> bool:
    """A row that was corrected before one place first imported it has another id there."""
    catalog = here.catalog()
    ids, other_ids = (
        {each.id for each in sheet.origins if each.is_own and catalog.counted(each.id)}
        for sheet in (one, other)
    )
    return bool(ids - other_ids and other_ids - ids)


def _imported_twice(sheet: KnownSheet) -> Problem:
    cause = (
        f"{sheet.name} was imported in both places with different rows, "
        "so a row that was corrected may now count twice."
    )
    arguments = sheet.game, sheet.name, "--season", "--update"
    action = Action("command", "import", arguments, "To put that right from the latest sheet")
    return Problem("imported-twice", cause, action=action)


def _merged(own: KnownSheet, other: KnownSheet, taken: Collection[str]) -> KnownSheet:
    """A row goes with the version of its game that counts."""
    origins = {origin.id: origin for origin in own.origins}
    for origin in other.origins:
        old = origins.get(origin.id)
        if not old or (origin.row.totals and (origin.id in taken or not old.row.totals)):
            origins[origin.id] = origin
    return own._replace(origins=list(origins.values()))
