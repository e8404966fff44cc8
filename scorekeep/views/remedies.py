"""A problem's suggested action, in the words of the command line and of guided play."""

import shlex
from collections.abc import Collection

from scorekeep.model.problems import Action


def on_the_command_line(action: Action) -> str:
    kind, name, value, *_ = action
    if kind == "option" and value is False:
        return f"leave out --{name}" + (f" (in edit, add --no-{name})" if name == "stalled" else "")
    if kind == "option":
        return f"add --{name}" + ("" if value is True else f" {shlex.quote(str(value))}")
    if kind == "command":
        words = value if isinstance(value, tuple) else () if value is None else (str(value),)
        return "use " + shlex.join(["scorekeep", name, *words])
    return f'add "{name}: MELDS / HAND"' if kind == "cards" else f"add {name}=POINTS"


def in_play(words: Collection[str], action: Action) -> str | None:
    """Play asks for entries by itself, and suggests only the words that it has."""
    kind, name, value, *_ = action
    if kind not in ("option", "command") or name not in words:
        return None
    if value is False:
        return f"type {name} again"
    return f"type {name}" + ("" if value is None or value is True else f" {value}")
