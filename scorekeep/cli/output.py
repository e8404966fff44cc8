"""Showing how a game stands after a command, or after a step of guided play."""

from collections.abc import Sequence

from scorekeep.cli import terminal
from scorekeep.model.problems import Problem, Refusal
from scorekeep.referee.ledger import Change, Ledger
from scorekeep.referee.standings import Standings, get_standings
from scorekeep.views.as_json import Json, problems_json, standings_json
from scorekeep.views.corrections import difference_view
from scorekeep.views.score_sheet import totals_view
from scorekeep.views.text import Styled, Text, bold, fixed
from scorekeep.views.working import round_view


def warnings_for(standings: Standings, cautions: Sequence[Problem] = ()) -> list[Problem]:
    return [*standings.ledger.warnings, *cautions, *standings.disagreements()]


def show(
    standings: Standings,
    text: Text,
    *,
    json: bool,
    more: Json | None = None,
    cautions: Sequence[Problem] = (),
) -> None:
    warnings = warnings_for(standings, cautions)
    if json:
        terminal.say_json(
            standings_json(standings) | {"warnings": problems_json(warnings)} | (more or {})
        )
    else:
        terminal.say(*text)
    terminal.warn(warnings)  # last, where a long working cannot push them off the screen


def saved(ledger: Ledger) -> Styled:
    return fixed(f"Saved in {ledger.source}", "dim")


def show_new_round(standings: Standings, *, json: bool = False) -> None:
    ledger, round_ = standings.ledger, standings.rounds[-1]
    cautions = []
    if standings.repeats_last_round:
        cause = f"Round {round_.number} is the same as the one before."
        cautions.append(
            Problem("same-round", cause, "If it was entered twice, undo takes it back.")
        )
    text = [*round_view(ledger.game, round_), "", *totals_view(standings), saved(ledger)]
    show(standings, text, json=json, cautions=cautions)


def show_change(
    verb: str, change: Change, *, json: bool = False, working_of: int | None = None
) -> None:
    headline, before, after = f"{verb}: {change.label}.", change.before, change.after
    text: Text = [bold(headline), *difference_view(before, after), ""]
    try:
        standings = get_standings(after)
    except Refusal as refusal:  # a correction stands even while another round is at fault
        terminal.warn(refusal.problems)
        if json:
            terminal.say_json(
                {
                    "file": after.source,
                    "change": headline,
                    "problems": problems_json(refusal.problems),
                }
            )
        else:
            terminal.say(*text, "There are no totals until every round is legal.", saved(after))
        return
    if working_of:
        text += [*round_view(after.game, standings.all_rounds[working_of - 1]), ""]
    if not standings.winner and _was_won(before):
        text.append("The game is open again.")
    show(
        standings,
        [*text, *totals_view(standings), saved(after)],
        json=json,
        more={"change": headline},
    )


def _was_won(ledger: Ledger) -> bool:
    try:
        return get_standings(ledger).winner is not None
    except Refusal:
        return False
