"""Players who come, go and change places."""

import pytest

from tests.examples import totals, without_identity

FIRST = "round North=10 East=20 South=30"
CONTRACT = "456S, 999 / KD"  # 15 + 15 + 10 + 30 - 10 = 60


def dealers(answer):
    return [*(round_["dealer"] for round_ in answer["rounds"]), answer["next_dealer"]]


def test_a_latecomer_sits_last_and_was_away_before(sk, militaire):
    sk(FIRST)
    sk("join West")
    answer = sk("round --json", f"West: {CONTRACT}", "South: JJJ").json
    assert answer["totals"] == {"North": 10, "East": 20, "South": 60, "West": 60}
    assert answer["seated"] == answer["players"] == ["North", "East", "South", "West"]
    assert [round_["away"] for round_ in answer["rounds"]] == [["West"], []]
    assert answer["rounds"][0]["scores"]["West"] == 0
    assert dealers(answer) == ["North", "East", "South"]


def test_a_chosen_seat_and_a_head_start(sk, militaire):
    sk(FIRST)
    answer = sk("join West --after n --points 10 --json").json
    assert answer["seated"] == ["North", "West", "East", "South"]
    assert (answer["totals"]["West"], answer["next_dealer"]) == (10, "West")


def test_join_takes_a_whole_name(sk, militaire):
    assert sk("join Nor --json").json["seated"][-1] == "Nor"
    assert sk("join NORTH --json", status=2).codes == ["repeated-name"]


def test_the_deal_skips_someone_who_left_and_they_come_back_to_their_seat(sk, militaire):
    sk(FIRST)
    sk("leave East")
    answer = sk("round North=5 South=5 --json").json
    assert (answer["totals"], answer["seated"]) == (
        {"North": 15, "East": 20, "South": 35},
        ["North", "South"],
    )
    assert dealers(answer) == ["North", "South", "North"]
    answer = sk("join east --json").json
    assert (answer["totals"]["East"], answer["seated"]) == (20, ["North", "East", "South"])


def test_the_deal_goes_on_from_the_chair_of_a_dealer_who_left(sk, militaire):
    sk(FIRST)
    sk(FIRST)
    assert dealers(sk("leave East --json").json) == ["North", "East", "South"]


def test_someone_who_left_can_still_win(sk, militaire):
    sk(FIRST)
    sk("leave South")
    assert sk("end --json").json["winner"] == "South"


@pytest.mark.parametrize("entry", [f'"East: {CONTRACT}"', "North=5 East=5 South=5"])
def test_no_entry_for_someone_who_is_away(sk, militaire, entry):
    sk("leave East")
    assert "scorekeep join East" in sk(f"round {entry}", status=1).text


@pytest.mark.parametrize(
    ("game", "change"),
    [
        ("militaire North South", "leave South"),
        ("mille North South", "join West"),
        ("militaire A B C D E F G", "join H"),
    ],
)
def test_the_limits_count_those_seated(sk, game, change):
    sk(f"new {game}")
    assert sk(change, "--json", status=2).codes == ["player-count"]


def test_an_eighth_player_can_take_an_empty_seat(sk):
    sk("new militaire A B C D E F G")
    sk("leave A")
    assert len(sk("join H --json").json["players"]) == 8


def test_new_seats_change_no_earlier_dealer(sk, militaire):
    sk(FIRST)
    sk(FIRST)
    assert dealers(sk("seats North South East --json").json) == ["North", "East", "North"]
    sk("seats North South", status=2)


def test_a_round_away_is_blank_and_in_no_average(sk):
    sk("new militaire North South")
    sk("round North=10 South=20")
    sk("join West --points 15")
    sk("round North=0 South=0 West=60")
    players = sk("stats --json").json["players"]
    assert [
        (each["rounds"], each["average_round"]) for each in map(players.get, ("North", "West"))
    ] == [(2, 5), (1, 60)]
    assert (
        "Head start 15 1 unchecked 10 20 2 unchecked 0 0 60 Total 10 20 75"
        in sk("standings --chart").text
    )
    assert sk("export --format csv").out.splitlines()[1:4] == [
        "Head start,,,15,",
        "1,10,20,,",
        "2,0,0,60,",
    ]
    assert "| 10 | 20 | | |" in sk("export --format md").text
    assert sk("export --format html").out.count("<h3") == 2 + 3


