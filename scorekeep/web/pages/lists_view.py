"""The long lists under Games, a page at a time."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from scorekeep.views.as_json import Json

T = TypeVar("T")
_ROWS_ON_A_PAGE = 20


def one_page(
    name: str, every: Sequence[T], asked: str, rows: Callable[[Sequence[T]], list[Json]]
) -> Json:
    """Pages count from 1. A list may have shrunk, so a page past its end is its last."""
    pages = range(0, max(len(every), 1), _ROWS_ON_A_PAGE)
    wanted = int(asked) if asked.isdecimal() and len(asked) < 10 else 1
    page = min(max(wanted, 1), len(pages))
    start = pages[page - 1]
    shown = rows(every[start : start + _ROWS_ON_A_PAGE])
    return {"name": name, "page": page, "pages": len(pages), "rows": shown}
