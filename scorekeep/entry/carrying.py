"""An open round and its game: saving it there, and keeping it when the game changes."""

from scorekeep.entry.open_round import OpenRound
from scorekeep.model.melds import Entry
from scorekeep.model.problems import Problem
from scorekeep.records.game_file import GameFile
from scorekeep.referee.changes import Change
from scorekeep.referee.ledger import Ledger, rekeyed
from scorekeep.referee.rulings import entry_faults


def save(round_: OpenRound, file: GameFile) -> Change:
    """It is refused if the game is no longer the one that the round was opened in."""
    draft = round_.draft()
    cards = {name: entry for name, entry in draft.cards.items() if isinstance(entry, Entry)}
    if round_.is_correction:
        options = draft.options.copy()
        if options.get("misdeal") == round_.base.round(round_.number).misdeal:
            options["misdeal"] = None  # nobody said so again, and the new cards may put it right
        return file.edit(round_.number, cards, draft.points, expect=round_.base, **options)
    return file.record(cards, draft.points, expect=round_.base, **draft.options)


def carried(round_: OpenRound, ledger: Ledger) -> tuple[OpenRound, list[Problem]]:
    """The same entries as the next round of a changed game, and whatever could not be kept."""
    game = ledger.game
    names = new_names(round_.base, ledger)
    losses = []

    def is_kept(player: str, what: str, why: str = "") -> bool:
        if player not in ledger.seated:
            why = "they are not at the table"
        if why:
            losses.append(Problem("not-kept", f"{player}'s {what} is dropped, since {why}."))
        return not why

    seats = {}
    for name, seat in rekeyed(round_.seats, names).items():
        judged = (
            entry._replace(melds=tuple(game.judge(meld.cards) for meld in entry.melds))
            for entry in seat.readings
        )
        legal = tuple(each for each in judged if not entry_faults(game, each, misdeal=True))
        why = "the new rules do not allow it" if seat.readings and not legal else ""
        if (seat.has_begun or seat.marks) and is_kept(name, "entry", why):
            seats[name] = seat._replace(readings=legal)
    options = round_.options.copy()
    adjust = rekeyed(options.get("adjust") or {}, names)
    options["adjust"] = {name: n for name, n in adjust.items() if is_kept(name, "adjustment")}
    if dealer := options.get("dealer"):
        dealer = names.get(dealer, dealer)
        options["dealer"] = dealer if is_kept(dealer, "turn as dealer") else None
    number = len(ledger.rounds) + 1
    return OpenRound(ledger, number, seats, options, round_.suits_settled), losses


def new_names(before: Ledger, after: Ledger) -> dict[str, str]:
    """The old name and the new, if the change was a renaming."""
    pairs = zip(before.players, after.players, strict=False)
    return {old: new for old, new in pairs if old != new and before.renamed({old: new}) == after}
