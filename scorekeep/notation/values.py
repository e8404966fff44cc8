"""Numbers, dates and notes, as people type them."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from scorekeep.model import limits
from scorekeep.model.english import listed, quoted
from scorekeep.model.problems import unreadable

DASHES = "-֊־᐀᠆‐‑‒–—―⁃−⸗⸚⸺⸻⹀〜〰゠︱︲﹘﹣－"
WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b"
_IN_THOUSANDS = r"\d{1,3}(?:[, '’]\d{3}){1,3}"
_WHOLE_NUMBER = rf"(?P<sign>[-+]?) ?(?P<digits>{_IN_THOUSANDS}|\d{{1,18}})(?:[.,]00?)?"
_COUNT_AND_WORD = r"(?:(\d)(?!\d) *)?([^\s,]+)"
_DATE_FORMS = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")


def check_length(text: str, what: str) -> None:
    if len(text) > limits.TEXT_LENGTH:
        cause = f"The {what} is longer than the limit of {limits.TEXT_LENGTH:,} characters."
        raise unreadable("too-long", cause, "Shorten it.")


def whole_number(value: object) -> int | None:
    """The whole number that a value plainly is, if any: 400, "400.0", "−35", "1,200"."""
    if type(value) is int:
        return value
    if not isinstance(value, str) or len(value) > limits.TEXT_LENGTH:
        return None
    text = unicodedata.normalize("NFKC", value).strip()
    if text and text[0] in DASHES:
        text = "-" + text[1:]
    found = re.fullmatch(_WHOLE_NUMBER, text)
    if not found:
        return None
    return int(found["sign"] + re.sub(r"\D", "", found["digits"]))


def described(value: object) -> str:
    """Any value from a file, in a few harmless words."""
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    return quoted(str(value).lower() if isinstance(value, bool) else str(value))


def read_points(value: object) -> int:
    points = whole_number(value)
    if points is None or abs(points) > limits.SCORE:
        remedy = f"Write a whole number within ±{limits.SCORE:,}, such as 40 or -35."
        cause = "No score was given." if value == "" else f"{described(value)} is not a score."
        raise unreadable("bad-points", cause, remedy)
    return points


def read_sum(value: object) -> int:
    """Points as someone types them, which may be a sum such as 90-120."""
    text = re.sub(f"[{DASHES}]", "-", value) if isinstance(value, str) else ""
    terms = re.split(r"(?<=\d)\s*(?=[-+])", text)
    if len(terms) < 2 or None in map(whole_number, terms):
        return read_points(value)
    return read_points(sum(map(read_points, terms)))


def read_amount(value: object) -> Decimal:
    """Money, exactly. It has up to four decimals, as stakes do. 1,000 is unclear, and refused."""
    is_number = isinstance(value, Decimal) or (type(value) is int and value.bit_length() < 64)
    text = str(value) if is_number or isinstance(value, str) else ""
    text = unicodedata.normalize("NFKC", text[: limits.TEXT_LENGTH])
    found = re.fullmatch(r"\+?(\d+|\d*\.\d{1,4}|\d+,\d\d?)", text.strip().strip("$€£¥ "))
    amount = Decimal(found[1].replace(",", ".")) if found else Decimal(0)
    if not 0 < amount <= limits.AMOUNT:
        remedy = (
            f"Write a number such as 4, 4.50 or 1200, above 0 and up to {limits.AMOUNT:,}, "
            "with at most four decimals."
        )
        raise unreadable("bad-amount", f"{described(value)} is not an amount.", remedy)
    return amount


def read_round_number(value: object, rounds: int) -> int:
    number = max(1, rounds) if str(value).strip().lower() == "last" else whole_number(value)
    if number is None:
        cause = f"{described(value)} is not a round."
        raise unreadable("usage", cause, "Give its number, or last.")
    return number


def read_marks(value: object, known: Sequence[str]) -> tuple[str, ...]:
    """Read marks such as "natural", "2 naturals and a chapeau", or "none"."""
    text = " ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    marks: list[str] = []
    for count, word in re.findall(_COUNT_AND_WORD, text[: limits.TEXT_LENGTH].lower()):
        fitting = [mark for mark in known if f"{mark}s".startswith(word)]
        if word not in ("a", "and", "no", "none") and not fitting:
            remedy = f"The marks are {listed(known)}." if known else "This game has no marks."
            raise unreadable("bad-mark", f"{quoted(word)} is not a mark.", remedy)
        marks += fitting * int(count) if count else fitting
    return tuple(marks)


def read_typed_marks(value: str | Sequence[str], known: Sequence[str]) -> tuple[str, ...]:
    """As in a ledger, except that "no naturals" means none."""
    text = value if isinstance(value, str) else ", ".join(value)
    counted = re.sub(r"(?i)\bno +(?=\w)", "0 ", text)
    marks = read_marks(counted, known)
    if marks and re.search(r"(?i)\bno(?:ne)?\b|\d *(?:a|and)\b", counted):
        raise unreadable("bad-mark", f"{quoted(text)} is unclear.", "Name the marks, or type none.")
    return marks


def read_note(text: str) -> str:
    check_length(text, "note")
    try:
        text.encode()
    except UnicodeEncodeError:
        cause = "The note holds a byte that is not text."
        raise unreadable("bad-note", cause, "Retype it.") from None
    return unicodedata.normalize("NFC", text.strip())


def read_date(value: object) -> date:
    day, _ = read_moment(value)
    return day


def read_period(on: str | None, since: str | None, until: str | None) -> tuple[date, date] | None:
    """The first and the last day, if any day is named."""

    def day(text: str) -> date:
        days_ago = {"today": 0, "yesterday": 1}.get(text.strip().lower())
        return read_date(text) if days_ago is None else date.today() - timedelta(days_ago)

    firsts = [day(text) for text in (on, since) if text is not None]
    lasts = [day(text) for text in (on, until) if text is not None]
    first, last = max(firsts, default=date.min), min(lasts, default=date.max)
    if first > last:
        raise unreadable("usage", f"No day is from {first} and until {last}.", "Check the dates.")
    return (first, last) if firsts or lasts else None


def read_moment(value: object) -> tuple[date, time | None]:
    """A day, and the time on the clock if that is given too."""
    text = value.strip() if isinstance(value, str) and len(value) < 60 else ""
    if ":" in text:
        with suppress(ValueError):
            value = datetime.fromisoformat(text)
    if isinstance(value, datetime):
        return value.date(), value.time()
    if isinstance(value, date):
        return value, None
    readings = dates_in(text)
    if len(readings) == 1:
        return readings.pop(), None
    fault = f"could be {min(readings)} or {max(readings)}" if readings else "is not a date"
    remedy = "Write the year, month and day, as in 2026-12-25."
    raise unreadable("bad-date", f"{described(value)} {fault}.", remedy)


def dates_in(text: str) -> set[date]:
    with suppress(ValueError):
        return {datetime.fromisoformat(text).date()}
    without_weekday = re.sub(rf"(?i)^{WEEKDAY}\W*", "", text)
    parts = re.sub(rf"[{DASHES}/.,\s]+", " ", without_weekday)
    readings = set()
    for form in _DATE_FORMS:
        with suppress(ValueError):
            readings.add(datetime.strptime(parts, form).date())
    return readings
