"""A game from start to finish: new, round, set and end."""

from typing import Annotated

from scorekeep.cli import options
from scorekeep.cli.asking import prompt_unless
from scorekeep.cli.folder import named_ledger
from scorekeep.cli.one_game import about_change, about_game, about_round, game_in_use
from scorekeep.cli.options import (
    AsJson,
    File,
    GameName,
    HouseRules,
    argument,
    flag,
    game_with_rules,
)
from scorekeep.cli.output import give
from scorekeep.cli.starting import names_as_meant, start_game
from scorekeep.model.names import without_commas
from scorekeep.model.problems import Action, Refusal, unreadable
from scorekeep.notation.entries import split_round
from scorekeep.notation.house_rules import split_rule
from scorekeep.notation.values import whole_number
from scorekeep.records.game_file import started
from scorekeep.referee.ledger import new_ledger
from scorekeep.views.score_sheet import opening_view, saved, verdict


def new(
    game: GameName,
    players: Annotated[list[str] | None, argument("PLAYER...", "In playing order.")] = None,
    dealer: options.FirstDealer = None,
    rule: HouseRules = None,
    date: options.Date = None,
    file: File = None,
    json: AsJson = False,
) -> int:
    """Start a game, and make it the current one."""
    kind = game_with_rules(game, rule)
    ledger = started(new_ledger(kind, without_commas(players or ()), dealer), date)
    names, warnings = names_as_meant(ledger.players, prompt=prompt_unless(json))
    ledger = ledger.renamed(dict(zip(ledger.players, names, strict=True)))
    standings = start_game(ledger, named_ledger(file)).standings()
    text = [*opening_view(standings.ledger), verdict(standings), saved(standings.ledger)]
    return give(about_game(standings, lambda: text, warnings), json)


def round_(
    entries: options.Entries = None,
    mark: options.Marks = None,
    adjust: options.Adjust = None,
    dealer: options.Dealer = None,
    note: options.Note = None,
    stalled: Annotated[bool, flag("--stalled", options.STALLED_HELP)] = False,
    misdeal: Annotated[bool, flag("--misdeal", options.MISDEAL_HELP)] = False,
    file: File = None,
    json: AsJson = False,
) -> int:
    """Referee, score and record a round.

    Give each player's melds, then a / and the cards left in their hand. The referee works
    out who is out. For a player whose cards are gone, give their points.
    """
    if not entries and not stalled:
        remedy = 'Give each player\'s as "NAME: MELDS / HAND", or let scorekeep play ask for them.'
        if adjust or mark:
            option = "--adjust NAME=N" if adjust else "--mark NAME=MARK"
            remedy = f"To change the last round, use scorekeep edit last {option}."
        raise unreadable("no-cards", "No cards were given.", remedy)
    game = game_in_use(file)
    players = game.ledger().players
    cards, points = split_round(entries or (), players)
    facts = options.by_players(players, mark, adjust)
    facts.update({"dealer": dealer, "note": note, "stalled": stalled, "misdeal": misdeal})
    try:
        change = game.record(cards, points, **facts)
    except Refusal as refusal:
        if cards and all(whole_number(text) is not None for text in cards.values()):
            action = Action("points", "NAME", when="If those are points")
            *first, last = refusal.problems
            raise Refusal(*first, last._replace(action=action)) from None
        raise
    return give(about_round(change), json)


def set_(
    rules: Annotated[list[str], argument("KEY=VALUE...", "The house rules to change.")],
    file: File = None,
    json: AsJson = False,
) -> int:
    """Change house rules, and score every round afresh."""
    return give(about_change("Done", game_in_use(file).set(dict(map(split_rule, rules)))), json)


def end(file: File = None, json: AsJson = False) -> int:
    """Stop the game early. The leader wins."""
    return give(about_change("Done", game_in_use(file).end()), json)
