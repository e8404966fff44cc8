"""Changes in the middle of a ledger's text, which leave the owner's comments and layout alone."""

import sys
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import tomli
import tomli_w
import tomlkit
from tomlkit.container import Container
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, Float, InlineTable, SingleKey, String, Table
from tomlkit.parser import Parser

from scorekeep.games.rules import Rulebook
from scorekeep.model import limits
from scorekeep.model.names import folded
from scorekeep.model.problems import unreadable
from scorekeep.notation.house_rules import read_house_rule
from scorekeep.referee.ledger import Ledger, Round
from scorekeep.storage import writer
from scorekeep.storage.outline import Spans, comments, sections, spans_of, start_of_keys
from scorekeep.storage.syntax import key_name

_NAMES_AS_VALUES = {("players",), ("first_dealer",), ("rounds", "dealer"), ("seats", "players")}
_NAMES_AS_KEYS = {
    *(("rounds", key) for key in ("cards", "points", "marks", "scores", "adjust")),
    ("seats", "head_start"),
}


# tomlkit takes several calls a level. Threads share the limit, so it is never lowered.
sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000 + 10 * limits.NESTING))


class _DeepParser(Parser):
    MAX_NESTING_DEPTH = limits.NESTING + 1  # whatever can be read can be changed


def updated(text: str, before: Ledger, after: Ledger) -> str:
    """The text of `before`, with what differs in `after` changed or added."""
    text = _with_items_changed(text, "rounds", before.rounds, after.rounds)
    text = _with_items_changed(text, "seats", before.seatings, after.seatings)
    for seating in after.seatings[len(before.seatings) :]:
        if key := writer.spelling_of_header(text, "seats"):
            text = writer.appended(text, writer.seating_text(seating, key))
        else:
            text = with_inline_item(text, "seats", writer.seating_fields(seating))
    for round_ in after.rounds[len(before.rounds) :]:
        if longer := writer.with_round_appended(text, round_):
            text = longer
        else:
            text = with_inline_item(text, "rounds", writer.round_fields(round_))
    if writer.head_fields(before) != writer.head_fields(after):
        text = _with_head_changed(text, partial(_change_head, before, after))
    return text


def _with_items_changed(text: str, name: str, olds: Sequence[Any], news: Sequence[Any]) -> str:
    spans = spans_of(name, text)
    in_both = range(min(len(olds), len(news)))
    for index in reversed(in_both):  # from the end, so that earlier spans stay true
        if olds[index] != news[index]:
            change = partial(_change_item, olds[index], news[index])
            text = _with_list_changed(text, name, spans, index, change)
    return text


def with_round_removed(text: str, index: int) -> str:
    if rounds := spans_of("rounds", text):
        return _replaced(text, rounds[index], "")
    return _with_list_changed(text, "rounds", [], index, lambda rounds, at: rounds.pop(at))


def with_keys_set(text: str, name: str, changes: Mapping[int, Mapping[str, object]]) -> str:
    """By the index of each [[name]] that is to change, its new values. None drops a key."""

    def change(values: Mapping[str, object], tables: Any, at: int) -> None:
        spellings = {key_name(typed): typed for typed in tables[at]}
        for key, value in values.items():
            if value is None:
                tables[at].pop(spellings.get(key, key), None)
            else:
                tables[at][spellings.get(key, key)] = _item(value)

    spans = spans_of(name, text)
    for index in sorted(changes, reverse=True):  # from the end, so that earlier spans stay true
        text = _with_list_changed(text, name, spans, index, partial(change, changes[index]))
    return text


def with_player_renamed(text: str, old: str, new: str) -> str:
    pieces = []
    done = 0
    for path, start, end in sections(text):
        if path in ((), ("rounds",), ("seats",), *_NAMES_AS_KEYS):
            document = _parsed(text[start:end])
            _rename(document, (), folded(old), new)
            pieces += [text[done:start], document.as_string()]
            done = end
    return "".join(pieces) + text[done:]


def with_rules(text: str, book: Rulebook, settings: Mapping[str, int | str]) -> str:
    """Change these house rules where they stand, in whatever form, and add those that are new."""
    missing = dict(settings)

    def change(table: Any, prefix: str = "") -> None:
        for typed, value in list(table.items()):
            if isinstance(value, dict):
                change(value, f"{prefix}{typed}.")
                continue
            key, _ = read_house_rule(book, prefix + typed, _as_read(value))
            if key in settings:
                table[typed] = _item(missing.pop(key))

    places = [each for each in sections(text) if each.path[:1] in ((), ("rules",))]
    for _, start, end in reversed(places):
        span = start, end
        text = _with_spans_changed(text, [span], lambda keys: change(_under(keys, "rules", {})))
    if not missing:
        return text
    lines = tomli_w.dumps(missing)
    head, *tables = sections(text)
    if table := next((each for each in tables if each.path == ("rules",)), None):
        return text[: table.end] + lines + text[table.end :]
    rules = _under(_parsed(text[: head.end]), "rules")
    if isinstance(rules, InlineTable):
        return _with_head_changed(text, lambda keys: _under(keys, "rules").update(missing))
    key = next((key for key in tomli.loads(text) if key_name(key) == "rules"), "rules")
    dotted = "".join(f"{key}.{line}" for line in lines.splitlines(keepends=True))
    added = f"\n[{key}]\n{lines}" if rules is None else dotted
    return text[: head.end] + added + text[head.end :]


