"""Brought ledgers: each is added, updates ours, is passed over or is set aside."""

from collections.abc import Sequence
from pathlib import Path

from scorekeep.model.problems import Refusal
from scorekeep.records.folder import fresh_paths
from scorekeep.records.history import History, changed_meanwhile, digest
from scorekeep.records.new_games import write_new_ledger
from scorekeep.records.transfer.aside import set_aside
from scorekeep.records.transfer.likeness import goes_on_from, moment_of, share_most_entries
from scorekeep.records.transfer.lineage import Verdict
from scorekeep.records.transfer.matching import Arrival, matches
from scorekeep.records.transfer.report import Report, SetAside
from scorekeep.records.transfer.shelf import Copy, Kept, Shelf
from scorekeep.referee.standings import get_standings
from scorekeep.referee.steps import Kind
from scorekeep.storage.lock import locked


def bring_games(arrivals: Sequence[Arrival], shelf: Shelf, report: Report) -> None:
    """The ledgers of one zip, or one that came by itself."""
    distinct = _without_copies(arrivals)
    report.already_there += len(arrivals) - len(distinct)
    found = matches(distinct, shelf.games)
    for arrival in distinct:
        try:
            if game := found.get(arrival.copy):
                _reconcile(arrival, game, report)
            else:
                _add(arrival, shelf, report)
        except Refusal as refusal:
            report.refuse(arrival.name, refusal)


def _without_copies(arrivals: Sequence[Arrival]) -> list[Arrival]:
    """Of the copies of a game, the fullest, which is also the one that the records count."""
    by_moment: dict[str, list[Arrival]] = {}
    copies = set()
    for arrival in sorted(arrivals, key=lambda each: -len(each.copy.ledger.rounds)):
        ledger = arrival.copy.ledger
        if moment := moment_of(ledger):
            fuller = by_moment.setdefault(moment, [])
            if any(share_most_entries(ledger, each.copy.ledger) for each in fuller):
                copies.add(arrival.copy)
            else:
                fuller.append(arrival)
    return [each for each in arrivals if each.copy not in copies]


def _add(arrival: Arrival, shelf: Shelf, report: Report) -> None:
    copy = arrival.copy
    get_standings(copy.ledger)
    game = Kept()
    game.hold(copy, write_new_ledger(copy.ledger, None, copy.data))
    _agree(arrival, game)
    shelf.games.append(game)
    report.added.append(game.trail.file)


def _agree(arrival: Arrival, game: Kept) -> None:
    game.trail.agree(arrival.copy.version, arrival.line)
    game.trail.came_as = arrival.file


def _reconcile(arrival: Arrival, game: Kept, report: Report) -> None:
    trail = game.trail
    theirs = arrival.copy
    if not (game.path and game.copy):
        if (
            theirs.version in trail.line
            or trail.was_told(theirs.version)
            or _is_behind(arrival, game)
        ):
            report.left_deleted += 1
        else:
            _set_aside(arrival, game, report)
        return
    verdict = trail.judge(theirs.version, arrival.line)
    if verdict == "both" or (verdict == "newer" and game.copy.version not in arrival.line):
        verdict = _by_the_rounds(arrival, game, verdict)
    if verdict == "same":
        _agree(arrival, game)
        trail.note(game.copy.version)  # its comments or layout may differ
        report.already_there += 1
    elif verdict == "newer":
        get_standings(theirs.ledger)
        _update(game.path, game.copy, theirs)
        game.hold(theirs, game.path)
        _agree(arrival, game)
        report.updated.append(trail.file)
    elif verdict == "older" or trail.was_told(theirs.version):
        report.kept.append(trail.file)
    else:
        _set_aside(arrival, game, report)


def _is_behind(arrival: Arrival, game: Kept) -> bool:
    """Fewer rounds mean an older copy, unless it is known to have changed since the two parted."""
    if not game.copy or not set(arrival.line).isdisjoint(game.trail.line):
        return False
    return goes_on_from(game.copy.ledger, arrival.copy.ledger)


def _by_the_rounds(arrival: Arrival, game: Kept, verdict: Verdict) -> Verdict:
    """For when the versions do not settle it, as after files were copied by hand."""
    assert game.copy
    assert game.path
    ours, theirs = game.copy.ledger, arrival.copy.ledger
    if verdict == "both" and ours == theirs:
        return "same"
    history = History(game.path)
    steps = (*history.done, *history.undone)
    once_had = {version for step in steps for version in (step.before, step.after)}
    is_unrelated = set(arrival.line).isdisjoint(game.trail.line)
    if _is_behind(arrival, game) or (is_unrelated and digest(arrival.copy.data) in once_had):
        return "older"
    if verdict == "newer":
        # A copy may have been used as a form, for a game of its own.
        is_another_game = len(ours.rounds) > 1 and not share_most_entries(ours, theirs)
        return "both" if is_another_game else "newer"
    # More rounds would put back one that was taken out here.
    was_cut = (
        bool(history.undone)
        or any(step.kind is Kind.REMOVING for step in steps)
        or len(ours.rounds) < game.trail.most_rounds
    )
    return "newer" if is_unrelated and goes_on_from(theirs, ours) and not was_cut else "both"


def _update(path: Path, ours: Copy, theirs: Copy) -> None:
    with locked(path):
        history = History(path)
        if history.current != ours.data:
            raise changed_meanwhile(path)
        history.apply("bringing changes from elsewhere", theirs.data)


def _set_aside(arrival: Arrival, game: Kept, report: Report) -> None:
    trail = game.trail
    theirs = arrival.copy
    name = trail.file or next(fresh_paths(theirs.ledger)).name
    trail.other_copy = set_aside(Path(name).stem, theirs.data, trail.other_copy)
    trail.tell(theirs.version, arrival.line)
    report.set_aside.append(SetAside(name, trail.other_copy, is_gone=not game.path))
