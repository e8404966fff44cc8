"""The live scoreboard: serve."""

import signal
import sys
import time
from contextlib import suppress
from typing import Annotated

import segno
import typer

from scorekeep.cli import terminal
from scorekeep.cli.folder import games_folder, named_ledger
from scorekeep.cli.options import AsJson, File, flag
from scorekeep.model.problems import unreadable
from scorekeep.storage.text import read_bytes
from scorekeep.views.text import Text, dim, fixed
from scorekeep.web.server.running import Served, serving
from scorekeep.web.sites.following import Following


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
    named = None if tables else named_ledger(file)
    if named:
        read_bytes(named)  # a mistyped path would otherwise be waited for
    following = None if tables else Following(games_folder(), named)
    server = serving(
        games_folder(), following, entry=entry, port=port, share=share, new_address=new_address
    )
    with suppress(KeyboardInterrupt), server as served:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        text = invitation(served, share=share, on_errors=json)
        if json:
            paths = {
                "url": served.board,
                "entry_url": served.entry,
                "organiser_url": served.organiser,
            }
            terminal.say_json({key: served.url(path) for key, path in paths.items() if path})
            if share:
                terminal.complain(*text)
        else:
            terminal.say(*text, dim("Press Ctrl-C to stop."))
        terminal.warn(served.warnings)
        while True:
            time.sleep(3600)
    return 0


def invitation(served: Served, *, share: bool, on_errors: bool = False) -> Text:
    has_colour = terminal.wants_colour(sys.stderr if on_errors else sys.stdout)
    text = _address(served, served.board, has_colour)
    if served.entry:
        entry = _address(served, served.entry, has_colour)
        text = ["The scoreboard:", *text, "", "To enter cards:", *entry]
    if served.organiser:
        text += ["", "For the organiser only:", *_address(served, served.organiser, has_colour)]
    if not served.shared:
        why = "No home network was found." if share else "For phones, add --share."
        return [*text, f"Only this computer can open the scoreboard. {why}"]
    text.append("Shared: anyone on your home network who has the address can see the scores.")
    if served.entry:
        text.append("With the second, they can change the game.")
    if served.organiser:
        text.append("With the third, they can run the night.")
    return text


def _address(served: Served, path: str, has_colour: bool) -> Text:
    if not served.shared:
        return [fixed(served.url(path), "bold")]
    first, *others = (f"{host}{path}  ({adapter})" for host, adapter in served.shared.items())
    code = _qr_code(served.url(path), has_colour)
    return [*code, fixed(first, "bold"), *(fixed(f"or {other}", "dim") for other in others)]


def _qr_code(url: str, has_colour: bool) -> Text:
    """It has to be dark on light. Without colour the background is unknown, so both are drawn."""
    modules = [list(row) for row in segno.make(url, micro=False).matrix_iter(border=4)]
    modules.append([0] * len(modules))  # a character is two modules high
    for_dark = _in_half_blocks(modules, inked=0)
    if has_colour:
        return [fixed(line, "white on black") for line in for_dark]
    for_light = _in_half_blocks(modules, inked=1)
    if 2 * len(for_dark[0]) < terminal.width():
        both = [f"{left} {right}" for left, right in zip(for_light, for_dark, strict=True)]
    else:
        both = for_light + for_dark
    return [*map(fixed, both), "Scan the code that is dark on light."]


def _in_half_blocks(modules: list[list[int]], *, inked: int) -> list[str]:
    """A dark module is 1 and a light one 0. One kind is drawn, and the other is left blank."""
    blocks = {(True, True): "█", (True, False): "▀", (False, True): "▄", (False, False): " "}
    lines = []
    for upper, lower in zip(modules[::2], modules[1::2], strict=True):
        columns = zip(upper, lower, strict=True)
        lines.append("".join(blocks[top == inked, bottom == inked] for top, bottom in columns))
    return lines
