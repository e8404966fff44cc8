"""A refused sheet is offered only what works, and is told the true reason."""

import json
import random
import re
import shlex
from itertools import product
from pathlib import Path

import pytest

from scorekeep.cli.main import run
from tests.sheets.test_import import imported

OFFER = r"(?:[Ll]eave out (.*?))?(?:, and )?(?:[Aa]dd (--.*?))?\. That reads"
WHAT_IS_READ = "as one game, or as the final totals of many"
HANDS = [{"North": 40, "South": 15}, {"North": 25, "South": 60}, {"North": 5, "South": 30}]
TOTALS = {"North": 70, "South": 105}


def refusal(sk, sheet, *options, game="militaire"):
    answer = imported(sk, sheet, "--json", *options, game=game, status=2)
    assert answer.codes
    return " ".join(problem["message"] for problem in answer.json["problems"])


def offers(message, *given):
    """Each offer's whole list of options. Those given are each one word, like --blank=zero."""
    found = []
    for left_out, added in re.findall(OFFER, message):
        dropped = re.findall(r"--\w+", left_out)
        kept = [option for option in given if option.partition("=")[0] not in dropped]
        found.append([*kept, *shlex.split(added)])
    return found


def lines(*rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def long_sheet(titles, games=1, by_player=False, restarts=True):
    """HANDS in each game, in the columns that have these titles."""
    rows = []
    for game in range(1, games + 1):
        totals = dict.fromkeys(TOTALS, 0)
        for number, scores in enumerate(HANDS, start=1):
            for name, other in (("North", "South"), ("South", "North")):
                totals[name] += scores[name]
                meanings = {
                    "Game Partie": game,
                    "Hand Round Manche": number if restarts else number + 3 * (game - 1),
                    "Player Name Joueur Giver _": name,
                    "Passed_to Passed_from Opponent Taker": other,
                    "Score Points Hand_score Result": scores[name],
                    "Total Total_score": totals[name],
                    "Venue": "Hall",
                    "Date": f"{12 + game}/4/20",
                }
                cells = {t: cell for words, cell in meanings.items() for t in words.split()}
                rows.append((name, [cells[title] for title in titles.split()]))
    if by_player:
        rows.sort(key=lambda row: row[0])
    header = [title.replace("_", " ").strip() for title in titles.split()]
    return lines(header, *(cells for _, cells in rows))


ONE_GAME = [
    "Hand Player Score Total",
    "Hand Player Total Score",
    "Round Name Total_score Hand_score",
    "Round Name Result Total",
    "Round _ Score",
    "_ Round Score",
    "Round Score _",
    "Date Round _ Points Total",
    "Hand Passed_to Player Score",
    "Hand Passed_from Joueur Points",
    "Game Venue Hand Giver Taker Points",
    "Manche Joueur Result",
]


@pytest.mark.parametrize("titles", ONE_GAME)
@pytest.mark.parametrize("by_player", [False, True])
def test_a_long_sheet_of_one_game_has_one_remedy(sk, titles, by_player):
    sheet = long_sheet(titles, by_player=by_player)
    message = refusal(sk, sheet)
    assert "a row for each player" in message
    (options,) = offers(message)
    answer = imported(sk, sheet, "--json", *options, game="militaire").json
    assert [round_["scores"] for round_ in answer["rounds"]] == HANDS


def test_a_long_sheet_of_running_totals(sk):
    sheet = long_sheet("Round Player Total")
    best = offers(refusal(sk, sheet))[0]
    assert imported(sk, sheet, "--json", *best).json["totals"] == TOTALS


def test_a_hands_total_is_no_player(sk):
    sheet = "Hand,Player,Score\n1,North,40\n1,South,15\n1,Total,55\nTotal,,55\n"
    answer = imported(sk, sheet, "--json", "--long=Hand,Player,Score", game="militaire").json
    assert answer["totals"] == HANDS[0]


MANY_GAMES = [
    "Game Hand Player Passed_to Score",
    "Game Hand Passed_to Player Score Total",
    "Hand Game Name Opponent Points",
    "Date Hand Giver Taker Points",
    "Partie Manche Joueur Taker Points",
]


@pytest.mark.parametrize("titles", MANY_GAMES)
@pytest.mark.parametrize("by_player", [False, True])
@pytest.mark.parametrize("given", [[], ["--season"]])
def test_the_hands_of_many_games_have_no_remedy(sk, titles, by_player, given):
    message = refusal(sk, long_sheet(titles, 3, by_player), *given)
    player = re.search("Player|Name|Giver|Joueur", titles)[0]
    assert f'"{player}" holds names' in message
    assert WHAT_IS_READ in message
    assert "--" not in message


@pytest.mark.parametrize(
    ("sheet", "given"),
    [
        (long_sheet("Game Hand Player Score", 2, restarts=False), []),
        (long_sheet("Game Hand Player Score", 2), ["--long=Game,Hand,Player,Score"]),
        (long_sheet("Game Hand Player Score", 2), ["--long=Game,Player,Score", "--season"]),
        ("Game,Hand,North,South\n1,1,5,10\n1,2,20,5\n2,1,15,30\n2,2,0,5\n", []),
    ],
)
def test_nor_have_they_in_other_forms(sk, sheet, given):
    message = refusal(sk, sheet, *given)
    assert (WHAT_IS_READ in message, "--" in message) == (True, False)


RUNNING = [["Round", "North", "South"], [1, 40, 15], [2, 65, 75], [3, 70, 105]]
STATISTICS = [
    [["", "Statistic", "North", "South"], ["", "Best", 40, 60], ["", "Average", 23.3, 35]],
    [["", "", "North", "South"], ["", "Total", 70, 105]],
    [["", "Player", "Points"], ["", "North", 70], ["", "South", 105]],
    [[], ["", "Rounds", 3], ["", "Lead", 35]],
    [["Statistic", "Value"], ["Rounds", 3], ["Best", 60], ["Worst", 5], ["Lead", 35]],
    [["", "Average", "Best"], ["", 29.2, 60]],
]


def side_by_side(left, right):
    left = left + [[""] * len(left[0])] * (len(right) - len(left))
    right = right + [[]] * (len(left) - len(right))
    return lines(*(one + other for one, other in zip(left, right, strict=True)))


@pytest.mark.parametrize("statistics", STATISTICS)
@pytest.mark.parametrize("game", ["mille", "militaire"])
def test_running_totals_with_statistics_beside_them(sk, statistics, game):
    sheet = side_by_side(RUNNING, statistics)
    message = refusal(sk, sheet, game=game)
    assert "row for each player" not in message
    best = offers(message)[0]
    assert best == ["--players", "North,South", "--running"]
    answer = imported(sk, sheet, "--json", *best, game=game).json
    assert answer["totals"] == TOTALS
    assert "table beside the scores" in str(answer["remarks"])


BLOCKS = [
    "25/4/20\nNorth 510\nSouth 300\n\n26/4/20\nNorth 20\nSouth 505\n",
    "25/4/20\nNorth,510\nSouth,300\n\n26/4/20\nNorth,20\nSouth,505\n",
    "Our games\n\nSaturday, 25 April 2020\nNorth: 510, South: 300\n"
    "Sunday, 26 April 2020\nNorth: 20, South: 505\n",
    "2020-04-25\nNorth\tSouth\n40\t15\n25\t60\n\n2020-04-26\nNorth\tSouth\n5\t30\n",
    "== Apr 25 ==\nNorth - 510\nSouth - 300\n== Apr 26 ==\nEast - 20\nWest - 505\n",
    "Game 1, 25.4.20\nNorth, 40, 25\nSouth, 15, 60\nGame 2, 26.4.20\nNorth, 5, 5\nSouth, 30, 0\n",
]


@pytest.mark.parametrize("sheet", BLOCKS)
@pytest.mark.parametrize("given", [[], ["--season"]])
def test_dated_blocks_are_called_that(sk, sheet, given):
    message = refusal(sk, sheet, *given)
    assert "in blocks, each under a date" in message
    assert (WHAT_IS_READ in message, "--" in message) == (True, False)


FINALS = """Date,Game,Player,Score
2026-01-08,1,North,510
2026-01-08,1,South,300
2026-01-15,1,East,505
2026-01-15,1,West,120
"""
GAPS = "North,East,South\n60,,15\n,100,30\n85,0,-\n"


@pytest.mark.parametrize(
    ("sheet", "given", "expected"),
    [
        (FINALS, [], ["--long Date,Player,Score --season"]),
        (FINALS, ["--season"], ["--season --long Date,Player,Score"]),
        (FINALS, ["--file=a.toml"], ["--long Date,Player,Score --season"]),
        (GAPS, [], ["--blank zero", "--blank away", "--season"]),
        ("Round,A,B,C\n1,60,,15\n2,,100,30\n", [], ["--blank zero", "--blank away"]),
        ("A,B,C\n60,,\n5,100,30\n", [], ["--blank zero"]),
        ("A,B,C\n60,,\n5,100,30\n", ["--blank=away"], ["--blank zero"]),
        ("A,B,Out\n60,,A\n5,100,B\n", [], ["--players A,B --blank zero"]),
        ("A,B\n60,5\n", ["--players=North,South"], [""]),
        ("A,B,C\n60,5,5\n5O,5,10\n", [], []),
        ("Round,A,B\n1,10,20\n3,30,40\n", [], []),
    ],
)
def test_each_remedy_has_all_that_it_needs_and_the_best_is_first(sk, sheet, given, expected):
    found = offers(refusal(sk, sheet, *given), *given)
    assert list(map(" ".join, found)) == expected


def test_a_fault_that_stands_in_a_remedys_way_is_named(sk):
    message = refusal(sk, long_sheet("Round Player Score").replace("60", "6O"))
    assert ('"6O" is not a score' in message, "--" in message) == (True, False)


PLAIN = long_sheet("Hand Player Score")
BARE = PLAIN.partition("\n")[2]


@pytest.mark.parametrize(
    ("sheet", "totals"),
    [
        (BARE, TOTALS),
        (PLAIN.replace("2,North", "Hand,Player,Score\n2,North"), TOTALS),
        ("Hand,Player,Points\n1,North,40\n2,South,30\n3,North,25\n", {"North": 65, "South": 30}),
    ],
)
def test_odd_long_sheets_that_have_a_remedy(sk, sheet, totals):
    (options,) = offers(refusal(sk, sheet))
    assert imported(sk, sheet, "--json", *options).json["totals"] == totals


@pytest.mark.parametrize(
    ("sheet", "reason"),
    [
        (long_sheet("Game Hand Player Score", 2), "the sheet holds several games"),
        (long_sheet("Game Hand Player Score", 2, restarts=False), "those of several games"),
        (PLAIN + BARE, "The rounds of several games are not read"),
        (PLAIN.replace("3,South", "3,Suoth"), '"North", "South" and "Suoth"'),
        (PLAIN.replace("0\n", "0.5\n"), '"40.5" is not a score'),
        ("Player,Hand,Score\nNorth,1,40\n,2,25\nSouth,1,15\n,2,60\n", "its own name"),
        (long_sheet("Player Score"), "one column for the round or game"),
        (
            "Game,Player,H1,H2\n1,North,40,25\n1,South,15,60\n2,North,5,5\n2,South,30,0\n",
            "one column that holds the player's score",
        ),
        (
            "Game,Player 1,Score 1,Player 2,Score 2\n1,North,1210,South,20\n2,South,1205,East,5\n",
            "a column for each player under their name",
        ),
    ],
)
def test_odd_long_sheets_that_have_none_are_told_why(sk, sheet, reason):
    message = refusal(sk, sheet, game="mille")
    assert (reason in message, WHAT_IS_READ in message, "--" in message) == (True, True, False)


def test_hands_that_are_read_as_a_season_get_a_warning(sk):
    sheet = long_sheet("Game Hand Player Score", 2)
    answer = imported(sk, sheet, "--json", "--season", "--long=Game,Hand,Player,Score").json
    assert [each["code"] for each in answer["warnings"]] == ["rounds-as-games"]


def test_a_long_sheets_dates_may_have_any_title(sk):
    sheet = FINALS.replace("Date", "Played")
    added = imported(sk, sheet, "--json", "--season", "--long=Game,Player,Score").json["added"]
    assert [Path(file).name[:10] for file in added] == ["2026-01-08", "2026-01-15"]


def test_final_totals_are_not_offered_as_rounds(sk):
    message = refusal(sk, FINALS.replace("2026-01-", "Jan "))
    assert ("without its year" in message, "--" in message) == (True, False)


SHEETS = [
    *(long_sheet(titles, games) for titles in ONE_GAME + MANY_GAMES for games in (1, 2)),
    *(side_by_side(RUNNING, statistics) for statistics in STATISTICS),
    *BLOCKS,
    FINALS,
    GAPS,
    'Round,"North, Jr",O\'East,South,Out\n1,5,,10,South\n2,20,5,0,South\n',
    "Date,A,B,C,D,E,F,G,H\n13/1/26,510,20,,,,,,\n14/1/26,,,500,5,10,,,30\n",
]
GIVEN = [
    [],
    ["--season"],
    ["--running"],
    ["--blank=away", "--dealer=North"],
    ["--players=North,West"],
    ["--long=Hand,Player,Points"],
]


def damaged(sheet, dice):
    rows = [line.split(",") for line in sheet.splitlines()]
    row = dice.choice(rows)
    row[dice.randrange(len(row))] = dice.choice(["", "", "x", "7", "Total"])
    return lines(*rows)


@pytest.mark.parametrize(("game", "given"), list(product(["mille", "militaire"], GIVEN)))
def test_every_offer_succeeds_as_printed(sk, capsys, home, monkeypatch, game, given):
    dice, count = random.Random(f"{game}{given}"), 0
    for sheet in dice.sample(SHEETS, 20) + [damaged(s, dice) for s in dice.sample(SHEETS, 20)]:
        monkeypatch.setenv("SCOREKEEP_HOME", str(home / str(count)))
        message = refusal_if_any(capsys, sheet, game, given)
        for options in offers(message, *given):
            count += 1
            monkeypatch.setenv("SCOREKEEP_HOME", str(home / str(count)))
            assert options != given
            imported(sk, sheet, *options, game=game)
    assert count


def refusal_if_any(capsys, sheet, game, given):
    Path("sheet.csv").write_text(sheet, "utf-8")
    status = run(["import", game, "sheet.csv", "--json", *given])
    answer = json.loads(capsys.readouterr().out)
    return " ".join(each["message"] for each in answer["problems"]) if status else ""


def numbered(count):
    return [[number, 5 + number % 3, 10] for number in range(1, count + 1)]


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        (lines(["Round", "A", "B"], *numbered(30), [31, 5, ""]), "--blank zero"),
        # Each of 5, 6 and 7 is there ten times.
        (
            lines(
                ["Round", "A", "B", "Out"], ["Total", 180, 300], *([*r, "A"] for r in numbered(30))
            ),
            "--players A,B",
        ),
        (
            lines(
                ["Date", "Round", "A", "B", "Out"],
                *([f"2026-01-{row[0]:02}", *row, "A"] for row in numbered(30)[::-1]),
            ),
            "--players A,B",
        ),
        (
            lines(
                ["Round", "Player", "Score"],
                *([row[0], name, row[1]] for name in "AB" for row in numbered(30)),
            ),
            "--long Round,Player,Score",
        ),
    ],
)
def test_remedies_are_tried_on_the_start_of_a_very_long_sheet(sk, monkeypatch, sheet, expected):
    monkeypatch.setattr("scorekeep.cli.sheet_files.ROWS_TRIED", 10)
    message = refusal(sk, sheet)
    assert offers(message) == [expected.split()]
    assert "and the rest was not tried" in message
    assert (
        len(imported(sk, sheet, "--json", *expected.split(), game="militaire").json["rounds"]) >= 30
    )


def test_an_empty_file_is_not_said_to_have_titles(sk):
    assert "title" not in refusal(sk, "", "--long=Hand,Player,Score")
