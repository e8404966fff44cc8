"""What a change did to a game."""

from contextlib import suppress

from scorekeep.model.english import one_line
from scorekeep.model.problems import Refusal
from scorekeep.referee.changes import Change
from scorekeep.referee.ledger import Ledger, Round
from scorekeep.referee.standings import get_standings
from scorekeep.views.score_sheet import totals_line
from scorekeep.views.text import Styled, Text, bold
from scorekeep.views.working import round_view


def change_view(verb: str, change: Change, working_of: int | None = None) -> Text:
    """What changed, and the totals. Who deals or who won is left to the caller."""
    text: Text = [bold(f"{verb}: {change.label}."), *_differences(change.before, change.after), ""]
    if not (standings := change.standings):
        return [*text, "There are no totals until every round is legal."]
    if working_of:
        text += [*round_view(change.after.game, standings.all_rounds[working_of - 1]), ""]
    with suppress(Refusal):
        if not standings.winner and get_standings(change.before).winner:
            text.append("The game is open again.")
    return [*text, totals_line(standings)]


def _differences(before: Ledger, after: Ledger) -> Text:
    """The rounds that went and came, with their cards in the form that they are typed in."""
    if before.players != after.players:
        return [f"The players are now {', '.join(after.players)}."]
    old, new = ([*map(_facts, ledger.rounds, ledger.dealers())] for ledger in (before, after))
    start = 0
    while start < min(len(old), len(new)) and old[start] == new[start]:
        start += 1
    if len(old) == len(new):
        if start == len(old):
            return ["Nothing is different."]
        gone = [fact for fact in old[start] if fact not in new[start]]
        come = [fact for fact in new[start] if fact not in old[start]]
    else:
        gone, come = (old[start], []) if len(old) > len(new) else ([], new[start])
    return [
        *(Styled(f"  - {fact}", "bad") for fact in gone),
        *(Styled(f"  + {fact}", "good") for fact in come),
    ]


def _facts(round_: Round, dealer: str) -> list[str]:
    facts = [
        f"{name}: {entry.ascii}" for name, entry in (round_.cards or {}).items() if entry.ascii
    ]
    for label, points in (("adjust", round_.adjust), ("scores", round_.scores)):
        if points:
            facts.append(f"{label} " + " ".join(f"{name}={n}" for name, n in points.items()))
    facts.append(f"dealer {dealer}")
    facts += [f"note {one_line(round_.note)}"] if round_.note else []
    return facts + ["stalled"] * round_.stalled + ["misdeal"] * round_.misdeal
