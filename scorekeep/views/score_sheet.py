"""The score sheet: rounds, totals, places, and how the game stands."""

from collections import Counter
from collections.abc import Collection, Mapping

from scorekeep.games import GAMES
from scorekeep.games.game import Game
from scorekeep.league.results import GameResult, result_of
from scorekeep.model.english import counted, listed
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.rounds import ScoredRound
from scorekeep.referee.standings import Standings
from scorekeep.views.tables import table
from scorekeep.views.text import NARROW, Styled, Text, bold, dim, figures, fixed
from scorekeep.views.working import round_flags

_OUT = "*"
_ROUNDS_TO_A_SCREEN = 20


def title(ledger: Ledger) -> str:
    date = f", {ledger.date}" if ledger.date else ""
    return f"{ledger.game.title} to {ledger.game.rules.target}{date}"


def house_rules(game: Game) -> list[str]:
    """A line for the rules that differ from the defaults, if any do."""
    rules = game.rules.house_as_typed
    return [f"House rules: {', '.join(rules)}"] if rules else []


def saved(ledger: Ledger) -> Styled:
    return fixed(f"Saved in {ledger.source}", "dim")


def opening_view(ledger: Ledger) -> Text:
    return [bold(f"{title(ledger)}: {listed(ledger.players)}"), *house_rules(ledger.game)]


def ordinal(place: int) -> str:
    last_digit = place if place < 20 else place % 10
    ending = {1: "st", 2: "nd", 3: "rd"}.get(last_digit, "th")
    return f"{place}{ending}"


def signs(round_: ScoredRound, player: str) -> str:
    """What stands beside a score: * for going out, and the initial of each mark."""
    text = _OUT if round_.out == player else ""
    for mark, times in Counter(round_.working[player].marks).items():
        initial = mark[0].upper()
        text += f"{initial}{times}" if times > 1 else initial
    return text


def points(round_: ScoredRound, player: str) -> str:
    return "" if player in round_.away else str(round_.scores[player])


def cell(round_: ScoredRound, player: str) -> str:
    # The signs go before the score, which keeps the digits in line.
    return f"{signs(round_, player)} {points(round_, player)}".strip()


def key_to_signs(standings: Standings) -> str:
    rounds = standings.all_rounds
    marks = {mark for round_ in rounds for score in round_.working.values() for mark in score.marks}
    key = [f"{_OUT} went out"] if any(round_.out for round_ in rounds) else []
    return ", ".join(key + [f"{mark[0].upper()} {mark}" for mark in sorted(marks, reverse=True)])


def round_label(standings: Standings, round_: ScoredRound) -> str:
    if standings.ledger.totals_only:
        return "Final"
    if round_.number > len(standings.rounds):
        return f"{round_.number} not counted"
    if flags := round_flags(round_):
        return f"{round_.number} {flags[0]}"
    return f"{round_.number} adjusted" if round_.written.adjust else str(round_.number)


def opening_rows(standings: Standings) -> list[list[str]]:
    """The head starts, if there are any."""
    given = standings.head_starts
    if not given:
        return []
    from scorekeep.sheets.cells import HEAD_START  # slow to load, and seldom needed

    cells = [str(given.get(name, "")) for name in standings.totals]
    return [[HEAD_START, *cells]]


def summary_rows(standings: Standings) -> list[list[str]]:
    totals, places = standings.totals.values(), standings.places.values()
    rows = [["Total", *map(str, totals)], ["Place", *map(ordinal, places)]]
    if not standings.over:
        rows.append(["To go", *(str(to_go(standings, name)) for name in standings.totals)])
    return rows


def to_go(standings: Standings, player: str) -> int:
    return max(0, standings.target - standings.totals[player])


def axis_range(standings: Standings) -> tuple[int, int]:
    totals = [n for name in standings.totals for n in standings.running_totals(name).values()]
    return min(0, *totals), max(*totals, standings.target)


