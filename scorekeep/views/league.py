"""Records and ratings over many games."""

from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal

from scorekeep.games import GAMES
from scorekeep.league.table import PlayerRecord, Stats
from scorekeep.model.english import counted
from scorekeep.views.as_json import Json, attributes, money
from scorekeep.views.tables import Grid, table
from scorekeep.views.text import Text, bold, dim

NAMING = {"Place", "Player", "Against"}  # the columns that say whose row it is
OWED_IN_ALL = "Still owed in all, counting every game and payment:"
NO_GAMES = "No games were found."
KEY = (
    "Average: points a round. Rating: skill, judged cautiously, from 0. "
    "A - is a guest's place, or a figure not known."
)
_Column = tuple[str, Callable[[PlayerRecord], object]]


def shown(value: float | Decimal | None, form: str) -> str | None:
    return None if value is None else format(value, form)


def signed(stakes: Decimal | None) -> str | None:
    """Nought has no sign."""
    return shown(stakes, "+" if stakes else "z")


_LEAGUE: list[_Column] = [
    ("Games", lambda record: record.games),
    ("Wins", lambda record: record.wins),
    ("Win rate", lambda record: shown(record.win_rate, ".0%")),
    ("Average", lambda record: shown(record.average_round, "z.1f")),
    ("Net stakes", lambda record: signed(record.stakes)),
    ("Rating", lambda record: record.rating and shown(record.rating.cautious, "z.1f")),
]
_STREAKS: list[_Column] = [
    ("Streak", lambda record: record.streak),
    ("Longest", lambda record: record.longest_streak),
]
_ROUNDS: list[_Column] = [
    ("Rounds", lambda record: record.rounds),
    ("Best", lambda record: record.best_round),
    ("Out", lambda record: record.went_out),
    ("Out rate", lambda record: shown(record.out_rate, ".0%")),
    ("Lost in hand", lambda record: record.lost_in_hand),
]


def league_tables(stats: Stats, *, full: bool, stakes_first: bool = False) -> dict[str, list[Grid]]:
    """By the game's title, its league table and then any other records."""
    tables: dict[str, list[Grid]] = {}
    for game, records in stats.by_game.items():
        columns = list(_LEAGUE)
        if not _has_stakes(records):
            columns = [column for column in columns if column[0] != "Net stakes"]
        if stakes_first:  # the money is what is looked for first
            columns.sort(key=lambda column: column[0] not in ("Games", "Wins", "Net stakes"))
        grids: list[Grid] = [_placed(records, columns)]
        if full:
            grids.append(_grid(records.values(), _ROUNDS))
            grids.append(_grid(records.values(), _STREAKS + _feat_columns(records)))
            grids += _head_to_head(records)
        tables[GAMES[game].title] = grids
    return tables


def flat_table(stats: Stats, *, full: bool) -> list[list[str]]:
    """Every game in one table, with the same columns."""
    columns = _LEAGUE + (_ROUNDS + _STREAKS + _feat_columns(stats.overall) if full else [])
    rows = [["Game", *_placed({}, columns)[0]]]
    for game, records in stats.by_game.items():
        rows += [[GAMES[game].title, *row] for row in _placed(records, columns)[1:]]
    return rows


def _placed(records: Mapping[str, PlayerRecord], columns: list[_Column]) -> list[list[str]]:
    places = ["Place", *(_cell(record.place) for record in records.values())]
    rows = _grid(records.values(), columns)
    return [[place, *row] for place, row in zip(places, rows, strict=True)]


def payment_lines(stats: Stats) -> list[str]:
    lines = [f"{payer} pays {payee} {amount}." for payer, payee, amount in stats.payments]
    if not stats.is_owed_known:
        return ["The record of payments cannot be read, so what is owed is not known."]
    has_money = _has_stakes(stats.overall) or stats.is_owed_in_all
    return ["Nobody owes anything."] if has_money and not lines else lines


def payments_title(stats: Stats, otherwise: str = "To settle these games:") -> str:
    return OWED_IN_ALL if stats.is_owed_in_all else otherwise


