"""Where the program starts."""

import gc
from typing import NoReturn


def start() -> NoReturn:
    # Little here makes cycles, and looking for them slows every command, its imports most of all.
    gc.set_threshold(200_000)
    from scorekeep.cli.main import main

    main()


if __name__ == "__main__":
    start()
