"""A refused sheet's remedies, in the words of the command line."""

import shlex
from collections.abc import Sequence
from typing import NamedTuple

from scorekeep.model.english import counted, listed, quoted
from scorekeep.model.problems import Refusal
from scorekeep.sheets.choices import Choices, as_typed
from scorekeep.sheets.remedies import Advice, Offer

_MOST_NAMED = 7
_WHAT_IS_READ = "A sheet is read as one game, or as the final totals of many."
_LAYOUTS = (
    "It needs one table, with a column for each player under their name, and a row of scores for "
    "each round or game. Or it may have a row for each player in each of them, with its number, "
    "name and score."
)


class Clashes(NamedTuple):
    """The other flags that were given, and that would have to be left out."""

    with_season: Sequence[str] = ()
    with_one_game: Sequence[str] = ()


def refusal_with(advice: Advice, given: Choices, clashes: Clashes) -> Refusal:
    *problems, last = *advice.problems, *advice.obstacles
    has_rivals = any(choices.running or choices.season for choices, _ in advice.offers)
    sentences = [_offered(offer, given, clashes, has_rivals) for offer in advice.offers]
    if advice.is_about_layout and not sentences:
        sentences = [_WHAT_IS_READ] if advice.has_columns_needed else [_WHAT_IS_READ, _LAYOUTS]
    problems = [
        each._replace(remedy=each.remedy or "See the next problem too.") for each in problems
    ]
    problems.append(last._replace(remedy=" ".join([last.remedy, *sentences]).strip()))
    return Refusal(*problems)


def _offered(offer: Offer, given: Choices, clashes: Clashes, has_rivals: bool) -> str:
    before, after = _options(given), _options(offer.choices)
    dropped = [flag for flag in before if after.get(flag) != before[flag]]
    dropped += clashes.with_season if offer.choices.season else clashes.with_one_game
    added = [words for flag, words in after.items() if before.get(flag) != words]
    steps = [f"leave out {listed(dropped)}"] if dropped else []
    steps += [f"add {' '.join(added)}"] if added else []
    sentence = ", and ".join(steps)
    conditions = _conditions(offer.choices, given)
    if has_rivals and not (conditions or offer.choices.running or offer.choices.season):
        conditions = ["the scores are those of single rounds"]
    if conditions:
        sentence = f"if {listed(conditions)}, {sentence}"
    return f"{sentence[0].upper()}{sentence[1:]}. That reads {_outcome(offer)}."


def _options(choices: Choices) -> dict[str, str]:
    """Each flag that is set, with all its words."""
    values = {
        "--long": as_typed(choices.long_titles),
        "--players": as_typed(choices.players),
        "--blank": choices.blank,
    }
    switches = {"--running": choices.running, "--season": choices.season}
    options = {flag: f"{flag} {shlex.quote(value)}" for flag, value in values.items() if value}
    return options | {flag: flag for flag, is_on in switches.items() if is_on}


def _conditions(choices: Choices, given: Choices) -> list[str]:
    """What only the sheet's keeper can know."""
    is_new_blank = choices.blank != given.blank
    blank = "a missing score" if choices.long_titles else "an empty cell"
    conditions = {
        "the scores are those of whole games": choices.season and not given.season,
        "the rows are running totals": choices.running and not given.running,
        f"{blank} is a score of 0": is_new_blank and choices.blank == "zero",
        f"{blank} is a round sat out": is_new_blank and choices.blank == "away",
    }
    return [words for words, holds in conditions.items() if holds]


def _outcome(offer: Offer) -> str:
    players = offer.sheet.players
    who = listed(map(quoted, players)) if len(players) <= _MOST_NAMED else f"{len(players)} players"
    rows = counted(len(offer.sheet.rounds), "game" if offer.choices.season else "round")
    if offer.sheet.is_whole:
        return f"{rows} for {who}"
    return f"the first {rows} for {who}, and the rest was not tried"
