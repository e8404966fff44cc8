"""Every game and payment as one zip, to be kept or brought elsewhere."""

import os
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from scorekeep.model.problems import Refusal
from scorekeep.records import payments_file
from scorekeep.records.folder import name_within, saved_at, saved_games
from scorekeep.records.new_games import starting_games
from scorekeep.records.transfer.parcel import Item, zipped
from scorekeep.records.transfer.payments import comment_for, note_payments
from scorekeep.records.transfer.shelf import Shelf
from scorekeep.storage.text import read_bytes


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
