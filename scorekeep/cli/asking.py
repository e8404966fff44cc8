"""Whether a command has a person to ask."""

from typing import TYPE_CHECKING

from scorekeep.cli import terminal

if TYPE_CHECKING:
    from scorekeep.cli.play.prompt import Prompt


def has_person(json: bool) -> bool:
    return terminal.interactive() and not json


def prompt_unless(json: bool) -> "Prompt | None":
    """For a command that asks a question only of a person."""
    if not has_person(json):
        return None
    from scorekeep.cli.play import open_prompt

    return open_prompt()
