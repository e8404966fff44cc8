"""The requests that change one game, each read from its body and handed to entry/."""

from collections.abc import Callable
from typing import cast

from scorekeep.entry import actions, corrections
from scorekeep.entry.corrections import as_saved
from scorekeep.entry.live_round import LiveRound
from scorekeep.entry.notes import Notes
from scorekeep.entry.open_round import Ask, Kind
from scorekeep.entry.shared import SharedGame
from scorekeep.entry.tapping import TAPPERS
from scorekeep.web.sites.body import Body

GameRequest = Callable[[SharedGame, LiveRound, Body], Notes]


def enter(game: SharedGame, live: LiveRound, body: Body) -> Notes:
    replaces = body.texts("replaces")
    return actions.enter(live, body.request(), _player(live, body), body.taps(), replaces)


def answer(game: SharedGame, live: LiveRound, body: Body) -> Notes:
    ask = Ask(cast(Kind, body.one("kind", str)), _player(live, body) or None)
    return actions.answer(live, body.request(), ask, body.one("choice", int), _seen(live, body))


def save(game: SharedGame, live: LiveRound, body: Body) -> Notes:
    laid_nothing = list(map(live.now.name_of, body.texts("nothing")))
    despite = body.texts("despite")  # the phone itself, and those that it agreed not to wait for
    entering = [
        live.now.name_of(each.player)
        for each in TAPPERS.in_game(live.now.notes.game)
        if each.round == live.key and each.phone not in despite
    ]
    return actions.save(game, live, body.request(), _seen(live, body), laid_nothing, entering)


def undo(game: SharedGame, live: LiveRound, body: Body) -> Notes:
    actions.check_undo(live.now, body.one("undo", str))
    actions.check_undo_is_of(live)
    return actions.undo(game, live.now, body.request())


def join(game: SharedGame, live: LiveRound, body: Body) -> Notes:
    game.file.join(body.one("name", str), expect=live.now.ledger)
    return live.now.notes


def leave(game: SharedGame, live: LiveRound, body: Body) -> Notes:
    game.file.leave(body.one("name", str), expect=live.now.ledger)
    return live.now.notes


def end(game: SharedGame, live: LiveRound, body: Body) -> Notes:
    game.file.end(expect=live.now.ledger)
    return live.now.notes


def drop(game: SharedGame, live: LiveRound, body: Body) -> Notes:
    actions.check_as_seen(live, _seen(live, body), "so they were not dropped")
    return as_saved(live).without_changes()


def swap(game: SharedGame, live: LiveRound, body: Body) -> Notes:
    players = list(map(live.now.name_of, body.texts("players")))
    return corrections.swap(game, as_saved(live), players)


def remove(game: SharedGame, live: LiveRound, body: Body) -> Notes:
    return corrections.remove(game, as_saved(live))


def adjust(game: SharedGame, live: LiveRound, body: Body) -> Notes:
    return corrections.adjust(game, as_saved(live), _player(live, body), body.one("points", str))


def note(game: SharedGame, live: LiveRound, body: Body) -> Notes:
    return corrections.note(game, as_saved(live), body.one("note", str))


AT_EVERY_TABLE: dict[str, GameRequest] = {
    each.__name__: each
    for each in (enter, answer, save, undo, join, leave, drop, swap, remove, adjust, note)
}


def _player(live: LiveRound, body: Body) -> str:
    return live.now.name_of(body.one("player", str))


def _seen(live: LiveRound, body: Body) -> dict[str, str]:
    """The version of each player's entry on the phone's screen."""
    return {live.now.name_of(id_): version for id_, version in body.texts_by_key("seen").items()}
