"""Carries the application's requests and replies over http.

A reply has an ETag. A GET that names it in If-None-Match, and has "Prefer: wait", is held until
the reply differs. So a page hears of a change at once, and is quiet in between.
"""

import hashlib
import time
from collections.abc import Callable
from functools import partial
from weakref import WeakValueDictionary

import anyio
from starlette import requests, responses
from starlette.types import Receive, Scope, Send

from scorekeep.model import limits
from scorekeep.web.sites.app import App
from scorekeep.web.sites.entry import QUESTIONS
from scorekeep.web.sites.exchange import BadRequest, Reply, Request

_LONGEST_WAIT = 25  # seconds; http.js gives up a little later
# A change made through this server wakes the waiting at once. Others are found by looking.
_LOOK_EVERY = 0.25
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class _Look:
    """All who wait for the same page share the work of looking at it."""

    def __init__(self, app: App, request: Request) -> None:
        self._handle = partial(app.handle, request)
        self._turn = anyio.Lock()
        self._reply: Reply | None = None
        self._begun_at = 0.0

    async def begun_after(self, moment: float) -> Reply:
        async with self._turn:
            if not self._reply or self._begun_at <= moment:
                begun_at = time.perf_counter()
                self._reply = await anyio.to_thread.run_sync(self._handle)
                self._begun_at = begun_at
            return self._reply


class Transport:
    """An ASGI application. Make it within the event loop that is to run it."""

    def __init__(self, app: App, is_closing: Callable[[], bool]) -> None:
        self._app = app
        self._is_closing = is_closing
        self._next_change = anyio.Event()
        self._changed_at = 0.0
        self._looks: WeakValueDictionary[str, _Look] = WeakValueDictionary()
        # Those who wait for the folder's lock queue here, and leave the other threads free.
        self._writers = anyio.CapacityLimiter(2)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        incoming = requests.Request(scope, receive)
        try:
            reply = await self._reply_to(incoming)
        except BadRequest as error:
            reply = error.reply
        except requests.ClientDisconnect:
            return
        await _response(incoming, reply)(scope, receive, send)

    async def _reply_to(self, incoming: requests.Request) -> Reply:
        path, query = incoming.scope["path"], dict(incoming.query_params)
        is_a_page = path.count("/") == 1  # changes are posted to addresses under a page's own
        if incoming.method == "POST" and not is_a_page:
            return await self._post(Request("POST", path, query, await _read_body(incoming)))
        if incoming.method in ("GET", "HEAD"):
            return await self._get(Request("GET", path, query), incoming)
        raise BadRequest(405, "This address can only be read.")

    async def _post(self, request: Request) -> Reply:
        action = request.path.rpartition("/")[2]
        limiter = None if action in QUESTIONS else self._writers
        reply = await anyio.to_thread.run_sync(self._app.handle, request, limiter=limiter)
        if action not in QUESTIONS:
            self._changed_at = time.perf_counter()
            self._next_change.set()
            self._next_change = anyio.Event()
        return reply

    async def _get(self, request: Request, incoming: requests.Request) -> Reply:
        """No thread is held between one look and the next."""
        may_wait = incoming.headers.get("Prefer", "").startswith("wait")
        deadline = anyio.current_time() + (_LONGEST_WAIT if may_wait else 0)
        look = self._looks.setdefault(repr(request), _Look(self._app, request))
        since = time.perf_counter()
        while True:
            next_change = self._next_change
            reply = await look.begun_after(max(since, self._changed_at))
            since = time.perf_counter()
            if not _is_known(incoming, reply) or anyio.current_time() >= deadline:
                return reply
            with anyio.move_on_after(_LOOK_EVERY):
                await next_change.wait()
            if self._is_closing() or await incoming.is_disconnected():
                return reply


async def _read_body(incoming: requests.Request) -> bytes:
    # Another site's page can post plain text here, but a browser does not let it post JSON.
    kind = incoming.headers.get("Content-Type", "").partition(";")[0]
    if kind.strip().lower() != "application/json":
        raise BadRequest(415, "Only JSON is accepted. Send it as application/json.")
    data = b""
    async for chunk in incoming.stream():
        data += chunk
        if len(data) > limits.REQUEST_BYTES:
            raise BadRequest(413, f"A request is {limits.REQUEST_BYTES // 1024} KB at most.")
    return data


def _tag_of(reply: Reply) -> str:
    return f'"{hashlib.sha256(reply.body).hexdigest()[:24]}"'


def _is_known(incoming: requests.Request, reply: Reply) -> bool:
    return reply.status == 200 and incoming.headers.get("If-None-Match") == _tag_of(reply)


def _response(incoming: requests.Request, reply: Reply) -> responses.Response:
    headers = _HEADERS | {"ETag": _tag_of(reply)}
    if reply.location:
        headers["Location"] = reply.location
    if _is_known(incoming, reply):
        return responses.Response(status_code=304, headers=headers)
    return responses.Response(reply.body, reply.status, headers, reply.kind)
