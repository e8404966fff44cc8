"""The entry page's site. It takes each request to its game, and gives the answer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from scorekeep.entry.live_round import live_round
from scorekeep.entry.shared import SharedGame, was_carried_out
from scorekeep.entry.snapshot import Snapshot
from scorekeep.entry.tapping import TAPPERS, Tapper
from scorekeep.model.problems import NOT_UNDERSTOOD, Problem, Refusal, illegal
from scorekeep.records.disagreements import about_its_versions
from scorekeep.records.folder import GamesFolder
from scorekeep.records.game_file import GameFile
from scorekeep.records.trash import was_deleted
from scorekeep.views.as_json import Json
from scorekeep.web.pages import game_view, names_view, pages_view, referee_view, round_view
from scorekeep.web.pages.html import html
from scorekeep.web.sites import game_requests
from scorekeep.web.sites.body import Body
from scorekeep.web.sites.exchange import BadRequest, Reply
from scorekeep.web.sites.following import NO_GAME
from scorekeep.web.sites.game_requests import GameRequest

Query = Mapping[str, str]  # what a phone wants to be shown
Action = Callable[[Body], Json | None]  # it may give something to send beside the view
QUESTIONS = ("preview", "ruling", "pile", "name", "tapping")  # these change no file
ENTERING = ("enter", "answer", "drop")  # these change no score
# Only some addresses may do these. The others refuse them, whatever their pages show.
_GUARDED = (
    *("rematch", "new", "resume", "end", "choose"),
    *("paid", "unpaid", "both-paid", "rename", "unrename"),
)
_ORGANISING = ("arrive", "depart", "draw", "start", "undraw")
# These remedies can be followed on a phone. Any other may hold a file's path, or a command.
_REMEDIES_FOR_A_PHONE = (
    *("bad-name", "repeated-name", "player-count", "bad-rule", "unknown-rule"),
    *("draw-changed", "no-leaders", "still-playing", "old-name", "bad-amount"),
)


class EntrySite(ABC):
    def __init__(self, folder: GamesFolder) -> None:
        self._folder = folder
        self._games: dict[Path, SharedGame] = {}
        self._actions: dict[str, Action] = dict.fromkeys([*_GUARDED, *_ORGANISING], refuse)
        self._allow(**game_requests.AT_EVERY_TABLE)

    @abstractmethod
    def view(self, query: Query) -> Json:
        """What the phone shows."""

    @abstractmethod
    def _game_for(self, body: Body) -> SharedGame: ...

    def get(self, home: str, path: str, query: Query) -> Reply | None:
        if path == "/view":
            return Reply.json(self.view(query))
        if path.removeprefix("/") in self._actions:
            raise BadRequest(405, "A change has to be posted.")
        return None if path else Reply.page(html("entry.html", home=home))

    def post(self, path: str, query: Query, body: bytes) -> Reply | None:
        action = path.removeprefix("/")
        try:
            if action in QUESTIONS:
                return Reply.json(self._answer_to(action, Body(body)))
            if action not in self._actions:
                return None
            outcome = self._carry_out(action, Body(body)) or {}
        except Refusal as refusal:
            return self._refused(refusal, query)
        return Reply.json(outcome | {"view": self.view(query)})

    def _refused(self, refusal: Refusal, query: Query) -> Reply:
        problems = [{"code": each.code, "message": _worded(each)} for each in refusal.problems]
        status = 422 if refusal.status == NOT_UNDERSTOOD else 409
        return Reply.json({"problems": problems, "view": self.view(query)}, status)

    def _carry_out(self, action: str, body: Body) -> Json | None:
        return self._actions[action](body)

    def _allow(self, **requests: GameRequest) -> None:
        for action, request in requests.items():
            self._actions[action] = partial(self._change_game, request)

    def _change_game(self, request: GameRequest, body: Body) -> None:
        sender = body.sender()
        if not was_carried_out(self._folder, sender):
            game = self._game_for(body)
            game.make(sender, lambda live: request(game, live, body))

    def _answer_to(self, question: str, body: Body) -> Json:
        if question == "name":
            return names_view.described(self._doubt_about_name(body))
        if question == "tapping":
            self._hear_of_tapping(body)
            return {}
        now = self._game_for(body).now()
        if question == "ruling":
            return referee_view.on_cards(now.ledger.game, body.cards())
        if question == "pile":
            return referee_view.on_the_pile(
                now.ledger.game, body.texts("melds"), body.texts("hand")
            )
        player, taps = now.name_of(body.one("player", str)), body.taps()
        return round_view.preview(live_round(now, body.one("round", str)).round, player, taps)

    def _hear_of_tapping(self, body: Body) -> None:
        """With no player, the phone has stopped. It is heard only for a game at this address."""
        tapper = Tapper(*(body.one(key, str) for key in Tapper._fields))
        if tapper.player and self._game_for(body).now().notes.game == tapper.game:
            TAPPERS.hear(tapper)
        else:
            TAPPERS.forget(tapper.phone)

    def _doubt_about_name(self, body: Body) -> names_view.NameDoubt | None:
        return names_view.doubt_about(self._folder, body.one("name", str), body.texts("seated"))

    def _game(self, path: Path) -> SharedGame:
        if path not in self._games:
            self._games[path] = self._opened(path)
        return self._games[path]

    def _opened(self, path: Path) -> SharedGame:
        return SharedGame(GameFile(path, self._folder))

    def _view_of(self, path: Path | None, query: Query, table_number: int = 0) -> Json:
        if not path:
            return {"notice": NO_GAME}
        try:
            game = self._game(path)
            now = game.now()
        except (Refusal, OSError):  # the problem itself would show the file's path
            return {
                "notice": NO_GAME if was_deleted(self._folder, path) else "The game cannot be read."
            }
        tappers = [each._asdict() for each in TAPPERS.in_game(now.notes.game)]
        described = game_view.described(now, table_number) | {"tappers": tappers}
        if doubts := self._about_its_versions(path, now.identity.id):
            described = described | {"notices": [*described["notices"], *doubts]}
        return {"game": described | self._more_about(now)} | _screen_about(now, query)

    def _about_its_versions(self, path: Path, game_id: str) -> list[str]:
        return about_its_versions(self._folder, path)

    def _more_about(self, now: Snapshot) -> Json:
        """Whatever this kind of site adds to a game's view."""
        return {}


def refuse(body: Body) -> None:
    raise illegal("not-allowed", "That cannot be done at this address.")


def _worded(problem: Problem) -> str:
    """Without its place, which may be a file's path."""
    remedy = problem.remedy if problem.code in _REMEDIES_FOR_A_PHONE else ""
    return f"{problem.cause} {remedy}".rstrip()


def _screen_about(now: Snapshot, query: Query) -> Json:
    match query.get("screen"):
        case "scores":
            return {"scores": pages_view.scores(now)}
        case "saved":
            return {"saved": pages_view.one_round(now, query.get("round", ""))}
        case "rules":
            return {"rules": pages_view.rules_of(now.ledger.game)}
    return {}
