"""The debts on the home entry page, which are the night's while it shows a club night's game."""

from collections.abc import Collection

from scorekeep.club.keeper import Club
from scorekeep.entry.snapshot import Snapshot
from scorekeep.league.night import Night
from scorekeep.records.debts import Receipt
from scorekeep.views.as_json import Json
from scorekeep.views.page import game_facts
from scorekeep.web.pages import night_view
from scorekeep.web.pages.html import macros
from scorekeep.web.sites.body import Body
from scorekeep.web.sites.debts import Debts, record_payment
from scorekeep.web.sites.following import Following


class NightDebts(Debts):
    """The pocket edition has no nights, and does without this and all that it imports."""

    def __init__(self, following: Following, club: Club) -> None:
        super().__init__(club.books)
        self._following = following
        self._club = club

    def _record(self, body: Body) -> Receipt:
        return record_payment(self._club.pay, body) if self._night() else super()._record(body)

    def in_all(self, players: Collection[str] | None = None) -> Json:
        if not (night := self._night()):
            return super().in_all(players)
        debts = night_view.debts(night, "Tonight's payments:") | {"mayPayPart": True}
        return debts if players is None else self._only_theirs(debts, players)

    def after_the_game(self, now: Snapshot) -> Json:
        """As at a club table. Paid is under Games, where each payment has its own Undo."""
        if not (night := self._night()):
            return super().after_the_game(now)
        parts = macros("parts.html", **game_facts(now.standings))
        return {
            "afterword": parts.afterword(is_club_night=True),
            "payments": night_view.night_parts(night).payments(),
        }

    def _night(self) -> Night | None:
        path = self._following.path()
        return self._club.night_of(path) if path else None
