"""A draw that is shown and not yet started: who is in it, and which numbers its tables get."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import count, islice
from typing import NamedTuple

from scorekeep.club.one_table import still_playing
from scorekeep.games import GAMES
from scorekeep.games.game import Game
from scorekeep.league.draw import draw_tables, table_sizes, usual_size
from scorekeep.league.night import FINAL, KINDS, Night
from scorekeep.model import limits
from scorekeep.model.english import did_you_mean, listed, quoted
from scorekeep.model.names import clean_names, folded, without_commas
from scorekeep.model.problems import Action, Faults, Problem, Refusal, illegal, unreadable
from scorekeep.records.catalog import Catalog
from scorekeep.records.nights_file import Nights
from scorekeep.referee.seats import check_count


class Proposal(NamedTuple):
    game: Game
    by: str
    tables: list[list[str]]  # at each, the first dealer is first
    sitting_out: list[str]
    numbers: Sequence[int] = ()
    size: int | None = None
    names: Sequence[str] = ()  # everyone, in the order that they came or were typed
    repeats: int = 0  # over all games
    repeats_tonight: int = 0
    new_names: Sequence[str] = ()
    known_names: Sequence[str] = ()
    skipped: Sequence[Problem] = ()  # the worst fault of each ledger that could not be counted
    warnings: Sequence[Problem] = ()
    still_playing: Sequence[str] = ()  # they are here, and were left out for that
    why_sitting_out: str = ""

    @property
    def reasons(self) -> list[str]:
        """Why some of those who are here have no table."""
        lines = [self.why_sitting_out] if self.sitting_out and self.why_sitting_out else []
        return [*lines, self.left_out] if self.left_out else lines

    @property
    def left_out(self) -> str:
        if not self.still_playing:
            return ""
        return f"Left out, since they are still playing: {listed(self.still_playing)}."

    @property
    def people(self) -> list[str]:
        return [name for names in (*self.tables, self.sitting_out) for name in names]


class Wish(NamedTuple):
    """What was asked for. Whatever is None follows from the night."""

    game: Game | None
    names: Sequence[str] | None
    by: str
    size: int | None
    seed: int | None


def proposed(wish: Wish, night: Night, record: Nights, catalog: Catalog) -> Proposal:
    _check_kind(wish.by)
    game = wish.game or _last_game(night)
    if wish.names is None:
        # The leaders are the leaders even while they play, so the final has to wait for them.
        names = _enough(night.present if wish.by == FINAL else night.free, game, night)
        size = _last_size(night, game) if wish.size is None else wish.size
    else:
        known = [name for each in catalog.results for name in each.seated] + night.present
        here = {folded(name): name for name in night.present}
        typed = map(catalog.people.name_for, without_commas(wish.names, known))
        names = [here.get(folded(name), name) for name in typed]
        size = usual_size(game) if wish.size is None else wish.size
    if wish.by == FINAL and not any(each.games for each in night.standings):
        cause = "No game of the night is finished, so there are no leaders for a final."
        raise illegal("no-leaders", cause, "Play a draw first.")
    draw = draw_tables(
        game,
        names,
        catalog.results,
        [*night.results, *night.other_results],
        size,
        wish.seed,
        by=wish.by,
        places={folded(each.name): each.place for each in night.standings},
        sat_out=_sat_out_before(night, record),
    )
    sitting_out = draw.sitting_out
    if wish.by == FINAL and wish.names is None:
        Faults(still_playing(night, draw.tables[0])).refuse()
        sitting_out = [name for name in sitting_out if not night.is_playing(name)]
    return Proposal(
        game,
        wish.by,
        draw.tables,
        sitting_out,
        numbers=numbers_for(draw.tables, wish.by, night),
        size=size,
        names=names,
        repeats=draw.repeats,
        repeats_tonight=draw.repeats_tonight,
        new_names=draw.new_names,
        known_names=draw.known_names,
        skipped=catalog.skipped,
        warnings=_unsettled(night) if wish.by == FINAL else (),
        still_playing=list(filter(night.is_playing, night.present)) if wish.names is None else (),
        why_sitting_out=draw.why_sitting_out,
    )


def _unsettled(night: Night) -> list[Problem]:
    """The standings count only finished games, so an unfinished one may hold a leader."""
    numbers = sorted(night.numbers[id_] for id_, game in night.games.items() if not game.over)
    return [
        Problem("not-finished", f"Table {number} has not finished, so the leaders may yet change.")
        for number in numbers
    ]


def checked(proposal: Proposal) -> Proposal:
    """With clean names. It may have come from a phone, so nothing in it is taken on trust."""
    _check_kind(proposal.by)
    if not proposal.tables or (proposal.by == FINAL and len(proposal.tables) > 1):
        cause = "A draw has at least one table, and a final has just one."
        raise unreadable("player-count", cause, "Draw again.")
    if len(clean_names(proposal.people)) > limits.DRAW:
        cause = f"That is {len(proposal.people)} players."
        raise unreadable("player-count", cause, f"Draw up to {limits.DRAW}.")
    for players in proposal.tables:
        check_count(proposal.game, len(players), "Draw again.")
    tables = [list(clean_names(players)) for players in proposal.tables]
    return proposal._replace(tables=tables, sitting_out=list(clean_names(proposal.sitting_out)))


def numbers_for(tables: Sequence[Sequence[str]], by: str, night: Night) -> list[int]:
    """The first that are free. One table alone leaves other people's finished games in view."""
    taken = set()
    if night.id:  # or else the night begins now, and earlier games are no part of it
        people = {folded(name) for players in tables for name in players}
        is_alone = len(tables) == 1 and by != FINAL
        for number, game_id in night.tables.items():
            game = night.games[game_id]
            if not game.over or (is_alone and people.isdisjoint(map(folded, game.ledger.seated))):
                taken.add(number)
        # A game that cannot be read just now may well be under way.
        latest = {table.number: table.file for draw in night.draws for table in draw.tables}
        taken |= {number for number, file in latest.items() if file in night.unread}
    return list(islice((number for number in count(1) if number not in taken), len(tables)))


