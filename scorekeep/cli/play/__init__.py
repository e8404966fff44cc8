"""Guided play, for someone who has read nothing."""

import os
from contextlib import suppress

from scorekeep.cli import terminal
from scorekeep.cli.options import File, HouseRules
from scorekeep.cli.play.commands import WORDS
from scorekeep.cli.play.games import GuidedPlay
from scorekeep.cli.play.prompt import PipedPrompt, PlainPrompt, Prompt, Quit
from scorekeep.cli.play.session import Session
from scorekeep.records.game_file import GameFile


def play(rule: HouseRules = None, file: File = None) -> None:
    """Keep score round by round, with questions.

    It goes on with the current game, or starts one. In a round, type help for more.
    """
    try:
        GuidedPlay(open_prompt(), file, rule).run()
    except (Quit, KeyboardInterrupt):
        terminal.say("", "Every finished round is saved. To go on: scorekeep play")


def edit_with_questions(game: GameFile, number: int) -> int:
    with suppress(Quit):
        Session(open_prompt(), game, WORDS).edit(number)
    return 0


def open_prompt() -> Prompt:
    if not terminal.interactive():
        return PipedPrompt()
    if os.environ.get("TERM", "").lower() in ("dumb", "unknown"):
        return PlainPrompt()
    from scorekeep.cli.play.line_editor import LineEditor, has_console

    return LineEditor() if has_console() else PlainPrompt()
