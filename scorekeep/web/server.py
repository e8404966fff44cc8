"""Serves the pages in the background."""

import errno
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple

import uvicorn

from scorekeep.model.problems import Problem, Refusal, unreadable
from scorekeep.web import routes
from scorekeep.web.addresses import home_addresses, remember_address, usual_address
from scorekeep.web.entry_desk import EntryDesk
from scorekeep.web.live_page import LivePage, RoomPage

_LOOPBACK = "127.0.0.1"


class Served(NamedTuple):
    here: str  # http://127.0.0.1:8123
    shared: dict[str, str]  # the same for the home network, likeliest first, with their adapters
    board: str  # the path of each page
    entry: str | None
    warnings: list[Problem]

    def url(self, path: str) -> str:
        return [*self.shared, self.here][0] + path


@contextmanager
def serving(
    page: LivePage | RoomPage,
    desk: EntryDesk | None = None,
    *,
    port: int | None = None,
    share: bool = False,
    new_address: bool = False,
) -> Iterator[Served]:
    """Serve until the block ends. With no port, it is the one from the last run."""
    address, warnings = usual_address(new_secrets=new_address), []
    with ExitStack() as stack:
        first = _listening_near(address.port) if port is None else _listening(_LOOPBACK, port)
        sockets, used = [stack.enter_context(first)], first.getsockname()[1]
        if port is None and address.port not in (0, used):
            cause = f"The usual port, {address.port}, is in use, so this is port {used}."
            warnings.append(Problem("other-port", cause, "Pages from before need a new scan."))
        elif port != 0:
            address = address._replace(port=used)
        try:
            remember_address(address)
        except Refusal as refusal:
            if new_address:  # or else the old secrets would come back next time
                raise
            warnings.append(refusal.problems[0]._replace(remedy="The address may change."))
        here, shared = f"http://{_LOOPBACK}:{used}", {}
        for ip, adapter in home_addresses().items() if share else ():
            try:
                sockets.append(stack.enter_context(_listening(ip, used)))
                shared[f"http://{ip}:{used}"] = adapter
            except Refusal as refusal:
                warnings.append(refusal.problems[0]._replace(remedy=f"{adapter} is skipped."))
        board, entry = f"/{address.board}", f"/{address.entry}"
        pages = [
            *routes.board_routes(board, page),
            *(routes.entry_routes(entry, desk) if desk else ()),
        ]
        # Nothing is logged, since a line from here would land in the middle of a question.
        config = uvicorn.Config(
            routes.app(*pages),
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
            yield Served(here, shared, board, entry if desk else None, warnings)
        finally:
            server.should_exit = True
            thread.join(3)


def _listening_near(usual: int) -> socket.socket:
    """If the usual port is taken for good, the next ones still give a steady address."""
    for port in range(usual, min(usual + 10, 2**16)):
        with suppress(Refusal):
            return _listening(_LOOPBACK, port)
    return _listening(_LOOPBACK, 0)


def _listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        in_use = error.errno == errno.EADDRINUSE
        why = "is in use" if in_use else f"cannot be opened: {os.strerror(error.errno or 0)}"
        remedy = "Give another, or --port 0 for any that is free."
        raise unreadable("port-in-use", f"Port {port} on {host} {why}.", remedy) from None
