"""What the TV and the phones are told of a club night."""

import math
from collections.abc import Iterable
from typing import Any

from scorekeep.club.proposal import Proposal
from scorekeep.league.night import FINAL, Night, NightDebt
from scorekeep.model.english import counted, listed
from scorekeep.model.names import folded
from scorekeep.referee.standings import Standings
from scorekeep.views import league
from scorekeep.views.as_json import Json
from scorekeep.views.night import payment_line, payments_title, standings_grid
from scorekeep.views.short_names import short_names
from scorekeep.web.pages import tv_layout
from scorekeep.web.pages.debts_view import described
from scorekeep.web.pages.html import macros

HOW_TO_MEND = "To see why, run: scorekeep verify"
_MOST_KNOWN_PLAYERS = 60
_STANDINGS_TO_A_PAGE, _STANDINGS_ABOVE_PAYMENTS = 26, 17
_NAME_IN_STANDINGS = 12.5  # ems
_NOT_A_NIGHT = "These games were not part of a club night, so they cannot be marked as paid here."


def room_facts(night: Night) -> dict[str, object]:
    """What room.html needs."""
    tables = [(number, game_id, night.games[game_id]) for number, game_id in night.tables.items()]
    news = [line for line in (_champion(night), _waiting(night)) if line]
    games = [standings for _, _, standings in tables]
    layout = tv_layout.all_tables(games, payments=len(night.payments), has_news=bool(news))
    rows_to_a_page = _STANDINGS_ABOVE_PAYMENTS if night.payments else _STANDINGS_TO_A_PAGE
    return _facts_for_parts(night) | {
        "tables": tables,
        "news": news,
        "layout": layout,
        "card_names": layout.names,
        "is_crowded": layout.sizes["columns"] > 3,
        "standings_pages": max(1, math.ceil(len(night.standings) / rows_to_a_page)),
    }


def night_parts(night: Night, player: str = "") -> Any:
    """For a phone."""
    return macros("room_parts.html", **_facts_for_parts(night, player))


def _facts_for_parts(night: Night, player: str = "") -> dict[str, object]:
    """What room_parts.html needs. On a player's phone, their own payments come first."""
    in_order = sorted(night.payments, key=lambda debt: player not in (debt.payer, debt.payee))
    problems = [f"{line} {HOW_TO_MEND}" for line in league.left_out(len(night.unread))]
    if night.problem:
        problems.insert(0, night.problem)
    return {
        "league": standings_grid(night),
        "league_names": short_names((row.name for row in night.standings), _NAME_IN_STANDINGS),
        "standings_pages": 1,
        "card_names": None,  # a phone has room to wrap them
        "is_crowded": False,
        "debts": [(payment_line(debt), not debt.left) for debt in in_order],
        "payments_to_a_page": tv_layout.PAYMENTS_TO_A_PAGE,
        "problems": problems + night.warnings,
        "payments_title": "Still owed in all" if night.is_owed_in_all else "Tonight's payments",
    }


def for_the_organiser(night: Night, known: Iterable[str]) -> Json:
    offered = [*list(known)[:_MOST_KNOWN_PLAYERS], *night.present]
    people = {folded(name): name for name in offered}
    draws = {
        table.id: "the final" if draw.kind == FINAL else f"draw {number}"
        for number, draw in enumerate(night.draws, start=1)
        for table in draw.tables
    }
    tables = [
        {
            "key": game_id,
            "number": night.numbers[game_id],
            "draw": draws.get(game_id, ""),
            "state": _state_of(standings),
            "isEarlier": game_id not in night.tables.values(),
        }
        for game_id, standings in night.games.items()
    ]
    return {
        "people": [people[person] for person in sorted(people)],
        "present": night.present,
        "free": night.free,
        "champion": _champion(night),
        "waiting": _waiting(night) if night.tables else "",
        "tables": sorted(tables, key=_place_in_the_list),
        "token": night.token,
        "mayTakeBack": _is_last_draw_unplayed(night),
        "debts": debts(night),
        "html": night_parts(night).standings(),
    }


def proposed(proposal: Proposal, night: Night) -> Json:
    """`seen` and `free` say which night it was drawn for."""
    return {
        "by": proposal.by,
        "title": f"{proposal.game.title} to {proposal.game.rules.target}",
        "numbers": proposal.numbers,
        "tables": proposal.tables,
        "sittingOut": proposal.sitting_out,
        "warnings": [warning.cause for warning in proposal.warnings],
        "seen": night.token,
        "free": night.free,
    }


def _place_in_the_list(table: Json) -> int:
    """Earlier tables stay in the order that they were drawn."""
    return 0 if table["isEarlier"] else int(table["number"])


def _champion(night: Night) -> str:
    return f"{night.champion} is the champion." if night.champion else ""


def _waiting(night: Night) -> str:
    left_out = night.draws[-1].sitting_out if night.draws else ()
    waiting = [
        name
        for name in night.present
        if name in (*night.sitting_out, *left_out) and not night.is_playing(name)
    ]
    return f"{'Sitting out' if night.tables else 'Here'}: {listed(waiting)}." if waiting else ""


def _state_of(standings: Standings) -> str:
    totals = ", ".join(f"{name} {total}" for name, total in standings.totals.items())
    if standings.over:
        winner = f"{standings.winner} won" if standings.winner else "A tie"
        return f"{winner} after {counted(len(standings.rounds), 'round')}: {totals}"
    return f"Round {len(standings.rounds) + 1}: {totals}"


def _is_last_draw_unplayed(night: Night) -> bool:
    tables = night.draws[-1].tables if night.draws else ()
    return bool(tables) and not any(each.standings and each.standings.rounds for each in tables)


def debts(night: Night, remark: str = "") -> Json:
    if not night.id:  # there is no night to record a payment against
        title = [payments_title(night)] if night.is_owed_in_all else []
        lines = [*title, *map(payment_line, night.payments), _NOT_A_NIGHT] if night.payments else []
        return described(" ".join(lines))
    owed = ((debt, debt.token, payment_line(debt)) for debt in night.payments if debt.left)
    paid = ((d.payment_ids[-1], _what_is_paid(d)) for d in night.payments if d.payment_ids)
    return described(remark, owed, paid)


def _what_is_paid(debt: NightDebt) -> str:
    if not debt.left:
        return payment_line(debt)
    return f"{debt.payer} has paid {debt.payee} {debt.amount - debt.left} of {debt.amount}."
