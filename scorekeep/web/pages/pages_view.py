"""What the screens beyond the round are told: Scores, a saved round, Rules, Games and New game."""

import datetime
from collections.abc import Iterable, Mapping

from scorekeep.entry.live_round import saved_round
from scorekeep.entry.snapshot import Snapshot
from scorekeep.games import GAMES
from scorekeep.games.game import Game
from scorekeep.games.rules import CARD_VALUE, Choice, Number
from scorekeep.model.names import spellings_of
from scorekeep.notation.house_rules import find_game
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.standings import Standings
from scorekeep.views import rules, score_sheet
from scorekeep.views.as_json import Json
from scorekeep.views.page import game_facts
from scorekeep.web.pages import round_view
from scorekeep.web.pages.html import html, macros

MOST_RECENT_GAMES = 100  # from which players and rules are offered
_MOST_PLAYERS_OFFERED = 20
_USUAL_RULES = {"target": "Target", "stakes": "Stakes"}  # the others are shown when asked for


def scores(now: Snapshot) -> Json:
    standings, players = now.standings, now.ledger.players
    ids = {number: id_ for id_, number in now.saved_numbers.items()}
    rounds = [
        {
            "id": ids[round_.number],
            "number": round_.number,
            "flag": score_sheet.round_label(standings, round_).partition(" ")[2],
            "cells": [score_sheet.cell(round_, name) for name in players],
        }
        for round_ in standings.all_rounds
    ]
    return {
        "players": players,
        "above": score_sheet.opening_rows(standings),
        "rounds": rounds,
        "below": score_sheet.summary_rows(standings),
        "signs": score_sheet.key_to_signs(standings),
    }


def one_round(now: Snapshot, round_id: str) -> Json:
    """`round` is None once it has been removed."""
    saved = saved_round(now, round_id)
    if not saved:
        return {"id": round_id, "round": None}
    scored = now.standings.all_rounds[saved.number - 1]
    return {
        "id": round_id,
        "round": round_view.described(saved),
        "hasChanges": saved.has_changes,
        "note": scored.note,
        "working": macros("parts.html", **game_facts(now.standings)).round_working(scored),
    }


def rules_of(game: Game) -> Json:
    return {"html": html("rules.html", sections=rules.for_a_newcomer(game))}


def other_games(games: Mapping[str, Standings]) -> list[Json]:
    return [
        {
            "key": game_id,
            "title": score_sheet.title(standings.ledger),
            "state": score_sheet.totals_line(standings).text,
            "isOver": standings.over,
        }
        for game_id, standings in games.items()
    ]


def new_game(recent: Iterable[Standings]) -> Json:
    """The choices, which begin as they were in the last game of each kind."""
    ledgers = sorted((each.ledger for each in recent), key=_start_of, reverse=True)
    return {
        "players": list(players_in(ledgers).values())[:_MOST_PLAYERS_OFFERED],
        "lastKind": ledgers[0].game.name if ledgers else "",
        "kinds": [_kind(name, ledgers) for name in GAMES],
    }


def players_in(ledgers: Iterable[Ledger]) -> dict[str, str]:
    return spellings_of(name for ledger in ledgers for name in ledger.players)


def kind_of(game: Game, dealer: str = "") -> Json:
    return {
        "name": game.name,
        "title": game.title,
        "dealer": dealer,
        "sizes": list(game.seats),
        "rules": [_rule(game, key, value) for key, value in game.rules.in_force.items()],
    }


def _kind(name: str, latest_first: Iterable[Ledger]) -> Json:
    last = next((each for each in latest_first if each.game.name == name), None)
    return kind_of(last.game, last.first_dealer) if last else kind_of(find_game(name))


def _rule(game: Game, key: str, value: int | str) -> Json:
    option = game.rulebook.options.get(key, CARD_VALUE)
    return {
        "key": key,
        "label": _USUAL_RULES.get(key, key),
        "isUsual": key in _USUAL_RULES,
        "isHouseRule": key in game.rules.house,
        "isNumber": isinstance(option, Number),
        "meaning": option.meaning if isinstance(option, Choice | Number) else option.takes,
        "value": str(value),
        "choices": [option.default, *option.others] if isinstance(option, Choice) else [],
    }


def _start_of(ledger: Ledger) -> tuple[bool, datetime.date, datetime.time]:
    """A game from an imported sheet was never set up here, so it comes before all the others."""
    return not ledger.imported, ledger.date or datetime.date.min, ledger.time or datetime.time.min
