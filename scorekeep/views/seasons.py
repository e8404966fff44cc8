"""What importing a season found and did, and what taking an import back did."""

from collections.abc import Iterator

from scorekeep.league.season import (
    Aspect,
    Comparison,
    Difference,
    Doubt,
    Hold,
    SeasonRow,
    TakenBack,
)
from scorekeep.model.english import counted, listed
from scorekeep.model.problems import Action, Problem, Refusal, unreadable
from scorekeep.views.as_json import Json
from scorekeep.views.text import Text

_ASPECTS: dict[Aspect, str] = {
    "date": "another date",
    "players": "other players",
    "scores": "other scores",
    "note": "another note",
    "rules": "other house rules",
}
_HOLDS: dict[Hold, str] = {
    "changed": "It was changed after its import.",
    "foreign": "It is not known to have come from this sheet.",
}
_DOUBTS: dict[Doubt, str] = {
    "other-dates": "has scores of the earlier sheet of its name, but on other dates",
    "no-dates": "has no dates, and does not start with all the rows that it had before",
}


def doubt_about(name: str, doubt: Doubt) -> str:
    return f"{name} {_DOUBTS[doubt]}. It may be a correction, or a new season."


def which_season(name: str, doubt: Doubt) -> Refusal:
    remedy = (
        "If it corrects the earlier sheet, add --same-season, with --update to apply the changes."
        " If these are other games, add --new-season."
    )
    return unreadable("which-season", doubt_about(name, doubt), remedy)


def findings(found: Comparison) -> Text:
    """What is worth knowing before anything is saved."""
    text: Text = []
    if found.has_a_namesake:
        text.append("This is a new season. The earlier sheet of its name is left alone.")
    if found.copy_of:
        text.append(f"It has rows of {listed(found.copy_of)}, whose games it cannot update.")
    if found.inherited_rules:
        text.append(f"New games keep the sheet's house rules: {', '.join(found.inherited_rules)}.")
    if found.new_names:
        text.append(f"Not in the records before: {listed(found.new_names)}.")
    if found.is_update:
        for each in (each for each in found.changed if not each.hold):
            text.append(f"Update: {_how_it_differs(each)}.")
        for each in (each for each in found.removed if not each.hold):
            text.append(f"Remove: {each.file} ({_in_brief(each.was)}).")
    return text


def warnings_about(found: Comparison) -> Iterator[Problem]:
    """One for each difference that the import leaves."""
    for each in found.changed:
        cause = f"{_how_it_differs(each)}, which was left as it is."
        if each.hold:
            yield Problem("changed-row", f"{cause} {_HOLDS[each.hold]}", *_by_hand(each))
        elif not found.is_update:
            action = Action("option", "update", True, "To take the sheet's")
            yield Problem("changed-row", cause, action=action)
    for each in found.removed:
        cause = f"The row for {each.file} ({_in_brief(each.was)}) is gone, but the game was kept."
        if each.hold:
            action = Action("command", "delete", each.file, "To remove it")
            yield Problem("removed-row", f"{cause} {_HOLDS[each.hold]}", action=action)
        elif not found.is_update:
            action = Action("option", "update", True, "To remove it")
            yield Problem("removed-row", cause, action=action)
    for each in found.deleted_here:
        cause = f"{each.place} ({_in_brief(each.was)}) is a game that was deleted, and stays so."
        action = Action("command", "undo", ("--file", each.file), "To have it again")
        if not each.file:
            yield Problem("deleted-game", cause, "To have it again, undo that where it was done.")
            continue
        yield Problem("deleted-game", cause, action=action)


def question(found: Comparison) -> str | None:
    """None if no game would be saved, changed or removed."""
    steps = [f"save {counted(found.new, 'new game')}"] if found.new else []
    for verb, differences in (("update", found.changed), ("remove", found.removed)):
        if files := found.applied(differences):
            steps.append(f"{verb} {counted(len(files), 'game')}")
    return f"{listed(steps).capitalize()}?" if steps else None


def outcome(found: Comparison) -> Text:
    parts = [f"Saved {counted(found.new, 'game')}"]
    if found.is_update:
        parts.append(f"updated {len(found.applied(found.changed))}")
        parts.append(f"removed {len(found.applied(found.removed))}")
    return [f"{', '.join(parts)}; {_already_there(found)} already there."]


def comparison_json(found: Comparison) -> Json:
    return {
        "already_there": _already_there(found),
        "new_names": found.new_names,
        "updated": found.applied(found.changed),
        "removed": found.applied(found.removed),
        "changed_rows": list(map(_difference_json, found.changed)),
        "removed_rows": list(map(_difference_json, found.removed)),
        "deleted_here": [each.file for each in found.deleted_here],
    }


def taken_back_view(done: TakenBack) -> Text:
    removed = counted(len(done.removed), "game")
    sentences = [f"Undone: importing {done.sheet}."]
    if done.removed:
        sentences.append(f"Removed {removed}.")
    if done.restored:
        sentences.append(f"Put {counted(len(done.restored), 'game')} back as before.")
    return [" ".join(sentences)]


def _already_there(found: Comparison) -> int:
    return found.rows - found.new - len(found.applied(found.changed)) - len(found.deleted_here)


def _by_hand(difference: Difference) -> tuple[str, Action | None]:
    """Deleting a game makes way for its row only if the row itself was corrected."""
    file, in_the_row = difference.file, set(difference.aspects) - {"rules"}
    if not in_the_row:
        return "", Action("command", "set", ("KEY=VALUE", "--file", file), "To change them")
    if in_the_row == {"date"} and difference.was.date_was_given:
        return "To change its date, edit the file.", None
    return "", Action("command", "delete", file, "To take the sheet's at the next import")


def _how_it_differs(difference: Difference) -> str:
    aspects = listed(_ASPECTS[aspect] for aspect in difference.aspects)
    return f"{difference.place} has {aspects} than {difference.file} ({_in_brief(difference.was)})"


def _in_brief(row: SeasonRow) -> str:
    totals = ", ".join(f"{name} {total}" for name, total in row.totals.items())
    return f"{row.date}: {totals}" if row.date else totals


def _difference_json(difference: Difference) -> Json:
    was = difference.was
    return {
        "file": difference.file,
        "place": difference.place,
        "differs_in": list(difference.aspects),
        "was": {"date": was.date.isoformat() if was.date else None, "totals": dict(was.totals)},
        "kept_because": difference.hold,
    }
