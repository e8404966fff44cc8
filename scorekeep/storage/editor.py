"""Changes in the middle of a ledger's text, which leave the owner's comments and layout alone."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

import tomlkit
from tomlkit.container import Container
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable, SingleKey, String, Table

from scorekeep.model.names import folded
from scorekeep.model.problems import unreadable
from scorekeep.referee.ledger import Ledger, Round
from scorekeep.storage.outline import Spans, comments, round_spans, sections
from scorekeep.storage.syntax import key_name
from scorekeep.storage.writer import literal, round_fields, with_round_appended

_NAMES_AS_VALUES = {("players",), ("first_dealer",), ("rounds", "dealer")}
_NAMES_AS_KEYS = {("rounds", "cards"), ("rounds", "scores"), ("rounds", "adjust")}


def updated(text: str, before: Ledger, after: Ledger) -> str:
    """The text of `before`, with what differs in `after` changed or added."""
    spans = round_spans(text)
    pairs = list(enumerate(zip(before.rounds, after.rounds, strict=False)))
    for index, (old, new) in reversed(pairs):  # from the end, so that earlier spans stay true
        if old != new:
            text = _with_rounds_changed(text, spans, index, partial(_change_round, old, new))
    for round_ in after.rounds[len(before.rounds) :]:
        text = with_round_appended(text, round_) or _with_inline_round_added(text, round_)
    return text


def _change_round(old: Round, new: Round, rounds: Any, at: int) -> None:
    _update(rounds[at], round_fields(old), round_fields(new), key_name)


def _with_inline_round_added(text: str, round_: Round) -> str:
    added = _item(round_fields(round_))
    return _with_rounds_changed(text, [], 0, lambda rounds, _: rounds.append(added))


def with_round_removed(text: str, index: int) -> str:
    if rounds := round_spans(text):
        return _replaced(text, rounds[index], "")
    return _with_rounds_changed(text, [], index, lambda rounds, at: rounds.pop(at))


def with_player_renamed(text: str, old: str, new: str) -> str:
    pieces = []
    done = 0
    for path, start, end in sections(text):
        if path in ((), ("rounds",), *_NAMES_AS_KEYS):
            document = _parsed(text[start:end])
            _rename(document, (), folded(old), new)
            pieces += [text[done:start], document.as_string()]
            done = end
    return "".join(pieces) + text[done:]


def _with_rounds_changed(
    text: str, rounds: list[Spans], index: int, change: Callable[[Any, int], object]
) -> str:
    """Let `change` work on the list of rounds, in a document of no more than that round's text."""
    if rounds:
        spans, index = rounds[index], 0
    else:  # an inline list, which lies above the first header
        spans = [(0, sections(text)[0].end)]
    before = _within(text, spans)
    document = _parsed(before if before.endswith("\n") else before + "\n")
    change(next(document[key] for key in document if key_name(key) == "rounds"), index)
    return _replaced(text, spans, document.as_string().rstrip("\n") + "\n")


def _parsed(text: str) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(text)
    except TOMLKitError as error:
        raise unreadable("bad-toml", str(error)) from None


def _within(text: str, spans: Spans) -> str:
    return "".join(text[start:end] for start, end in spans)


def _replaced(text: str, spans: Spans, after: str) -> str:
    """Put new text in place of the spans. Any comment that this would lose is kept below it."""
    if lost := list(
        (Counter(comments(_within(text, spans))) - Counter(comments(after))).elements()
    ):
        after += "\n".join(["# From lines that were removed:", *lost, ""])

    for start, end in reversed(spans[1:]):
        text = text[:start] + text[end:]
    head, tail = text[: spans[0][0]], text[spans[0][1] :]
    if not after and head.endswith("\n\n") and tail[:1] in ("", "\n"):
        head = head[:-1]  # the blank line that separated the round from the one before
    return head + after + tail


def _update(
    table: Any, old: dict[str, Any], new: dict[str, Any], same: Callable[[str], str]
) -> None:
    """Touch only the keys whose values differ, under whatever spelling the owner gave them."""
    spelt = {same(key): key for key in table}
    for key in old | new:
        typed = spelt.get(same(key), key)
        if old.get(key) == new.get(key):
            continue
        if key not in new:
            del table[typed]
        elif isinstance(new[key], dict) and key in old:
            _update(table[typed], old[key], new[key], folded)
        else:
            table[typed] = _item(new[key], inline=isinstance(table, InlineTable))


def _item(value: object, *, inline: bool = True) -> Any:
    if not isinstance(value, dict):
        return tomlkit.value(literal(value))
    table = tomlkit.inline_table() if inline else tomlkit.table()
    for key, inner in value.items():
        table[key] = _item(inner)
    return table


def _rename(node: object, path: tuple[str, ...], old: str, new: str) -> None:
    if isinstance(node, Table | InlineTable):
        _rename(node.value, path, old, new)
    elif isinstance(node, AoT | Array):
        for at, item in enumerate(node):
            if _is_name(item, path, old):
                node[at] = _item(new)
            _rename(item, path, old, new)
    elif isinstance(node, Container):
        for at, (key, item) in enumerate(node.body):
            if key is None:
                continue
            inner = (*path, key_name(key.key))
            if path in _NAMES_AS_KEYS and folded(key.key) == old:
                # tomlkit has no way to rename a key but to swap it in the body.
                spelt = key.as_string()
                padded = spelt.replace(spelt.strip(), SingleKey(new).as_string())
                node.body[at] = (SingleKey(new, sep=key.sep, original=padded), item)
            elif _is_name(item, inner, old):
                node[key] = _item(new)
            else:
                _rename(item, inner, old, new)


def _is_name(item: object, path: tuple[str, ...], name: str) -> bool:
    return path in _NAMES_AS_VALUES and isinstance(item, String) and folded(item) == name
