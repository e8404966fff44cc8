"""A problem's suggested action, in the words of the command line and of guided play."""

import shlex
from collections.abc import Collection

from scorekeep.model.problems import Action


def on_the_command_line(action: Action) -> str:
    if action.kind == "option":
        return _option(action.name, action.value)
    if action.kind == "command":
        return "use " + shlex.join(["scorekeep", action.name, *_arguments(action.value)])
    if action.kind == "cards":
        return f'add "{action.name}: MELDS / HAND"'
    return f"add {action.name}=POINTS"


def _option(name: str, value: object) -> str:
    if value is True:
        return f"add --{name}"
    if value is not False:
        return f"add --{name} {shlex.quote(str(value))}"
    if name == "stalled":
        return f"leave out --{name} (in edit, add --no-{name})"
    return f"leave out --{name}"


def _arguments(value: object) -> tuple[str, ...]:
    if value is None:
        return ()
    return value if isinstance(value, tuple) else (str(value),)


def in_play(words: Collection[str], action: Action) -> str | None:
    """Play asks for entries by itself, and suggests only the words that it has."""
    if action.kind not in ("option", "command") or action.name not in words:
        return None
    if action.value is False:
        return f"type {action.name} again"
    if action.value is None or action.value is True:
        return f"type {action.name}"
    return f"type {action.name} {action.value}"
