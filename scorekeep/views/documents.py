"""The formats of documents, in each of which people's text stays text."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Mapping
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
    environment.filters["shown_as"] = _shown_as
    return environment


def _shown_as(name: str, short: Mapping[str, str]) -> Any:
    """A name as a page shows it. One that is shortened has the whole of it as its title."""
    from markupsafe import Markup

    if short[name] == name:
        return Markup("<bdi>{}</bdi>").format(name)
    return Markup('<bdi title="{}">{}</bdi>').format(name, short[name])


def _prose(text: str) -> Any:
    """A name that is written from right to left would change places with a figure beside it."""
    from markupsafe import Markup

    name = rf"{_RIGHT_TO_LEFT}(?:[ '.\u200c\u200d-]*{_RIGHT_TO_LEFT})*"
    parts = re.split(f"({name})", text)  # every second part is such a name
    parts[1::2] = [Markup("<bdi>{}</bdi>").format(part) for part in parts[1::2]]
    return Markup().join(parts)


def escaped(text: str) -> str:
    """For Markdown."""
    text = re.sub(r"[\\`*_\[\]|~#$@]|(?<=www)\.|:(?=//)", r"\\\g<0>", visible(one_line(text)))
    # At the start of a line, these would begin a list.
    text = re.sub(r"^[-+](?!\d)", r"\\\g<0>", text)
    text = re.sub(r"^\d+(?=[.)] )", r"\g<0>\\", text)
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
