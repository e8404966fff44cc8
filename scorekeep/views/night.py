"""A club night: who is here, its draws, its standings and its money."""

from collections.abc import Collection

from scorekeep.league.night import BY_STANDING, FINAL, Draw, Night, NightDebt, Standing, Table
from scorekeep.model.english import listed
from scorekeep.views.as_json import Json, attributes, money
from scorekeep.views.documents import html
from scorekeep.views.league import OWED_IN_ALL, left_out, shown, signed
from scorekeep.views.score_sheet import state_in_brief
from scorekeep.views.short_names import row_names
from scorekeep.views.tables import table
from scorekeep.views.text import Text, bold, dim

_TIE_BREAK = "Places go by wins, then win rate, then average points a round."


def standings_grid(night: Night, *, tie_break: bool = False) -> list[list[str]]:
    """Without the tie-break, it has only the columns that a TV has room for."""
    titles = ["Place", "Player", "Games", "Wins"]
    titles += ["Win rate", "Average"] if tie_break else []
    titles += ["Net stakes"] if _has_stakes(night) else []
    rows = map(_cells, night.standings)
    return [titles, *([cells[title] or "-" for title in titles] for cells in rows)]


def _cells(row: Standing) -> dict[str, str | None]:
    return {
        "Place": str(row.place),
        "Player": row.name,
        "Games": str(row.games),
        "Wins": str(row.wins),
        "Win rate": shown(row.win_rate, ".0%"),
        "Average": shown(row.average_round, "z.1f"),
        "Net stakes": signed(row.stakes),
    }


def payment_line(debt: NightDebt) -> str:
    pays = f"{debt.payer} pays {debt.payee} {debt.amount}"
    if debt.left == debt.amount:
        return f"{pays}."
    if debt.left:
        return f"{pays}, of which {debt.left} is still to pay."
    return f"{pays}. Paid."


def payments_in_brief(night: Night, players: Collection[str]) -> list[str]:
    """One line for after a game, with its own players' payments first."""
    debts = sorted(night.payments, key=lambda debt: {debt.payer, debt.payee}.isdisjoint(players))
    return [f"Tonight's payments: {' · '.join(map(payment_line, debts))}"] if debts else []


def payments_title(night: Night) -> str:
    return OWED_IN_ALL if night.is_owed_in_all else "To settle the night:"


def payment_lines(night: Night) -> list[str]:
    if (_has_stakes(night) or night.is_owed_in_all) and not night.payments:
        return ["Nobody owes anything."]
    return list(map(payment_line, night.payments))


def night_view(night: Night, width: int) -> Text:
    if not (night.id or night.games or night.unread):
        return ["No night is under way. To begin one: scorekeep night --in NAME"]
    text: Text = [bold(_title(night)), *_opening(night)]
    for heading, lines in _sections(night):
        text += ["", bold(heading), *(f"  {line}" for line in lines)]
    if night.standings:
        grid = standings_grid(night, tie_break=True)
        text += ["", *table(grid, width, labels=2), dim(_key(night))]
    if payments := payment_lines(night):
        text += ["", bold(payments_title(night)), *(f"  {line}" for line in payments)]
    return text


def night_page(*nights: Night) -> str:
    return html("night.html", title=_title(nights[0]), nights=list(map(_page_facts, nights)))


def _page_facts(night: Night) -> dict[str, object]:
    return {
        "title": _title(night),
        "opening": _opening(night) + night.warnings,
        "grid": standings_grid(night, tie_break=True),
        "names": row_names(row.name for row in night.standings),
        "key": _key(night),
        "payments": payment_lines(night),
        "payments_title": payments_title(night),
        "sections": _sections(night),
    }


def night_json(night: Night) -> Json:
    return {
        "id": night.id or None,
        "date": night.date.isoformat(),
        "present": night.present,
        "sitting_out": night.sitting_out,
        "draws": list(map(draw_json, night.draws)),
        "other_games": list(map(_table_json, _not_drawn(night))),
        "standings": list(map(_standing_json, night.standings)),
        "champion": night.champion,
        "payments": list(map(_debt_json, night.payments)),
        "owed_in_all": night.is_owed_in_all,
    }


def draw_json(draw: Draw) -> Json:
    return {
        "game": draw.game.name,
        "house_rules": draw.game.rules.house,
        "by": draw.kind,
        "sitting_out": draw.sitting_out,
        "tables": list(map(_table_json, draw.tables)),
    }


def _table_json(table: Table) -> Json:
    game = table.standings
    return {
        **attributes(table, "number players"),
        "file": table.file,
        "over": game.over if game else None,
        "winner": game.winner if game else None,
        "totals": dict(game.totals) if game else None,
    }


def _standing_json(row: Standing) -> Json:
    stakes = None if row.stakes is None else money(row.stakes)
    keys = attributes(row, "name place games wins win_rate average_round in_final")
    return keys | {"net_stakes": stakes}


def _debt_json(debt: NightDebt) -> Json:
    figures = {"amount": money(debt.amount), "left": money(debt.left), "paid": not debt.left}
    return attributes(debt, "payer payee") | figures


def _has_stakes(night: Night) -> bool:
    return any(row.stakes is not None for row in night.standings)


def _title(night: Night) -> str:
    return f"Club night, {night.date}" if night.id else f"Tonight's games, {night.date}"


def _opening(night: Night) -> list[str]:
    lines = [f"{night.champion} is the champion."] if night.champion else []
    if night.id:
        lines.append(f"Here: {listed(night.present)}." if night.present else "Everyone has left.")
    if night.at_the_door:
        lines.append(f"Waiting to be checked in: {listed(night.at_the_door)}.")
    lines += left_out(len(night.unread))
    if night.problem:
        lines.append(night.problem)
    return lines


def _key(night: Night) -> str:
    if any(row.in_final for row in night.standings):
        return f"The finalists come first, in the order that they finished. {_TIE_BREAK}"
    return _TIE_BREAK


def _sections(night: Night) -> list[tuple[str, list[str]]]:
    """A heading and its lines for each draw, and for the games that were not drawn."""
    sections = []
    for number, draw in enumerate(night.draws, start=1):
        lines = [_table_line(each, night) for each in draw.tables]
        if draw.sitting_out and draw.kind != FINAL:
            lines.append(f"Sitting out: {listed(draw.sitting_out)}")
        headings = {FINAL: "The final", BY_STANDING: f"Draw {number}, by standing"}
        sections.append((headings.get(draw.kind, f"Draw {number}"), lines))
    if others := [_table_line(each, night) for each in _not_drawn(night)]:
        sections.append(("Other games" if night.draws else "Games", others))
    return sections


def _not_drawn(night: Night) -> list[Table]:
    drawn = {each.id for draw in night.draws for each in draw.tables}
    return [
        Table(
            night.numbers[game_id],
            list(game.ledger.starters),
            game_id,
            night.file_of(game_id),
            game,
        )
        for game_id, game in night.games.items()
        if game_id not in drawn
    ]


def _table_line(table: Table, night: Night) -> str:
    if table.standings:
        state = state_in_brief(table.standings)
        return state if night.is_final(table.id) else f"{night.title_of(table.id)}: {state}"
    fate = "cannot be read" if table.file in night.unread else "is gone"
    return f"Table {table.number}: the game of {listed(table.players)} {fate}."
