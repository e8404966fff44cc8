"""The organiser's page: who is here, the draws, every table, and the money."""

from collections.abc import Callable
from functools import partial

from scorekeep.club.proposal import Proposal
from scorekeep.entry.shared import carry_out_once
from scorekeep.games.game import Game
from scorekeep.league.night import Night
from scorekeep.model.problems import illegal
from scorekeep.notation.house_rules import find_game
from scorekeep.records.recent import recent_games
from scorekeep.views.as_json import Json
from scorekeep.views.night import night_page
from scorekeep.web.pages import night_view, pages_view
from scorekeep.web.sites import game_requests
from scorekeep.web.sites.body import Body
from scorekeep.web.sites.club import ClubSite
from scorekeep.web.sites.debts import record_payment
from scorekeep.web.sites.entry import Query
from scorekeep.web.sites.exchange import Reply
from scorekeep.web.sites.room import Room


class OrganiserSite(ClubSite):
    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._club = room.club
        self._allow(end=game_requests.end)
        self._actions |= {
            "arrive": partial(self._once, self._check_in),
            "depart": partial(self._once, self._check_out),
            "draw": self._draw,
            "start": partial(self._once, self._start),
            "undraw": partial(self._once, self._take_draw_back),
            "paid": partial(record_payment, self._club.pay),
            "unpaid": self._take_payment_back,
        }

    def get(self, home: str, path: str, query: Query) -> Reply | None:
        if path == "/results":
            return Reply.page(night_page(self._room.look_now()))
        return super().get(home, path, query)

    def view(self, query: Query) -> Json:
        night, wanted = self._room.night(wait=True), query.get("table", "")
        organiser = night_view.for_the_organiser(night, self._club.known_players())
        choices = pages_view.new_game(
            recent_games(self._folder, pages_view.MOST_RECENT_GAMES).values()
        )
        view: Json = {"organiser": organiser | {"choices": choices, "asked": wanted}}
        if wanted in night.games:
            view |= self._table_view(night, wanted, query)
        return view

    def _within_reach(self, night: Night) -> list[str]:
        return list(night.games)

    def _check_in(self, body: Body) -> None:
        self._club.check_in([body.one("name", str)])

    def _check_out(self, body: Body) -> None:
        self._club.check_out([body.one("name", str)])

    def _draw(self, body: Body) -> Json:
        """It is only shown. The phone sends it back, perhaps with players swapped, to start it."""
        night = self._room.look_now()
        size, seed = body.one("size", int) or None, body.one("seed", int) or None
        proposal = self._club.propose(_game(body), by=body.one("by", str), size=size, seed=seed)
        return {"proposal": night_view.proposed(proposal, night)}

    def _start(self, body: Body) -> None:
        seating = body.lists_of_texts("tables"), body.texts("sittingOut")
        proposal = Proposal(_game(body), body.one("by", str), *seating)
        self._club.start(proposal, seen=body.one("seen", str))

    def _take_draw_back(self, body: Body) -> None:
        self._club.undo_draw(seen=body.one("seen", str))

    def _take_payment_back(self, body: Body) -> None:
        payment = body.one("payment", str)
        if not any(payment in debt.payment_ids for debt in self._room.look_now().payments):
            raise illegal("debt-changed", "That is not one of tonight's payments now.")
        self._club.books.undo(payment)

    def _once(self, change: Callable[[Body], None], body: Body) -> None:
        carry_out_once(self._folder, body.request(), partial(change, body))


def _game(body: Body) -> Game:
    return find_game(body.one("kind", str), body.house_rules().items())
