"""What the TV and the phones are told of a club night."""

import math
from collections.abc import Iterable
from typing import Any

from scorekeep.club.proposal import Proposal
from scorekeep.league.night import Night, NightDebt
from scorekeep.model.english import counted, listed
from scorekeep.model.names import folded
from scorekeep.referee.standings import Standings
from scorekeep.views import league
from scorekeep.views.as_json import Json
from scorekeep.views.night import payment_line, payments_title, standings_grid
from scorekeep.views.short_names import short_names
from scorekeep.web.pages import tv_layout
from scorekeep.web.pages.debts_view import described, doubts_in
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
        "table_titles": {number: night.title_of(game) for number, game in night.tables.items()},
        "card_names": None,  # a phone has room to wrap them
        "is_crowded": False,
        "debts": [(payment_line(debt), not debt.left) for debt in in_order],
        "payments_to_a_page": tv_layout.PAYMENTS_TO_A_PAGE,
        "problems": problems + night.warnings,
        "payments_title": "Still owed in all" if night.is_owed_in_all else "Tonight's payments",
    }


def for_the_organiser(night: Night, known: Iterable[str]) -> Json:
    seated = (name for game in night.games.values() for name in game.ledger.players)
    offered = [*list(known)[:_MOST_KNOWN_PLAYERS], *seated, *night.present]
    people = {folded(name): name for name in offered}
    tables = [
        {
            "key": game_id,
            "number": night.numbers[game_id],
            "title": _title_in_the_list(night, game_id),
            "state": _state_of(standings),
            "isEarlier": game_id not in night.tables.values(),
        }
        for game_id, standings in night.games.items()
    ]
    return {
        "people": [people[person] for person in sorted(people)],
        "present": night.present,
        "atTheDoor": night.at_the_door,
        "stillSeated": _still_seated(night),
        "free": night.free,
        "champion": _champion(night),
        "waiting": _waiting(night) if night.tables else "",
        "tables": sorted(tables, key=_place_in_the_list),
        "token": night.token,
        "mayTakeBack": is_last_draw_unplayed(night),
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
        "whySittingOut": proposal.why_sitting_out if proposal.sitting_out else "",
        "leftOut": proposal.left_out,
        "warnings": [warning.cause for warning in proposal.warnings],
        "seen": night.token,
        "free": night.free,
    }


def at_its_table(game: Json, night: Night, game_id: str) -> Json:
    """A game's view gives its table's number. This adds whatever else the night calls it."""
    title = night.title_of(game_id)
    if night.is_final(game_id):
        return game | {"isFinal": True}
    if title != f"Table {game['table']}":
        return game | {"notices": [f"This is {title.lower()}.", *game["notices"]]}
    return game


def _title_in_the_list(night: Night, game_id: str) -> str:
    """Numbers are used again, so an earlier table goes by its draw too."""
    title = night.title_of(game_id)
    if game_id not in night.tables.values() and not night.is_final(game_id):
        for number, draw in enumerate(night.draws, start=1):
            if any(table.id == game_id for table in draw.tables):
                return f"{title} of draw {number}"
    return title


def _still_seated(night: Night) -> list[Json]:
    """Those who are checked out in mid-game."""
    here = set(map(folded, night.present))
    found = []
    for game_id, game in night.games.items():
        if not night.id or game.over:
            continue
        seated = game.ledger.seated
        may_leave = len(seated) - 1 in game.ledger.game.seats
        for name in seated:
            if folded(name) not in here:
                words = f"{name} is checked out, but still at {night.title_of(game_id).lower()}."
                if not may_leave:
                    words += " Its game cannot go on without them, so finish it or end it."
                found.append({"name": name, "key": game_id, "words": words, "mayLeave": may_leave})
    return found


def _place_in_the_list(table: Json) -> int:
    """Earlier tables stay in the order that they were drawn."""
    return 0 if table["isEarlier"] else int(table["number"])


def _champion(night: Night) -> str:
    return f"{night.champion} is the champion." if night.champion else ""


def _waiting(night: Night) -> str:
    waiting = night.sitting_out
    return f"{'Sitting out' if night.tables else 'Here'}: {listed(waiting)}." if waiting else ""


def _state_of(standings: Standings) -> str:
    totals = ", ".join(f"{name} {total}" for name, total in standings.totals.items())
    if standings.over:
        winner = f"{standings.winner} won" if standings.winner else "A tie"
        return f"{winner} after {counted(len(standings.rounds), 'round')}: {totals}"
    return f"Round {len(standings.rounds) + 1}: {totals}"


def is_last_draw_unplayed(night: Night) -> bool:
    tables = night.draws[-1].tables if night.draws else ()
    return bool(tables) and not any(each.standings and each.standings.rounds for each in tables)


def debts(night: Night, remark: str = "") -> Json:
    return _owed_and_paid(night, remark) | {"doubts": doubts_in(night.accounts)}


def _owed_and_paid(night: Night, remark: str) -> Json:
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
