import datetime
import tomllib

import pytest

from tests.examples import NORTH, ROUND, SOUTH


def test_a_round_of_mille(sk, mille):
    answer = sk(ROUND, "--json").json
    assert answer["totals"] == {"North": 400, "South": -35}
    assert (answer["game"], answer["target"]) == ("mille", 1200)
    assert (answer["winner"], answer["next_dealer"]) == (None, "South")
    assert (answer["skunk"], answer["settlement"]) == (False, None)
    (round_,) = answer["rounds"]
    assert (round_["number"], round_["dealer"], round_["out"]) == (1, "North", "North")
    assert round_["marks"] == {"North": ["natural"], "South": ["chapeau"]}


def test_the_ledger_is_written_in_the_documented_form(sk, mille):
    sk(ROUND, "--note", "first hand")
    document = tomllib.loads(mille.read_text("utf-8"))
    assert document.pop("date").date() == datetime.date.today()
    assert list(document.pop("identity")) == ["id", "version", "meaning", "ancestors"]
    assert document == {
        "format": 4,
        "game": "mille",
        "players": ["North", "South"],
        "first_dealer": "North",
        "rules": {"target": 1200},
        "rounds": [
            {
                "dealer": "North",
                "note": "first hand",
                "cards": {
                    "North": "K K K K, 7 7 7, QS Q Q, 5 5 5 5 5",
                    "South": "9 9 9, A A 2 / JD 3 3 4 6 8 8 10 K",
                },
                "scores": {"North": 400, "South": -35},
            }
        ],
    }


@pytest.mark.parametrize(
    "entries",
    [
        '"East: 456S, 999 / KD" "south: JJJ"',
        "East: 456S, 999 hand KD South: JJJ",
        "e:456S 999/KD s:JJJ n:",
    ],
)
def test_a_round_of_militaire(sk, militaire, entries):
    answer = sk(f"round {entries} --json").json
    assert answer["totals"] == {"North": 0, "East": 60, "South": 30}
    assert answer["places"] == {"East": 1, "South": 2, "North": 3}
    assert answer["next_dealer"] == "East"


def test_nothing_is_taken_silently(sk, militaire):
    first = sk("round East: 456S, 999 / KD South: JJJ")
    for words in (
        "East is out with a run and a set (7 cards)",
        "North laid nothing",
        str(militaire),
    ):
        assert words in first.text
    assert first.err == ""
    assert "same as the one before" in sk("round East: 999, 654S / KD South: JJJ").err
    assert sk("round East: 456H, 999 / KD South: JJJ").err == ""


@pytest.mark.parametrize(
    ("entries", "faults", "words"),
    [
        (
            "East: 456S, 999 / KD South: 5S 5H 5D",
            [("deck", "East South")],
            "(1 in East's melds and 1 in South's melds)",
        ),
        ("East: 456S, 999 / KD South: JQKD", [("deck", "East South")], "1 in East's hand"),
        (
            "East: 456S, 999 / KD South: JJJ, AAAA",
            [("several-out", "East South")],
            "East and South are each out",
        ),
        ("East: 456S", [("nobody-out", "")], "If the stock ran out, add --stalled."),
        (
            "East: 456S, 789S / KD",
            [("nobody-out", "")],
            "only if they were laid as 4♠ 5♠ 6♠ 7♠ 8♠ 9♠.",
        ),
        ("East: 456S, 999", [("too-few-cards", "East")], "East: That is 6 cards"),
        ("East: 4567S, 999 / KD", [("too-many-cards", "East")], "8 cards (7 laid, 1 in hand)"),
        ("East: 4567S, 999 South: JJJ / 2 2 3 3 8", [("too-many-cards", "South")], "add --misdeal"),
        ("East: 4567S, 999 --stalled", [("not-stalled", "East")], "not stalled"),
        ("East: 4444, 9999 --misdeal", [("too-many-laid", "East")], "last_discard"),
        ("East: 456S --misdeal", [("nobody-out", "")], "two sets, a run and a set, or one run"),
        ("East: 456S, 999 / 4S --misdeal", [("deck", "East")], "2 × 4♠"),
        ("East: 457S, 999 / KD", [("gap-in-run", "East")], "East: 4♠ 5♠ 7♠ is not a run"),
        (
            "North: 457S East: KKK, 999 South: JQKD, AA",
            [("gap-in-run", "North"), ("too-few-cards", "East"), ("short-meld", "South")],
            "Nothing was recorded.",
        ),
        ("East: 456S South: 345S", [("deck", "East South")] * 2 + [("nobody-out", "")], "2 × 5♠"),
        ("North=1 East=2", [("player-missing", "South")], "South=POINTS"),
    ],
)
def test_militaire_rounds_ruled_against(sk, militaire, entries, faults, words):
    answer = sk(f"round {entries} --json", status=1)
    problems = answer.json["problems"]
    assert answer.codes == [code for code, _ in faults]
    assert [(problem["code"], " ".join(problem["players"])) for problem in problems] == faults
    refused = sk(f"round {entries}", status=1)
    assert words in refused.text
    assert refused.out == ""


