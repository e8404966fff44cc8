"""A club night: tables."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from scorekeep.archive import read_archive
from scorekeep.cli.options import (
    AsJson,
    GameName,
    HouseRules,
    argument,
    flag,
    game_with_rules,
    option,
    switch_to,
)
from scorekeep.cli.output import Answer, give
from scorekeep.cli.progress import scan
from scorekeep.game_file import started, started_together
from scorekeep.league.draw import Draw, draw_tables
from scorekeep.model.english import counted, did_you_mean, listed
from scorekeep.model.names import folded
from scorekeep.model.problems import NOT_UNDERSTOOD, Action, Faults, Problem
from scorekeep.referee.ledger import new_ledger
from scorekeep.storage.folder import saved_games
from scorekeep.storage.new_games import starting_games, write_new_ledgers
from scorekeep.tonight import Lookout, Night
from scorekeep.views.as_json import Json, problems_json
from scorekeep.views.text import Text, bold, dim


def tables(
    game: GameName,
    names: Annotated[list[str], argument("NAME...", "Everyone who wants to play.")],
    size: Annotated[
        int | None, option("N", "The most at a table; usually 4, or 2 in Mille.")
    ] = None,
    seed: Annotated[int | None, option("N", "Any number, for another draw.")] = None,
    start: Annotated[bool, flag("--start", "Start a game at each table.")] = False,
    rule: HouseRules = None,
    json: AsJson = False,
) -> int:
    """Draw the tables, with the fewest repeats.

    Give the same command again for the night's next draw.
    """
    kind, lookout = game_with_rules(game, rule), Lookout()
    archive, night = read_archive(saved_games(), scan=scan), lookout.look()
    draw = draw_tables(kind, names, archive.results, night.results, size, seed)
    listing: list[Json] = [{"players": players} for players in draw.tables]
    numbers, warnings = list(range(1, len(listing) + 1)), _still_playing(night, names)
    if start:
        with starting_games():
            Faults(_still_playing(lookout.look(), names)).refuse()  # now that nobody else can start
            ledgers = [started(new_ledger(kind, players), None) for players in draw.tables]
            paths = write_new_ledgers(started_together(ledgers))
            switch_to(paths[0])
        listing = [each | {"file": str(path)} for each, path in zip(listing, paths, strict=True)]
        numbers, warnings = _numbers_on_the_board(lookout.look(), paths), []
    remedy = "This game is left out of the draw."
    warnings += [problem._replace(remedy=remedy, action=None) for problem in archive.skipped]
    keys = {key: getattr(draw, key) for key in ("sitting_out", "repeats", "new_names")}
    keys |= {"tables": listing, "warnings": problems_json(warnings)}
    return give(Answer(lambda: _view(draw, numbers, start), lambda: keys, warnings), json)


def _still_playing(night: Night, names: Sequence[str]) -> list[Problem]:
    problems, people = [], set(map(folded, names))
    for path, standings in night.standings.items():
        busy = [name for name in standings.ledger.seated if folded(name) in people]
        if busy and not standings.over:
            cause = f"{listed(busy)} {'is' if len(busy) == 1 else 'are'} still in this game."
            action = Action("command", "end", ("--file", str(path)), "To stop it early")
            problem = Problem("still-playing", cause, "Finish it first.", action, NOT_UNDERSTOOD)
            problems.append(problem.at(file=str(path)))
    return problems


def _numbers_on_the_board(night: Night, paths: Sequence[Path]) -> list[int]:
    numbers = {path: number for number, path in night.tables().items()}
    return [numbers.get(path, number) for number, path in enumerate(paths, start=1)]


def _view(draw: Draw, numbers: Sequence[int], is_started: bool) -> Text:
    numbered = zip(numbers, draw.tables, strict=True)
    text: Text = [bold(f"Table {number}: {', '.join(players)}") for number, players in numbered]
    if draw.sitting_out:
        text.append(bold(f"Sitting out: {listed(draw.sitting_out)}"))
    text.append(f"{counted(draw.repeats, 'repeat')}, {draw.repeats_tonight} of them from tonight.")
    if draw.new_names:
        text.append(f"Not in the records yet: {listed(draw.new_names)}.")
    here = [name for names in [*draw.tables, draw.sitting_out] for name in names]
    absent = [name for name in draw.known_names if name not in here]
    guesses = ((name, did_you_mean(name, absent)) for name in draw.new_names)
    text += [f"  {name}: {guess}".rstrip() for name, guess in guesses if guess]
    done = "The games are started, and the first player at each table deals."
    return [*text, dim(done if is_started else "Nothing is started until you add --start.")]
