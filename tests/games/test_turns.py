import pytest

QUEENS = "mille --hand 'Q Q 4 9' --pile '3 5 K Q'"
RUN = "militaire --hand '7S 2D 9C KH' --table 456S"
NINES = "militaire --hand '9S 9H 9C KH' --table 456S"


@pytest.mark.parametrize(
    ("turn", "hand", "table", "pile", "round_over"),
    [
        (f"{QUEENS} take 'meld Q Q Q' 'discard 3'", "4 5 9 K", "Q Q Q", "3", False),
        (f"{QUEENS} take Q meld QQQ discard 3", "4 5 9 K", "Q Q Q", "3", False),
        (f"{QUEENS} 'draw 2; meld QQ2; discard 9'", "4", "Q Q 2", "3 5 K Q 9", False),
        ("mille --hand '2 2 9' --pile '3 2' take 'meld 222' 'discard 9'", "3", "2 2 2", "9", False),
        ("mille --first --hand '8 8 9' --pile 2 take 'discard 9'", "2 8 8", "", "9", False),
        (
            "mille --first --hand '8 8 9' --pile 2 take 'meld 882' 'discard 9'",
            "",
            "8 8 2",
            "9",
            True,
        ),
        (
            "mille --hand '7 4' --table 777 'draw 9' 'add 7 to 777' 'discard 4'",
            "9",
            "7 7 7 7",
            "4",
            False,
        ),
        (
            "mille --hand 2 --table '333, 772, KKK' 'draw 7' 'add 2 7 to 772'",
            "",
            "3 3 3, 7 7 2 2 7, K K K",
            "",
            True,
        ),
        (
            "mille --hand 2 --table 222 'draw 4' 'add 2 to 222' 'discard 4'",
            "",
            "2 2 2 2",
            "4",
            True,
        ),
        ("mille --hand '7S 7H 7D' 'draw 9' 'meld 7 7 7S' 'discard 9'", "", "7H 7D 7S", "9", True),
        (
            "militaire --table '456S, 789TH' 'draw 2' 'discard 2'",
            "",
            "4S 5S 6S, 7H 8H 9H 10H",
            "2",
            False,
        ),
        (
            "mille --hand '7S 7H 7D' --pile 7C take 'meld 7 7 7C' 'discard 7S'",
            "",
            "7C 7H 7D",
            "7S",
            True,
        ),
        ("mille --hand '7 7' 'draw 7' 'meld 7S 7H 7'", "", "7S 7H 7", "", True),
        (
            f"{RUN} --pile 'AH 5D 3C' take 'discard KH'",
            "2D 3C 7S 9C",
            "4S 5S 6S",
            "AH 5D KH",
            False,
        ),
        ("mille --hand '7S 7H' --pile 7 take 'meld 7S 7H 7D'", "", "7D 7S 7H", "", True),
        (
            "mille --hand K --table KKK --opponent KKK 'draw K' 'add KK to KKK'",
            "",
            "K K K K K",
            "",
            True,
        ),
        (
            "mille --hand 2 --table '222, KK2' 'draw 2' 'add 2 to K' 'add 2 to 2'",
            "",
            "2 2 2 2, K K 2 2",
            "",
            True,
        ),
        (
            "mille --hand QQQ --table QQQQQ 'draw 4' 'meld QQQ' 'discard 4'",
            "",
            "Q Q Q Q Q, Q Q Q",
            "4",
            True,
        ),
        ("mille --hand '7 7' 'draw 7' 'meld 777'", "", "7 7 7", "", True),
        ("mille --hand '7 7 4 4' --pile '2 7' take 'meld 777, 442'", "", "7 7 7, 4 4 2", "", True),
        ("mille --hand '7 7' --pile '7 7' take 'meld 7777'", "", "7 7 7 7", "", True),
        (
            "mille --hand '7 7' --table 777 --pile 7 take 'add 777 to 777'",
            "",
            "7 7 7 7 7 7",
            "",
            True,
        ),
        (
            "mille --hand '7 7 2' --pile 7 --table KKK take 'meld 777' 'add 2 to KKK'",
            "",
            "K K K 2, 7 7 7",
            "",
            True,
        ),
        ("mille --hand '7S 7H 7D' 'draw 7C' 'meld 777' 'discard 7S'", "", "7H 7D 7C", "7S", True),
        ("mille --hand 'QS Q' --pile QH take 'meld QS Q Q'", "", "QH QS Q", "", True),
        (f"{RUN} --pile 'AH 3C' take 'discard KH'", "2D 3C 7S 9C", "4S 5S 6S", "AH KH", False),
        (f"{RUN} --pile 'AH 3' 'take 3C' 'discard KH'", "2D 3C 7S 9C", "4S 5S 6S", "AH KH", False),
        (
            f"{RUN} --pile 'AH 3C' --rule draw=any 'take AH' 'discard KH'",
            "AH 2D 7S 9C",
            "4S 5S 6S",
            "3C KH",
            False,
        ),
        (f"{NINES} 'draw 2D' 'meld 999' 'discard KH'", "2D", "4S 5S 6S, 9S 9H 9C", "KH", True),
        (
            "militaire --hand '456S 789H 2C' 'draw TH' 'meld 456S, 789TH' 'discard 2'",
            "",
            "4S 5S 6S, 7H 8H 9H 10H",
            "2C",
            False,
        ),
        (
            "militaire --hand 4444999 --rule last_discard=optional 'draw 9' 'meld 4444, 9999'",
            "",
            "4 4 4 4, 9 9 9 9",
            "",
            True,
        ),
    ],
)
def test_a_finished_turn(sk, turn, hand, table, pile, round_over):
    answer = sk(f"turn {turn} --json").json
    assert (answer["legal"], answer["finished"], answer["to_do"]) == (True, True, None)
    assert [answer[key] for key in ("hand", "table", "pile", "round_over")] == [
        hand,
        table,
        pile,
        round_over,
    ]
    assert ("the round is over" in sk(f"turn {turn}").text) == round_over


