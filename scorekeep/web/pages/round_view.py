"""What the entry page is told of a round: its entries and questions, and a keypad's working."""

from collections.abc import Iterator, Mapping, Sequence

from scorekeep.entry import actions, keypad
from scorekeep.entry.entries import Given
from scorekeep.entry.live_round import LiveRound
from scorekeep.entry.open_round import Ask, OpenRound, Seat
from scorekeep.games.game import Game
from scorekeep.model.english import counted, listed
from scorekeep.model.melds import Entry
from scorekeep.model.problems import Refusal
from scorekeep.model.scores import Score
from scorekeep.referee.changes import unlikely_points
from scorekeep.views import questions, working
from scorekeep.views.as_json import Json
from scorekeep.views.results import who_has_named_cards

# Until the hand is tapped, these mean only that there is more to come.
_UNFINISHED = ("too-few-cards", "several-out")


def preview(round_: OpenRound, player: str, taps: keypad.Taps) -> Json:
    """The taps as understood, and whatever is wrong with them or with the round."""
    game = round_.base.game
    try:
        round_ = actions.tried(round_, player, taps)
    except Refusal as refusal:
        return preview_of("", faults=[each.cause for each in refusal.problems])
    seat = round_.seat(player)
    problems = [*round_.problems(), *unlikely_points(game, round_.draft())]
    excused = _UNFINISHED if _is_at_the_sets(game, seat) else ()
    unfinished = [each for each in problems if each.code in excused and player in each.players]
    faults = []
    for problem in (each for each in problems if each not in unfinished):
        if problem.players == (player,):
            faults.append(problem.cause)
        elif len(problem.players) > 1:
            faults.append(problem.finding)
    if not seat.entry:
        return preview_of(_summary(game, seat), faults=faults)
    if unfinished:
        so_far = f"{counted(sum(game.worths(seat.entry.melds)), 'point')} so far"
        return preview_of(so_far, faults=faults, remarks=["Go on with sets, or tap Hand."])
    others = len(seat.readings) - 1
    more = f", or {counted(others, 'other way')} to group them" if others else ""
    return preview_of(_points(game, seat.entry) + more, score_lines(game, seat.entry), faults)


def _is_at_the_sets(game: Game, seat: Seat) -> bool:
    return bool(game.set_sizes() and seat.entry and not seat.entry.hand)


def preview_of(
    total: str,
    lines: Sequence[tuple[str, int]] = (),
    faults: Sequence[str] = (),
    remarks: Sequence[str] = (),
) -> Json:
    return {"lines": lines, "total": total, "faults": faults, "remarks": remarks}


def score_lines(game: Game, entry: Entry) -> list[tuple[str, int]]:
    """They add up to the score. The hand's cards are not named, since they are on the screen."""
    return [
        (line.reason if line.in_hand else working.line_label(line), line.points)
        for line in game.score(entry).lines
    ]


def described(live: LiveRound) -> Json:
    round_ = live.round
    ids = live.now.player_ids
    seats = []
    for name in round_.players:
        is_in = name not in round_.waiting
        given = live.entries.given.get(name, Given(keypad.Taps(), []))
        seats.append(
            {
                "id": ids[name],
                "name": name,
                "taps": given.taps._asdict(),
                "versions": given.versions if is_in else [],
                "summary": _summary(round_.base.game, round_.seat(name)),
            }
        )
    return {
        "id": live.key,
        "number": round_.number,
        "dealer": round_.base.deals[round_.number - 1].dealer,
        "seats": seats,
        "faults": [problem.finding for problem in round_.problems()],
        "questions": list(_questions(round_, ids)),
        "waiting": _about_the_waiting(round_),
        "namedCards": _named_cards(round_),
    }


def _about_the_waiting(round_: OpenRound) -> str:
    if not round_.waiting:
        return ""
    if round_.base.game.every_hand_counts:
        return f"The round is waiting for {listed(round_.waiting)}."
    return f"Did {listed(round_.waiting)} lay nothing?"


def _named_cards(round_: OpenRound) -> str:
    """A forgotten Q♠ is costly, and easy to miss."""
    game = round_.base.game
    cards = {
        name: game.with_suits_inferred(entry).cards
        for name in round_.players
        if (entry := round_.seat(name).entry)
    }
    if not cards or not game.rules.named_cards:
        return ""
    return who_has_named_cards(game, cards, are_all_known=len(cards) == len(round_.players))


def _summary(game: Game, seat: Seat) -> str:
    if seat.entry:
        cards = str(seat.entry) if seat.entry.cards else "laid nothing"
        return f"{cards} · {_points(game, seat.entry)}"
    if seat.points is None:
        return "waiting"
    points = counted(seat.points, "point")
    marks = _in_words(seat.marks)
    return f"{points} · {marks}" if marks else points


def _points(game: Game, entry: Entry) -> str:
    points = counted(game.score(entry).total, "point")
    return f"{points}, out" if game.is_out(entry) else points


def _in_words(marks: tuple[str, ...]) -> str:
    return working.marks_in_words(Score((), marks=marks))


def _questions(round_: OpenRound, ids: Mapping[str, str]) -> Iterator[Json]:
    game = round_.base.game

    def question(ask: Ask, words: str, choices: list[str], suspects: list[str]) -> Json:
        """The suspects are the players whose cards may be what is wrong."""
        return {
            "kind": ask.kind,
            "player": ids[ask.player] if ask.player else "",
            "words": words,
            "choices": choices,
            "suspects": [ids[name] for name in dict.fromkeys(suspects)],
        }

    for ask in round_.asks():
        player = ask.player or ""
        if ask.kind == "reading":
            ways = [f"{each} · {_points(game, each)}" for each in round_.seat(player).readings]
            yield question(ask, questions.which_reading(player), ways, [])
        elif ask.kind == "marks":
            choices = actions.mark_choices(round_, player)
            marks = [_in_words(each) if each else questions.NO_MARKS for each in choices]
            yield question(ask, questions.which_marks(player), marks, [])
        elif ask.kind == "suits":
            words = questions.any_named_cards(game, on_a_keypad=True)
            yield question(ask, words, [questions.NO_NAMED_CARDS], round_.without_suits())
        elif ask.kind in questions.ABOUT_THE_ENDING:
            ending = questions.ABOUT_THE_ENDING[ask.kind]
            yield question(ask, ending.words, [ending.agreement], [])
        elif ask.kind == "misdeal":
            miscounted = [name for problem in round_.problems() for name in problem.players]
            yield question(ask, questions.MISDEAL.words, [questions.MISDEAL.agreement], miscounted)