def footnote(stats: Stats) -> str:
    days = f", {' to '.join(map(str, stats.days))}" if stats.days else ""
    source = f"From {counted(stats.ledgers, 'ledger')}{days}."
    return " ".join([source, "Games and ratings count finished games.", *stats.notes])


def stats_view(stats: Stats, width: int, *, full: bool) -> Text:
    if not stats.by_game:
        return [NO_GAMES]
    text: Text = []
    for title, grids in league_tables(stats, full=full).items():
        text += [bold(title.upper()), ""]
        for grid in grids:
            text += [*table(grid, width, labels=len(NAMING.intersection(grid[0]))), ""]
    if payments := payment_lines(stats):
        text += [bold(payments_title(stats)), *(f"  {line}" for line in payments), ""]
    return [*text, dim(footnote(stats))]


def left_out(unread: int) -> list[str]:
    it = "it is" if unread == 1 else "they are"
    return [f"{counted(unread, 'game')} cannot be read, so {it} left out."] if unread else []


def tally_lines(night: Stats) -> list[str]:
    """Games won, and who owes whom."""
    if not night.ledgers:
        return []
    wins = ", ".join(f"{name} {record.wins}" for name, record in night.overall.items())
    lines = [f"Games won tonight: {wins}."]
    if payments := payment_lines(night):
        lines.append(" ".join([payments_title(night, "To settle the night:"), *payments]))
    return lines


def _has_stakes(records: Mapping[str, PlayerRecord]) -> bool:
    return any(record.stakes is not None for record in records.values())


def _grid(records: Iterable[PlayerRecord], columns: list[_Column]) -> list[list[str]]:
    rows = ([record.name, *(_cell(read(record)) for _, read in columns)] for record in records)
    return [["Player", *(title for title, _ in columns)], *rows]


def _cell(value: object) -> str:
    return "-" if value is None else str(value)


def _feat_columns(records: Mapping[str, PlayerRecord]) -> list[_Column]:
    def column(feat: str) -> _Column:
        return feat.capitalize(), lambda record: record.feats[feat]

    return list(map(column, sorted({feat for each in records.values() for feat in each.feats})))


def _head_to_head(records: dict[str, PlayerRecord]) -> list[Grid]:
    order = {name: at for at, name in enumerate(records)}
    rows = [
        [name, opponent, *(str(tally[result]) for result in ("won", "lost", "tied"))]
        for name, record in records.items()
        for opponent, tally in record.head_to_head.items()
        if order.get(opponent, len(order)) > order[name]  # each pair once
    ]
    header = ["Player", "Against", "Above", "Below", "Level"]
    return [[header, *rows]] if rows else []


def stats_json(stats: Stats) -> Json:
    players: Json = {}
    for name, record in stats.overall.items():
        players[name] = _record(record) | {"ratings": {}, "by_game": {}}
    for game, records in stats.by_game.items():
        for name, record in records.items():
            players[name]["by_game"][game] = _record(record)
            if rating := record.rating:
                figures = {"rating": rating.cautious, "mu": rating.skill, "sigma": rating.doubt}
                players[name]["ratings"][game] = figures
    league = {game: list(map(_league_row, each.values())) for game, each in stats.by_game.items()}
    payments = [each._asdict() | {"amount": money(each.amount)} for each in stats.payments]
    money_keys = {"payments": payments, "owed_in_all": stats.is_owed_in_all}
    return {"ledgers": stats.ledgers, "players": players, "league": league, **money_keys}


def _league_row(record: PlayerRecord) -> Json:
    return {
        **attributes(record, "name place games wins win_rate average_round"),
        "net_stakes": _net_stakes(record),
        "rating": record.rating and record.rating.cautious,
    }


def _record(record: PlayerRecord) -> Json:
    return {
        **attributes(record, "games wins win_rate streak longest_streak rounds average_round"),
        **attributes(record, "best_round checked_rounds went_out lost_in_hand"),
        "feats": dict(record.feats),
        "net_stakes": _net_stakes(record),
        "head_to_head": {
            opponent: {result: tally[result] for result in ("won", "lost", "tied")}
            for opponent, tally in record.head_to_head.items()
        },
    }


def _net_stakes(record: PlayerRecord) -> int | float | None:
    return None if record.stakes is None else money(record.stakes)