@pytest.mark.parametrize(
    ("turn", "to_do"),
    [
        (f"{QUEENS} take", "meld the Q with your two queens, then discard"),
        (f"{QUEENS} take the pile 'meld QQQ'", "lay any melds, then discard one card"),
        (
            "mille --hand '2 2 9' --pile '3 2' take 'meld 222'",
            "lay any melds, then discard one card",
        ),
        (
            f"{NINES} 'draw 2D' 'meld 999'",
            "discard one card, and the contract (run and set) ends the round",
        ),
        (f"{NINES} 'draw 2D'", "lay any melds, then discard one card"),
    ],
)
def test_an_unfinished_turn_says_what_is_left(sk, turn, to_do):
    assert f"Legal so far. Now {to_do}." in sk(f"turn {turn}").text
    assert sk(f"turn {turn} --json").json["round_over"] is False


@pytest.mark.parametrize(
    ("turn", "code"),
    [
        ("mille --hand '7 2 4 9' --pile '3 7' take", "no-pair"),
        ("mille --hand '7 4 9' --pile '7 3 7' --table 777 take", "no-pair"),
        ("mille --hand '8 8 9' --pile '3 2' take", "no-pair"),
        ("mille --hand '8 8 9' --pile 2 take", "no-pair"),
        ("mille --first --hand '8 8 9' --pile 9 take", "no-pair"),
        ("mille --hand '7S 7H' --pile '7D 7C' take 'meld 7C 7D 7S'", "no-pair"),
        ("mille --hand '7 7' --table 777 --pile 7 take 'add 7 to 777'", "no-pair"),
        ("mille --hand 'Q Q 4 9' --pile '3 Q' take 'discard 3'", "top-card-not-melded"),
        ("mille --hand 'Q Q 4 9' --pile '3 Q' take 'discard Q'", "top-card-not-melded"),
        ("mille --hand 'Q Q 444' --pile Q take 'meld 444'", "top-card-not-melded"),
        ("mille --hand 'Q Q Q 4' --pile QS take 'meld QQQ'", "top-card-not-melded"),
        ("mille --hand '7 7 2 9' --pile '3 7' take 'meld 7 7 2'", "wild-with-top-card"),
        ("mille --hand '7 7 2 9' --pile '3 7' take 'meld 7 7 7 2'", "wild-with-top-card"),
        (
            "mille --hand '7 7 2 9' --pile '3 7' take 'meld 777' 'add 2 to 777'",
            "wild-with-top-card",
        ),
        ("mille --hand '777 22 9' --pile 7 take 'meld 777' 'meld 722'", "wild-with-top-card"),
        ("mille --hand '2 2 8 8' --pile 2 take 'meld 882'", "wild-with-top-card"),
        ("mille --hand '2 2 8' --pile 2 --table KKK take 'add 222 to KKK'", "wild-with-top-card"),
        ("mille --hand 'KH KD KC' --pile KS take 'meld KKK' 'discard KS'", "not-in-hand"),
        ("mille --hand 'KH KD' --pile 'KC KS' take 'meld KKK' 'discard KD'", "not-in-hand"),
        ("mille --hand K --table KKK --opponent KK2 'draw 4' 'add K to KK2'", "opponents-set"),
        ("mille --hand K --opponent KK2 'draw 4' 'add K to KKKK'", "opponents-set"),
        (f"{QUEENS} 'take K'", "not-top-card"),
        ("mille --hand '7 4' --opponent 777 'draw 9' 'add 7 to 777'", "opponents-set"),
        ("mille --hand '7 4' --table 888 'draw 9' 'add 7 to 777'", "no-such-set"),
        ("mille --hand '7 4' --table 777 'draw 9' 'add 7 to 789'", "no-such-set"),
        ("mille --hand '7 4' --table 222 'draw 9' 'add 7 to 222'", "wrong-rank"),
        ("mille --hand '7 4' --table 888 'draw 9' 'add 7 to 888'", "wrong-rank"),
        ("mille --hand '7 4' --table 888 'draw 9' 'add 8 to 888'", "not-in-hand"),
        ("mille --hand '7 7 4' 'draw 9' 'meld 777'", "not-in-hand"),
        ("mille --hand 'Q 4' 'draw 9' 'discard QS'", "not-in-hand"),
        ("mille --hand '7H 4' 'draw 9' 'discard 7S'", "not-in-hand"),
        ("mille --hand '7 8' 'draw 9' 'meld 789'", "not-a-meld"),
        ("mille --hand '7 7' 'draw 7' 'meld 777' 'discard 7'", "round-over"),
        ("mille --table 777 'draw 7'", "round-over"),
        ("mille --hand '7 7' take", "empty-pile"),
        (f"{QUEENS} 'draw 3' take", "second-draw"),
        (f"{QUEENS} 'draw 3' 'draw 4'", "second-draw"),
        (f"{QUEENS} 'discard 4'", "draw-first"),
        (f"{QUEENS} 'draw Q' 'discard 4' 'meld QQQ'", "turn-over"),
        (f"{QUEENS} 'draw Q' 'discard 4' 'discard 9'", "turn-over"),
        ("mille --first --hand '8 8' --pile '3 2' take", "not-first-turn"),
        ("mille --first --hand '8 8' --pile 2 --table 333 take", "not-first-turn"),
        ("mille --first --hand '8 8' --pile 2 --opponent 333 take", "not-first-turn"),
        ("mille --hand 'QS QS' --pile QS take", "deck"),
        ("mille --hand 'KKKK' --opponent KKKK 'draw K'", "deck"),
        ("mille --hand 4 --table 778 'draw 4'", "not-a-meld"),
        ("mille --hand 4 --opponent 77 'draw 4'", "short-meld"),
        (f"{RUN} 'draw 3H' 'add 7S to 456S'", "no-adding"),
        (f"{RUN} --pile 'AH 3C' take 'discard AH'", "not-in-hand"),
        (f"{RUN} --pile 'AH 3C' 'take AH'", "not-top-card"),
        (f"{RUN} --pile 'AH 3C' --rule draw=any 'take AD'", "not-in-pile"),
        (f"{RUN} 'draw 4S'", "deck"),
        (f"{NINES} 'meld 9S 9H 9C'", "draw-first"),
        ("militaire --hand 4444999 'draw 9' 'meld 4444, 9999'", "too-many-laid"),
        ("militaire --hand 99 'draw 9' 'meld 999'", "no-discard"),
        ("militaire --hand 99 --table 444 'draw 9' 'meld 999'", "no-discard"),
        ("militaire --hand 99 --rule last_discard=optional 'draw 9' 'meld 999'", "no-discard"),
        ("militaire --hand K --table '444, 999' 'draw 2'", "round-over"),
        ("militaire --hand K --table '2345S, 2345H' 'draw 2'", "too-many-laid"),
    ],
)
def test_an_illegal_turn(sk, turn, code):
    answer = sk(f"turn {turn} --json", status=1)
    assert (answer.json["legal"], answer.codes) == (False, [code])


