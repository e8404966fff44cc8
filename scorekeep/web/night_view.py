"""What the TV and the phones are told of a club night."""

from collections.abc import Collection, Iterable
from typing import Any

from scorekeep.club.keeper import Proposal
from scorekeep.model.english import counted, listed
from scorekeep.model.names import folded
from scorekeep.night import Night, NightDebt
from scorekeep.referee.standings import Standings
from scorekeep.storage.history import key_of
from scorekeep.views import league, score_sheet
from scorekeep.views.as_json import Json
from scorekeep.views.night import payment_line, standings_grid
from scorekeep.web.pages import macros

_MOST_KNOWN_PLAYERS = 60
_NOT_A_NIGHT = "These games were not part of a club night, so they cannot be marked as paid here."


def night_facts(night: Night, player: str = "") -> dict[str, object]:
    """What room.html and its parts need. On a player's phone, their own payments come first."""
    debts = sorted(night.payments, key=lambda debt: player not in (debt.payer, debt.payee))
    shown = [(n, key_of(path), night.games.get(path)) for n, path in night.tables.items()]
    return {
        "tables": [(number, key, standings) for number, key, standings in shown if standings],
        "league": standings_grid(night),
        "debts": [(payment_line(debt), not debt.left) for debt in debts],
        "news": list(filter(None, [_champion(night), _waiting(night)])),
        "problems": [*league.left_out(len(night.unread)), *filter(None, [night.problem])],
        "sheet": score_sheet,
    }


def night_parts(night: Night, player: str = "") -> Any:
    return macros("room_parts.html", **night_facts(night, player))


def payments_in_brief(night: Night, players: Collection[str]) -> list[str]:
    """One line for a table's page, with its own players' payments first."""
    debts = sorted(night.payments, key=lambda debt: {debt.payer, debt.payee}.isdisjoint(players))
    return [f"Tonight's payments: {' · '.join(map(payment_line, debts))}"] if debts else []


def for_the_organiser(night: Night, known: Iterable[str]) -> Json:
    offered = [*list(known)[:_MOST_KNOWN_PLAYERS], *night.present]
    people = {folded(name): name for name in offered}
    tables = [
        {
            "key": key_of(path),
            "number": night.numbers[path],
            "state": _state_of(standings),
            "isEarlier": path not in night.tables.values(),
        }
        for path, standings in night.games.items()
    ]
    return {
        "people": [people[person] for person in sorted(people)],
        "present": night.present,
        "champion": _champion(night),
        "waiting": _waiting(night) if night.tables else "",
        "tables": sorted(tables, key=lambda table: table["number"]),
        "token": night.token,
        "mayTakeBack": _is_last_draw_unplayed(night),
        "debts": _debts(night),
        "html": night_parts(night).standings(),
    }


def proposed(proposal: Proposal, night: Night) -> Json:
    """`seen` and `present` say which night it was drawn for."""
    return {
        "by": proposal.by,
        "title": f"{proposal.game.title} to {proposal.game.rules.target}",
        "numbers": proposal.numbers,
        "tables": proposal.tables,
        "sittingOut": proposal.sitting_out,
        "seen": night.token,
        "present": night.present,
    }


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


def _debts(night: Night) -> Json:
    """In the form of debts_desk.py's, so that the page draws them alike."""
    if not night.id:  # there is no night to record a payment against
        lines = [*map(payment_line, night.payments), _NOT_A_NIGHT] if night.payments else []
        return {"remark": " ".join(lines), "isBroken": False, "owed": [], "paid": []}
    owed = [
        {"words": payment_line(debt), "payer": debt.payer, "payee": debt.payee, "seen": debt.token}
        for debt in night.payments
        if debt.left
    ]
    paid = [
        {"id": debt.payment_ids[-1], "words": _what_is_paid(debt)}
        for debt in night.payments
        if debt.payment_ids
    ]
    return {"remark": "", "isBroken": False, "owed": owed, "paid": paid}


def _what_is_paid(debt: NightDebt) -> str:
    if not debt.left:
        return payment_line(debt)
    return f"{debt.payer} has paid {debt.payee} {debt.amount - debt.left} of {debt.amount}."
