"""Rename, Pay part and the long lists, in a browser."""

from playwright.sync_api import expect

from scorekeep.records.debts import Bookkeeper
from tests.web.games_folder import folder
from tests.web.test_games_requests import game, players


def test_a_name_is_corrected_and_put_back(serve, phone):
    file = game("North", "Suoth", won=True)
    site = phone(serve("--entry").entry_url)
    site.press("Games", "Rename")
    site.page.get_by_label("Who").select_option("Suoth")
    site.page.get_by_label("New name").fill("South")
    site.button("Rename").dblclick()
    site.sees("South owes North 8.")
    site.press("Rename")
    site.sees("renaming Suoth to South")
    site.press("Undo")
    site.sees("Suoth owes North 8.")
    assert players(file) == ["North", "Suoth"]


def test_part_of_a_debt_is_paid_and_the_oldest_payment_is_reached(serve, phone):
    game("North", "South", won=True)
    books = Bookkeeper(folder())
    for amount in ["1", *["0.10"] * 20]:
        books.pay("South", "North", amount)
    site = phone(serve("--entry").entry_url)
    site.press("Games", "Pay part")
    site.page.get_by_label("Amount paid").fill("50")
    site.press("Record")
    site.sees("50 is more than is owed")
    site.page.get_by_label("Amount paid").fill("2")
    site.button("Record").dblclick()
    site.sees("South owes North 3")
    site.press("All payments", "Show older")
    expect(site.button("Undo")).to_have_count(2)
    site.button("Undo").last.click()
    expect(site.button("Undo")).to_have_count(1)
    site.press("Back")
    site.sees("South owes North 4")


def test_long_names_leave_the_debts_readable_and_in_view(serve, phone):
    game("Wolfeschlegelsteinhausen Bergerdorff", "Anastasia Featherstonehaugh", won=True)
    site = phone(serve("--entry").entry_url, viewport={"width": 390, "height": 660})
    site.press("Games")
    for label in ("Rename", "Pay part", "Paid"):
        expect(site.button(label)).to_be_in_viewport(ratio=1)
    assert site.page.locator("#debts b").bounding_box()["width"] > 390 / 2
