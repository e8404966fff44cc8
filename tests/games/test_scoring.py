import pytest

from scorekeep import Refusal, score_round
from tests.examples import NORTH, SOUTH


@pytest.mark.parametrize(
    ("question", "score"),
    [
        ("militaire '444, KKK / 9D'", 15 + 30 + 30 + 30 - 5),
        ("militaire '4444, KKK'", 20 + 30 + 40 + 30),
        ("militaire '456S, 999 / KD'", 15 + 15 + 10 + 30 - 10),
        ("militaire '4567S, 999'", 20 + 15 + 20 + 30),
        ("militaire '456789S / JOKER'", 30 + 50),
        ("militaire '456789S / AH'", 30 + 50 - 1),
        ("militaire A234567H", 31 + 100),
        ("militaire '89TJQKS JK'", 50 + 100),
        ("militaire '45678S / KD 2C'", 25),
        ("militaire '456S, 789H / KD'", 30),
        ("militaire '/ KD QD'", 0),
        ("militaire '444, KKK'", 105),
        ("militaire '4444, 9999' --rule last_discard=optional", 120),
        ("militaire '45678S, 999' --rule last_discard=optional", 25 + 15 + 0 + 30),
        ("militaire '45678S, 999' --rule last_discard=optional --rule bonus.run5=35", 105),
        ("militaire '456789S / JOKER' --rule value.joker=15", 65),
        ("militaire KKKK --rule value.KH=25", 55),
        ("militaire KKK --rule value.KH=25", 30),
        ("mille '55555555 / 3'", 75),
        ("mille '22222222, KKK'", (320 + 30) * 2),
        ("mille 77777777", 160),
        ("mille 77777777 --rule value.7=7", 224),
        ("mille 'QQQQQQQQ, 332'", 520 + 30),
        ("mille 'JJJJJJJJ / 3'", 320 - 5),
        ("mille 'KKKK, KKKK / A'", 160 - 15),
        ("mille 555555552", 60),
        ("mille QQQQQQQQ2", 280),
        ("mille '333 / QS'", -85),
        ("mille '/ 2 A JD 10 9'", -100),
        ("mille 'KKK, 222'", 180),
        ("mille KKK222", 90),
        ("mille 'QS QH Q / 3' --rule value.Q=1", 97),
        ("mille 'QS QH Q / 3' --rule value.QS=50", 65),
    ],
)
def test_scores(sk, question, score):
    answer = sk(f"score {question} --json").json
    assert (answer["legal"], answer["score"]) == (True, score)
    assert sum(line["points"] for line in answer["working"]) == score


@pytest.mark.parametrize(
    ("question", "status", "code"),
    [
        ("militaire '444, KKK / 9D 8D'", 1, "too-many-cards"),
        ("militaire '456S / 5S'", 1, "deck"),
        ("mille '778 / 3'", 1, "not-a-meld"),
        ("mille 'KKK 222'", 2, "two-readings"),
        ("mille /", 2, "no-cards"),
    ],
)
def test_refused_scores(sk, question, status, code):
    answer = sk(f"score {question} --json", status=status)
    assert (answer.json["legal"], answer.json["score"], answer.codes) == (False, None, [code])


def working(game, cards, name, **options):
    score = score_round(game, cards, **options).working[name]
    return score.outcome, [(line.reason, line.points) for line in score.lines]


def test_the_working_of_mille():
    cards = {"North": "55555555, KKK, 3333", "South": SOUTH}
    assert working("mille", cards, "North") == (
        "is out with no wild 2s",
        [("", 40), ("", 30), ("", 20), ("perfect set of 5s, ×2", 40), ("natural finish, ×2", 130)],
    )
    assert working("mille", cards, "South") == (
        "is not out",
        [("", 15), ("", 50), ("in hand", -100)],
    )
    wild = {"North": NORTH.replace("777", "772"), "South": "/ 333344446666888"}
    assert working("mille", wild, "North")[0] == "is out with a wild 2"
    assert working("mille", wild, "South") == ("laid nothing", [("in hand", -75)])


