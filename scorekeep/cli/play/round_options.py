"""Commands that change the round being typed. Each gives a line that says what it did."""

from collections.abc import Callable

from scorekeep.cli.play.form import RoundForm
from scorekeep.model.names import find_player
from scorekeep.notation.entries import split_points
from scorekeep.notation.values import read_note


def _back(form: RoundForm, _: str) -> str:
    done = "Back one question." if form.begun else "This is the round's first question."
    form.back()
    return done


def _points(form: RoundForm, _: str) -> str:
    form.points_only = not form.points_only
    return "Points only: the round will be unchecked." if form.points_only else "Back to cards."


def _stalled(form: RoundForm, _: str) -> str:
    form.stalled = not form.stalled
    return f"The round is {'marked' if form.stalled else 'no longer marked'} as stalled."


def _misdeal(form: RoundForm, _: str) -> str:
    form.misdeal = not form.misdeal
    return f"The round is {'marked' if form.misdeal else 'no longer marked'} as a misdeal."


def _adjust(form: RoundForm, entry: str) -> str:
    form.adjust |= split_points([entry], form.players)
    adjustments = ", ".join(f"{name} {points:+}" for name, points in form.adjust.items())
    return f"Adjusted: {adjustments}" if entry else "Type it like this: adjust NAME=-10"


def _dealer(form: RoundForm, name: str) -> str:
    form.dealer = find_player(name, form.players)
    return f"{form.dealer} dealt this round."


def _note(form: RoundForm, text: str) -> str:
    form.note = read_note(text)
    return "Noted." if form.note else "The round has no note."


MARKS: dict[str, Callable[[RoundForm, str], str]] = {
    "back": _back,
    "points": _points,
    "stalled": _stalled,
    "misdeal": _misdeal,
    "adjust": _adjust,
    "dealer": _dealer,
    "note": _note,
}
