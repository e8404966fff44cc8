"""How a round's questions are put, and the live line that shows what was understood."""

from functools import partial

from scorekeep.cli import terminal
from scorekeep.cli.play.form import NOTHING, Field, RoundForm
from scorekeep.cli.play.prompt import Question
from scorekeep.model.english import counted, listed
from scorekeep.model.problems import Refusal
from scorekeep.notation.melds import example_melds
from scorekeep.notation.values import read_sum
from scorekeep.views.questions import which_reading
from scorekeep.views.remedies import in_play
from scorekeep.views.text import NARROW, Styled, Text, dim

_BRIEF = {
    "melds": "Like kkk777. Enter for none.",
    "hand": "The cards left. Enter if out.",
    "points": "Such as 120, -35 or 90-120.",
    "reading": "The reading's number.",
}


def question(form: RoundForm, field: Field) -> Question:
    if field.part == "marks":
        text = ", ".join(form.round.seat(field.player).marks)
    else:
        text = form.texts.get(field, "")
    refused = form.refused_answer
    return Question(
        f"{field.player}'s {field.part}:",
        text,
        partial(_preview, form, field),
        typing_replaces=field.player not in form.adding_to,
        refused_text=refused.text if refused and refused.field == field else "",
    )


def introduction(form: RoundForm, field: Field) -> Text:
    if field.part == "marks" and (usual := form.usual_marks(field.player)):
        return [f"That is nearly always a {listed(usual)}. Press Enter for it, or type none."]
    if field.part != "reading":
        return []
    ways = (
        f"  {number}: {entry}  ({form.round.base.game.score(entry).total} points)"
        for number, entry in enumerate(form.round.seat(field.player).readings, start=1)
    )
    return [which_reading(field.player), *ways]


def _preview(form: RoundForm, field: Field, text: str) -> list[Styled]:
    """The cards as understood and their points, or what is wrong."""
    game = form.round.base.game
    try:
        field, text = list(form.addressed(field, text).items())[-1]
        if field.part == "marks" and text.strip():
            marks = form.read_marks(field.player, text)
            return [Styled(", ".join(marks) if marks else "none", "good")]
        if text.strip().lower() in ("", *NOTHING) or field.part == "reading":
            return [dim(_hint(form, field))]
        if field.part == "points" or text.startswith("="):
            return [Styled(counted(read_sum(text.removeprefix("=")), "point"), "good")]
        reader, readings = form.read(field, text)
    except Refusal as refusal:
        return [Styled(refusal.problems[0].worded(partial(in_play, ())), "bad")]
    entry, *others = readings
    if field.part == "melds" and not entry.hand and game.hand_counts(entry.melds):
        points = f"{sum(game.worths(entry.melds))} laid"
    else:
        points = counted(game.score(entry).total, "point")
    facts = [counted(len(entry.cards), "card"), game.contract(entry.melds), points]
    if others:
        facts.append(f"or {counted(len(others), 'other reading')}")
    understood = Styled(f"{entry}  ({', '.join(filter(None, facts))})", "good")
    return [understood, *(Styled(each.cause, "warning") for each in reader.warnings)]


def _hint(form: RoundForm, field: Field) -> str:
    game = form.round.base.game
    player, part = field
    if part == "hand" and not game.every_hand_counts:
        return "The card left unused."
    if terminal.width() < NARROW and part in _BRIEF:
        return _BRIEF[part]
    if part == "points":
        return "A number or a sum, such as 120, -35 or 90-120."
    if part == "marks":
        usual = listed(form.usual_marks(player) or ["none"])
        return f"For the stakes: {listed(game.marks, 'or')}, or several. Just Enter for {usual}."
    if part == "reading":
        return "The number of the reading that you meant."
    if part == "melds":
        return f"Like {example_melds(game)}. Just Enter if {player} laid nothing."
    return f"The cards left in the hand. Just Enter if {player} is out."
