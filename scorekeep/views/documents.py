"""The formats of documents, in each of which people's text stays text."""

import csv
import io
import re
from collections.abc import Collection, Iterable
from functools import cache
from typing import TYPE_CHECKING, Any

from scorekeep.model.english import one_line, visible
from scorekeep.views.tables import Grid

if TYPE_CHECKING:
    from jinja2 import Environment

ENDINGS = {
    ".csv": "csv",
    ".json": "json",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
}
_RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerows(rows)
    return file.getvalue()


def markdown(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def markdown_table(grid: Grid, left: Collection[int]) -> str:
    from tabulate import tabulate

    header, *rows = grid
    align = ["left" if column in left else "right" for column in range(len(header))]
    return tabulate(rows, header, tablefmt="pipe", disable_numparse=True, colalign=align)


def html(template: str, **values: object) -> str:
    return templates().get_template(template).render(values)


@cache
def templates() -> "Environment":
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("scorekeep.views", "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["readable"] = lambda text: visible(one_line(text))
    environment.filters["prose"] = _prose
    return environment


def _prose(text: str) -> Any:
    """A name that is written from right to left would change places with a figure beside it."""
    from markupsafe import Markup

    plain, *rest = re.split(rf"({_RIGHT_TO_LEFT}(?:[ '.\u200c\u200d-]*{_RIGHT_TO_LEFT})*)", text)
    pairs = zip(rest[::2], rest[1::2], strict=True)
    return Markup().join([plain, *(Markup("<bdi>{}</bdi>{}").format(*pair) for pair in pairs)])


def escaped(text: str) -> str:
    """For Markdown."""
    text = re.sub(r"[\\`*_\[\]|~#$@]|(?<=www)\.|:(?=//)", r"\\\g<0>", visible(one_line(text)))
    bullet = r"^(?:[-+](?!\d)|(\d+)(?=[.)] ))"
    text = re.sub(bullet, lambda found: f"{found[1]}\\" if found[1] else f"\\{found[0]}", text)
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