@pytest.mark.parametrize(
    ("north", "south", "codes", "words"),
    [
        (NORTH.replace("QS Q", "QS QS"), SOUTH.replace("JD", "QS"), ["deck"], "3 × Q♠"),
        (
            "KKKK, 777, QQQQQ, 555",
            SOUTH.replace("3 3", "Q Q"),
            ["deck"],
            "7 queens other than Q♠ (5 in North's melds and 2 in South's hand)",
        ),
        ("KKK, 777", "555 / QS", ["too-few-cards"] * 2, "--misdeal"),
        (NORTH[:-1], SOUTH, ["too-few-cards"], "North: That is 14 cards (14 laid, 0 in hand)"),
        (NORTH, SOUTH[:-2], ["too-few-cards"], "South: That is 14 cards (6 laid, 8 in hand)"),
        (NORTH, "", ["player-missing"], "South: No cards were given"),
        ("", SOUTH, ["player-missing"], "North: No cards were given"),
        (NORTH, "99999, AAAAA, 33333", ["several-out"], "emptying their hand"),
        (NORTH, SOUTH.replace(" /", ","), ["not-a-meld"], "a / before the hand"),
        (NORTH + " / 3", SOUTH, ["nobody-out"], "--stalled"),
    ],
)
def test_mille_rounds_ruled_against(sk, mille, north, south, codes, words):
    answer = sk("round --json", f"North: {north}", f"South: {south}", status=1)
    assert answer.codes == codes
    assert words in " ".join(problem["message"] for problem in answer.json["problems"])


def test_a_mille_player_cannot_be_left_out(sk, mille):
    assert "South" in sk("round --misdeal", f"North: {NORTH}", status=1).err


def test_a_misdeal_stands(sk, mille):
    sk("round North: KKK, 777 South: 555 / QS --misdeal")
    assert sk("standings --json").json["totals"] == {"North": 90, "South": -85}


def test_a_misdealt_contract_loses_every_unused_card(sk, militaire):
    assert sk("round East: 456S, 999 / KD 2C --misdeal --json").json["totals"]["East"] == 55


def test_stalled_rounds(sk, militaire):
    sk("round East: 456S --stalled")
    sk("round --stalled")
    answer = sk("standings --json").json
    assert answer["totals"] == {"North": 0, "East": 15, "South": 0}
    assert [(round_["out"], round_["checked"]) for round_ in answer["rounds"]] == [(None, True)] * 2


def test_an_adjustment_changes_the_score_and_no_mark(sk, mille):
    assert sk(ROUND, "--adjust", "South=-10", "--json").json["totals"]["South"] == -45
    answer = sk(ROUND, "--adjust", "s=100", "--adjust", "n=-500", "--json").json["rounds"][1]
    assert answer["scores"] == {"North": -100, "South": 65}
    assert answer["marks"] == {"North": ["natural"], "South": ["chapeau"]}
    sk("round North=10 South=20 --adjust South=-5")
    assert sk("show --json").json["scores"] == {"North": 10, "South": 15}
    past_the_limit = "round North=-1000000 South=0 --adjust North=-1 --json"
    assert sk(past_the_limit, status=2).codes == ["bad-points"]
    sk("round North=-999999 South=0 --adjust North=-1")


def test_an_unchecked_round_says_so(sk, mille):
    round_ = sk("round North=10 South=-20 --json").json["rounds"][0]
    assert (round_["out"], round_["marks"]) == (None, {"North": [], "South": []})
    assert "unchecked" in sk("show 1").out
    assert "unchecked" in sk("standings").out


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (
            "round West: 456S, 999 / KD",
            '"West" is not a player here. Did you mean East? The players are North',
        ),
        ("round East: 456S, 99X", 'East: "99X" is not a card.'),
        ("round East: 60 South: 30", "If those are points, add NAME=POINTS."),
        ("round East 60 South -30", "NAME=-35"),
        ("round 456S", "NAME: MELDS / HAND"),
        ("round", "No cards were given"),
        ("round East: 4567S, 999 --dealer Nobody", "Nobody"),
        ("round East: 4567S, 999 --adjust East=lots", '"lots" is not a score'),
        ("round East: 4567S, 999 --note " + "x" * 2001, "2,000"),
        ("round East: 4567S, 999 --note \udcff", "not text"),
        ("round North=1000001 East=0 South=0", "1,000,000"),
        ("round East: " + "K" * 100_000, "2,000"),
        ("show 1", "No round has been recorded yet"),
        ("round --stald", "--stalled"),
    ],
)
def test_rounds_not_understood(sk, militaire, command, words):
    refused = sk(command, status=2)
    assert words in refused.text
    assert len(refused.text) < 400


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("mille North north", "twice"),
        ("mille Zoë ZOE\u0308", "twice"),
        ("mille North", "Mille is for 2 players, not 1."),
        ("mille", "not 0"),
        ("militaire A B C D E F G H", "2 to 7 players, not 8"),
        ("mille North ' '", "is empty"),
        ("mille North a:b", "colon"),
        ("mille North " + "x" * 41, "longer than 40"),
        ("mille North 'a\x1b[2Jb'", "control character"),
        ("milel North South", "Did you mean mille?"),
        ("mille North South --dealer West", "not a player"),
        ("mille North South --date tomorrow", "is not a date"),
        ("mille North South --rule taget=2000", "Did you mean target?"),
        ("mille North South --file no/such/folder.toml", "cannot be written"),
    ],
)
def test_a_game_that_cannot_start(sk, arguments, words):
    assert words in sk(f"new {arguments}", status=2).text


def test_new_never_overwrites(sk, mille):
    assert "never overwrites" in sk("new mille East West", status=2).text
