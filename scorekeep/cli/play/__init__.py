"""Guided play, for someone who has read nothing."""

from scorekeep.cli import terminal
from scorekeep.cli.options import File, HouseRules
from scorekeep.cli.play.prompt import PipedPrompt, Prompt, Quit


def open_prompt() -> Prompt:
    if not terminal.interactive():
        return PipedPrompt()
    from scorekeep.cli.play.line_editor import LineEditor

    return LineEditor()


def play(rule: HouseRules = None, file: File = None) -> None:
    """Keep score round by round, with questions.

    It goes on with the current game, or starts one. Type help at any question.

    \b
    Example:
      scorekeep play
    """
    from scorekeep.cli.play.setup import Evening

    try:
        Evening(open_prompt(), file, rule).run()
    except (Quit, KeyboardInterrupt):
        terminal.say("", "Every finished round is saved. To go on: scorekeep play")
