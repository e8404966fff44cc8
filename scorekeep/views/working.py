"""Scores with their working, and rulings on melds, layouts, turns and cuts."""

from collections.abc import Sequence

from scorekeep.games.game import Game
from scorekeep.model.cards import RANK_NAMES, Card, Cards, shown
from scorekeep.model.english import counted, listed, one_line
from scorekeep.model.melds import Entry
from scorekeep.model.problems import RULED_AGAINST, Problem, worst_status
from scorekeep.model.scores import Layout, Line, Score
from scorekeep.referee.cut import Cut
from scorekeep.referee.rounds import ScoredRound
from scorekeep.referee.rulings import Check, CheckedMeld, TurnRuling
from scorekeep.referee.standings import Standings
from scorekeep.views.remedies import on_the_command_line
from scorekeep.views.text import Styled, Text, bold, dim, figures, problem_lines

_WORKING_WIDTH = 44


def line_label(line: Line) -> str:
    cards = shown(line.cards)
    return ": ".join(part for part in (line.reason, cards) if part)


def heading(name: str, entry: Entry | None, score: Score) -> str:
    count = f" ({counted(len(entry.cards), 'card')})" if entry and entry.cards else ""
    return f"{name} {score.outcome}".rstrip() + count


def reminders(
    game: Game, cards: Cards, *, elsewhere: Cards = (), for_typing: bool = True
) -> list[str]:
    """One for each rank in which a forgotten suit would change the score."""
    seen = cards + elsewhere
    missing = [card for card in game.rules.named_cards if seen.count(card) < game.deck.packs]
    notes = []
    for rank in dict.fromkeys(card.rank for card in missing):
        if plain := cards.count(Card(rank)):
            named = [card for card in missing if card.rank == rank]
            symbols = listed(map(str, named), "or")
            spellings = listed((card.ascii for card in named), "or")
            advice = f" (type {spellings} for that)" if for_typing else ""
            plain_cards = counted(plain, f"plain {RANK_NAMES[rank]}")
            notes.append(f"{plain_cards} not counted as {symbols}{advice}.")
    return notes


def round_reminders(
    game: Game, round_: ScoredRound, player: str, *, for_typing: bool = True
) -> list[str]:
    others = (entry for name, entry in round_.cards.items() if name != player)
    elsewhere = tuple(card for entry in others for card in entry.cards)
    return reminders(game, round_.working[player].cards, elsewhere=elsewhere, for_typing=for_typing)


def layout_reminders(game: Game, layout: Layout) -> list[str]:
    """Nothing is recorded, so only the melds get one. A saved round's hands get theirs too."""
    notes = reminders(game, layout.entry.laid, elsewhere=layout.entry.hand)
    if layout.contract and game.too_few_cards(layout.entry):
        notes.append("No seventh card was given. If one is unused, its value comes off this score.")
    return notes


def marks_in_words(score: Score) -> str:
    return ", ".join(counted(score.marks.count(mark), mark) for mark in dict.fromkeys(score.marks))


def round_flags(round_: ScoredRound) -> list[str]:
    record = round_.written
    flags = {"unchecked": not round_.checked, "stalled": record.stalled, "misdeal": record.misdeal}
    return [word for word, applies in flags.items() if applies]


def round_title(round_: ScoredRound) -> str:
    return ", ".join([f"Round {round_.number}", f"dealt by {round_.dealer}", *round_flags(round_)])


def round_view(game: Game, round_: ScoredRound, *, remind: bool = True) -> Text:
    text: Text = [bold(round_title(round_))]
    if round_.note:
        text.append(f"Note: {one_line(round_.note)}")
    brief: Text = []
    for name in round_.out_first:
        score = round_.working[name]
        notes = round_reminders(game, round_, name) if remind else []
        if len(score.lines) < 2 and not (score.marks or notes):  # there is nothing to add up
            label = ": ".join([f"{name} {score.outcome}".rstrip(), *map(line_label, score.lines)])
            brief += figures([(label, score.total)], _WORKING_WIDTH)
        else:
            style = "good" if name == round_.out else ""
            title = Styled(heading(name, round_.cards.get(name), score), style)
            text += ["", title, *_working(score, notes)]
    return [*text, "", *brief] if brief else text


def shown_round(standings: Standings, number: int, *, remind: bool = True) -> Text:
    text = round_view(standings.ledger.game, standings.all_rounds[number - 1], remind=remind)
    counts = number <= len(standings.rounds)
    return text if counts else [*text, "", "Not counted: the game was already won."]


