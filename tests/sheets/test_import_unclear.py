"""A sheet with no one plain reading is shown, and is read as its keeper says."""

from pathlib import Path

import pytest

from tests.sheets.test_import import imported

HANDS = [{"North": 40, "South": 15}, {"North": 25, "South": 60}, {"North": 5, "South": 30}]
TOTALS = {"North": 70, "South": 105}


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


BLOCKS = [
    "25/4/20\nNorth 510\nSouth 300\n\n26/4/20\nNorth 20\nSouth 505\n",
    "25/4/20\nNorth,510\nSouth,300\n\n26/4/20\nNorth,20\nSouth,505\n",
    "Our games\n\nSaturday, 25 April 2020\nNorth: 510, South: 300\n"
    "Sunday, 26 April 2020\nNorth: 20, South: 505\n",
    "2020-04-25\nNorth\tSouth\n40\t15\n25\t60\n\n2020-04-26\nNorth\tSouth\n5\t30\n",
    "== Apr 25 ==\nNorth - 510\nSouth - 300\n== Apr 26 ==\nEast - 20\nWest - 505\n",
    "Game 1, 25.4.20\nNorth, 40, 25\nSouth, 15, 60\nGame 2, 26.4.20\nNorth, 5, 5\nSouth, 30, 0\n",
]


FINALS = """Date,Game,Player,Score
2026-01-08,1,North,510
2026-01-08,1,South,300
2026-01-15,1,East,505
2026-01-15,1,West,120
"""
DETAILED = """Game,Player,Sets,Runs,Final
1,North,300,210,510
1,South,120,80,200
2,North,90,60,150
2,South,400,105,505
"""
RISING = "North,South\n40,15\n65,75\n130,80\n150,140\n"


def read(sk, sheet, *options):
    return imported(sk, sheet, "--json", *options, game="militaire").json


def refused(sk, sheet, *options):
    return imported(sk, sheet, *options, game="militaire", status=2)


def test_a_refusal_shows_the_columns_and_the_shapes(sk):
    text = refused(sk, DETAILED).text
    for words in ("2 Player North, South, North 3", "5 Final 510, 200, 150 1365"):
        assert words in text
    for option in ("--players NAME", "--long ROUND", "--season", "--running", "--blank zero"):
        assert option in text
    answer = refused(sk, DETAILED, "--json").json
    assert [column["sum"] for column in answer["columns"]] == [6, None, 910, 455, 1365]
    assert {"--long ROUND,NAME,SCORE", "--running"} <= {s["options"] for s in answer["shapes"]}


def test_cells_are_shown_safely_and_cut_to_fit(sk):
    sheet = f"A,B,{'李' * 90}\n5,10,\x1b[2J{'x' * 200}\n5,10,y\n5,10,z\n"
    table = refused(sk, sheet).err.split("\n\n")[1]
    assert "\x1b" not in table
    assert "\\x1b[2J" in table
    assert max(len(line) + line.count("李") for line in table.splitlines()) <= 80


def test_a_mistyped_score_keeps_its_plain_error(sk):
    text = refused(sk, "A,B,C\n60,5,5\n5O,5,10\n").text
    assert ('"5O" is not a score' in text, "--" in text) == (True, False)


@pytest.mark.parametrize(
    ("titles", "long"),
    [
        ("Hand Player Score Total", "Hand,Player,Score"),
        ("Round Name Total_score Hand_score", "Round,Name,Hand score"),
        ("Round _ Score", "Round,column 2,Score"),
        ("_ Round Score", "Round,column 1,Score"),
        ("Round Score _", "Round,column 3,Score"),
        ("Date Round _ Points Total", "Round,column 3,Points"),
        ("Date _ Result Points Hand", "Hand,column 2,Points"),
        ("Game Venue Hand Giver Taker Points", "Hand,Giver,Points"),
        ("Manche Joueur Result", "Manche,Joueur,Result"),
    ],
)
@pytest.mark.parametrize("by_player", [False, True])
def test_a_row_for_each_player_is_read_only_when_that_is_said(sk, titles, long, by_player):
    sheet = long_sheet(titles, by_player=by_player)
    for given in ([], ["--season"], ["--blank=zero"]):
        assert refused(sk, sheet, "--json", *given).codes == ["unclear-sheet"]
    assert [each["scores"] for each in read(sk, sheet, "--long", long)["rounds"]] == HANDS


PLAIN = long_sheet("Hand Player Score")


@pytest.mark.parametrize(
    ("sheet", "options"),
    [
        (PLAIN.partition("\n")[2], ["--long=column 1,column 2,column 3"]),
        (PLAIN.replace("2,North", "Hand,Player,Score\n2,North"), ["--long=Hand,Player,Score"]),
        (PLAIN + "3,Total,35\nTotal,,175\n", ["--long=Hand,Player,Score"]),
        (long_sheet("Round Player Total"), ["--long=Round,Player,Total", "--running"]),
    ],
)
def test_odd_long_sheets(sk, sheet, options):
    assert read(sk, sheet, *options)["totals"] == TOTALS


