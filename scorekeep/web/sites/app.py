"""The application: a request in, a reply out. It knows nothing of sockets or threads."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Protocol

from scorekeep.web.pages.html import html
from scorekeep.web.sites.exchange import BadRequest, Reply, Request

STATIC = Path(__file__).parents[1] / "pages" / "static"


class Site(Protocol):
    """The pages at one secret address, which is `home`. Each method gives None for no such page."""

    def get(self, home: str, path: str, query: Mapping[str, str]) -> Reply | None: ...

    def post(self, path: str, query: Mapping[str, str], body: bytes) -> Reply | None: ...


class App:
    def __init__(self, sites: Mapping[str, Site]) -> None:
        """Each site is under the path of its home, such as /secret."""
        self._sites = sites

    def handle(self, request: Request) -> Reply:
        try:
            if reply := self._from_a_site(request):
                return reply
            if request.method != "GET":
                raise BadRequest(404, "There is no such page.")
        except BadRequest as error:
            return error.reply
        return Reply.page(html("gone.html"), 404)

    def _from_a_site(self, request: Request) -> Reply | None:
        secret, slash, rest = request.path.removeprefix("/").partition("/")
        home, path = f"/{secret}", slash + rest
        if not (site := self._sites.get(home)):
            return None
        if request.method == "POST":
            return site.post(path, request.query, request.body)
        return _scripts().get(path) or site.get(home, path, request.query)


@cache
def _scripts() -> dict[str, Reply]:
    return {
        f"/{path.relative_to(STATIC.parent).as_posix()}": Reply(
            200, "text/javascript", path.read_bytes()
        )
        for path in STATIC.rglob("*.js")
    }
