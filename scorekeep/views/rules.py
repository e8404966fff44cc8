"""A game's rules, for a newcomer."""

from scorekeep.games.game import Game
from scorekeep.games.guide import opening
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
    if house := ", ".join(game.rules.house_as_typed):
        lines["House rules"] = house
    return lines


def for_a_newcomer(game: Game) -> dict[str, str]:
    """The crib, after what someone who has never played needs first."""
    rules = game.rules
    lines = {
        "The aim": f"Score by laying cards in melds. A player goes out by {game.goal}.",
        "The deal": " ".join(opening(rules).points),
        **crib_lines(game),
    }
    if rules.house:
        meanings = {key: option.meaning for key, option in rules.book.options.items()}
        house = (
            f"{key}={value} ({meanings.get(key, 'its points')})"
            for key, value in rules.house.items()
        )
        lines["House rules"] = "; ".join(house)
    return lines


def crib_view(game: Game) -> Text:
    lines = (f"- {title}: {line}" for title, line in crib_lines(game).items())
    return [bold(f"{game.title.upper()} to {game.rules.target}"), *lines]
