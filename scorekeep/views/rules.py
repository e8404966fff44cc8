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
