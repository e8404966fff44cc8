"""The live scoreboard: serve."""

import io
import signal
import time
from contextlib import suppress
from typing import Annotated

import segno
import typer

from scorekeep.board.live_page import LivePage
from scorekeep.board.server import Addresses, serving
from scorekeep.cli import terminal
from scorekeep.cli.options import AsJson, File, flag
from scorekeep.storage.folder import current_ledger, named_ledger
from scorekeep.storage.text import read_bytes
from scorekeep.views.text import Text, dim, fixed


def serve(
    share: Annotated[bool, flag("--share", "Open it to phones on the home network.")] = False,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="The port; 0 is any free one.")
    ] = 0,
    file: File = None,
    json: AsJson = False,
) -> int:
    """Show a live scoreboard in a browser.

    It follows the current game, until you press Ctrl-C.
    """
    named = named_ledger(file)
    if named:
        read_bytes(named)  # a mistyped path would otherwise be waited for
    page = LivePage(lambda: named or current_ledger())
    with suppress(KeyboardInterrupt), serving(page, port, share=share) as addresses:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        text = invitation(addresses, share=share)
        if json:
            terminal.say_json({"url": [*addresses.shared, addresses.here][0]})
            if share:
                terminal.complain(*text)
        else:
            terminal.say(*text, dim("Press Ctrl-C to stop."))
        while True:
            time.sleep(3600)
    return 0


def invitation(addresses: Addresses, *, share: bool) -> Text:
    if not addresses.shared:
        why = "No home network was found." if share else "For phones, add --share."
        return [fixed(addresses.here, "bold"), f"Only this computer can open the scoreboard. {why}"]
    first, *others = addresses.shared
    code = io.StringIO()
    segno.make(first, micro=False).terminal(code, compact=True, border=2)
    return [
        *(fixed(line, "white on black") for line in code.getvalue().splitlines()),
        fixed(first, "bold"),
        *(fixed(f"or {other}", "dim") for other in others),
        "Shared: anyone on your home network who has this address can see the scores.",
    ]