@pytest.mark.parametrize(
    ("turn", "words"),
    [
        (
            "mille --hand '7 2' --pile 7 take",
            "Move 1 (take): The pile needs two natural 7s in your hand, and you hold 1. Wild",
        ),
        ("mille --hand 7 --table 778 'draw 7'", "On the table: 7 7 8 is not a set"),
        (
            "mille --hand 7 --table KKKKK --opponent KKKK 'draw 7'",
            "5 in the melds and 4 in the opponent's melds",
        ),
        (
            "mille --hand '7 7' 'draw 7' 'meld 777' 'discard 7'",
            "Leave out the moves after its end.",
        ),
        ("militaire --hand K --table '444, 999' 'draw 2'", "The round is over."),
        ("mille --pile 7 take", "If you hold cards, add --hand CARDS."),
        ("mille --hand '8 8' --pile 2 take", "you hold none. A 2 is not taken as a wild card"),
        (
            "mille --hand 'QS 4' 'draw 9' 'discard Q'",
            "Move 2 (discard Q): You are short of Q: your hand is Q♠ 4 9.",
        ),
        ("mille --hand 'QS 4' 'draw 9' 'discard Q'", "Q♠ is typed QS."),
        (
            "mille --hand 7 --table 888 'draw 9' 'add 7 to 888'",
            "7 cannot join 8 8 8. Only 8s and 2s are added",
        ),
        ("mille --hand 7 --table 222 'draw 9' 'add 7 to 222'", "Only 2s are added"),
        ("mille --hand 'QS QS' --pile QS take", "(2 in the hand and 1 in the pile)"),
    ],
)
def test_a_refused_move_is_explained(sk, turn, words):
    assert words in sk(f"turn {turn}", status=1).text


