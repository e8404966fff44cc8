"""Every game and payment as one zip, to be kept or brought elsewhere."""

import os
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from scorekeep.model.problems import Refusal
from scorekeep.storage import payments_file
from scorekeep.storage.folder import name_within, saved_at, saved_games
from scorekeep.storage.new_games import starting_games
from scorekeep.storage.text import read_bytes
from scorekeep.transfer.parcel import Item, zipped
from scorekeep.transfer.payments import comment_for, note_payments
from scorekeep.transfer.shelf import Shelf


def packed() -> bytes:
    """A broken file goes too, and full storage is no obstacle: this may be the only way out."""
    with ExitStack() as stack:
        with suppress(Refusal):
            stack.enter_context(starting_games())
        shelf = Shelf()
        items = {path: _item(path) for path in filter(os.path.isfile, saved_games())}
        for game in shelf.games:
            if game.path and game.copy:
                items[game.path] = Item(game.trail.file, game.copy.data, " ".join(game.trail.line))
                game.trail.was_sent = True
        path = payments_file.FILE.path
        if path not in items and os.path.isfile(path):
            with suppress(Refusal):
                note_payments(payments_file.FILE.read().value, shelf.payments)
            for lineage in shelf.payments.values():
                lineage.was_sent = True
            items[path] = _item(path)._replace(comment=comment_for(shelf.payments))
        with suppress(Refusal):
            shelf.save()
    return zipped((item, time.localtime(saved_at(path))) for path, item in items.items())


def _item(path: Path) -> Item:
    return Item(name_within(path), read_bytes(path))
