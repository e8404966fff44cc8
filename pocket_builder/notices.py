"""The licences of what the pocket edition carries, word for word, and a page that links to them."""

import json
from collections.abc import Iterator
from importlib.metadata import distribution
from typing import NamedTuple

from pocket_builder.python_files import HERE, LIBRARIES, PYODIDE
from scorekeep.web.pages.html import html


class Notice(NamedTuple):
    name: str
    version: str
    source: str
    text: bytes

    @property
    def path(self) -> str:
        return f"licences/{self.name.lower()}.txt"


def notice_files() -> dict[str, bytes]:
    notices = [*_of_the_runtime(), *_of_the_libraries()]
    page = html("licences.html", notices=notices)
    return {"licences.html": page.encode()} | {each.path: each.text for each in notices}


def _of_the_runtime() -> Iterator[Notice]:
    """Pyodide's npm package has neither text, so they are kept here."""
    texts = HERE / "licences"
    pyodide = json.loads((PYODIDE / "package.json").read_bytes())["version"]
    source = f"https://github.com/pyodide/pyodide/tree/{pyodide}"
    yield Notice("Pyodide", pyodide, source, (texts / "pyodide.txt").read_bytes())
    python = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]["python"]
    source = f"https://github.com/python/cpython/tree/v{python}"
    yield Notice("Python", python, source, (texts / "python.txt").read_bytes())


def _of_the_libraries() -> Iterator[Notice]:
    for name in LIBRARIES:
        library = distribution(name)
        texts = [
            file.read_binary() for file in library.files or () if file.name.startswith("LICENSE")
        ]
        source = f"https://pypi.org/project/{name}/{library.version}/"
        yield Notice(name, library.version, source, b"\n".join(texts))
