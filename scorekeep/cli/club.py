"""A club night: night and tables."""

from pathlib import Path
from typing import Annotated

from scorekeep.cli import terminal
from scorekeep.cli.documents import format_for, write_document
from scorekeep.cli.folder import games_folder
from scorekeep.cli.options import (
    GAME,
    AsJson,
    HouseRules,
    argument,
    flag,
    game_with_rules,
    option,
)
from scorekeep.cli.output import Answer, give
from scorekeep.club.keeper import Club
from scorekeep.club.one_table import still_playing
from scorekeep.club.proposal import Proposal
from scorekeep.games.game import Game
from scorekeep.league.night import BY_REPEATS, FINAL, Night
from scorekeep.model.english import counted, did_you_mean, listed
from scorekeep.model.names import clean_name, split_at_commas
from scorekeep.model.problems import Action, Problem, unreadable
from scorekeep.notation.house_rules import find_game
from scorekeep.notation.values import read_period
from scorekeep.records.disagreements import disagreements
from scorekeep.records.finding import make_current
from scorekeep.records.renaming import about_new_names
from scorekeep.views.as_json import Json, problems_json
from scorekeep.views.night import draw_json, night_json, night_page, night_view
from scorekeep.views.text import Text, bold, dim


def night(
    arriving: Annotated[
        list[str] | None, option("NAME", "Check someone in; repeat it for more.", "--in")
    ] = None,
    leaving: Annotated[list[str] | None, option("NAME", "Check someone out.", "--out")] = None,
    on: Annotated[str | None, option("DATE", "The night that began on this day.")] = None,
    output: Annotated[
        Path | None, option("PATH", "Write the night as one .html page.", "--output", "-o")
    ] = None,
    json: AsJson = False,
) -> int:
    """Show the club night, or check people in and out."""
    is_tonight = (on or "").strip().lower() == "tonight"
    period = read_period(None if is_tonight else on, None, None)
    if output:
        format_for(output, None, ["html"])
    club = Club(games_folder())
    warnings: list[Problem] = []
    if arriving or leaving:
        if period:
            cause = "People are checked in and out only on the night itself."
            raise unreadable("usage", cause, "Leave out --on.")
        warnings += _check_in_and_out(club, arriving or [], leaving or [])
    *earlier, shown = club.nights_on(period[0]) if period else [club.night()]
    nights = [*earlier, shown]
    warnings += [warning for each in nights for warning in _night_warnings(club, each)]
    keys = night_json(shown) | {"earlier": list(map(night_json, earlier))}
    keys["warnings"] = problems_json(warnings)
    if output:
        written = write_document(output, "html", night_page(*nights), json)
        return give(Answer(written.text, lambda: keys | written.json(), warnings), json)
    lines = [line for each in nights for line in ["", *night_view(each, terminal.width())]]
    return give(Answer(lambda: lines[1:], lambda: keys, warnings), json)


def _check_in_and_out(club: Club, arriving: list[str], leaving: list[str]) -> list[Problem]:
    before = club.night()
    typed = split_at_commas(arriving, club.known_players())
    warnings = about_new_names(club.folder, map(clean_name, typed), before.present)
    for name in club.check(arriving=arriving, leaving=leaving):
        remedy = "If this is a different person, give them a different name."
        warnings.append(Problem("already-here", f"{name} is here already.", remedy))
    present = club.night().present
    for game_id, game in before.under_way.items():
        for name in (n for n in game.ledger.seated if n in before.present and n not in present):
            cause = f"{name} is checked out, but still has a seat in a game."
            file = ("--file", before.file_of(game_id))
            if len(game.ledger.seated) - 1 in game.ledger.game.seats:
                action = Action("command", "leave", (name, *file), "To take them from the table")
            else:
                action = Action("command", "end", file, "It cannot go on without them. To end it")
            warnings.append(Problem("still-playing", cause, action=action))
    return warnings


def _night_warnings(club: Club, shown: Night) -> list[Problem]:
    cause = "This game cannot be read."
    remedy = "scorekeep verify lists its faults."
    warnings = [Problem("left-out", cause, remedy).at(file=file) for file in shown.unread]
    if shown.problem:
        warnings.append(Problem("left-out", shown.problem, "scorekeep paid says why."))
    found = disagreements(club.folder, club.folder.catalog(), shown.games)
    return warnings + [each.problem for each in found]