def size_of(proposal: Proposal, night: Night) -> int:
    """If it is not said, the likeliest size that gives such tables."""
    if proposal.size:
        return proposal.size
    sizes = sorted(map(len, proposal.tables), reverse=True)
    for size in (_last_size(night, proposal.game), usual_size(proposal.game)):
        with suppress(Refusal):
            if table_sizes(proposal.game, len(proposal.people), size) == sizes:
                return size
    return sizes[0]


def _check_kind(by: str) -> None:
    if by not in KINDS:
        remedy = f"{did_you_mean(by, KINDS)}Give {listed(KINDS, 'or')}."
        raise unreadable("usage", f"{quoted(by)} is not a way to draw.", remedy)


def _last_game(night: Night) -> Game:
    if last := night.last_draw():
        return last.game
    cause = "Nothing has been drawn yet, so the game is not known."
    raise unreadable("unknown-game", cause, f"Name it: {listed(GAMES, 'or')}.")


def _last_size(night: Night, game: Game) -> int:
    alike = (d for d in reversed(night.draws) if d.game.name == game.name and d.kind != FINAL)
    return next((draw.size for draw in alike), usual_size(game))


def _enough(names: list[str], game: Game, night: Night) -> list[str]:
    if len(names) >= game.seats[0]:
        return names
    if busy := still_playing(night, night.present):
        cause = "Too few of those who are here are free to be drawn."
        remedy = "Wait for a game to finish, or end it."
        raise unreadable("still-playing", " ".join([cause, *(each.cause for each in busy)]), remedy)
    who = f"Only {listed(names)}" if names else "Nobody"
    cause = f"{who} has checked in for the night."
    action = Action("command", "night", ("--in", "NAME"), "For each")
    raise unreadable("player-count", cause, f"A draw takes at least {game.seats[0]}.", action)


def _sat_out_before(night: Night, record: Nights) -> Counter[str]:
    """Not reaching a final is not sitting out."""
    earlier = (d for d in record.draws if d.night != night.id and not d.undone and d.by != FINAL)
    return Counter(folded(name) for draw in earlier for name in draw.sitting_out)
