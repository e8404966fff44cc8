"""Starting a game and recording its rounds: new and round."""

import re
from typing import Annotated

import typer

from scorekeep.cli import options, output
from scorekeep.cli.options import AsJson, File, GameName, HouseRules, game_with_rules
from scorekeep.model.problems import Refusal, unreadable
from scorekeep.referee.drafts import Draft
from scorekeep.referee.ledger import new_ledger
from scorekeep.referee.standings import get_standings
from scorekeep.storage.changes import add_round, create_ledger
from scorekeep.storage.folder import ledger_in_use, named_ledger
from scorekeep.views.score_sheet import opening_view, verdict


def new(
    game: GameName,
    players: Annotated[
        list[str] | None, typer.Argument(metavar="PLAYER...", help="In playing order.")
    ] = None,
    dealer: options.FirstDealer = None,
    rule: HouseRules = None,
    date: options.Date = None,
    file: File = None,
    json: AsJson = False,
) -> None:
    """Start a game, and make it the current one.

    \b
    Example:
      scorekeep new mille North South --rule stakes=1-3
    """
    day = options.day_of_game(date)
    ledger = create_ledger(
        new_ledger(game_with_rules(game, rule), players or (), dealer, day), named_ledger(file)
    )
    standings = get_standings(ledger)
    text = [*opening_view(ledger), verdict(standings), output.saved(ledger)]
    output.show(standings, text, json=json)


def round_(
    entries: options.Entries = None,
    adjust: options.Adjust = None,
    dealer: options.Dealer = None,
    note: options.Note = None,
    stalled: Annotated[bool, typer.Option("--stalled", help=options.STALLED_HELP)] = False,
    misdeal: Annotated[bool, typer.Option("--misdeal", help=options.MISDEAL_HELP)] = False,
    file: File = None,
    json: AsJson = False,
) -> None:
    """Referee, score and record a round.

    Give each player's melds, then a / and the cards left in their hand. The referee works
    out who is out.

    \b
    Examples:
      scorekeep round "East: 456S, 999 / KD" "South: JJJ"
      scorekeep round North=120 South=-35
    """
    if not entries and not stalled:
        remedy = 'Give each player\'s as "NAME: MELDS / HAND", or let scorekeep play ask for them.'
        raise unreadable("no-cards", "No cards were given.", remedy)
    draft = Draft(dealer=dealer, note=note, stalled=stalled, misdeal=misdeal)
    try:
        standings = add_round(
            ledger_in_use(file),
            lambda ledger: draft.with_entries(entries or (), adjust or (), ledger.players),
        )
    except Refusal as refusal:
        _, *texts = " ".join(entries or ()).split(":")
        if texts and all(re.fullmatch(r" *-?\d{1,4}(?: +[^\W\d]{2,})? *", text) for text in texts):
            *problems, last = refusal.problems
            last = last._replace(remedy=f"{last.remedy} If those are points, write NAME=POINTS.")
            raise Refusal(*problems, last) from None
        raise
    output.show_new_round(standings, json=json)
