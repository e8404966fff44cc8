"""Records and ratings over many games."""

from collections.abc import Callable

from scorekeep.games import GAMES
from scorekeep.league.records import PlayerRecord, Stats
from scorekeep.model.english import counted
from scorekeep.views.as_json import Json, attributes, money
from scorekeep.views.tables import table
from scorekeep.views.text import Text, bold, dim

_Column = tuple[str, Callable[[PlayerRecord], object]]


def _percent(share: float | None) -> str | None:
    return None if share is None else f"{share:.0%}"


_RESULTS: list[_Column] = [
    ("Rating", lambda record: record.rating and f"{record.rating.cautious:.1f}"),
    ("Games", lambda record: record.games),
    ("Wins", lambda record: record.wins),
    ("Win rate", lambda record: _percent(record.win_rate)),
    ("Streak", lambda record: record.streak),
    ("Longest", lambda record: record.longest_streak),
]
_ROUNDS: list[_Column] = [
    ("Rounds", lambda record: record.rounds),
    (
        "Average",
        lambda record: None if record.average_round is None else f"{record.average_round:.1f}",
    ),
    ("Best", lambda record: record.best_round),
    ("Out", lambda record: record.went_out),
    ("Out rate", lambda record: _percent(record.out_rate)),
    ("Lost in hand", lambda record: record.lost_in_hand),
]


def stats_view(stats: Stats, width: int) -> Text:
    if not stats.by_game:
        return ["No games were found."]
    text: Text = []
    for game, by_name in stats.by_game.items():
        records = list(by_name.values())
        text += [bold(GAMES[game].title.upper()), ""]
        for columns in filter(None, (_RESULTS, _ROUNDS, _feat_columns(records))):
            rows = [
                [record.name, *(_cell(read(record)) for _, read in columns)] for record in records
            ]
            text += [*table([["Player", *(title for title, _ in columns)], *rows], width), ""]
        text += _head_to_head(by_name, width)
    return [
        *text,
        dim(f"From {counted(stats.ledgers, 'ledger')}. Games and ratings count finished games."),
    ]


def _cell(value: object) -> str:
    return "-" if value is None else str(value)


def _feat_columns(records: list[PlayerRecord]) -> list[_Column]:
    def column(feat: str) -> _Column:
        return feat.capitalize(), lambda record: record.feats[feat]

    columns = [
        column(feat) for feat in sorted({feat for record in records for feat in record.feats})
    ]
    if any(record.stakes is not None for record in records):
        columns.append(
            ("Net stakes", lambda record: None if record.stakes is None else f"{record.stakes:+}")
        )
    return columns


def _head_to_head(records: dict[str, PlayerRecord], width: int) -> Text:
    order = {name: at for at, name in enumerate(records)}
    rows = [
        [name, opponent, *(str(tally[result]) for result in ("won", "lost", "tied"))]
        for name, record in records.items()
        for opponent, tally in record.head_to_head.items()
        if order.get(opponent, len(order)) > order[name]  # each pair once
    ]
    header = ["Player", "Against", "Above", "Below", "Level"]
    return [*table([header, *rows], width, labels=2), ""] if rows else []


def stats_json(stats: Stats) -> Json:
    players: Json = {
        name: _record(record) | {"ratings": {}, "by_game": {}}
        for name, record in stats.overall.items()
    }
    for game, records in stats.by_game.items():
        for name, record in records.items():
            players[name]["by_game"][game] = _record(record)
            if rating := record.rating:
                players[name]["ratings"][game] = {
                    "rating": rating.cautious,
                    "mu": rating.skill,
                    "sigma": rating.doubt,
                }
    return {"ledgers": stats.ledgers, "players": players}


def _record(record: PlayerRecord) -> Json:
    return {
        **attributes(record, "games wins win_rate streak longest_streak rounds average_round"),
        **attributes(record, "best_round checked_rounds went_out lost_in_hand"),
        "feats": dict(record.feats),
        "net_stakes": None if record.stakes is None else money(record.stakes),
        "head_to_head": {
            opponent: {result: tally[result] for result in ("won", "lost", "tied")}
            for opponent, tally in record.head_to_head.items()
        },
    }
