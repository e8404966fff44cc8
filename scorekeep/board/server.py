"""Serves the page at one address that cannot be guessed, and refuses everything else."""

import errno
import ipaddress
import os
import secrets
import socket
import string
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import ifaddr
import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from scorekeep.board.live_page import LivePage
from scorekeep.model.problems import unreadable

_LOOPBACK = "127.0.0.1"
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Addresses(NamedTuple):
    here: str
    shared: list[str]  # the likeliest first


@contextmanager
def serving(page: LivePage, port: int = 0, *, share: bool = False) -> Iterator[Addresses]:
    """Serve in the background, until the block ends."""
    # Small letters are the easiest to type with a TV's remote control.
    path = "/" + "".join(secrets.choice(string.ascii_lowercase) for _ in range(20))
    with ExitStack() as stack:
        sockets = []
        for host in [_LOOPBACK, *(home_addresses() if share else ())]:
            sockets.append(stack.enter_context(_listening(host, port)))
            port = sockets[0].getsockname()[1]
        here, *shared = (f"http://{each.getsockname()[0]}:{port}{path}" for each in sockets)
        # Nothing is logged, since a line from here would land in the middle of a question.
        config = uvicorn.Config(
            _app(page, path),
            log_config=None,
            log_level="critical",
            lifespan="off",
            ws="none",
            timeout_graceful_shutdown=1,
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=(sockets,), daemon=True)
        thread.start()
        try:
            yield Addresses(here, shared)
        finally:
            server.should_exit = True
            thread.join(3)


def home_addresses() -> list[str]:
    """This computer's private addresses. Listing them sends nothing."""
    ips = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    found = {ipaddress.IPv4Address(ip.ip) for ip in ips if ip.is_IPv4}
    private = (str(ip) for ip in found if not (ip.is_global or ip.is_loopback or ip.is_link_local))
    # Home routers give out 192.168 or 10 addresses. The rest are more often containers or a VPN.
    return sorted(
        private, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10."), ip)
    )


def _app(page: LivePage, path: str) -> Starlette:
    async def board(request: Request) -> Response:
        body, version = page.now()
        headers = _HEADERS | {"ETag": version}
        if request.headers.get("If-None-Match") == version:
            return Response(status_code=304, headers=headers)
        return HTMLResponse(body, headers=headers)

    app = Starlette(routes=[Route(path, board)])
    app.router.redirect_slashes = False
    return app


def _listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        in_use = error.errno == errno.EADDRINUSE
        why = "is in use" if in_use else f"cannot be opened: {os.strerror(error.errno or 0)}"
        remedy = "Give another, or --port 0 for any that is free."
        raise unreadable("port-in-use", f"Port {port} on {host} {why}.", remedy) from None