def test_the_working_of_militaire():
    cards = {"North": "456S, 999 / KD", "East": "JJJ / 2 3", "South": ""}
    assert working("militaire", cards, "North") == (
        "is out with a run and a set",
        [
            ("", 15),
            ("", 15),
            ("bonus for a run of 3", 10),
            ("bonus for a set of 3", 30),
            ("unused", -10),
        ],
    )
    assert working("militaire", cards, "East") == (
        "has no contract",
        [("", 30), ("in hand, at no cost", 0)],
    )
    assert working("militaire", cards, "South") == ("laid nothing", [])


@pytest.mark.parametrize(
    ("north", "south", "stalled", "marks"),
    [
        (NORTH, SOUTH, False, (["natural"], ["chapeau"])),
        ("55555555, 77777777", "999, AAA / 3 3 3 4 4 4 6 6 K", False, (["natural"] * 3, [])),
        (
            "55555555, 7777772",
            "KKKKKKKK / QS QS 3 4 6 8 9",
            False,
            (["natural"], ["natural", "chapeau"]),
        ),
        (
            "555555, 77777772, 333",
            "AAAA / 3 4 4 4 6 6 6 8 8 8 K",
            False,
            ([], []),
        ),  # South scores 0
        ("555555, 77777772, 333", "AAAA / 3 4 4 4 6 6 6 8 8 K K", False, ([], ["chapeau"])),
        ("55555555 / 3 4 6 7 8 9 QS", SOUTH, True, (["natural"], [])),
    ],
)
def test_marks(north, south, stalled, marks):
    scored = score_round("mille", {"North": north, "South": south}, stalled=stalled)
    assert tuple(map(list, scored.marks.values())) == marks


@pytest.mark.parametrize("command", ["check mille", "score mille", "best mille"])
def test_a_plain_queen_or_jack_is_pointed_out(sk, command):
    text = sk(f"{command} 'QS QQ, JJJ'").text
    assert "2 plain queens not counted as Q♠ (type QS for that)." in text
    assert "3 plain jacks not counted as J♦ (type JD for that)." in text
    assert "plain" not in sk(f"{command} 'QS QS Q'").text
    assert "plain" not in sk(f"{command} 'QS QH QD, KKK'").text


def test_the_api_raises_every_fault_at_once():
    with pytest.raises(Refusal) as caught:
        score_round(
            "militaire", {"North": "457S", "East": "99X"}, players=["North", "East", "West"]
        )
    assert [(p.code, p.players) for p in caught.value.problems] == [
        ("gap-in-run", ("North",)),
        ("unknown-card", ("East",)),
    ]
    assert caught.value.status == 2


@pytest.mark.parametrize(
    ("question", "contract", "hand_line"),
    [
        ("militaire '456S, 999 / KD'", "run and set", ("unused", "KD", -10)),
        ("militaire '456S / KD 2'", None, ("in hand, at no cost", "KD 2", 0)),
        ("mille '333 / QS 4'", None, ("in hand", "QS 4", -105)),
    ],
)
def test_the_working_repeats_the_hand(sk, question, contract, hand_line):
    answer = sk(f"score {question} --json").json
    last = answer["working"][-1]
    assert (answer["contract"], (last["reason"], last["cards"], last["points"])) == (
        contract,
        hand_line,
    )


def test_a_plain_card_is_none_of_the_named_cards_of_its_rank(sk):
    text = sk("score mille QQQ --rule value.QH=30").text
    assert "not counted as Q♠ or Q♥ (type QS or QH for that)" in text


@pytest.mark.parametrize("first", ["", "7x7"])
def test_a_missing_or_unread_entry_does_not_hide_the_next_ones_faults(first):
    with pytest.raises(Refusal) as caught:
        score_round("mille", {"North": first, "South": SOUTH.replace("999", "998")})
    assert [problem.players for problem in caught.value.problems] == [("North",), ("South",)]


def test_a_plain_queen_in_hand_is_pointed_out_once_it_is_recorded(sk, mille):
    assert sk("score mille 'KKK / Q 3' --json").json["notes"] == []
    recorded = sk("round 'North: KKKK 777 999 55555' 'South: 444 / Q 3 3 6 6 8 8 T T A A A'")
    assert "1 plain queen not counted as Q♠" in recorded.text
