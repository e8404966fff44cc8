"""The entry page when there is one table: every phone follows the same game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from scorekeep.entry import actions
from scorekeep.entry.live_round import LiveRound
from scorekeep.entry.notes import Notes
from scorekeep.entry.shared import SharedGame, carry_out_once
from scorekeep.entry.snapshot import Snapshot
from scorekeep.model.names import folded
from scorekeep.model.problems import Refusal, illegal
from scorekeep.notation.house_rules import find_game
from scorekeep.records.folder import is_among_games
from scorekeep.records.game_file import GameFile, started
from scorekeep.records.history import key_of
from scorekeep.records.memory import recall, remember
from scorekeep.records.recent import RecentGames
from scorekeep.referee.ledger import Ledger, new_ledger
from scorekeep.referee.standings import Standings
from scorekeep.views.as_json import Json
from scorekeep.web.pages import pages_view
from scorekeep.web.sites import game_requests
from scorekeep.web.sites.body import Body
from scorekeep.web.sites.debts import Debts
from scorekeep.web.sites.entry import EntrySite, Query, refuse
from scorekeep.web.sites.following import NO_GAME, Following

_LAST_START = "last-start"


class OneTableSite(EntrySite):
    def __init__(self, following: Following, debts: Debts | None = None) -> None:
        super().__init__()
        self._following = following
        self._recent = RecentGames(pages_view.MOST_RECENT_GAMES)
        self._debts = debts or Debts()
        self._allow(undo=self._undo, rematch=self._rematch, end=game_requests.end)
        self._actions |= {
            "new": partial(self._change_over, self._start),
            "resume": partial(self._change_over, self._resumed),
            "paid": self._debts.pay,
            "unpaid": self._debts.take_back,
        }

    def view(self, query: Query) -> Json:
        path, may_choose = self._following.path(), not self._following.is_one_game
        view = self._view_of(path, query) | {"mayChooseGame": may_choose}
        if query.get("screen") == "games":
            view["games"] = self._games_screen(path)
        if query.get("screen") == "new" and may_choose:
            view["newGame"] = pages_view.new_game(self._recent.look().values())
        return view

    def _games_screen(self, shown: Path | None) -> Json:
        recent = {} if self._following.is_one_game else self._recent.look()
        others = {p: each for p, each in recent.items() if p != shown and self._may_open(each)}
        return {"others": pages_view.other_games(others), "debts": self._debts.in_all()}

    def _may_open(self, standings: Standings) -> bool:
        return not standings.over

    def _more_about(self, now: Snapshot) -> Json:
        # Only the games in the games folder count in what is owed.
        is_counted = is_among_games(Path(now.ledger.source or ""))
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

        carry_out_once(body.request(), change)

    def _start(self, body: Body) -> Path:
        # A name that is typed in other letters is still the same person's.
        spellings = pages_view.players_in(each.ledger for each in self._recent.look().values())
        players = [spellings.get(folded(name), name) for name in body.texts("players")]
        kind, rules, dealer = body.one("kind", str), body.house_rules(), body.one("dealer", str)
        ledger = new_ledger(find_game(kind, rules.items()), players, dealer or None)
        path = self._written_once(body.request(), started(ledger, None))
        self._note_what_it_follows(path, "the new game")
        return path

    def _written_once(self, request: str, ledger: Ledger) -> Path:
        """A server can be killed after it has written the game, and then a phone asks again."""
        last_start = recall(_LAST_START)
        for path, standings in self._recent.look().items():
            if last_start == [request, str(standings.ledger.time)]:
                now = self._game(path).now()
                if not (now.past.steps or now.notes.histories):
                    return path
        remember(_LAST_START, [request, str(ledger.time)])
        return GameFile.from_ledger(None, ledger).path

    def _resumed(self, body: Body) -> Path:
        wanted = body.one("key", str)
        for path, standings in self._recent.look().items():
            if key_of(path) == wanted and self._may_open(standings):
                self._forget_what_it_followed(self._game(path))
                return path
        raise illegal("not-allowed", "Only an unfinished game can be opened here.")

    def _rematch(self, game: SharedGame, live: LiveRound, body: Body) -> Notes:
        now = live.now
        if not now.standings.over:
            raise illegal("usage", "This game is not over yet.")
        path = self._rematch_under_way(now)
        if not path:
            ledger = started(new_ledger(now.ledger.game, now.ledger.seated), None)
            path = self._written_once(f"a rematch of {game.id_of(now)}", ledger)
            self._note_what_it_follows(path, "the rematch")
        notes = replace(now.notes, rematch=str(path))
        game.keep(now, notes)
        self._following.move_to(path)
        return notes

    def _rematch_under_way(self, now: Snapshot) -> Path | None:
        """Another server may have started it, or this one just before it was killed."""
        path = Path(now.notes.rematch)
        return path if path.is_file() and not self._game(path).now().standings.over else None

    def _note_what_it_follows(self, path: Path, label: str) -> None:
        """So that Undo can take the new game back, and return to the one that is shown now."""
        shown = self._following.path()
        if shown and shown != path and shown.is_file():
            game = self._game(path)
            start = game.now()
            game.keep(start, replace(start.notes, follows=str(shown.absolute()), start_label=label))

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
        earlier = Path(now.notes.follows)
        if not self._following.may_return_to(earlier):
            refuse(body)
        try:
            GameFile(earlier).standings()
        except Refusal:
            raise illegal("no-game", "The game before this one cannot be opened.") from None
        self._following.return_to(earlier, deleting=game.file.path, seen=now.digest)
        return now.notes
