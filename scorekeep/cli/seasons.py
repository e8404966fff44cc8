"""A season's sheet, with a row for each game, into the records; and an import taken back."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from scorekeep.cli import terminal
from scorekeep.cli.asking import has_person
from scorekeep.cli.folder import games_folder
from scorekeep.cli.output import Answer, give
from scorekeep.cli.play import open_prompt
from scorekeep.cli.play.prompt import Quit
from scorekeep.cli.progress import with_progress
from scorekeep.model.problems import Problem, illegal, unreadable
from scorekeep.referee.ledger import Ledger
from scorekeep.sheets.seasons.plan import Plan, Season
from scorekeep.sheets.seasons.saving import carry_out, undo_import
from scorekeep.views import seasons as views
from scorekeep.views.as_json import problems_json
from scorekeep.views.text import Text

NOT_SAVED = "Nothing was saved. For ways to say what the sheet holds: scorekeep import -h"


def import_season(
    season: Season, remarks: list[str], doubts: Sequence[Problem], *, update: bool, json: bool
) -> int:
    """The remarks and doubts are about how the sheet was read."""
    folder = games_folder()
    agreed = None
    if has_person(json):  # the lock is not held while someone thinks
        plan = Plan(folder, season, update=update)
        if plan.doubt:
            terminal.say(views.doubt_about(season.name, plan.doubt))
            season = season._replace(is_same_season=_ask_if_same_season())
            if season.is_same_season is None:
                terminal.say("Nothing was saved.")
                return 0
            plan = Plan(folder, season, update=update)
        if question := views.question(plan.comparison):
            shown = [*remarks, *views.findings(plan.comparison)]
            if not is_confirmed(shown, [*doubts, *_warnings(plan)], question):
                terminal.say(NOT_SAVED)
                return 0
            agreed = plan

    folder.catalog()  # the slow first reading keeps no other writer waiting
    with folder.changing():
        plan = Plan(folder, season, update=update)
        if plan.doubt:
            raise views.which_season(season.name, plan.doubt)
        if agreed and not plan.rewritten.keys() <= agreed.rewritten.keys():
            cause = "The games were changed elsewhere while you were being asked."
            raise illegal("changed-elsewhere", cause, "Import the sheet again.")
        added = carry_out(folder, plan, _with_progress)

    found = plan.comparison
    warnings = [*doubts, *_warnings(plan)]
    text: Text = [] if agreed else [*remarks, *views.findings(found)]
    text += views.outcome(found)
    keys = {"added": list(map(str, added)), **views.comparison_json(found)}
    keys |= {"remarks": remarks, "warnings": problems_json(warnings)}
    return give(Answer(lambda: text, lambda: keys, [] if agreed else warnings), json)


def take_back(json: bool) -> int:
    done = undo_import(games_folder())
    return give(Answer(lambda: views.taken_back_view(done), done._asdict), json)


def is_confirmed(
    text: Text, warnings: Sequence[Problem], question: str, *, doubt: bool = False
) -> bool:
    terminal.say(*text, "")
    terminal.warn(warnings)
    with suppress(Quit):
        return open_prompt().confirm(question, default=not (warnings or doubt))
    return False


def _ask_if_same_season() -> bool | None:
    """None if they quit. Either answer can do harm, so Enter alone gives neither."""
    hint = "Type same if it corrects the earlier sheet, or new if these are other games."

    def read(answer: str) -> bool:
        if answer.lower() not in ("same", "s", "new", "n"):
            raise unreadable("usage", "The answer is same or new.", hint)
        return answer.lower().startswith("s")

    with suppress(Quit):
        question = "The same season, or a new one? [same/new]"
        return open_prompt().ask_until_read(question, read, hint, ("same", "new"))
    return None


def _warnings(plan: Plan) -> list[Problem]:
    remedy = "It could not be compared with the sheet."
    unread = [each._replace(remedy=remedy, action=None) for each in plan.unread]
    return [*unread, *views.warnings_about(plan.comparison)]


def _with_progress(ledgers: list[tuple[str, Ledger]]) -> Iterable[tuple[str, Ledger]]:
    return with_progress(ledgers, len(ledgers), "Saving")