def test_the_rounds_of_several_games_are_not_joined(sk):
    sheet = long_sheet("Game Hand Player Score", 2)
    assert "holds several games" in refused(sk, sheet, "--long=Game,Hand,Player,Score").text
    answer = read(sk, sheet, "--season", "--long=Game,Hand,Player,Score")
    assert [each["code"] for each in answer["warnings"]] == ["rounds-as-games"]


def test_a_long_sheets_dates_may_have_any_title(sk):
    sheet = FINALS.replace("Date", "Played")
    added = imported(sk, sheet, "--json", "--season", "--long=Game,Player,Score").json["added"]
    assert [Path(file).name[:10] for file in added] == ["2026-01-08", "2026-01-15"]


@pytest.mark.parametrize("statistics", STATISTICS)
def test_a_side_table_is_passed_over_only_when_the_players_are_named(sk, statistics):
    sheet = side_by_side(RUNNING, statistics)
    for given in ([], ["--season"], ["--blank=zero"]):
        assert refused(sk, sheet, "--json", *given).codes == ["unclear-sheet"]
    for players in ("North,South", "column 2,column 3"):
        assert read(sk, sheet, "--players", players, "--running")["totals"] == TOTALS


@pytest.mark.parametrize("sheet", BLOCKS)
@pytest.mark.parametrize("given", [[], ["--season"]])
def test_blocks_under_dates_are_refused(sk, sheet, given):
    assert "Nothing was recorded" in refused(sk, sheet, *given).text


@pytest.mark.parametrize("titles", ["", "Score,Score\n"])
def test_players_with_no_title_of_their_own_are_named_by_number(sk, titles):
    sheet = f"{titles}40,15\n25,60\n"
    totals = read(sk, sheet, "--players=column 1,column 2")["totals"]
    assert totals == {"Column 1": 65, "Column 2": 75}
    assert "no column 9" in refused(sk, sheet, "--players=column 1,column 9").text


@pytest.mark.parametrize(
    ("sheet", "options", "words"),
    [
        ("A,B,C\n5,10,20\n15,5,30\n", ["--players=A,B"], '"C" was left out. {} 50.'),
        ("C,A,B\n20,5,10\n30,15,5\n", ["--players=A,B"], '"C" was left out. {} 50.'),
        ("A,B,\n5,10,20\n15,5,30\n", ["--players=A,B"], "Column 3 was left out. {} 50."),
        ("A,B,,C\n5,10,,20\n15,5,,30\n", ["--players=A,B"], '"C" was left out. {} 50.'),
        ("A,B,Total\n5,10,15\n15,5,20\n", [], '"Total" was left out. {} 35.'),
        (DETAILED, ["--long=Game,Player,Sets", "--season"], '"Final" was left out. {} 1365.'),
    ],
)
def test_figures_that_are_left_out_are_listed_with_their_sum(sk, sheet, options, words):
    assert words.format("Its figures add up to") in read(sk, sheet, *options)["remarks"]


def test_figures_that_never_fall_are_not_added_up_unasked(sk):
    text = refused(sk, RISING).text
    assert ("add --running" in text, "add --no-running" in text) == (True, True)
    assert read(sk, RISING, "--running")["totals"] == {"North": 150, "South": 140}
    assert read(sk, RISING, "--no-running")["totals"] == {"North": 385, "South": 310}


def test_what_settles_that_figures_are_not_running_totals(sk):
    assert read(sk, RISING + "Total,385,310\n")["totals"] == {"North": 385, "South": 310}
    assert read(sk, RISING.removesuffix("150,140\n"))["totals"] == {"North": 235, "South": 170}
    assert len(read(sk, RISING, "--season")["added"]) == 4


@pytest.mark.parametrize("empty", ["NA", "n/a", "N/A"])
def test_na_is_an_empty_cell(sk, empty):
    sheet = f"Na,B,C\n60,{empty},15\n5,10,30\n"
    assert refused(sk, sheet, "--json").codes == ["empty-cells"]
    assert read(sk, sheet, "--blank=zero")["totals"] == {"Na": 65, "B": 10, "C": 45}


@pytest.mark.parametrize(
    ("figures", "totals"), [("5,50", {"A": 55, "B": 85}), ("40,25", {"A": 50, "B": 35})]
)
def test_a_row_with_a_word_for_its_date_is_a_total_only_if_it_adds_up(sk, figures, totals):
    sheet = f"Date,A,B\n2026-01-02,10,20\n2026-01-03,30,5\ntbc,{figures}\n2026-01-09,10,10\n"
    assert read(sk, sheet)["totals"] == totals


def test_an_empty_file_is_not_said_to_have_titles(sk):
    assert "No row has two cells" in refused(sk, "", "--long=Hand,Player,Score").text
