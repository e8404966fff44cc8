"""The entry page when the games are on the phone itself. They are all its owner's."""

import datetime
import io
import json
from collections.abc import Iterator
from contextlib import suppress

from scorekeep.league.table import gather_stats
from scorekeep.model import limits
from scorekeep.model.problems import Refusal, illegal
from scorekeep.records.archive import read_archive
from scorekeep.records.folder import saved_games
from scorekeep.records.memory import recall, remember
from scorekeep.records.transfer.bringing import bring
from scorekeep.records.transfer.sending import packed
from scorekeep.referee.standings import Standings
from scorekeep.views.as_json import Json
from scorekeep.views.page import game_page
from scorekeep.views.printouts import league_facts
from scorekeep.web.pages.html import macros
from scorekeep.web.sites.entry import Query
from scorekeep.web.sites.exchange import Reply
from scorekeep.web.sites.following import NO_GAME, Following
from scorekeep.web.sites.one_table import OneTableSite


class PocketSite(OneTableSite):
    def __init__(self) -> None:
        super().__init__(Following())

    def view(self, query: Query) -> Json:
        view = super().view(query)
        if "games" in view:
            view["games"]["files"] = {"lastSent": _last_sent(), "mostBytes": limits.BROUGHT_BYTES}
        if query.get("screen") == "league":
            view["league"] = {"html": _league_table()}
        return view

    def post(self, path: str, query: Query, body: bytes) -> Reply | None:
        try:
            match path:
                case "/games.zip":
                    name = f"scorekeep-games-{datetime.date.today()}.zip"
                    return Reply(200, "application/zip", packed(), file_name=name)
                case "/scores.html":
                    return self._scores_page()
                case "/sent":
                    remember("sent", datetime.date.today().isoformat())
                    return Reply.json({})
                case "/bring":
                    return Reply.json({"lines": bring(_files_in(body, query["files"])).lines()})
        except Refusal as refusal:
            return self._refused(refusal, query)
        return super().post(path, query, body)

    def _may_open(self, standings: Standings) -> bool:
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


def _last_sent() -> str:
    with suppress(TypeError, ValueError):
        day = datetime.date.fromisoformat(recall("sent"))
        when = "today" if day == datetime.date.today() else f"on {day.day} {day:%B %Y}"
        return f"The games were last sent {when}."
    return "The games have never been sent."


def _league_table() -> str:
    archive = read_archive(saved_games())
    if not archive.results and not archive.skipped:
        return "<p>No game has been played yet.</p>"
    facts = league_facts(gather_stats(archive.results), False, len(archive.skipped))
    facts["payments"] = []  # Games has the debts, which allow for what was paid
    return str(macros("league_parts.html", **facts).tables_and_payments())
