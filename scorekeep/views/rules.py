"""A game's rules, for a newcomer."""

from scorekeep.games.game import Game
from scorekeep.views.score_sheet import house_rules
from scorekeep.views.text import Text, bold, figures


def rules_view(game: Game) -> Text:
    text: Text = [bold(game.title.upper()), *house_rules(game)]
    for section in game.guide():
        text += ["", bold(section.title), *(f"- {point}" for point in section.points)]
        if section.figures:
            text += figures(section.figures)
    return text


def crib_lines(game: Game) -> dict[str, str]:
    """The rules in short, as a line under each title."""
    lines = {}
    for title, points, rows in game.crib():
        sums = (f"{label} = {figure}" for label, figure in rows)
        unbroken = (each.replace(" ", "\N{NO-BREAK SPACE}") for each in sums)
        lines[title] = " ".join([*points, "; ".join(unbroken)]).strip()
    house = ", ".join(game.rules.house_as_typed)
    return lines | ({"House rules": house} if house else {})


def crib_view(game: Game) -> Text:
    lines = (f"- {title}: {line}" for title, line in crib_lines(game).items())
    return [bold(f"{game.title.upper()} to {game.rules.target}"), *lines]
