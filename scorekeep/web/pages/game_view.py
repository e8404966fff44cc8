"""What the entry page is told of a game. The page decides nothing, so the words come from here.

static/types/ describes the values of this module and of the other views.
"""

from functools import lru_cache

from scorekeep.entry import actions, corrections, keypad
from scorekeep.entry.live_round import LiveRound
from scorekeep.entry.snapshot import Snapshot
from scorekeep.referee import pile
from scorekeep.referee.standings import Standings
from scorekeep.views import score_sheet, working
from scorekeep.views.as_json import Json
from scorekeep.views.page import game_facts
from scorekeep.views.short_names import column_names
from scorekeep.web.pages import round_view
from scorekeep.web.pages.html import macros


@lru_cache(maxsize=64)  # however many phones ask, it is made once for each change
def described(now: Snapshot, table_number: int) -> Json:
    """A table has a number only on a club night."""
    standings, game = now.standings, now.ledger.game
    parts = macros("parts.html", **game_facts(standings))
    free_take = pile.always_allowed(game)
    return {
        "id": now.notes.game,
        "table": table_number,
        "title": f"{game.title} to {standings.target}",
        "verdict": score_sheet.verdict(standings) if standings.over else None,
        "totals": _totals(standings),
        "seatsMayChange": len(game.seats) > 1,
        "keys": list(keypad.keys(game).items()),
        "grid": keypad.grid(game),
        "handCounts": actions.hand_counts_too(game),
        "pileRule": working.free_take(free_take) if free_take else "",
        "round": round_view.described(LiveRound(now)),
        "notices": [*now.notices(), *corrections.notices(now)],
        "undo": _undo(now),
        "afterword": parts.afterword(is_club_night=bool(table_number)),
        "working": parts.round_working(standings.rounds[-1]) if standings.rounds else "",
    }


def _undo(now: Snapshot) -> Json | None:
    if not now.undo_label:
        return None
    return {"label": now.undo_label, "token": now.undo_token, "round": now.round_to_undo}


def _totals(standings: Standings) -> list[Json]:
    last = standings.rounds[-1] if standings.rounds else None
    names = column_names(standings.totals)
    return [
        {
            "name": name,
            "shortName": names[name],
            "total": total,
            "last": f"{last.scores[name]:+d}" if last and name not in last.away else "",
            "isAway": name not in standings.ledger.seated,
        }
        for name, total in standings.totals.items()
    ]
