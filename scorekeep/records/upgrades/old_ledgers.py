"""Ledgers from before format 4, where their own text is too little to say which game they are."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, filterfalse
from types import MappingProxyType
from typing import Any, NamedTuple, Self

from scorekeep.league.results import GameResult
from scorekeep.records.copies import Copy
from scorekeep.records.identities import id_by_row


class Findings(NamedTuple):
    """What the upgrade of a folder found out, so that no ledger or record had to be rewritten."""

    ids: Mapping[str, str] = MappingProxyType({})  # by the name that each file had then
    # By a ledger's meaning, the versions and ancestors that its undo history showed it to have.
    descents: Mapping[str, Sequence[Sequence[str]]] = MappingProxyType({})
    set_aside: Sequence[str] = ()  # the files that `bring` had put in not-counted

    @classmethod
    def from_json(cls, stored: Any) -> Self:
        try:
            return cls(dict(stored["ids"]), dict(stored["descents"]), list(stored["set_aside"]))
        except (KeyError, TypeError, ValueError):
            return cls({}, {}, [])


def with_old_identities(
    copies: Sequence[Copy], names: Mapping[str, str], deletions: Sequence[Copy], findings: Findings
) -> list[Copy]:
    """`names` has each file's name in the games folder, by its path."""
    if all(copy.stated for copy in copies):
        return list(copies)
    ids = {}
    for copy in copies:
        name = names[copy.source]
        if name in findings.ids and (_is_old_row(copy) or name in findings.set_aside):
            ids[copy.source] = findings.ids[name]
    ids |= _ids_of_other_rows(copies, ids, deletions, set(findings.ids.values()))

    def identified(copy: Copy) -> Copy:
        if copy.stated:
            return copy
        identity = copy.identity._replace(id=ids.get(copy.source, copy.identity.id))
        if descent := findings.descents.get(identity.meaning):
            versions, ancestors = map(tuple, descent)
            identity = identity._replace(versions=versions, ancestors=ancestors)
        return copy._replace(
            identity=identity, is_set_aside=names[copy.source] in findings.set_aside
        )

    return list(map(identified, copies))


def _is_old_row(copy: Copy) -> bool:
    return not copy.stated and copy.result is not None and copy.result.totals_only


def _ids_of_other_rows(
    copies: Sequence[Copy], ids: Mapping[str, str], deletions: Sequence[Copy], known: set[str]
) -> Iterator[tuple[str, str]]:
    """For imported games that were moved or copied, or that no seasons.json knew."""
    taken = {each.identity.id for each in deletions}
    by_moment = {}
    for copy in copies:
        if game_id := copy.identity.id if copy.stated else ids.get(copy.source):
            taken.add(game_id)
            if copy.result and copy.result.totals_only and copy.result.has_exact_moment:
                by_moment[copy.result.started] = game_id
    free: dict[str, Iterator[str]] = {}  # by a row's first id, so that none is tried twice
    for copy in copies:
        game = copy.result
        if not game or not _is_old_row(copy) or copy.source in ids:
            continue
        if not (game.has_exact_moment and game.started in by_moment):
            first = next(_row_ids(game))
            game_id = next(filterfalse(taken.__contains__, free.setdefault(first, _row_ids(game))))
            is_one_too_many = first in known and game_id not in known and not game.has_exact_moment
            by_moment[game.started] = first if is_one_too_many else game_id
        yield copy.source, by_moment[game.started]


def _row_ids(game: GameResult) -> Iterator[str]:
    return (id_by_row(game.game, game.date, game.totals, number) for number in count())
