"""What the entry page is told. The page decides nothing, so all its words come from here."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeep.entry import actions, keypad
from scorekeep.entry.open_round import Ask, OpenRound, Seat
from scorekeep.entry.shared import Snapshot
from scorekeep.games.game import Game
from scorekeep.model.cards import shown
from scorekeep.model.english import counted, listed
from scorekeep.model.melds import Entry
from scorekeep.model.problems import Refusal
from scorekeep.model.scores import Score
from scorekeep.referee.changes import unlikely_points
from scorekeep.views import score_sheet, working
from scorekeep.views.as_json import Json
from scorekeep.web.pages import html


class Question(NamedTuple):
    ask: Ask
    words: str
    choices: list[str]
    keypads: list[str]  # the players whose cards may be what is wrong


def state(now: Snapshot, table_number: int) -> Json:
    """A table has a number only on a club night."""
    round_, game = now.round, now.round.base.game
    summaries = {name: _summary(game, round_.seat(name)) for name in round_.players}
    problems = [] if now.standings.over else [each.finding for each in round_.problems()]
    seats = {}
    for name in round_.players:
        given = now.slate.given.get(name)
        taps, version = (given.taps, given.version) if given else (keypad.Taps(), "")
        seats[name] = taps._asdict() | {"version": version, "summary": summaries[name]}
    facts = {"standings": now.standings, "ledger": round_.base, "now": now, "seats": seats}
    words = {"problems": problems, "questions": list(_questions(round_))}
    helpers = {"sheet": score_sheet, "working": working, "listed": listed}
    return {
        "game": now.game,
        "round": round_.number,
        "token": now.token,
        "over": now.standings.over,
        "seats": seats,
        "keys": list(keypad.keys(game).items()),
        "html": html("entry_round.html", **facts, **words, **helpers, number=table_number),
    }


def preview(now: Snapshot, player: str, taps: keypad.Taps) -> Json:
    """The taps as understood, and whatever is wrong with them or with the round."""
    game = now.round.base.game
    try:
        round_ = actions.tried(now, player, taps)
    except Refusal as refusal:
        return {"melds": [], "total": "", "faults": [each.cause for each in refusal.problems]}
    entry, faults = round_.seat(player).entry, []
    for problem in [*round_.problems(), *unlikely_points(game, round_.draft())]:
        if problem.players == (player,):
            faults.append(problem.cause)
        elif len(problem.players) > 1:
            faults.append(problem.finding)
    if not entry:
        return {"melds": [], "total": _summary(game, round_.seat(player)), "faults": faults}
    worths = zip(entry.melds, game.worths(entry.melds), strict=True)
    melds = [[shown(meld.cards), worth] for meld, worth in worths]
    if entry.hand:
        melds.append(["in hand", -game.score(entry).lost_in_hand])
    others = len(round_.seat(player).readings) - 1
    more = f", or {counted(others, 'other way')} to group them" if others else ""
    return {"melds": melds, "total": _points(game, entry) + more, "faults": faults}


def _summary(game: Game, seat: Seat) -> str:
    if seat.entry:
        return f"{seat.entry if seat.entry.cards else 'laid nothing'} · {_points(game, seat.entry)}"
    if seat.points is None:
        return "waiting"
    return " · ".join(filter(None, [counted(seat.points, "point"), _in_words(seat.marks)]))


def _points(game: Game, entry: Entry) -> str:
    points = counted(game.score(entry).total, "point")
    return f"{points}, out" if game.is_out(entry) else points


def _in_words(marks: tuple[str, ...]) -> str:
    return working.marks_in_words(Score((), marks=marks))


def _questions(round_: OpenRound) -> Iterator[Question]:
    game = round_.base.game
    for ask in round_.asks():
        player = ask.player or ""
        if ask.kind == "reading":
            ways = [f"{each} · {_points(game, each)}" for each in round_.seat(player).readings]
            yield Question(ask, f"How did {player} lay these cards?", ways, [])
        elif ask.kind == "marks":
            marks = [_in_words(each) or "No marks" for each in actions.mark_choices(round_, player)]
            yield Question(ask, f"Which marks does {player} get?", marks, [])
        elif ask.kind == "suits":
            named = listed(map(str, game.rules.named_cards[::-1]), "or")
            words = f"Did anyone have the {named}? They have keys of their own."
            yield Question(ask, words, ["No, nobody did"], round_.without_suits())
        elif ask.kind == "stalled":
            yield Question(ask, "Did the stock run out?", ["Yes, the round stalled"], [])
        elif ask.kind == "out":
            yield Question(ask, "Count them as out?", ["Yes, they are out"], [])
        elif ask.kind == "misdeal":
            miscounted = [name for problem in round_.problems() for name in problem.players]
            yield Question(ask, "Was it a misdeal?", ["Yes, a misdeal"], miscounted)
