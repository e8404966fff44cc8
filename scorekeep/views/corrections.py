"""What a change did to a game."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import zip_longest

from scorekeep.model.english import one_line
from scorekeep.model.problems import Refusal
from scorekeep.referee.changes import Change
from scorekeep.referee.ledger import Deal, Ledger, Round
from scorekeep.referee.standings import get_standings
from scorekeep.views.score_sheet import totals_line
from scorekeep.views.text import Styled, Text, bold
from scorekeep.views.working import round_view


def change_view(verb: str, change: Change, working_of: int | None = None) -> Text:
    """What changed, and the totals. Who deals or who won is left to the caller."""
    differences = _differences(change.before, change.after)
    if not differences and verb == "Done":
        differences = ["Nothing is different."]
    text: Text = [bold(f"{verb}: {change.label}."), *differences, ""]
    standings = change.standings
    if not standings:
        return [*text, "There are no totals until every round is legal."]
    if working_of:
        text += [*round_view(change.after.game, standings.all_rounds[working_of - 1]), ""]
    with suppress(Refusal):
        if not standings.over and get_standings(change.before).over:
            text.append("The game is open again.")
    return [*text, totals_line(standings)]


def _differences(before: Ledger, after: Ledger) -> Text:
    """What went and what came, with cards in the form that they are typed in."""
    if len(before.players) == len(after.players) and set(before.players) != set(after.players):
        return [f"The players are now {', '.join(after.players)}."]
    text = _gone_and_come(_game_facts(before), _game_facts(after))
    old = list(map(_round_facts, before.rounds, before.deals))
    new = list(map(_round_facts, after.rounds, after.deals))
    pairs = enumerate(zip_longest(old, new, fillvalue=list[str]()), start=1)
    changed = [(number, was, now) for number, (was, now) in pairs if was != now]
    if len(old) != len(new):  # the rounds after that one have only moved
        _, was, now = changed[0]
        if len(old) > len(new):
            return text + _gone_and_come(was, [])
        return text + _gone_and_come([], now)
    names_rounds = bool(text) or len(changed) > 1
    for number, was, now in changed:
        text += _gone_and_come(was, now, f"round {number}: " if names_rounds else "")
    return text


def _gone_and_come(old: list[str], new: list[str], where: str = "") -> Text:
    return [
        *(Styled(f"  - {where}{fact}", "bad") for fact in old if fact not in new),
        *(Styled(f"  + {where}{fact}", "good") for fact in new if fact not in old),
    ]


def _game_facts(ledger: Ledger) -> list[str]:
    facts = [f"at the table: {', '.join(ledger.seated)}"]
    for seating in ledger.seatings:
        facts += _by_player("head start", seating.head_start)
    facts += [f"{key}={value}" for key, value in ledger.rules.items()]
    if ledger.ended:
        facts.append("ended early")
    return facts


def _round_facts(round_: Round, deal: Deal) -> list[str]:
    facts = []
    if round_.cards:
        facts += [f"{name}: {entry.ascii}" for name, entry in round_.cards.items() if entry.ascii]
        facts += _by_player("points", round_.points)
    facts += _by_player("marks", {name: "+".join(marks) for name, marks in round_.marks.items()})
    facts += _by_player("adjust", round_.adjust)
    facts += _by_player("scores", round_.scores)
    facts.append(f"dealer {deal.dealer}")
    if round_.note:
        facts.append(f"note {one_line(round_.note)}")
    if round_.stalled:
        facts.append("stalled")
    if round_.misdeal:
        facts.append("misdeal")
    return facts


def _by_player(label: str, values: Mapping[str, object]) -> list[str]:
    pairs = " ".join(f"{name}={value}" for name, value in values.items())
    return [f"{label} {pairs}"] if values else []
