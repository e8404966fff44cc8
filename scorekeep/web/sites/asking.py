"""A change that is asked about first, or that says afterwards what it did."""

from collections.abc import Callable

from scorekeep.entry.shared import carry_out_once
from scorekeep.model.problems import illegal
from scorekeep.records.folder import GamesFolder
from scorekeep.views.as_json import Json
from scorekeep.web.sites.body import Body


def ask_first(body: Body, words: str) -> None:
    """The phone sends the request again, with the words that were agreed to."""
    if words not in body.texts("agreed"):
        raise illegal("ask-first", words, "")


def said_once(folder: GamesFolder, change: Callable[[Body], str], body: Body) -> Json:
    """A request that comes again changes nothing, and has nothing to say."""
    outcome: Json = {}
    carry_out_once(folder, body.request(), lambda: outcome.update(said=change(body)))
    return outcome
