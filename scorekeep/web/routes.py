"""The pages, each at an address that cannot be guessed. Everything else is refused."""

import hashlib
import json
import secrets
from collections.abc import Mapping

from anyio import CapacityLimiter, to_thread
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from scorekeep.model.problems import NOT_UNDERSTOOD, Refusal
from scorekeep.web.entry_desk import ACTIONS, IN_THE_LEDGER, EntryDesk
from scorekeep.web.live_page import LivePage, RoomPage
from scorekeep.web.pages import html
from scorekeep.web.requests import read_body

_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def app(*routes: Route) -> Starlette:
    made = Starlette(routes=routes, exception_handlers={HTTPException: _bad_request})
    made.router.redirect_slashes = False
    return made


def board_routes(path: str, page: LivePage | RoomPage) -> list[Route]:
    if isinstance(page, LivePage):
        return [Route(path, lambda request: _if_changed(request, page.now(), "text/html"))]

    def table(request: Request) -> Response:
        """Any key but that of a game at a table leads back to the room."""
        body = page.table(request.path_params["key"])
        return _if_changed(request, body, "text/html") if body else RedirectResponse(path)

    room = Route(path, lambda request: _if_changed(request, page.now(path), "text/html"))
    return [room, Route(f"{path}/table/{{key}}", table)]


def entry_routes(path: str, desk: EntryDesk) -> list[Route]:
    page = html("entry.html", nonce=secrets.token_urlsafe())
    # Those who wait for the ledger's lock queue here, and leave the other threads free.
    ledger_writers = CapacityLimiter(2)

    def state(request: Request) -> Response:
        return _if_changed(
            request,
            json.dumps(desk.state(request.query_params.get("player", ""))).encode(),
            "application/json",
        )

    async def act(request: Request) -> Response:
        body, action = await read_body(request), request.path_params["action"]
        if action not in ACTIONS:
            raise HTTPException(404)
        limiter = ledger_writers if action in IN_THE_LEDGER else None
        try:
            return _json(await to_thread.run_sync(desk.act, action, body, limiter=limiter))
        except Refusal as refusal:
            # Only the causes are sent. A problem's place and remedy may hold a file's path.
            problems = [{"code": each.code, "message": each.cause} for each in refusal.problems]
            answer = {
                "problems": problems,
                "state": await to_thread.run_sync(desk.state, body.chosen_player),
            }
            return _json(answer, 422 if refusal.status == NOT_UNDERSTOOD else 409)

    return [
        Route(path, lambda _: Response(page, headers=_HEADERS, media_type="text/html")),
        Route(f"{path}/state", state),
        Route(f"{path}/{{action}}", act, methods=["POST"]),
    ]


def _if_changed(request: Request, body: bytes, kind: str) -> Response:
    headers = _HEADERS | {"ETag": f'"{hashlib.sha256(body).hexdigest()[:24]}"'}
    if request.headers.get("If-None-Match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(body, headers=headers, media_type=kind)


def _json(value: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(json.dumps(value), status, {**_HEADERS, **(headers or {})}, "application/json")


def _bad_request(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    if error.status_code == 404 and request.method == "GET":
        return Response(html("gone.html"), 404, _HEADERS, "text/html")
    problems = [{"code": "bad-request", "message": error.detail}]
    return _json({"problems": problems}, error.status_code, error.headers)
