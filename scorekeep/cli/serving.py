"""The live scoreboard: serve."""

import io
import signal
import time
from contextlib import suppress
from typing import Annotated

import segno
import typer

from scorekeep.board.club_desk import ClubDesk
from scorekeep.board.entry_desk import OneTableDesk
from scorekeep.board.following import Following
from scorekeep.board.live_page import LivePage, RoomPage
from scorekeep.board.room import Room
from scorekeep.board.server import Served, serving
from scorekeep.cli import terminal
from scorekeep.cli.options import AsJson, File, flag
from scorekeep.model.problems import unreadable
from scorekeep.storage.folder import named_ledger
from scorekeep.storage.text import read_bytes
from scorekeep.views.text import Text, dim, fixed


def serve(
    share: Annotated[bool, flag("--share", "Open it to phones on the home network.")] = False,
    entry: Annotated[bool, flag("--entry", "Add a page on which players tap in cards.")] = False,
    tables: Annotated[bool, flag("--tables", "Show all of tonight's tables.")] = False,
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help="The port, if not the last; 0 is any."),
    ] = None,
    new_address: Annotated[bool, flag("--new-address", "Shut out the old addresses.")] = False,
    file: File = None,
    json: AsJson = False,
) -> int:
    """Show a live scoreboard, and take cards from phones.

    It follows the current game, until you press Ctrl-C.
    """
    if tables and file:
        raise unreadable("usage", "--tables is for all tables, and --file for one.", "Give one.")
    if named := None if tables else named_ledger(file):
        read_bytes(named)  # a mistyped path would otherwise be waited for
    following, room = Following(named), Room()
    page = RoomPage(room) if tables else LivePage(following.path, room)
    desk = ClubDesk(room) if tables else OneTableDesk(following)
    server = serving(page, desk if entry else None, port=port, share=share, new_address=new_address)
    with suppress(KeyboardInterrupt), server as served:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        text = invitation(served, share=share)
        if json:
            paths = {"url": served.board, "entry_url": served.entry}
            terminal.say_json({key: served.url(path) for key, path in paths.items() if path})
            if share:
                terminal.complain(*text)
        else:
            terminal.say(*text, dim("Press Ctrl-C to stop."))
        terminal.warn(served.warnings)
        while True:
            time.sleep(3600)
    return 0


def invitation(served: Served, *, share: bool) -> Text:
    text = _address(served, served.board)
    if served.entry:
        text = ["The scoreboard:", *text, "", "To enter cards:", *_address(served, served.entry)]
    if not served.shared:
        why = "No home network was found." if share else "For phones, add --share."
        return [*text, f"Only this computer can open the scoreboard. {why}"]
    text.append("Shared: anyone on your home network who has the address can see the scores.")
    return [*text, "With the second, they can change the game."] if served.entry else text


def _address(served: Served, path: str) -> Text:
    code = io.StringIO()
    if served.shared:
        segno.make(served.url(path), micro=False).terminal(code, compact=True, border=2)
    return [
        *(fixed(line, "white on black") for line in code.getvalue().splitlines()),
        fixed(served.url(path), "bold"),
        *(fixed(f"or {other}{path}", "dim") for other in served.shared[1:]),
    ]