LAYOUTS = {
    "tables": "\n[rules]\ntarget = 400 # short\n"
    "[[rounds]]  # long\nscores = { North = 10, South = 20 }\n",
    "inline": "rules = {target = 400} # short\n"
    "rounds = [{scores = {North = 10, South = 20}}] # long",
    "dotted": "Format = 1\nrules.target = 400 # short\n"
    "[[Rounds]] # long\nscores.North = 10\nscores.South = 20",
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["LF", "CRLF"])
def test_a_typed_ledger_moves_to_format_4_with_its_comments(sk, ledger, layout, newline):
    head = '# At the lake\ngame = "militaire"\nplayers = ["North", "South"]\n'
    ledger.write_text(head + LAYOUTS[layout], newline=newline)
    typed = ledger.read_text("utf-8")
    changes = [
        "join West --points 5",
        f'round "West: {CONTRACT}" South=30',
        "set target=300 packs=2",
        "rename West Zoë",
        "remove 1",
        "end",
    ]
    for change in changes:
        sk(change)
    assert totals(sk) == [0, 30, 65]
    text = ledger.read_text("utf-8")
    assert text.startswith("# At the lake\n")
    assert all(kept in text for kept in ("ormat = 4", "# short", "# long"))
    for _ in changes:
        sk("undo")
    is_stated = "Format = 1" in typed
    old, new = ("Format = 1", "Format = 4") if is_stated else ("game =", "format = 4\ngame =")
    assert without_identity(ledger).splitlines() == typed.replace(old, new).splitlines()
    assert ledger.read_bytes().decode() == ledger.read_text("utf-8").replace("\n", newline)


@pytest.mark.parametrize(
    ("seats", "words"),
    [
        ('from_round = 3\nplayers = ["North", "South"]', "from_round from 1 to 1"),
        ('from_round = 1\nplayers = ["North"]', "2 to 7 players"),
        ('from_round = 1\nplayers = ["North", "West"]\nhead_start.North = 5', "no newcomer"),
    ],
)
def test_a_mistyped_seating_is_refused(sk, ledger, seats, words):
    ledger.write_text(
        f'format = 2\ngame = "militaire"\nplayers = ["North", "South"]\n[[seats]]\n{seats}'
    )
    assert words in sk("standings", status=2).text


def test_an_evening_in_play(sk, militaire):
    answers = [
        *("", CONTRACT, "=30", "join West after North points 50", "leave East"),
        *("", "aaa", "seats South West North", CONTRACT, "swap North South"),
        *("seats South, West, North", "set target = 300", "end", "n", "end", "y"),
    ]
    text = sk("play", stdin="\n".join(answers)).text
    assert "Back to round 2." in text
    answer = sk("standings --json").json
    assert answer["totals"] == {"North": 60, "East": 60, "South": 30, "West": 53}
    assert (answer["seated"], answer["target"]) == (["South", "West", "North"], 300)
    assert (answer["ended"], answer["winner"]) == (True, None)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("join East", "East is at the table already."),
        ("join West --points 20", "West comes back with their total of 30."),
        ("join Zoë --points 500", "A head start of 500 would reach the target of 500."),
        ("join Zoë --after West", "West: This player is not at the table."),
        ("leave West", "West: This player is not at the table."),
        ("seats North East West", "West: This player is not at the table."),
        ("seats North East", "The players at the table are North, East and South."),
    ],
)
def test_a_change_of_seats_that_cannot_be(sk, militaire, change, words):
    sk("join West --points 30")
    sk("round North=15 East=0 South=0 West=0")
    sk("leave West")
    assert words in sk(change, status=1 if "not at the table" in words else 2).text