def verdict(standings: Standings) -> str:
    if standings.winner:
        total = standings.totals[standings.winner]
        has_rounds = not standings.ledger.totals_only
        skunk = f" {standings.skunked} is skunked." if standings.skunked else ""
        early = " The game was ended early." if standings.ended and has_rounds else ""
        return f"{standings.winner} wins with {total}{_after(standings)}.{skunk}{early}"
    leaders = listed(name for name, place in standings.places.items() if place == 1)
    if standings.ended:
        early = "" if standings.ledger.totals_only else "The game was ended early. "
        return f"{early}{leaders} are tied, so nobody wins."
    deals = f"{standings.next_dealer} deals round {len(standings.rounds) + 1}."
    if not standings.is_tied_at_the_end:
        return deals
    return f"{leaders} are tied at or above {standings.target}, so play goes on. {deals}"


def afterword(standings: Standings, *, is_club_night: bool = False) -> dict[str, list[str]]:
    """The settlement, and any rounds that came too late to count. Each line has its items."""
    lines = {}
    if paid := standings.settlement:
        items = [f"{amount} for {what}" for what, amount in paid.items]
        if is_club_night:  # then only the night's payments say who pays whom
            lines[f"This game counts {paid.amount} for {paid.payee}:"] = items
        else:
            lines[f"{paid.payer} pays {paid.payee} {paid.amount}:"] = items
        if unchecked := standings.unchecked_rounds:
            rounds = counted(unchecked, "unchecked round")
            lines[f"For points given in {rounds}, only the marks shown are paid."] = []
    if late := len(standings.not_counted):
        lines[f"Not counted: {counted(late, 'round')} after the end of the game."] = []
    return lines


def state_in_brief(standings: Standings) -> str:
    return result_in_brief(result_of(standings))


def result_in_brief(game: GameResult) -> str:
    no_winner = "ended in a tie" if game.ended else "under way"
    state = f"won by {game.leader}" if game.over and game.leader else no_winner
    after = "" if game.totals_only else f" after {counted(game.rounds, 'round')}"
    return f"{GAMES[game.game].title}, {state}{after}: {_totals(game.totals, game.seated)}"


def _after(standings: Standings) -> str:
    if standings.ledger.totals_only:
        return ""
    return f" after {counted(len(standings.rounds), 'round')}"


def totals_line(standings: Standings) -> Styled:
    return bold(
        f"Totals: {_totals(standings.totals, standings.ledger.seated)} (to {standings.target})"
    )


def totals_view(standings: Standings) -> Text:
    return [totals_line(standings), *closing(standings)]


def sheet_view(standings: Standings, width: int) -> Text:
    sheet = sheet_table(standings, width)
    return [*sheet, "", *closing(standings), *narrow_ending(standings, width)]


def narrow_ending(standings: Standings, width: int) -> Text:
    """On a small screen, the names have scrolled off the top by the end of a sheet."""
    return ["", *figures(list(standings.totals.items()))] if width < NARROW else []


def sheet_table(standings: Standings, width: int, most_rounds: int | None = None) -> Text:
    players = standings.ledger.players
    rounds = standings.all_rounds[:most_rounds]

    def row(round_: ScoredRound) -> list[str]:
        return [round_label(standings, round_), *(cell(round_, name) for name in players)]

    grid = [["Round", *players], *opening_rows(standings), *map(row, rounds)]
    if more := len(standings.all_rounds) - len(rounds):
        grid.append([f"{more} more", *[""] * len(players)])
    if len(grid) > 1:
        grid.append([""] * len(grid[0]))
    if len(rounds) > _ROUNDS_TO_A_SCREEN:  # the names have scrolled away by now
        grid.append(["", *players])
    text: Text = [bold(title(standings.ledger)), *house_rules(standings.ledger.game), ""]
    text += table(grid + summary_rows(standings), width)
    if key := key_to_signs(standings):
        text.append(dim(key))
    return text


def _totals(totals: Mapping[str, int], seated: Collection[str]) -> str:
    return ", ".join(
        f"{name} {n}" if name in seated else f"{name} {n} (away)" for name, n in totals.items()
    )


def closing(standings: Standings, *, is_club_night: bool = False) -> Text:
    text: Text = [Styled(verdict(standings), "good" if standings.winner else "")]
    for line, items in afterword(standings, is_club_night=is_club_night).items():
        text += [line, *(f"  {item}" for item in items)]
    return text
