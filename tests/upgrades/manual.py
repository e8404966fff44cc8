"""Reads the names that the manual promises."""

import re

from tests.examples import ROOT

_CODE_BLOCK = r"(?ms)^```.*?^```\n?"


def prose_of(page):
    return re.sub(_CODE_BLOCK, "", (ROOT / page).read_text("utf-8"))


def spans(text):
    return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", text)]


def sections(text):
    """The text under each heading."""
    _, *parts = re.split(r"(?m)^##+ (.*)\n", text)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def items(text):
    """Each bullet or paragraph, on one line."""
    return [" ".join(item.split()) for item in re.split(r"\n\n|\n *- ", text) if item.strip()]


def tables(text):
    """Each is a list of rows of cells, with the titles first."""
    found = re.findall(r"(?m)(?:^\|.*\n?)+", text)
    lines = [[line for line in table.splitlines() if line.strip("|-: ")] for table in found]
    return [[[cell.strip() for cell in row.split("|")[1:-1]] for row in rows] for rows in lines]


def paths_named(text):
    """The keys or attributes in a bullet or a cell, each after those that it is inside.

    Names in brackets, or after "each with", are inside the name just before. Names after a
    colon are inside each of the names before the colon.
    """
    paths, latest, owners = [], [()], [[()]]
    for token in re.findall(r"`[^`]+`|[():]|(?<![:(] )(?<!\()each with", text):
        if token == "(":
            owners.append(latest)
        elif token == ")":
            latest = owners.pop()
        elif token == "each with":
            owners[-1] = latest
        elif token == ":" and owners == [[()]]:
            owners[-1] = latest = [path for path in paths if len(path) == 1] or [()]
        elif re.fullmatch(r"`(?!true`|false`|null`)[a-z][a-z0-9_.]*`", token):
            latest = [(*owner, *token.strip("`").split(".")) for owner in owners[-1]]
            paths += latest
    return paths
