"""The entry page when the games are on the phone itself. They are all its owner's."""

import datetime
import io
import json
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from scorekeep.entry.shared import carry_out_once
from scorekeep.league.results import GameResult
from scorekeep.league.table import gather_stats
from scorekeep.model import limits
from scorekeep.model.english import listed
from scorekeep.model.problems import Faults, Refusal, illegal
from scorekeep.records.deleting import bring_back_game
from scorekeep.records.disagreements import disagreements
from scorekeep.records.folder import GamesFolder
from scorekeep.records.transfer import bringing, sending, sources
from scorekeep.views import score_sheet
from scorekeep.views.as_json import Json
from scorekeep.views.bringing import done_lines, refusal_lines
from scorekeep.views.page import game_page
from scorekeep.views.printouts import league_facts
from scorekeep.web.pages.html import macros
from scorekeep.web.sites.asking import ask_first, said_once
from scorekeep.web.sites.body import Body
from scorekeep.web.sites.entry import Query
from scorekeep.web.sites.exchange import Reply
from scorekeep.web.sites.following import NO_GAME, Following
from scorekeep.web.sites.one_table import OneTableSite

_DELETED = "deleted-on-the-phone"
# These warnings stay on the Games screen, with their buttons.
_TO_SETTLE = ("changed-in-two-places", "paid-twice", "payment-differs")
# These are told once, with what can be done about each.
_TOLD_AFTER_BRINGING = {
    "similar-names": "If so, join them with Rename, at the top of this screen.",
    "seated-twice": "If they are two people, open Rename and press Undo.",
    "possible-copy": "Both are counted. If they are one game, use Delete game on one of them.",
    "imported-twice": "Both are counted until the sheet is imported again on a computer.",
    "broken-record": "Only what was brought now counts.",
}


class PocketSite(OneTableSite):
    def __init__(self, folder: GamesFolder) -> None:
        super().__init__(Following(folder))
        self._actions["unbring"] = self._undo_bring
        self._actions["delete"] = partial(said_once, folder, self._delete)
        self._actions["undelete"] = partial(said_once, folder, self._bring_back)

    def view(self, query: Query) -> Json:
        view = super().view(query)
        if "games" in view:
            view["games"]["files"] = {
                "lastSent": _last_sent(self._folder),
                "mostBytes": limits.BROUGHT_BYTES,
                "mayUndoBring": bringing.can_be_undone(self._folder),
            }
            view["games"]["deleted"] = next(reversed(self._deleted_here()), None)
        if query.get("screen") == "league":
            view["league"] = {"html": _league_table(self._folder)}
        return view

    def post(self, path: str, query: Query, body: bytes) -> Reply | None:
        try:
            match path:
                case "/games.zip":
                    data = sending.packed(self._folder)
                    return Reply(200, "application/zip", data, file_name=sending.zip_name())
                case "/scores.html":
                    return self._scores_page()
                case "/sent":
                    self._folder.remember("sent", datetime.date.today().isoformat())
                    return Reply.json({})
                case "/bring":
                    return Reply.json(self._bring(body, query) | {"view": self.view(query)})
        except Refusal as refusal:
            return self._refused(refusal, query)
        return super().post(path, query, body)

    def _bring(self, body: bytes, query: Query) -> Json:
        """The page sends the files again with each answer, until no question is left."""
        unread = Faults()
        places = sources.from_files(_files_in(body, query["files"]), self._folder, unread)
        answers: dict[str, bool] = json.loads(query["answers"])
        for question in bringing.questions(self._folder, places):
            if not answers.keys() >= set(question.keys):
                return {"question": question._asdict()}
        report = bringing.bring(self._folder, places, answers)
        report.problems += unread
        doubts = [
            f"{each.cause} {_TOLD_AFTER_BRINGING[each.code]}"
            for each in report.warnings
            if each.code in _TOLD_AFTER_BRINGING
        ]
        if any(each.code in _TO_SETTLE for each in report.warnings):
            doubts.append("There is something to settle, at the top of this screen.")
        return {"report": [*done_lines(report), *doubts, *refusal_lines(report)]}

    def _undo_bring(self, body: Body) -> Json:
        carry_out_once(self._folder, body.request(), lambda: bringing.undo_bring(self._folder))
        return {"report": ["What was brought has been taken back, on this phone only."]}

    def _delete(self, body: Body) -> str:
        game = self._game_for(body)
        now = game.now()
        if body.one("game", str) != now.notes.game:
            raise illegal("game-changed", "Another game is open now, so nothing was deleted.")
        if self._disagreements_about(game.file.path):
            raise illegal("not-allowed", "This game has two versions. Keep one of them first.")
        title, totals = score_sheet.title(now.ledger), score_sheet.totals_line(now.standings).text
        ask_first(body, f"Delete {title}? {totals}. It will not count in the league or the debts.")
        label = f"deleting {title}: {listed(now.ledger.players)}"
        deleted = [*self._deleted_here(), {"token": now.identity.id, "label": label}]
        game.file.delete(expect=now.ledger)
        self._folder.remember(_DELETED, deleted)
        return "The game is deleted."

    def _bring_back(self, body: Body) -> str:
        game_id = body.one("undo", str)
        if all(each["token"] != game_id for each in self._deleted_here()):
            raise illegal("undo-gone", "That game is back already.")
        self._following.move_to(bring_back_game(self._folder, game_id))
        return "The game is back."

    def _deleted_here(self) -> list[Json]:
        """By Delete game, in order, less any that has come back."""
        stored, catalog = self._folder.recall(_DELETED), self._folder.catalog()
        games = stored if isinstance(stored, list) else []
        return [each for each in games if not catalog.counted(each["token"])]

    def _may_open(self, game: GameResult) -> bool:
        return True

    def _scores_page(self) -> Reply:
        if not (path := self._following.path()):
            raise illegal("no-game", NO_GAME)
        page = Reply.page(game_page(self._game(path).now().standings))
        return page._replace(file_name=path.with_suffix(".html").name)


def _files_in(body: bytes, listing: str) -> Iterator[tuple[str, bytes]]:
    """They come one after another, and the listing has each one's name and size as JSON."""
    stream = io.BytesIO(body)
    for name, size in json.loads(listing):
        yield name, stream.read(size)


def _last_sent(folder: GamesFolder) -> str:
    with suppress(TypeError, ValueError):
        day = datetime.date.fromisoformat(folder.recall("sent"))
        when = "today" if day == datetime.date.today() else f"on {day.day} {day:%B %Y}"
        return f"The games were last sent {when}."
    return "The games have never been sent."


def _league_table(folder: GamesFolder) -> str:
    catalog = folder.catalog()
    if not catalog.results and not catalog.skipped:
        return "<p>No game has been played yet.</p>"
    notes = [each.summary for each in disagreements(folder, catalog)]
    facts = league_facts(
        gather_stats(catalog.results)._replace(notes=notes), False, len(catalog.skipped)
    )
    facts["payments"] = []  # Games has the debts, which allow for what was paid
    return str(macros("league_parts.html", **facts).tables_and_payments())
