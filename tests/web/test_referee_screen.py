"""The screens that record nothing: Referee and Scores."""

import pytest
from playwright.sync_api import expect

from tests.web.test_evening_requests import CONTRACT, TWO, at_home, game


@pytest.fixture
def page():
    return at_home()


@pytest.mark.parametrize(
    ("kind", "melds", "hand", "verdict", "remark"),
    [
        ("militaire", CONTRACT, "", "Legal: 85 points.", "is out"),
        ("militaire", "K K K", "", "Legal: 30 points.", "goes out by"),
        ("militaire", "K K", "", "Not legal.", ""),
        ("militaire", "9 9 9", "K K K", "Legal: 15 points.", "for 105 points"),  # 45 + 30 + 30
        ("mille", "K K K", "", "Legal: 30 points.", "Best: K K K, for 30 points."),
        ("mille", "K K K", "A", "Legal: 30 points.", "only the melds are counted"),
        ("mille", "K K K K K K K K", "", "Legal: 160 points.", "only the melds"),
        ("mille", "K K K K K K , 9 9 9 9 , 5 5 5 5", "A", "Legal: 85 points.", "goes out by"),
        ("mille", "K K K K K K K K , 9 9 9 9 , 5 5 5", "", "Legal: 390 points.", "is out"),
        ("mille", "K K 2", "5", "Legal: 40 points.", "Best:"),
        ("mille", "K K", "5", "Not legal.", ""),
    ],
)
def test_the_referee_rules_on_cards_and_records_nothing(page, kind, melds, hand, verdict, remark):
    game(kind, TWO)
    before = page.view()
    ruling = page.ruling(melds, hand)
    assert (ruling["total"], bool(ruling["faults"])) == (verdict, verdict == "Not legal.")
    assert remark in " ".join(ruling["remarks"])
    assert page.view() == before


@pytest.mark.parametrize(
    ("kind", "top", "hand", "answer"),
    [
        ("mille", "K", "K K 5", "Yes"),
        ("mille", "K", "K 2 5", "No"),
        ("mille", "2", "2 2 5", "Yes"),
        ("mille", "2", "K 5", "Yes, but only on the round's first turn"),
        ("mille", "K", "", "No"),
        ("mille", "9", "", "No"),
        ("mille", "2", "", "Yes, but only on the round's first turn"),
        ("militaire", "K", "5 9", "Yes"),
    ],
)
def test_the_referee_rules_on_the_pile(page, kind, top, hand, answer):
    game(kind, TWO)
    ruling = page.ruling(top, hand, "pile")
    assert ruling["total"].startswith(answer)
    assert bool(ruling["faults"]) == (answer == "No")
    assert all("two natural" in fault for fault in ruling["faults"])


def test_scores_opens_with_the_totals_in_view(serve, phone):
    game("militaire", TWO, *[(5, 10)] * 20)
    site = phone(serve("--entry").entry_url)
    site.press("Scores")
    expect(site.page.get_by_role("row", name="Total 100 200")).to_be_in_viewport(ratio=1)