def tables(
    game: Annotated[str | None, GAME] = None,
    names: Annotated[
        list[str] | None, argument("NAME...", "Who plays, if not everyone who is here.")
    ] = None,
    size: Annotated[
        int | None, option("N", "The most at a table; usually 4, or 2 in Mille.")
    ] = None,
    by: Annotated[str | None, option("WAY", "standing seats like with like.")] = None,
    final: Annotated[bool, flag("--final", "Seat the leaders at one table.")] = False,
    seed: Annotated[int | None, option("N", "Any number, for another draw.")] = None,
    start: Annotated[bool, flag("--start", "Start a game at each table.")] = False,
    undo: Annotated[bool, flag("--undo", "Take back a draw with no rounds.")] = False,
    rule: HouseRules = None,
    json: AsJson = False,
) -> int:
    """Draw the tables, with the fewest repeats.

    With no names, it draws those who are checked in and free, as the last draw was played.
    """
    club = Club(games_folder())
    if undo:
        if names or rule or start or final or (size, by, seed) != (None, None, None):
            cause = "--undo takes back the latest draw, whatever it was."
            raise unreadable("usage", cause, "Leave out the names and the other options.")
        return _undo(club, game, json)
    if final and by is not None:
        raise unreadable("usage", "--final and --by are two ways to draw.", "Give one.")
    way = FINAL if final else (by or BY_REPEATS).strip().lower()
    kind = _game_to_draw(club.night(), game, rule, inherits=not names)
    draw = club.propose(kind, names=names or None, by=way, size=size, seed=seed)
    listing: list[Json] = [{"players": players} for players in draw.tables]
    warnings = []
    if start:
        with club.folder.changing():
            begun = club.start(draw).tables
            make_current(club.folder, Path(begun[0].file))
        draw = draw._replace(numbers=[table.number for table in begun])
        listing = [{"players": table.players, "file": table.file} for table in begun]
    else:
        warnings = still_playing(club.look(), draw.people)
    listing = [each | {"number": n} for each, n in zip(listing, draw.numbers, strict=True)]
    remedy = "This game is left out of the draw."
    warnings += [problem._replace(remedy=remedy, action=None) for problem in draw.skipped]
    warnings += [*draw.warnings, *club.folder.people().about_old_names(names or [])]
    keys = {
        key: getattr(draw, key) for key in ("sitting_out", "still_playing", "repeats", "new_names")
    }
    keys |= {"tables": listing, "warnings": problems_json(warnings)}
    return give(Answer(lambda: _view(draw, start), lambda: keys, warnings), json)


def _game_to_draw(
    tonight: Night, name: str | None, rules: list[str] | None, *, inherits: bool
) -> Game | None:
    last = tonight.last_draw(None if name is None else find_game(name).name)
    if last and inherits:
        return game_with_rules(last.game.name, rules, under=last.game)
    return None if name is None else game_with_rules(name, rules)


def _undo(club: Club, game: str | None, json: bool) -> int:
    tonight = club.night()
    last = tonight.last_draw()
    if game is not None and last and find_game(game).name != last.game.name:
        cause = f"The latest draw is of {last.game.title}."
        raise unreadable("usage", cause, "To take it back, name that game or none.")
    draw = club.undo_draw(seen=tonight.token)
    text: Text = [bold(f"Undone: the draw of {counted(len(draw.tables), 'table')}.")]
    text.append(dim("Its games are deleted, and everyone is still checked in."))
    return give(Answer(lambda: text, lambda: {"undone": draw_json(draw)}), json)


def _view(draw: Proposal, is_started: bool) -> Text:
    numbered = zip(draw.numbers, draw.tables, strict=True)
    text: Text = [
        bold(f"{'The final' if draw.by == FINAL else f'Table {number}'}: {', '.join(players)}")
        for number, players in numbered
    ]
    if draw.sitting_out:
        text.append(bold(f"Sitting out: {listed(draw.sitting_out)}"))
    text += draw.reasons
    text.append(f"{counted(draw.repeats, 'repeat')}, {draw.repeats_tonight} of them from tonight.")
    if draw.new_names:
        text.append(f"Not in the records yet: {listed(draw.new_names)}.")
    absent = [name for name in draw.known_names if name not in draw.people]
    guesses = ((name, did_you_mean(name, absent)) for name in draw.new_names)
    text += [f"  {name}: {guess}".rstrip() for name, guess in guesses if guess]
    done = "The games are started, and the first player at each table deals."
    return [*text, dim(done if is_started else "Nothing is started until you add --start.")]
