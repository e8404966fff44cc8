"""The words that may be typed in place of an answer."""

COMMANDS = {
    "help": "this list",
    "back": "go back one question",
    "undo": "take back the last change; in mid-round, the last answer",
    "redo": "restore what undo took back",
    "edit N": "correct round N, or the last round",
    "standings": "the score sheet",
    "check MELDS": "are these melds legal?",
    "best CARDS": "the best way to lay these cards",
    "pile": "may a player take the discard pile?",
    "rules": "how the game is played and scored",
    "points": "the cards are gone: give points only (again for cards)",
    "stalled": "the stock ran out and nobody is out (again to unmark)",
    "misdeal": "let a wrong number of cards stand (again to unmark)",
    "adjust NAME=N": "the table's own bonus or penalty for this round",
    "dealer NAME": "someone else dealt this round",
    "note TEXT": "keep a note with this round",
    "quit": "stop; every finished round is saved",
}
MEANINGS = {usage.split()[0]: meaning for usage, meaning in COMMANDS.items()}
ELSEWHERE = ("new", "use", "games", "rename", "remove", "stats", "export")
FOOTER = "help  back  undo  edit  standings  check  pile  points  stalled  quit"


def as_command(text: str) -> tuple[str, str]:
    """The first word, as a command is spelt, and the rest."""
    word, _, argument = text.strip().partition(" ")
    return "help" if word == "?" else word.lower().removeprefix("--"), argument.strip()
