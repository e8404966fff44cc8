"""Delete game, on the phone itself."""

from playwright.sync_api import expect


def test_a_game_is_deleted_after_asking_and_comes_back(tab):
    phone = tab().started()
    phone.new_game("Militaire", "North", "South")
    phone.press("Games", "Delete game", "No, keep it", "Delete game", "Yes, delete the game")
    phone.sees("The game is deleted.")
    expect(phone.button("Delete game")).to_have_count(0)
    phone.press("Undo")
    phone.sees("The game is back.")
    phone.press("Back")
    expect(phone.seat("South")).to_be_visible()