@pytest.mark.parametrize(
    "move", ["pick up", "draw", "draw 3 4", "meld", "add 7", "discard", "discrad 4", "draw X"]
)
@pytest.mark.parametrize("before", ["", "'draw 3'"])
def test_an_unreadable_move_is_named_with_the_forms(sk, before, move):
    text = sk(f"turn {QUEENS} {before}", move, status=2).text
    assert f'"{move}"' in text
    assert "add CARDS to MELD" in text


@pytest.mark.parametrize(
    ("cuts", "dealer", "first", "again"),
    [
        ("militaire North:9H East:AS South:4D", "East", "South", []),
        ("militaire North:KH East:QS South:2D", "South", "North", []),
        ("militaire North:9H East:9S South:4D", "South", "North", []),
        ("mille North:4H South:4D", None, None, ["North", "South"]),
        ("mille North:4H,9S South:4H,3D", "South", "North", []),
        ("mille North:4H,9S South:4D", None, None, ["South"]),
        ("mille North:4H,9S South:4D,9H", None, None, ["North", "South"]),
        ("militaire North:4H,KS East:4D,QS South:5C", "East", "South", []),
        ("militaire North:JK East:AS South:4D", None, None, ["North"]),
        ("militaire North:JOKER,2C East:3S South:4D", "North", "East", []),
        ("militaire 'Big North: 2C' South: 4D", "Big North", "South", []),
        ("militaire North:JK,4S South:4S", None, None, ["North", "South"]),
        ("militaire North:JK,4S,9H South:4S,JK,2H", "South", "North", []),
        ("mille 'North:9H South:4D'", "South", "North", []),
    ],
)
def test_the_cut(sk, cuts, dealer, first, again):
    assert sk(f"cut {cuts} --json").json == {"dealer": dealer, "first": first, "again": again}


@pytest.mark.parametrize(
    ("cuts", "status", "code"),
    [
        ("militaire North:4H South:4H", 1, "deck"),
        ("militaire North:JK South:JK", 1, "deck"),
        ("militaire North:4H,9S South:4D,9S", 1, "deck"),
        ("mille North:4H,JOKER South:4D", 1, "deck"),
        ("militaire North:4H,JK,5S South:4D,JK,6S", 1, "deck"),
        ("militaire North:4H,JK South:9D", 1, "needless-cut"),
        ("mille North:4H,9S South:5D", 1, "needless-cut"),
        ("mille North:4H", 2, "player-count"),
        ("mille North:4H north:5H", 2, "repeated-name"),
        ("mille North:4H South:", 2, "no-cards"),
        ("mille North:4H 5H", 2, "bad-entry"),
    ],
)
def test_a_cut_that_cannot_be(sk, cuts, status, code):
    assert sk(f"cut {cuts} --json", status=status).codes == [code]