def _as_read(value: Any) -> object:
    return value.as_string() if isinstance(value, Float) else value.unwrap()


def without_table(text: str, name: str) -> str:
    """However it is written: under a header, inline or as dotted keys."""

    def drop(keys: Any) -> None:
        for key in [key for key in keys if key_name(key) == name]:
            del keys[key]

    if spans := [(start, end) for path, start, end in sections(text) if path[:1] == (name,)]:
        return _replaced(text, spans, "")
    return _with_head_changed(text, drop)


def in_format(text: str, number: int) -> str:
    if _under(_parsed(_within(text, _head(text))), "format") is None:
        start = start_of_keys(text)
        return f"{text[:start]}format = {number}\n{text[start:]}"
    return _with_head_changed(text, lambda keys: _update(keys, {}, {"format": number}, key_name))


def _change_head(before: Ledger, after: Ledger, keys: Any) -> None:
    old = writer.head_fields(before)
    if _under(keys, "first_dealer") is None and before.starters[0] != after.starters[0]:
        del old["first_dealer"]  # it was the first player by default
    _update(keys, old, writer.head_fields(after), key_name)


def _change_item(old: Any, new: Any, items: Any, at: int) -> None:
    fields_of = writer.round_fields if isinstance(old, Round) else writer.seating_fields
    was, now = fields_of(old), fields_of(new)
    if isinstance(old, Round) and old.points and _under(items[at], "points") is not None:
        was["points"] = dict(old.points)  # a typed round may have these and no cards
    _update(items[at], was, now, key_name)


def with_inline_item(text: str, name: str, fields: dict[str, Any]) -> str:
    return _with_list_changed(text, name, [], 0, lambda items, _: items.append(_item(fields)))


def _with_list_changed(
    text: str, name: str, tables: list[Spans], index: int, change: Callable[[Any, int], object]
) -> str:
    """Let `change` work on one table of a list. An inline list lies above the first header."""
    if tables:
        return _with_spans_changed(text, tables[index], lambda keys: change(_under(keys, name), 0))
    return _with_head_changed(text, lambda keys: change(_under(keys, name), index))


def _with_head_changed(text: str, change: Callable[[Any], object]) -> str:
    return _with_spans_changed(text, _head(text), change)


def _with_spans_changed(text: str, spans: Spans, change: Callable[[Any], object]) -> str:
    before = _within(text, spans)
    document = _parsed(before if before.endswith("\n") else before + "\n")
    change(document)
    return _replaced(text, spans, document.as_string().rstrip("\n") + "\n")


def _head(text: str) -> Spans:
    return [(0, sections(text)[0].end)]


def _under(keys: Any, name: str, default: object = None) -> Any:
    return next((keys[key] for key in keys if key_name(key) == name), default)


def _parsed(text: str) -> tomlkit.TOMLDocument:
    try:
        return _DeepParser(text).parse()
    except TOMLKitError as error:
        raise unreadable("bad-toml", str(error)) from None


def _within(text: str, spans: Spans) -> str:
    return "".join(text[start:end] for start, end in spans)


def _replaced(text: str, spans: Spans, after: str) -> str:
    """Put new text in place of the spans. Any comment that this would lose is kept below it."""
    if lost := Counter(comments(_within(text, spans))) - Counter(comments(after)):
        after += "\n".join(["# From lines that were removed:", *lost.elements(), ""])

    (first_start, first_end), *later = spans
    for start, end in reversed(later):
        text = text[:start] + text[end:]
    head, tail = text[:first_start], text[first_end:]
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
        return tomlkit.value(writer.literal(value))
    table = tomlkit.inline_table() if inline else tomlkit.table()
    for key, inner in value.items():
        table[key] = _item(inner)
    return table


def _rename(node: object, path: tuple[str, ...], old: str, new: str) -> None:
    if isinstance(node, Table | InlineTable):
        _rename(node.value, path, old, new)
    elif isinstance(node, AoT | Array):
        for at, item in enumerate(node):
            if path in _NAMES_AS_VALUES and _is_name(item, old):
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
            elif inner in _NAMES_AS_VALUES and _is_name(item, old):
                node[key] = _item(new)
            else:
                _rename(item, inner, old, new)


def _is_name(item: object, name: str) -> bool:
    return isinstance(item, String) and folded(item) == name
