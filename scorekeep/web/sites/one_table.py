"""The entry page when there is one table: every phone follows the same game."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from scorekeep.entry import actions
from scorekeep.entry.live_round import LiveRound
from scorekeep.entry.notes import Notes
from scorekeep.entry.shared import SharedGame, carry_out_once
from scorekeep.entry.snapshot import Snapshot
from scorekeep.league.results import GameResult
from scorekeep.model.names import folded
from scorekeep.model.problems import Refusal, illegal
from scorekeep.notation.house_rules import find_game
from scorekeep.records import disagreements
from scorekeep.records.copies import Copy
from scorekeep.records.debts import Bookkeeper
from scorekeep.records.finding import bookmark, bookmarked
from scorekeep.records.game_file import GameFile, started
from scorekeep.records.recent import recent_games
from scorekeep.records.versions import standings_of
from scorekeep.referee.ledger import new_ledger
from scorekeep.referee.standings import Standings
from scorekeep.views.as_json import Json
from scorekeep.web.pages import pages_view, records_view
from scorekeep.web.pages.lists_view import one_page
from scorekeep.web.pages.names_view import NameDoubt
from scorekeep.web.sites import game_requests
from scorekeep.web.sites.asking import said_once
from scorekeep.web.sites.body import Body
from scorekeep.web.sites.debts import Debts
from scorekeep.web.sites.entry import EntrySite, Query, refuse
from scorekeep.web.sites.following import NO_GAME, Following
from scorekeep.web.sites.renaming import InEveryGame, InOneGame

_MOST_GAMES_SHOWN = 10  # of each list, on the Games screen itself
_WHERE_TO_CHOOSE = "Choose one under Games."


class OneTableSite(EntrySite):
    def __init__(self, following: Following, debts: Debts | None = None) -> None:
        super().__init__(following.folder)
        self._following = following
        self._debts = debts or Debts(Bookkeeper(self._folder))
        self._allow(undo=self._undo, rematch=self._rematch, end=game_requests.end)
        self._actions |= {
            "new": partial(self._change_over, self._start),
            "resume": partial(self._change_over, self._resumed),
            "paid": partial(self._keep_books, self._debts.pay),
            "unpaid": partial(self._keep_books, self._debts.take_back),
            "both-paid": partial(self._keep_books, self._debts.keep),
            "rename": partial(said_once, self._folder, self._rename),
            "unrename": partial(said_once, self._folder, self._undo_renaming),
            "choose": self._choose,
        }

    def view(self, query: Query) -> Json:
        path, may_choose = self._following.path(), not self._following.is_one_game
        view: Json = self._view_of(path, query) | {"mayChooseGame": may_choose}
        if "game" in view and view["game"]["notices"] and self._disagreements_about(path):
            notices = [*view["game"]["notices"], _WHERE_TO_CHOOSE]
            view["game"] = view["game"] | {"notices": notices}
        if query.get("screen") == "games":
            view["games"] = self._games_screen(path)
        if query.get("screen") == "list":
            view["list"] = self._list_screen(path, query.get("list", ""), query.get("page", ""))
        if query.get("screen") == "rename" and (may_choose or "game" in view):
            view["renaming"] = self._renaming().view()
        if query.get("screen") == "new" and may_choose:
            view["newGame"] = pages_view.new_game(self._recent().values())
        return view

    def _games_screen(self, shown: Path | None) -> Json:
        lists = self._other_games(shown)
        latest = [copy for each in lists.values() for copy in each[:_MOST_GAMES_SHOWN]]
        return {
            "others": self._game_rows(latest),
            "longLists": [name for name, each in lists.items() if len(each) > _MOST_GAMES_SHOWN],
            "debts": self._debts.in_all(self._own_players()),
            "disagreements": records_view.choices(self._disagreements()),
        }

    def _list_screen(self, shown: Path | None, name: str, page: str) -> Json:
        if name == "payments":
            return self._debts.page_of_payments(page, self._own_players())
        return one_page(name, self._other_games(shown).get(name, []), page, self._game_rows)

    def _other_games(self, shown: Path | None) -> dict[str, list[Copy]]:
        """The latest first. It goes by the catalog, so no ledger is read."""
        lists: dict[str, list[Copy]] = {"unfinished": [], "finished": []}
        if self._following.is_one_game:
            return lists
        catalog = self._folder.catalog()
        for result in sorted(catalog.results, key=lambda each: each.started, reverse=True):
            if result.source != str(shown) and self._may_open(result):
                name = "finished" if result.over else "unfinished"
                lists[name].append(catalog.games[result.id].counted)
        return lists

    def _game_rows(self, copies: Sequence[Copy]) -> list[Json]:
        catalog, games = self._folder.catalog(), {}
        for copy in copies:
            with suppress(Refusal):  # it was broken or removed a moment ago
                games[copy.identity.id] = standings_of(self._folder, catalog, copy)
        return pages_view.other_games(games)

    def _own_players(self) -> Sequence[str] | None:
        """Those whose money this address may deal with. None is everyone."""
        if not self._following.is_one_game:
            return None
        path = self._following.path()
        with suppress(Refusal, OSError):
            return self._game(path).now().ledger.players if path else ()
        return ()

    def _keep_books(self, change: Callable[[Body], None], body: Body) -> None:
        if (players := self._own_players()) is not None:
            self._debts.check_concerns(body, players)
        self._folder.catalog()  # the slow first reading keeps no other writer waiting
        with self._folder.changing():
            change(body)

    def _renaming(self) -> InEveryGame | InOneGame:
        """A renaming in every game would not reach one that is kept outside the games folder."""
        path = self._following.path()
        if path and self._following.is_one_game:
            return InOneGame(self._game(path))
        if path and not self._folder.holds(path) and "game" in self._view_of(path, {}):
            return InOneGame(self._game(path))
        return InEveryGame(self._folder)

    def _rename(self, body: Body) -> str:
        return self._renaming().rename(body)

    def _undo_renaming(self, body: Body) -> str:
        return self._renaming().undo(body)

    def _recent(self) -> dict[Path, Standings]:
        return recent_games(self._folder, pages_view.MOST_RECENT_GAMES)

    def _disagreements(self) -> list[disagreements.Disagreement]:
        """Those that may be settled at this address."""
        if self._following.is_one_game:
            return self._disagreements_about(self._following.path())
        return list(disagreements.disagreements(self._folder, self._folder.catalog()))

    def _disagreements_about(self, path: Path | None) -> list[disagreements.Disagreement]:
        if not (path and self._folder.holds(path)):
            return []
        catalog = self._folder.catalog()
        game = catalog.game_at(path)
        return list(disagreements.disagreements(self._folder, catalog, [game.id] if game else []))

    def _choose(self, body: Body) -> None:
        game_id = body.one("key", str)
        choice = partial(
            disagreements.choose,
            self._folder,
            game_id,
            body.one("meaning", str),
            body.texts("seen"),
        )
        if self._following.is_one_game and all(
            each.id != game_id for each in self._disagreements()
        ):
            refuse(body)
        carry_out_once(self._folder, body.request(), choice)

    def _doubt_about_name(self, body: Body) -> NameDoubt | None:
        is_one_game = self._following.is_one_game
        if not (is_one_game or body.one("game", str)):  # it is for a new game
            return super()._doubt_about_name(body)
        ledger = self._game_for(body).now().ledger
        if not self._folder.holds(ledger.source or ""):  # its names stay as they are written
            return None
        doubt = super()._doubt_about_name(body)
        if doubt and is_one_game and folded(doubt.player) not in map(folded, ledger.players):
            return None  # this address is not told who plays in other games
        return doubt

    def _may_open(self, game: GameResult) -> bool:
        return not game.over

    def _more_about(self, now: Snapshot) -> Json:
        # Only the games in the games folder count in what is owed.
        is_counted = self._folder.holds(now.ledger.source or "")
        return self._debts.after_the_game(now) if now.standings.settlement and is_counted else {}

    def _game_for(self, body: Body) -> SharedGame:
        if not (path := self._following.path()):
            raise illegal("no-game", NO_GAME)
        return self._game(path)

    def _change_over(self, choose: Callable[[Body], Path], body: Body) -> None:
        """To another game, unless another phone has just done that."""
        if self._following.is_one_game:
            refuse(body)

        def change() -> None:
            shown = self._view_of(self._following.path(), {}).get("game")
            if body.one("game", str) != (shown["id"] if shown else ""):
                raise illegal("game-changed", "Another game has just been started or chosen.")
            self._following.move_to(choose(body))

        carry_out_once(self._folder, body.request(), change)

    def _start(self, body: Body) -> Path:
        # A name that is typed in other letters is still the same person's.
        spellings = pages_view.players_in(each.ledger for each in self._recent().values())
        players = [spellings.get(folded(name), name) for name in body.texts("players")]
        kind, rules, dealer = body.one("kind", str), body.house_rules(), body.one("dealer", str)
        ledger = new_ledger(find_game(kind, rules.items()), players, dealer or None)
        path = GameFile.from_ledger(None, started(ledger, None), self._folder).path
        self._note_what_it_follows(path, "the new game")
        return path

    def _resumed(self, body: Body) -> Path:
        copy = self._folder.catalog().counted(body.one("key", str))
        if not (copy and copy.result and self._may_open(copy.result)):
            raise illegal("not-allowed", "Only an unfinished game can be opened here.")
        self._forget_what_it_followed(self._game(copy.path))
        return copy.path

    def _rematch(self, game: SharedGame, live: LiveRound, body: Body) -> Notes:
        now = live.now
        if not now.standings.over:
            raise illegal("usage", "This game is not over yet.")
        path = self._rematch_under_way(now)
        if not path:
            ledger = started(new_ledger(now.ledger.game, now.ledger.seated), None)
            path = GameFile.from_ledger(None, ledger, self._folder).path
            self._note_what_it_follows(path, "the rematch")
        self._following.move_to(path)
        return replace(now.notes, rematch=bookmark(self._folder, path))

    def _rematch_under_way(self, now: Snapshot) -> Path | None:
        """Another server may have started it."""
        path = bookmarked(self._folder, now.notes.rematch)
        return path if path.is_file() and not self._game(path).now().standings.over else None

    def _note_what_it_follows(self, path: Path, label: str) -> None:
        """So that Undo can take the new game back, and return to the one that is shown now."""
        shown = self._following.path()
        if shown and shown != path and shown.is_file():
            game = self._game(path)
            start = game.now()
            game.keep(
                start,
                replace(start.notes, follows=bookmark(self._folder, shown), start_label=label),
            )

    def _forget_what_it_followed(self, game: SharedGame) -> None:
        """Or else Undo in a resumed game could open one that was finished long ago."""
        now = game.now()
        if now.notes.follows:
            game.keep(now, replace(now.notes, follows=""))

    def _undo(self, game: SharedGame, live: LiveRound, body: Body) -> Notes:
        now = live.now
        if not now.undoes_the_start:
            return game_requests.undo(game, live, body)
        actions.check_undo(now, body.one("undo", str))
        earlier = bookmarked(self._folder, now.notes.follows)
        if not self._following.may_return_to(earlier):
            refuse(body)
        try:
            GameFile(earlier, self._folder).standings()
        except Refusal:
            raise illegal("no-game", "The game before this one cannot be opened.") from None
        game.file.delete(expect=now.ledger)
        self._following.move_to(earlier)
        return now.notes