def layout_view(game: Game, layout: Layout) -> Text:
    title = bold(heading("The player", layout.entry, layout.score))
    text: Text = [title, *_working(layout.score, layout_reminders(game, layout))]
    if layout.discard:
        text.append(f"Discard the {layout.discard}.")
    return text


def best_view(game: Game, layout: Layout) -> Text:
    text: Text = [Styled(f"Best: {layout.entry}", "good"), *layout_view(game, layout)]
    text += prospects(game, layout)
    if game.has_runs and any(card.rank and not card.suit for card in layout.entry.hand):
        text.append(dim("Cards without a suit were tried in sets only."))
    if game.every_hand_counts and not layout.discard:
        text.append(dim("Nothing was discarded."))
    return text


def prospects(game: Game, layout: Layout) -> list[str]:
    stuck = "No contract can be made from these melds, so the player then cannot go out."
    return [] if game.can_go_out(layout.entry.melds) else [stuck]


def layout_line(game: Game, layout: Layout) -> str:
    parts = [f"{layout.score.total}: {layout.entry}"]
    if layout.contract:
        parts.append(layout.contract)
    if layout.discard:
        parts.append(f"discard {layout.discard}")
    summary = "; ".join(parts)
    return " ".join([summary + ".", *layout_reminders(game, layout)])


def check_view(game: Game, check: Check) -> Text:
    if not check.legal:
        return [bold("Not legal."), *problem_lines(check.problems)]
    rows = [(f"{shown(meld.cards)}: {_kind(meld)}", meld.worth) for meld in check.melds]
    notes = (dim(f"  {note}") for note in reminders(game, check.cards))
    return [Styled(_verdict(game, check), "good"), *figures(rows), *notes]


def refusal_line(problems: Sequence[Problem]) -> str:
    verdict = "Not legal." if worst_status(problems) == RULED_AGAINST else "Not understood."
    return " ".join([verdict, *(problem.worded(on_the_command_line) for problem in problems)])


def check_line(game: Game, check: Check) -> str:
    if not check.legal:
        return refusal_line(check.problems)
    melds = "; ".join(f"{shown(meld.cards)}: {_kind(meld)}, {meld.worth}" for meld in check.melds)
    return " ".join([_verdict(game, check), melds + ".", *reminders(game, check.cards)])


def turn_view(turn: TurnRuling) -> Text:
    verdict = f"Legal so far. Now {turn.to_do}." if turn.to_do else "Legal."
    text: Text = [
        Styled(verdict, "good"),
        f"  Hand:  {shown(turn.hand) or 'empty'}",
        f"  Table: {Entry(turn.table) if turn.table else 'nothing laid'}",
        f"  Pile:  {shown(turn.pile) or 'empty'}",
    ]
    outcome = "You are out, and the round is over." if turn.round_over else "The round goes on."
    return [*text, outcome] if turn.finished else text


def free_take(allowed: str) -> str:
    return f"A player may always take {allowed}, without melding it."


def taking_verdict(ruling: TurnRuling) -> str:
    return f"Yes. Then {ruling.to_do}." if ruling.legal else "No."


def cut_view(cut: Cut) -> Text:
    if not cut.again:
        return [f"{cut.dealer} deals, and {cut.first} plays first."]
    verb = "cuts" if len(cut.again) == 1 else "cut"
    hint = f"Put each new card after the old one and a comma, as in {cut.again[0]}:4H,9S"
    return [f"{listed(cut.again)} {verb} again.", dim(hint)]


def _verdict(game: Game, check: Check) -> str:
    if check.contract:
        return f"Legal, and a contract: {check.contract}."
    return "Legal, but no contract." if game.has_contracts else "Legal."


def _kind(meld: CheckedMeld) -> str:
    doubled = f", {meld.points} doubled in a perfect set" if meld.worth != meld.points else ""
    return f"a {meld.kind} of {len(meld.cards)}{doubled}"


def _working(score: Score, notes: Sequence[str]) -> Text:
    rows = [*((line_label(line), line.points) for line in score.lines), ("score", score.total)]
    *steps, last = figures(rows, _WORKING_WIDTH)
    text: Text = [*steps, last._replace(style="bold")]
    if score.marks:
        text.append(f"  Marks: {marks_in_words(score)}")
    return text + [dim(f"  {note}") for note in notes]
