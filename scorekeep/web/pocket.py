"""The application in a browser's web worker, which calls `handle` in the place of a server."""

import json
import pkgutil
from contextlib import suppress

from jinja2.bccache import Bucket, BytecodeCache

from scorekeep.records.folder import GamesFolder
from scorekeep.views.documents import templates
from scorekeep.web.sites.app import App
from scorekeep.web.sites.entry import QUESTIONS
from scorekeep.web.sites.exchange import Reply, Request
from scorekeep.web.sites.pocket import PocketSite

_HOME = "/pocket"


class CompiledTemplates(BytecodeCache):
    """The pocket edition's builder compiles them, which a phone would take a second to do."""

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        return f"compiled/{name}"

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            bucket.bytecode_from_string(pkgutil.get_data("scorekeep.web", bucket.key) or b"")

    def dump_bytecode(self, bucket: Bucket) -> None:
        """There is nowhere to keep it."""


class Pocket:
    def __init__(self) -> None:
        templates().bytecode_cache = CompiledTemplates()
        self._app = App({_HOME: PocketSite(GamesFolder.of_the_user())})

    def handle(self, method: str, action: str, query: str, body: bytes) -> Reply:
        """The query is JSON. The body may be anything that `bytes` takes."""
        request = Request(method, f"{_HOME}/{action}", json.loads(query), bytes(body))
        return self._app.handle(request)

    @staticmethod
    def may_write(method: str, action: str) -> bool:
        """Sending has to work when storage is full."""
        return method == "POST" and action not in (*QUESTIONS, "games.zip", "scores.html")
