"""A scorekeeper and referee for the rummy games Militaire and Mille.

The names in __all__ are the public API. Every module of the package is private.
"""

import importlib
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from scorekeep.api import *  # noqa: F403
else:
    # The API is loaded on first use, since a command needs only a part of it.
    def __getattr__(name: str) -> object:
        api = importlib.import_module("scorekeep.api")
        if name != "__all__" and name not in api.__all__:
            raise AttributeError(f"module 'scorekeep' has no attribute {name!r}")
        globals()[name] = getattr(api, name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*importlib.import_module("scorekeep.api").__all__, "__version__"]
