"""A game that was changed in two places: what differs, and choosing which version is right."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from scorekeep.model.english import counted, listed, quoted
from scorekeep.model.problems import Action, Problem, Refusal, illegal
from scorekeep.records import deleting, versions
from scorekeep.records.catalog import Catalog
from scorekeep.records.copies import Copies, Copy, standing_for
from scorekeep.records.folder import GamesFolder
from scorekeep.records.identities import next_version
from scorekeep.referee.rounds import ScoredRound
from scorekeep.referee.standings import Standings
from scorekeep.referee.steps import Kind, Step

_MOST_ROUNDS_TOLD = 3


class Choice(NamedTuple):
    meaning: str  # empty for the deletion
    file: str
    words: str  # what this version has, that the others do not


class Disagreement(NamedTuple):
    id: str
    title: str
    choices: list[Choice]  # the first is the one that counts

    @property
    def summary(self) -> str:
        """With no file in it, so that a phone can show it."""
        versions = " ".join(f"Version {n}: {c.words}" for n, c in enumerate(self.choices, start=1))
        return f"{self.title} was changed in two places. {versions} Version 1 counts for now."

    @property
    def problem(self) -> Problem:
        action = None
        for number, choice in reversed(list(enumerate(self.choices, start=1))):
            arguments = (choice.file,) if choice.file else ("--deleted", self.choices[0].file)
            action = Action("command", "keep", arguments, f"For version {number}", also=action)
        return Problem("changed-in-two-places", self.summary, action=action)


def disagreements(
    folder: GamesFolder, catalog: Catalog, ids: Iterable[str] | None = None
) -> Iterator[Disagreement]:
    """Among these games, or else among all."""
    for game_id in catalog.games if ids is None else ids:
        game = catalog.games.get(game_id)
        if game and len(game.sides) > 1:
            with suppress(Refusal):  # a file has changed just now, so the next look will tell
                yield _described(folder, catalog, game)


def about_its_versions(folder: GamesFolder, path: Path) -> list[str]:
    """For a page that shows this game."""
    if not folder.holds(path):
        return []
    catalog = folder.catalog()
    game = catalog.game_at(path)
    return [each.summary for each in disagreements(folder, catalog, [game.id] if game else [])]


def keep(folder: GamesFolder, path: Path) -> Path:
    """Make this copy the one that counts, on every device. Gives the file that then holds it."""
    with folder.changing():
        catalog = folder.catalog()
        chosen = _copy_at(catalog, path)
        game = catalog.games[chosen.identity.id]
        rivals = [each for each in game.newest if each.identity.meaning != chosen.identity.meaning]
        if not rivals:
            cause = "This is the version that counts, and no other disagrees with it."
            raise illegal("no-copy", cause, "There is nothing to choose.").at(file=str(path))
        identity = next_version(standing_for([chosen, *game.newest]), chosen.identity.meaning)
        body = versions.body_of_copy(folder, chosen)
        files = [chosen, *(each for each in rivals if each.source)]
        # The game goes on under its own name, which is shorter than one made for a copy.
        target = min(files, key=lambda each: (each.path.suffix != ".toml", len(each.source)))
        loser = versions.body_of_copy(folder, files[1]) if files[1:] else body
        versions.note_step(folder, target.path, game.id, loser, body, Step(Kind.CHOOSING))
        versions.write_version(folder, target.path, body, identity)
        for copy in (each for each in files if each is not target):
            deleting.throw_away(folder, copy.path)
        return target.path


def keep_deleted(folder: GamesFolder, path: Path) -> None:
    """Choose the deletion, however many files hold other versions of this game."""
    with folder.changing():
        catalog = folder.catalog()
        game = catalog.games[_copy_at(catalog, path).identity.id]
        if game.is_deleted or all(each.source for each in game.newest):
            cause = "There is no choice to make between this game and its deletion."
            action = Action("command", "delete", str(path), "To delete the file")
            raise illegal("no-copy", cause, "", action).at(file=str(path))
        deleting.delete_whole_game(folder, game)


def choose(folder: GamesFolder, game_id: str, meaning: str, seen: Iterable[str]) -> None:
    """For a phone, which knows no files. `seen` are the meanings that it offered."""
    with folder.changing():
        game = folder.catalog().games.get(game_id)
        sides = {side[0].identity.meaning: side[0] for side in game.sides} if game else {}
        if not game or len(sides) < 2 or sides.keys() != set(seen) or meaning not in sides:
            cause = "That game has just been settled or changed, so nothing was chosen."
            raise illegal("changed-elsewhere", cause, "Look at it again.")
        if sides[meaning].source:
            keep(folder, sides[meaning].path)
        else:
            deleting.delete_whole_game(folder, game)


def _copy_at(catalog: Catalog, path: Path) -> Copy:
    if copy := catalog.copy_at(path):
        return copy
    cause = "This is not a sound ledger in the games folder."
    remedy = "scorekeep stats names the copies that there are to choose from."
    raise illegal("no-copy", cause, remedy).at(file=str(path))


def _described(folder: GamesFolder, catalog: Catalog, game: Copies) -> Disagreement:
    copies = [side[0] for side in game.sides]
    played = {c.source: versions.standings_of(folder, catalog, c) for c in copies if c.source}

    def choice(copy: Copy) -> Choice:
        if not copy.source:
            return Choice("", "", "it is deleted.")
        others = [each for source, each in played.items() if source != copy.source]
        return Choice(copy.identity.meaning, copy.source, _own_facts(played[copy.source], others))

    ledger = played[game.counted.source].ledger
    day = f" on {ledger.date}" if ledger.date else ""
    title = f"The game of {ledger.game.title} between {listed(ledger.players)}{day}"
    return Disagreement(game.id, title, list(map(choice, copies)))


def _own_facts(game: Standings, others: list[Standings]) -> str:
    facts = []
    for own, *theirs in zip_longest(*map(_facts_by_part, [game, *others]), fillvalue=[]):
        if differing := [fact for fact in own[1:] if any(fact not in each for each in theirs)]:
            facts.append(f"{own[0]} {', '.join(differing)}")
    totals = ", ".join(f"{name} {total}" for name, total in game.totals.items())
    ending = f"the totals are {totals} after {counted(len(game.all_rounds), 'round')}."
    return "; ".join([*facts[:_MOST_ROUNDS_TOLD], ending])


def _facts_by_part(game: Standings) -> Iterator[list[str]]:
    """Each list starts with what it is about."""
    ledger = game.ledger
    rules = ledger.game.rules.house_as_typed or ["no house rules"]
    ending = ["an early end"] if ledger.ended else []
    seats = f"the seats {listed(ledger.seated)}"
    time = [f"the time {ledger.time:%H:%M}"] if ledger.time and not ledger.imported else []
    yield ["it has", f"the date {ledger.date or 'left out'}", *time, seats, *rules, *ending]
    for round_ in game.all_rounds:
        yield [f"round {round_.number} has", *_round_facts(round_)]


def _round_facts(round_: ScoredRound) -> Iterator[str]:
    for name, score in round_.scores.items():
        cards = f" from {round_.cards[name]}" if str(round_.cards.get(name, "")) else ""
        marks = "".join(f" and a {mark}" for mark in round_.marks.get(name, ()))
        yield f"{name} {score}{cards}{marks}"
    yield f"{round_.dealer} dealing"
    if round_.note:
        yield f"the note {quoted(round_.note)}"
