"""The keys of an entry in a record, such as a payment."""

import datetime
import re
from collections.abc import Collection, Sequence

from scorekeep.model import limits
from scorekeep.model.english import did_you_mean, listed, quoted
from scorekeep.model.names import clean_name
from scorekeep.model.problems import unreadable
from scorekeep.notation.values import described, read_moment, whole_number
from scorekeep.storage.reader import as_text
from scorekeep.storage.syntax import Table, key_name


def known_keys(table: Table, known: Collection[str]) -> Table:
    """By their one spelling. Any other key is refused, since a misspelt one would go unseen."""
    found: Table = {}
    for typed, value in table.items():
        key = key_name(typed)
        if key in found:
            cause = f"{quoted(typed)} is there twice, in different spellings."
            raise unreadable("repeated-key", cause, "Keep one.")
        if key not in known and key != "extra":
            remedy = did_you_mean(key, known) or f"The known keys are {listed(known)}. "
            remedy += "Your own keys go under extra."
            raise unreadable("unknown-key", f"The key {quoted(typed)} is not known.", remedy)
        found[key] = value
    return found


def needed_keys(table: Table, what: str, needed: Sequence[str], others: Sequence[str]) -> Table:
    keys = known_keys(table, (*needed, *others))
    if missing := [key for key in needed if key not in keys]:
        cause = f"It has no {listed(missing, 'or')}."
        raise unreadable("missing-key", cause, f"Give each {what} its {listed(needed)}.")
    return keys


def read_id(value: object) -> str:
    is_a_number = type(value) is int and value.bit_length() < 64
    text = str(value) if is_a_number else as_text(value)
    visible_ascii = "[!-~]"
    if not re.fullmatch(rf"{visible_ascii}{{1,{limits.ID_LENGTH}}}", text.strip()):
        remedy = f"Give up to {limits.ID_LENGTH} letters, digits or signs, with no spaces."
        raise unreadable("bad-value", f"{described(value)} is not an id.", remedy)
    return text.strip()


def read_time(value: object) -> datetime.datetime:
    """By the clock where it happened, as a ledger's date is."""
    day, time = read_moment(value)
    return datetime.datetime.combine(day, time or datetime.time.min)


def read_count(value: object, what: str) -> int:
    number = whole_number(value)
    if number is None or number < 1:
        raise unreadable("bad-value", f"{described(value)} is not {what}.", "Write 1 or more.")
    return number


def read_names(value: object) -> list[str]:
    if not isinstance(value, list):
        remedy = 'Write them as in ["North", "South"].'
        raise unreadable("bad-value", f"{described(value)} is not a list of names.", remedy)
    return [clean_name(as_text(name)) for name in value]


def read_instant(value: object) -> datetime.datetime:
    """With its time zone. One that names none is taken to be in this one."""
    if isinstance(value, datetime.datetime) and value.tzinfo:
        return value
    try:
        return read_time(value).astimezone()
    except (ValueError, OverflowError, OSError):
        cause = f"{described(value)} is too far off to be a time here."
        raise unreadable("bad-date", cause, "Check the year.") from None
