"""A command line's words to each player's entry."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from scorekeep.model import limits
from scorekeep.model.english import one_line, quoted
from scorekeep.model.names import find_player, matching_players
from scorekeep.model.problems import Faults, Refusal, unreadable
from scorekeep.notation.cards import read_cards
from scorekeep.notation.values import check_length, read_sum

T = TypeVar("T")
_BREAK = "\n"  # stands between two arguments once they are joined
_MORE_TERMS = r"(?:\s*[-+−]\s*\d+)*"
_NAME_AND_POINTS = rf"(?s)(?P<name>.+?)=\s*(?P<points>[^\s=]*[^\s=,;]{_MORE_TERMS})[,;]?(?:\s+|$)"
_START_OF_A_WORD = r"(?<![^\s,;/])\S"
_FORMS = "An entry is NAME: MELDS / HAND, or NAME=POINTS when the cards are gone."


def split_round(
    arguments: Sequence[str], players: Sequence[str]
) -> tuple[dict[str, str], dict[str, int]]:
    """Each NAME: CARDS, and each NAME=POINTS, however they are spread over the arguments."""
    first, *rest = _joined(arguments, players).split(":")
    if not rest:
        return {}, split_points(arguments, players)
    start = _start_of_name(first, players) if "=" in first else 0
    with_points = [first[:start]]
    names = [first[start:]]
    texts = []
    for between_colons in rest[:-1]:
        start = _start_of_name(between_colons, players)
        texts.append(between_colons[:start])
        names.append(between_colons[start:])
    texts.append(rest[-1])
    for at, text in enumerate(texts):
        if "=" in text:
            start = _start_of_name(text.partition("=")[0], players)
            texts[at] = text[:start]
            with_points.append(text[start:])
    cards = by_player(zip(map(one_line, names), map(one_line, texts), strict=True), players)
    return cards, split_points(_BREAK.join(with_points).split(_BREAK), players)


def split_points(arguments: Sequence[str], players: Sequence[str]) -> dict[str, int]:
    """Read NAME=POINTS for some players. A name may itself hold a space or an equals sign."""
    text = _joined(arguments, players).strip()
    pairs = []
    while text:
        found = re.match(_NAME_AND_POINTS, text)
        if not found:
            raise unreadable("bad-entry", f"{quoted(one_line(text))} is not an entry.", _FORMS)
        pairs.append((one_line(found["name"]), read_sum(one_line(found["points"]))))
        text = text[found.end() :]
    return by_player(pairs, players)


def split_marks(arguments: Sequence[str], players: Sequence[str]) -> dict[str, list[str]]:
    """Read NAME=MARK. A player may be named several times."""
    marks: dict[str, list[str]] = {}
    for argument in arguments:
        name, equals, mark = argument.rpartition("=")
        if not equals:
            cause = f"{quoted(argument)} names no player."
            raise unreadable("bad-mark", cause, "Write NAME=natural.")
        marks.setdefault(find_player(name.strip(), players), []).append(mark)
    return marks


def split_cuts(arguments: Sequence[str]) -> list[tuple[str, str]]:
    """Each NAME:CARDS, as a name and the text of its cards."""
    cuts: list[tuple[str, str]] = []
    for argument in arguments:
        # One argument may hold several cuts: "North:9H South:4D".
        parts = re.split(r"\s+(?=\S+:)", argument) if argument.count(":") > 1 else [argument]
        for part in parts:
            name, colon, cards = part.partition(":")
            if colon:
                cuts.append((name, cards))
            elif cuts and _awaits_a_card(cuts[-1]):
                name, cards = cuts.pop()
                cuts.append((name, f"{cards} {part}"))
            else:
                remedy = 'Write NAME:CARD, as in North:9H or "Big North:9H".'
                raise unreadable("bad-entry", f"{quoted(part)} is not a cut.", remedy)
    return cuts


def _awaits_a_card(cut: tuple[str, str]) -> bool:
    _, cards = cut
    return not cards.strip() or cards.rstrip().endswith(",")


def by_player(pairs: Iterable[tuple[str, T]], players: Sequence[str]) -> dict[str, T]:
    """Key each value by the player that its typed name means."""
    values: dict[str, T] = {}
    faults = Faults()
    for typed, value in pairs:
        with faults:
            name = find_player(typed, players)
            if name in values:
                cause = f"{name} is named twice."
                raise unreadable("repeated-name", cause, "Give each player once.")
            values[name] = value
    faults.refuse()
    return values


def _joined(arguments: Sequence[str], players: Sequence[str]) -> str:
    text = _BREAK.join(map(one_line, arguments))
    if len(text) > len(players) * (limits.TEXT_LENGTH + limits.NAME_LENGTH + 2):
        check_length(text, "entry")
    return text


def _start_of_name(text: str, players: Sequence[str]) -> int:
    """Where one player's cards end and the next name begins, in the text before a colon."""

    def could_start_a_name(at: int) -> bool:
        """A name can run over several arguments only if they are all its own."""
        return _BREAK not in text[at:].rstrip() or text[:at].endswith(_BREAK)

    words = [word.start() for word in re.finditer(_START_OF_A_WORD, text)]
    starts = list(filter(could_start_a_name, words[-limits.NAME_LENGTH :]))
    whole = [at for at in starts if matching_players(text[at:], players, prefix=False)]
    fitting = [at for at in starts if matching_players(text[at:], players)]
    if not fitting:
        return starts[-1] if starts and not text.endswith(_BREAK) else len(text)
    longest_is_whole = fitting[0] in whole
    longest, *shorter = whole if longest_is_whole else fitting
    if shorter and _are_cards(text[longest : shorter[0]]):
        before = text[:longest]
        argument_before = before.rstrip().split(_BREAK)[-1]
        if before.endswith(_BREAK) and " " in argument_before:
            return longest  # the entry before was quoted, so it is complete
        cause = f"In {quoted(one_line(text[longest:]) + ':')} the name could start in two places."
        raise unreadable("ambiguous-name", cause, "Put quotes around each entry.")
    return longest


def _are_cards(text: str) -> bool:
    try:
        return bool(read_cards(text))
    except Refusal:
        return False


def split_names(text: str) -> list[str]:
    """Names that have spaces in them need commas between them, or quotes."""
    words = text.split(",") if "," in text else re.findall(r'"[^"]*"|\S+', text)
    names = (word.strip(' "') for word in words)
    return [name for name in names if name]
