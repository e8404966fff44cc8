"""The organiser's page: who is here, the draws, every table, and the money."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from scorekeep.club.proposal import Proposal
from scorekeep.entry.live_round import LiveRound
from scorekeep.entry.notes import Notes
from scorekeep.entry.shared import SharedGame, carry_out_once
from scorekeep.entry.snapshot import Snapshot
from scorekeep.games.game import Game
from scorekeep.league.night import Night
from scorekeep.model.english import listed
from scorekeep.model.problems import Refusal, illegal
from scorekeep.notation.house_rules import find_game
from scorekeep.records.recent import recent_games
from scorekeep.views.as_json import Json
from scorekeep.views.night import night_page
from scorekeep.web.pages import night_view, pages_view
from scorekeep.web.pages.debts_view import doubts_in
from scorekeep.web.sites import game_requests
from scorekeep.web.sites.asking import ask_first
from scorekeep.web.sites.body import Body
from scorekeep.web.sites.club import ClubSite
from scorekeep.web.sites.debts import record_payment
from scorekeep.web.sites.entry import Query
from scorekeep.web.sites.exchange import Reply
from scorekeep.web.sites.renaming import rename_in_every_game
from scorekeep.web.sites.room import Room


class OrganiserSite(ClubSite):
    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._club = room.club
        self._allow(end=game_requests.end, totals=_give_totals)
        self._actions |= {
            "arrive": partial(self._once, self._check_in),
            "depart": partial(self._once, self._check_out),
            "turn-away": partial(self._once, self._turn_away),
            "send-home": partial(self._once, self._send_home),
            "rename": partial(self._once, self._rename),
            "draw": self._draw,
            "start": partial(self._once, self._start),
            "undraw": partial(self._once, self._take_draw_back),
            "paid": self._pay,
            "unpaid": self._take_payment_back,
            "both-paid": self._keep_payment,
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
        organiser |= {"choices": choices, "asked": wanted}
        if query.get("screen") == "totals":
            organiser["unfinished"] = [
                _for_totals(game_id, now) for game_id, now in self._unfinished(night).items()
            ]
        view: Json = {"organiser": organiser}
        if wanted in night.games:
            view |= self._table_view(night, wanted, query)
        return view

    def _within_reach(self, night: Night) -> list[str]:
        return list(night.games)

    def _unfinished(self, night: Night) -> dict[str, Snapshot]:
        games = {}
        for game_id in night.tables.values():
            with suppress(Refusal, OSError):
                if not night.games[game_id].over:
                    games[game_id] = self._game(self._file_now(night, game_id)).now()
        return games

    def _check_in(self, body: Body) -> str:
        already = self._club.check(arriving=[body.one("name", str)])
        return " ".join(f"{name} is here already." for name in already)

    def _turn_away(self, body: Body) -> None:
        self._club.turn_away(body.one("name", str))

    def _send_home(self, body: Body) -> None:
        self._club.send_home(body.one("name", str))

    def _rename(self, body: Body) -> str:
        taken = [*self._club.known_players(), *self._club.look().present]
        return rename_in_every_game(self._folder, body, taken)

    def _pay(self, body: Body) -> None:
        record_payment(self._club.pay, body)

    def _check_out(self, body: Body) -> None:
        self._club.check(leaving=[body.one("name", str)])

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
        night, seen = self._club.night(), body.one("seen", str)
        draw, games = night.last_draw(), self._unfinished(night)
        if draw and seen == night.token and night_view.is_last_draw_unplayed(night):
            begun = [
                night.title_of(table.id).lower()
                for table in draw.tables
                if table.id in games and LiveRound(games[table.id]).entries.given
            ]
            if begun:
                ask_first(body, f"Entries are in at {listed(begun)}, and they would be lost.")
        self._club.undo_draw(seen=seen)

    def _keep_payment(self, body: Body) -> None:
        self._club.books.keep(body.one("payment", str))

    def _take_payment_back(self, body: Body) -> None:
        payment = body.one("payment", str)
        night = self._room.look_now()
        is_in_doubt = any(doubt["id"] == payment for doubt in doubts_in(night.accounts))
        if not is_in_doubt and not any(payment in debt.payment_ids for debt in night.payments):
            raise illegal("debt-changed", "That is not one of tonight's payments now.")
        self._club.books.undo(payment)

    def _once(self, change: Callable[[Body], str | None], body: Body) -> Json:
        """The change may give something to say."""
        outcome: Json = {}
        carry_out_once(self._folder, body.request(), lambda: outcome.update(said=change(body)))
        return outcome


def _for_totals(game_id: str, now: Snapshot) -> Json:
    return {
        "key": game_id,
        "game": now.notes.game,
        "round": LiveRound(now).key,
        "players": [{"id": now.player_ids[name], "name": name} for name in now.ledger.players],
        "hasRounds": bool(now.ledger.rounds),
    }


def _give_totals(game: SharedGame, live: LiveRound, body: Body) -> Notes:
    totals = {live.now.name_of(id_): total for id_, total in body.texts_by_key("totals").items()}
    game.file.give_totals(totals, expect=live.now.ledger)
    return live.now.notes


def _game(body: Body) -> Game:
    return find_game(body.one("kind", str), body.house_rules().items())
