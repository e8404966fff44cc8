"""Serves the pages in the background."""

import asyncio
import errno
import os
import socket
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple

import uvicorn

from scorekeep.model.problems import Problem, Refusal, unreadable
from scorekeep.records.folder import GamesFolder
from scorekeep.web.server.addresses import home_addresses, remember_address, usual_address
from scorekeep.web.server.transport import Transport
from scorekeep.web.sites.app import App, Site
from scorekeep.web.sites.club import ClubSite
from scorekeep.web.sites.following import Following
from scorekeep.web.sites.night_debts import NightDebts
from scorekeep.web.sites.one_table import OneTableSite
from scorekeep.web.sites.organiser import OrganiserSite
from scorekeep.web.sites.room import Room
from scorekeep.web.sites.scoreboard import ClubScoreboard, Scoreboard

_LOOPBACK = "127.0.0.1"


class Served(NamedTuple):
    here: str  # http://127.0.0.1:8123
    shared: dict[str, str]  # the same for the home network, likeliest first, with their adapters
    board: str  # the path of each page
    entry: str | None
    organiser: str | None
    warnings: list[Problem]

    def url(self, path: str) -> str:
        likeliest = next(iter(self.shared), self.here)
        return likeliest + path


@contextmanager
def serving(
    folder: GamesFolder,
    following: Following | None,
    *,
    entry: bool = False,
    port: int | None = None,
    share: bool = False,
    new_address: bool = False,
) -> Iterator[Served]:
    """Serve one table's games until the block ends, or with nothing to follow all the tables.

    With no port, it is the one from the last run.
    """
    address = usual_address(folder, new_secrets=new_address)
    warnings = []
    with ExitStack() as stack:
        first = _listening_near(address.port) if port is None else _listening(_LOOPBACK, port)
        sockets = [stack.enter_context(first)]
        _, used = first.getsockname()
        if port is None and address.port not in (0, used):
            cause = f"The usual port, {address.port}, is in use, so this is port {used}."
            warnings.append(Problem("other-port", cause, "Pages from before need a new scan."))
        elif port != 0:
            address = address._replace(port=used)
        try:
            remember_address(folder, address)
        except Refusal as refusal:
            if new_address:  # or else the old secrets would come back next time
                raise
            warnings.append(refusal.problems[0]._replace(remedy="The address may change."))
        here = f"http://{_LOOPBACK}:{used}"
        shared = {}
        adapters = home_addresses() if share else {}
        for ip, adapter in adapters.items():
            try:
                sockets.append(stack.enter_context(_listening(ip, used)))
                shared[f"http://{ip}:{used}"] = adapter
            except Refusal as refusal:
                warnings.append(refusal.problems[0]._replace(remedy=f"{adapter} is skipped."))
        room = Room(folder, stack.enter_context(ThreadPoolExecutor(1)))
        served = Served(here, shared, f"/{address.board}", None, None, warnings)
        board: Site = Scoreboard(following.path, room) if following else ClubScoreboard(room)
        sites = {served.board: board}
        if entry and following:
            served = served._replace(entry=f"/{address.entry}")
            debts = NightDebts(following, room.club)
            sites[f"/{address.entry}"] = OneTableSite(following, debts)
        elif entry:
            players = f"/{address.club_entry}"
            organiser = f"/{address.organiser}"
            served = served._replace(entry=players, organiser=organiser)
            sites |= {players: ClubSite(room), organiser: OrganiserSite(room)}
        stack.enter_context(_running(App(sites), sockets))
        yield served


@contextmanager
def _running(app: App, sockets: list[socket.socket]) -> Iterator[None]:
    # Nothing is logged, since a line from here would land in the middle of a question.
    config = uvicorn.Config(
        lambda: Transport(app, is_closing=lambda: server.should_exit),
        factory=True,
        log_config=None,
        log_level="critical",
        lifespan="off",
        ws="none",
        timeout_graceful_shutdown=1,
    )
    server: uvicorn.Server = uvicorn.Server(config)

    def run() -> None:
        # Windows's default loop stops listening for good if one client resets its connection.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(server.serve(sockets))

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        yield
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
        listener = socket.create_server((host, port))
    except OSError as error:
        in_use = error.errno == errno.EADDRINUSE
        why = "is in use" if in_use else f"cannot be opened: {os.strerror(error.errno or 0)}"
        remedy = "Give another, or --port 0 for any that is free."
        raise unreadable("port-in-use", f"Port {port} on {host} {why}.", remedy) from None
    # Each connection takes this on. Without it, a reply's second packet waits about 50 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener
